"""The lines that a refusal offers. Each has been tried, and would be accepted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from recorder.app.commands_table import CATALOG, PARSER
from recorder.app.hints.repairs import FURTHER_REPAIRS, REPAIRS, Change, Repair
from recorder.app.outcome import Request
from recorder.campaign.parsed_line import refusal_of
from recorder.language.attempts import Attempt, Circumstances, attempt, for_play
from recorder.language.command import FileCommand
from recorder.language.intents import parsed_line
from recorder.language.reading import Reading
from recorder.language.scan import AnyScan, Piece
from recorder.language.signature import SECRET
from recorder.language.tagged import Tagged
from recorder.language.tokens import Line
from recorder.language.verbs import Candidate
from recorder.language.words import Word, as_line, from_line
from rules.core.state import AnyState
from rules.errors import AgainstTheRules, NameTaken, Problem, TwoReadings, UnknownName

MOST_OFFERS = 3
# These limits bound the search. Each try parses a whole line, and each dry run of a correction
# replays the timeline.
_LONGEST_LINE = 1000
_MOST_TRIES = 40
_MOST_DRY_RUNS = 4
_MOST_FURTHER_CHANGES = 2
_LONGEST_PART = 12
_PATCHING = Circumstances(old={}, is_unfinished=True)
_TAKING_A_PART = ("amend", "also")
_OF_A_CORRECTION = ("--dry-run", "--cascade")

Check = Callable[[Sequence[Word]], object]
"""A check that raises for a line that must not be offered."""


def add_offers(
    problem: Problem,
    words: Sequence[Word],
    state: AnyState,
    *,
    request: Request | None = None,
    check: Check | None = None,
) -> None:
    """Set the problem's offers to lines that would be accepted.

    A correction is offered only if there is a `request`, since it needs a dry run on the campaign.
    """
    given, problem.offers = problem.offers, ()
    with suppress(Problem):
        search = _Search(problem, from_line(as_line(words)), state, request, check)
        problem.offers = search.kept(given) if given else search.found()
        if given and not problem.offers and search.refusal:
            problem.hint = problem.hint or search.refusal.message
    if problem.offers and not isinstance(problem, AgainstTheRules | TwoReadings):
        # The offers replace a hint that lists choices. Keep the part on adding a new name.
        _, tick, adding = problem.hint.partition("`")
        problem.hint = tick + adding if isinstance(problem, UnknownName) else ""


class _Search:
    def __init__(
        self,
        problem: Problem,
        words: list[Word],
        state: AnyState,
        request: Request | None,
        check: Check | None,
    ) -> None:
        self.problem, self.state, self.request, self.check = problem, state, request, check
        self.tries, self.dry_runs = _MOST_TRIES, _MOST_DRY_RUNS
        self.refusal: Problem | None = None
        """The first refusal that a tried line met."""
        self.holder = self.before = self.after = ""
        """For a line inside another: the outer command, and its words around the inner ones."""
        self.words, self.best = words, PARSER.best(words, lambda: state)
        scan = self.best.scan
        slot = scan.signature.inner_line
        if slot and scan.line.words is words and scan.filled.get(slot.name):
            (inner,) = scan.filled[slot.name]
            first = scan.tokens[inner.start]
            late = (word.typed for word in words[first.word :] if word.typed in _OF_A_CORRECTION)
            self.holder, self.before = scan.name, scan.line.source[: first.start]
            self.after = "".join(f" {flag}" for flag in late)
            self.words = inner.value
            self.best = self._read(self.words, problem.line[slice(*problem.word)])
        self.is_secret = _is_secret(self.best) or bool(scan.filled.get(SECRET))

    def kept(self, given: Sequence[str]) -> list[str]:
        found = filter(self._is_accepted, map(self._whole, given[:MOST_OFFERS]))
        # Put secret lines first. One key accepts the first offer, so it must not publish anything.
        return sorted(found, key=lambda line: not self._hides(line))

    def found(self) -> list[str]:
        scan = self.best.scan
        if len(scan.line.source) > _LONGEST_LINE or isinstance(self.problem, NameTaken):
            return []
        if scan.line.words is not self.words or scan.command.manner.reads_a_file:
            return []
        return self._repaired(self.best, self.problem, REPAIRS, _MOST_FURTHER_CHANGES)

    def _whole(self, offer: str) -> str:
        """Complete an offer with the outer command's words.

        The offers of `amend` and `also` already start with them. For other commands, the parser saw
        only the inner line.
        """
        if self.holder not in _TAKING_A_PART:
            return f"{self.before}{offer}{self.after}"
        return offer + self.after

    def _read(self, words: Sequence[Word], blamed: str = "") -> Attempt:
        """Parse the words. For a correction, `blamed` is the word at which it was refused."""
        best = PARSER.best(words, lambda: self.state)
        if self.holder not in _TAKING_A_PART or best.reading or best.scan.is_long_form:
            return best
        return max((best, *self._as_parts(words)), key=lambda one: _progress(one, blamed))

    def _as_parts(self, words: Sequence[Word]) -> Iterator[Attempt]:
        """Read the words as a patch to each play command, since the entry's own is unknown here."""
        table = CATALOG.of(self.state.game)
        tagged = for_play(Tagged(Line(words), table.lexicon, lambda: self.state))
        for name, _ in table.play_commands() if 0 < len(tagged.tokens) <= _LONGEST_PART else ():
            tried = attempt(table, tagged, Candidate(name), _PATCHING)
            if tried.problem or not tried.loose_words:
                yield tried

    def _repaired(
        self, best: Attempt, problem: Problem, repairs: Iterable[Repair], further: int
    ) -> list[str]:
        for repair in repairs:
            found: dict[str, bool] = {}
            for change in dict.fromkeys(repair(best.scan, problem)):
                lines = self._followed(change, further)
                if lines and not found and change.blames is not None and best is self.best:
                    problem.message = f'"{best.scan.typed(change.blames)}" means nothing here.'
                    best.scan.point_at(change.blames, problem)
                found |= dict.fromkeys(lines, change.is_a_guess)
                if len(found) > MOST_OFFERS:
                    break
            if len(found) > MOST_OFFERS or self.tries <= 0:
                found = {line: False for line, is_a_guess in found.items() if not is_a_guess}
            if found:
                return list(found)[:MOST_OFFERS]
        return []

    def _followed(self, change: Change, further: int) -> list[str]:
        """The changed line, if it is accepted. If it now stops at a later word, repair that too."""
        self.tries -= 1
        with suppress(Problem):
            if self.tries < 0 or not _takes_its_word(
                tried := self._read(from_line(change.line)), change
            ):
                return []
            if self._is_accepted(line := f"{self.before}{change.line}{self.after}"):
                return [line]
            if tried.problem and further and change.at is not None:
                return self._repaired(tried, tried.problem, FURTHER_REPAIRS, further - 1)
        return []

    def _hides(self, line: str) -> bool:
        return line.startswith("hide ") or may_be_secret(from_line(line), self.state)

    def _is_accepted(self, line: str) -> bool:
        try:
            words = from_line(line)
            if self.check:
                self.check(words)
            is_accepted = self._tried_out(PARSER.read(words, lambda: self.state))
        except Problem as problem:
            self.refusal = self.refusal or problem
            return False
        return is_accepted and (not self.is_secret or self._hides(line))

    def _tried_out(self, reading: Reading) -> bool:
        command, request = reading.command, self.request
        if request and request.actor.check_command:
            request.actor.check_command(reading.name)
        if _may_touch_a_file(reading) or (
            request and request.actor.channel not in command.channels
        ):
            return False
        if reading.is_play:
            if problem := refusal_of(parsed_line(reading, self.state), self.state):
                raise problem
            return True
        has_a_dry_run = "dry_run" in command.signature.slots
        if slot := command.signature.inner_line:
            inner = PARSER.best(reading.values[slot.name], lambda: self.state)
            if inner.scan.command.manner.reads_a_file:
                return False
            if not has_a_dry_run:
                line = None if inner.problem else inner.reading
                return line is not None and line.is_play and self._tried_out(line)
        return not has_a_dry_run or self._passes_a_dry_run(reading)

    def _passes_a_dry_run(self, reading: Reading) -> bool:
        self.dry_runs -= 1
        if self.request is None or self.dry_runs < 0:
            return False
        values = reading.command.with_defaults(reading.values | {"dry_run": True})
        reading.command.function(self.request, **values)
        return True


def _progress(one: Attempt, blamed: str) -> tuple[bool, int]:
    scan, at = one.scan, one.scan.stuck_at
    if at is None:
        return False, len(scan.tokens) + 1
    return at < len(scan.tokens) and scan.typed(at) == blamed, at


def _takes_its_word(tried: Attempt, change: Change) -> bool:
    """Whether the parser understood the changed word.

    Being taken as story does not count, since any word would be.
    """
    scan = tried.scan
    if change.at is None or scan.line.source != change.line:
        return True
    at = next((n for n, t in enumerate(scan.tokens) if t.start <= change.at < t.end), None)
    if at is None:  # The word has become a mark of secrecy.
        return True
    is_read = any(_is_read(scan, piece) for piece in scan.pieces if piece.start <= at < piece.end)
    return is_read and (scan.stuck_at is None or scan.stuck_at > at)


def _is_read(scan: AnyScan, piece: Piece) -> bool:
    """Whether a piece of the line was understood.

    Free text counts only if it is looked up later, as in `show kira` and `trauma kira cold`.
    """
    kind = piece.slot and piece.slot.kind
    is_looked_up = not scan.is_play or bool(kind and kind.known)
    return is_looked_up if piece.role == "text" else piece.role not in ("story", "link")


def _may_touch_a_file(reading: Reading) -> bool:
    return isinstance(reading.command, FileCommand) or reading.command.manner.reads_a_file


def _is_secret(best: Attempt) -> bool:
    scan = best.scan
    is_marked = for_play(scan.words).is_secret or any(token.label for token in scan.tokens)
    return is_marked or bool(scan.filled.get(SECRET) or (best.reading and best.reading.is_secret))


def may_be_secret(words: Sequence[Word], state: AnyState) -> bool:
    """Whether a line has a mark of secrecy, although it may be refused."""
    best = PARSER.best(words, lambda: state)
    slot = best.scan.signature.inner_line
    inner = best.scan.filled.get(slot.name, ()) if slot else ()
    return _is_secret(best) or any(_is_secret(PARSER.best(p.value, lambda: state)) for p in inner)
