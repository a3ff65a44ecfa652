"""The one parser. A line has one reading, or it is refused.

The line is cut into tokens once, and those are tagged once. Each command that a verb names, or
that a term or a name implies, then tries to fill its slots. The reading that leaves the fewest
words unknown wins; if two do equally well, the line is refused with both. The rules are not asked.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from recorder.files.locating import NoCampaign
from recorder.language import marks
from recorder.language.attempts import (
    PLAINLY,
    Attempt,
    Circumstances,
    attempt,
    for_play,
    two_readings,
)
from recorder.language.catalog import Catalog, Table
from recorder.language.command import FileCommand, PlayCommand, ShortFor
from recorder.language.intents import line_instead, parsed_line
from recorder.language.known import Fit
from recorder.language.names import end_of_a_name, is_a_whole_name
from recorder.language.openings import end_of_opening
from recorder.language.reading import Reading
from recorder.language.scan import Verb
from recorder.language.tagged import Tagged
from recorder.language.tokens import Line
from recorder.language.verbs import Candidate, named_by_prefixes, named_by_verbs
from recorder.language.words import Word, from_line
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem, Refusal, TwoReadings, UnknownName
from rules.wording import series

StateOf = Callable[[], AnyState]
"""Gives the state, or raises if there is no campaign. It is called only if the state matters."""

_MOST_OFFERS = 3
_NOTE = Candidate("note", Verb(0, 0, Fit.INNER_WORD))


class Parser:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog

    def read(self, words: Sequence[Word], state_of: StateOf) -> Reading:
        best = self.best(words, state_of)
        if best.problem:
            raise best.problem
        assert best.reading
        return best.reading

    def best(
        self, words: Sequence[Word], state_of: StateOf, given: Circumstances = PLAINLY
    ) -> Attempt:
        """The line's one reading; or the attempt that got furthest, with the refusal."""
        line = Line(words)
        if not line.tokens:
            raise NotUnderstood("The line is empty.", "For example: note The crate hums")
        tool = self._as_a_tool(line, state_of, given)
        if tool and tool.is_understood and not _may_start_a_sentence(tool):
            return tool
        try:
            table = self.catalog.of(state_of().game)
        except NoCampaign:
            if not (tool := tool or self._as_a_tool(line, state_of, given, by_prefix=True)):
                raise
            return tool
        except Problem:
            if tool is None:
                raise
            return tool  # `restore` must work on a campaign that cannot be read.
        best = _Choice(table, Tagged(line, table.lexicon, state_of), given).best()
        bare = best.scan.command.manner.when_bare
        if bare and best.problem and len(line.tokens) == 1 and not given.is_unfinished:
            return self.best(from_line(bare), state_of)
        if (
            best.reading
            and isinstance(best.reading.command, ShortFor)
            and not (best.problem or given.is_unfinished)
        ):
            return self.best(from_line(line_instead(best.reading, state_of())), state_of)
        if best.problem and best.fit == Fit.ANY_WORD:
            best.problem = self._of_another_game(table, line, state_of()) or best.problem
        return best

    def _as_a_tool(
        self, line: Line, state_of: StateOf, given: Circumstances, *, by_prefix: bool = False
    ) -> Attempt | None:
        """Read the line as a command that is not play, which may not need a campaign."""
        table = self.catalog.of(None)
        if not by_prefix and line.tokens[0].key not in table.first_words:
            return None
        words = Tagged(line, table.lexicon, state_of)
        found = named_by_prefixes(words, table) if by_prefix else named_by_verbs(words, table)
        first = [c for c in found if c.verb and not c.verb.start and c.verb.fit != Fit.INNER_WORD]
        if not first or any(table.rows[one.name].may_be_play for one in first):
            return None
        return _Choice(table, words, given).among([attempt(table, words, c, given) for c in first])

    def _of_another_game(self, table: Table, line: Line, state: AnyState) -> Problem | None:
        first = line.tokens[0].key
        if first in table.first_words:
            seconds = [name.partition(" ")[2] for name in table.family(first)]
            hint = table.load(table.family(first)[0]).hint
            listed = series(seconds[:5], "or")
            return NotUnderstood(f"`{first}` goes on with a word such as {listed}.", hint)
        games = self.catalog.first_games()
        others = [game.title for game in games if first in self.catalog.of(game).first_words]
        if not (others or first in table.lacking):
            return None
        return Refusal(
            f"`{first}` is a command of {series(others) or 'other games'},"
            f" and this campaign plays {state.game.title}.",
            "`help` lists this game's own.",
        )


def _may_start_a_sentence(tool: Attempt) -> bool:
    """Whether such a command may really be play: `vault 2` ticks the clock Vault."""
    words, verb = tool.scan.words, tool.scan.verb
    unread = (p for p in tool.scan.pieces if p.fit == Fit.ANY_WORD or p.role == "text")
    if verb is None or not any(piece.start == verb.end and not piece.is_cued for piece in unread):
        return False
    token, rest = words.tokens[verb.end], words.tokens[verb.end :]
    if isinstance(tool.scan.command, FileCommand):  # As in `vault door 5/8`.
        has_a_flag = any(
            one.kind == "flag" and one.key in tool.scan.signature.flags for one in rest
        )
        is_one_word = rest[0].word == rest[-1].word and rest[0].kind != "colon"
        if has_a_flag or not is_one_word:
            return not has_a_flag and tool.scan.name != "new"
    is_a_verb = token.key in ("start", "end", "tick") or bool(words.end_of(verb.end, "to"))
    return (token.is_number or is_a_verb) and not token.joined


class _Choice:
    def __init__(self, table: Table, words: Tagged, given: Circumstances) -> None:
        self.table, self.words, self.given = table, words, given
        self.play = words

    def best(self) -> Attempt:
        self.play = for_play(self.words)
        if not self.play.tokens:
            return self._try(_NOTE)
        best = self.among(list(self._attempts()))
        if not best.is_understood and not best.scan.is_long_form:
            best = self._after_an_opening() or best
        if self.play.is_secret and self.play.tokens[0].start > 0:
            return self._after_a_mark(best)
        return best

    def _after_an_opening(self) -> Attempt | None:
        """Read the line with its first clause as the story.

        A clause that is a line itself is not taken, since what it says would be lost.
        """
        play, rows = self.play, self.table.rows
        if not (end := end_of_opening(play)):
            return None
        clause = play.without(range(end, len(play.tokens)), as_marks=False)
        if any(one.is_understood for one in _Choice(self.table, clause, PLAINLY)._attempts()):
            return None
        named = (c for c in named_by_verbs(play, self.table, end) if rows[c.name].may_be_play)
        rest = _Choice(self.table, play, replace(self.given, opens_with_a_story=True))
        implied = (one for one in self._implied() if one.name != "set")
        best = rest.among([rest._try(one) for one in (*named, *implied)])
        return best if best.is_understood else None

    def _implied(self) -> list[Candidate]:
        rows, state = self.table.rows.values(), self.words.state
        names = (row.name for row in rows if row.needs_no_verb(state))
        return [Candidate(name) for name in sorted(names, key=lambda name: name != "roll")]

    def _try(self, candidate: Candidate) -> Attempt:
        words = self.play if self.table.rows[candidate.name].may_be_play else self.words
        return attempt(self.table, words, candidate, self.given)

    def _attempts(self) -> Iterator[Attempt]:
        """Yield the attempts, likeliest first. Once one explains every word, most are skipped."""
        rows = self.table.rows
        named = [c for c in named_by_verbs(self.play, self.table) if rows[c.name].may_be_play]
        named += (c for c in named_by_verbs(self.words, self.table) if not rows[c.name].may_be_play)
        named.sort(key=lambda one: (one.verb.start, -one.verb.fit) if one.verb else (0, 0))
        is_settled = False
        for candidate in named:
            yield (tried := self._try(candidate))
            if (
                tried.is_understood
                and tried.scan.is_long_form
                and (tried.scan.is_play or not _may_start_a_sentence(tried))
            ):
                return
            is_settled |= _is_complete(tried)
        for candidate in self._implied():
            if rows[candidate.name].is_always_tried or not is_settled:
                yield (tried := self._try(candidate))
                is_settled |= candidate.name == "roll" and _is_complete(tried)
        if not is_settled:
            taken = {candidate.name for candidate in named}
            cut_short = named_by_prefixes(self.play, self.table)
            yield from (
                self._try(one)
                for one in cut_short
                if one.name not in taken
                and (rows[one.name].may_be_play or not self.play.is_secret)
                and not (one.verb and is_a_whole_name(self.play, one.verb.start))
            )

    def among(self, attempts: list[Attempt]) -> Attempt:
        understood = sorted((one for one in attempts if one.is_understood), key=_rank)
        if not understood:
            return self._furthest(attempts)
        if any(one.scan.is_play for one in understood):
            understood = [o for o in understood if o.scan.is_play or not _may_start_a_sentence(o)]
        best = understood[0]
        if best.scan.is_long_form and best.scan.is_play:
            understood = [best]
        rivals = (
            {_meaning(one): one for one in reversed(understood) if self._rivals(best, one)}
            if understood[1:] and not self.given.is_unfinished
            else {}
        )
        if len(rivals) > 1:
            best.problem = self._either([one for one in understood if one in rivals.values()])
        elif best.scan.doubts and not (best.problem or self.given.is_unfinished):
            best.problem = two_readings(self.table, self.play, best, self.given)
        return best

    def _rivals(self, best: Attempt, other: Attempt) -> bool:
        if other is best or _rank(other) == _rank(best):
            return True
        if any(
            self.table.rows[a.scan.name].is_always_tried and not a.scan.verb for a in (best, other)
        ):
            return True
        # A match on part of a name is too weak to beat a command that the line names.
        is_named = (
            other.scan.verb is not None and not other.fit.is_weak and not _holds_a_line(other)
        )
        return (
            is_named
            and best.scan.verb is None
            and best.fit < Fit.WHOLE
            and not best.scan.signature.takes_dice
        )

    def _either(self, rivals: list[Attempt]) -> Problem:
        names = series((f"`{one.scan.name}`" for one in rivals[:4]), "or")
        problem = TwoReadings(f"That could be {names}.")
        for one in rivals:
            if one.problem:
                problem.offers = [*problem.offers, *one.problem.offers[:1]]
            elif one.reading and one.scan.is_play:
                problem.offers = [*problem.offers, one.reading.written(one.scan.state)]
            else:
                problem.offers = [*problem.offers, one.scan.name]
        problem.offers = problem.offers[:_MOST_OFFERS]
        verb = next((one.scan.verb for one in rivals if one.scan.verb), None)
        rivals[0].scan.point_at(verb.start if verb else 0, problem)
        return problem

    def _furthest(self, attempts: list[Attempt]) -> Attempt:
        best = max(attempts, key=_progress)
        scan = best.scan
        if not scan.has_its_verb and scan.stuck_at == 0 and scan.tokens[0].kind != "flag":
            best.problem = NotUnderstood(
                f'"{scan.typed(0)}" is neither a command nor a name.', "`help` lists the commands."
            )
            scan.point_at(0, best.problem)
        return best

    def _after_a_mark(self, as_a_line: Attempt) -> Attempt:
        """Read a line that starts with a mark of secrecy.

        `secret: TEXT` is a note. So is what follows any other sure mark, unless it is a line of
        play.
        """
        mark = next(marks.marks_in(self.words, end_of_a_name), None)
        if mark is None or mark.start:
            return as_a_line
        last, scan = self.words.tokens[mark.end - 1], as_a_line.scan
        has_a_number = any(token.is_number for token in self.play.tokens)
        is_play = as_a_line.is_understood and scan.is_play
        is_plainly_play = is_play and (
            scan.is_long_form or (has_a_number and not as_a_line.loose_words)
        )
        if mark.field == "gm_notes" or (mark.opens_a_note and not is_plainly_play):
            return self._try(_NOTE)
        if is_plainly_play and last.kind == "colon" and not self.given.is_unfinished:
            if scan.name != "note":
                as_a_line.problem = self._either([as_a_line, self._try(_NOTE)])
            return as_a_line
        is_bare = mark.end == 1 and not (last.lead or last.kind == "flag")
        verb, hidden = scan.verb, as_a_line.reading
        is_a_deed = (
            verb and not verb.start and verb.fit < Fit.WHOLE and self.play.key(0)[-1:] == "s"
        )
        if is_play and is_bare and last.key == "gm" and is_a_deed and hidden:
            offers = (one.written(scan.state) for one in (hidden.with_values(secret=None), hidden))
            as_a_line.problem = TwoReadings('"gm" could be who does it, or a secret.', *offers)
        if is_play or is_bare or has_a_number or scan.is_long_form:
            return as_a_line
        return self._try(_NOTE)


def _meaning(one: Attempt) -> object:
    """What an attempt would do, since two commands such as `mark` and `stress` may do the same."""
    if (
        one.reading
        and type(one.reading.command) is PlayCommand
        and not one.scan.command.manner.reads_a_file
    ):
        with suppress(Problem):
            return repr(parsed_line(one.reading, one.scan.state))
    return one.scan.name


def _holds_a_line(one: Attempt) -> bool:
    return one.scan.signature.inner_line is not None


def _is_complete(one: Attempt) -> bool:
    is_sure = one.is_understood and not one.fit.is_weak and not _holds_a_line(one)
    return is_sure and not one.loose_words


def _rank(one: Attempt) -> tuple[int, ...]:
    """Rank an attempt, lowest first: a command's own name, then a synonym, then an implied verb."""
    scan, loose, fit = one.scan, one.loose_words, one.fit
    if scan.is_long_form and (scan.is_play or not _may_start_a_sentence(one)):
        return (-1,)
    if _holds_a_line(one):
        return (len(scan.tokens) + 1,)
    if fit.is_weak:
        return loose, 4
    if loose:
        return loose, 0
    return loose, (0 if fit > Fit.INNER_WORD else 1) if scan.verb else (
        2 if fit == Fit.WHOLE else 3
    )


def _progress(one: Attempt) -> tuple[int, ...]:
    """Score a failed attempt. The highest is the likeliest to be what was meant."""
    scan, verb, is_weak = one.scan, one.scan.verb, one.fit.is_weak
    stuck_at = len(scan.tokens) if scan.stuck_at is None else scan.stuck_at
    is_in_the_story = any(run.start <= stuck_at < run.end for run in scan.told())
    if verb and not is_weak and scan.at >= len(scan.tokens) and not is_in_the_story:
        stuck_at = len(scan.tokens)  # Every word was known, and a check refused the line.
    is_only_a_prefix = is_weak and verb and stuck_at <= min(verb.end, len(scan.tokens) - 2)
    is_reached = scan.has_its_verb and not is_only_a_prefix
    is_at_a_name = isinstance(one.problem, UnknownName)
    # In "dex owes 1 cred", "owes" is the unknown word, and the 1 is not a die.
    is_counted = bool(verb and verb.start and not is_weak and scan.tokens[verb.start - 1].is_number)
    is_likely = is_reached or (is_counted and scan.is_play)
    return is_reached and not is_weak, is_likely, stuck_at, is_at_a_name, bool(verb and is_reached)
