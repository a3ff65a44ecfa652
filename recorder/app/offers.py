"""The lines that a refusal offers. Each has been tried, and would be accepted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress

from recorder.app.commands_table import CATALOG, PARSER
from recorder.app.repairs import FURTHER_REPAIRS, REPAIRS, Change, Repair
from recorder.app.request import Request
from recorder.campaign.rehearsal import refusal_of
from recorder.language.attempts import Attempt, Circumstances, attempt, for_play
from recorder.language.intents import parsed_line
from recorder.language.kinds import FILE_NAME, GAME
from recorder.language.reading import Reading
from recorder.language.tagged import Tagged
from recorder.language.tokens import Line
from recorder.language.verbs import Candidate
from recorder.language.words import Word, as_line, from_line
from rules.core.state import AnyState
from rules.errors import AgainstTheRules, NameTaken, Problem, TwoReadings, UnknownName

MOST_OFFERS = 3
# Each try reads a whole line, and a correction's plays the story again, so these bound the work.
_LONGEST_LINE = 1000
_MOST_TRIES = 40
_MOST_DRY_RUNS = 4
_MOST_FURTHER_CHANGES = 2
_TAKING_A_PART = ("amend", "also")
_OF_A_CORRECTION = ("--dry-run", "--cascade")

Check = Callable[[Sequence[Word]], object]
"""It raises for a line that is not to be offered."""


def add_offers(
    problem: Problem,
    words: Sequence[Word],
    state: AnyState,
    *,
    request: Request | None = None,
    check: Check | None = None,
) -> None:
    """A correction is offered only with a `request`, on whose campaign it has a dry run."""
    given, problem.offers = problem.offers, ()
    with suppress(Problem):
        search = _Search(from_line(as_line(words)), state, request, check)
        problem.offers = search.offers(problem, given)
        if given and not problem.offers and search.refusal:
            problem.hint = problem.hint or search.refusal.message
    if problem.offers and not isinstance(problem, AgainstTheRules | TwoReadings):
        # A list of choices gives way to the lines. The way to add a new name stays.
        _, tick, adding = problem.hint.partition("`")
        problem.hint = tick + adding if isinstance(problem, UnknownName) else ""


class _Search:
    def __init__(
        self, words: list[Word], state: AnyState, request: Request | None, check: Check | None
    ) -> None:
        self.state, self.request, self.check = state, request, check
        self.tries, self.dry_runs = _MOST_TRIES, _MOST_DRY_RUNS
        self.refusal: Problem | None = None
        """That of the first line that was tried."""
        self.words, self.holder, self.before, self.after = words, "", "", ""
        """For a line inside another: the outer command, and its words around the inner ones."""
        self.best = PARSER.best(words, lambda: state)
        scan = self.best.scan
        is_as_typed = scan.line.words is words
        if is_as_typed and self.best.reading and (slot := scan.signature.inner_line):
            start = scan.tokens[scan.filled[slot.name][0].start].start
            self.holder, self.before = scan.name, scan.line.source[:start]
            self.after = "".join(
                f" {w.text}"
                for w in words
                if w.typed in _OF_A_CORRECTION and w.typed not in self.before
            )
            self.words = self.best.reading.values[slot.name]
            self.best = self._read(self.words)
        self.is_secret = _is_secret(self.best)

    def offers(self, problem: Problem, given: Sequence[str]) -> list[str]:
        if given:
            found = list(filter(self._is_accepted, map(self._whole, given[:MOST_OFFERS])))
            # One key takes the first, which must not be the one that publishes.
            return sorted(found, key=lambda line: not self._hides(line))
        scan = self.best.scan
        if len(scan.line.source) > _LONGEST_LINE or isinstance(problem, NameTaken):
            return []
        if scan.line.words is not self.words or scan.command.manner.reads_a_file:
            return []
        return self._repaired(self.best, problem, REPAIRS, _MOST_FURTHER_CHANGES)

    def _whole(self, offer: str) -> str:
        """An offer for the inner line is of no use without the correction around it."""
        first = offer.partition(" ")[0]
        is_whole = not self.holder or first in (
            self.holder,
            *_TAKING_A_PART,
            *self.before.split()[:1],
        )
        return offer if is_whole else f"{self.before}{offer}{self.after}"

    def _read(self, words: Sequence[Word]) -> Attempt:
        best = PARSER.best(words, lambda: self.state)
        if self.holder in _TAKING_A_PART and not (best.reading or best.scan.is_long_form):
            return max((best, *self._as_parts(words)), key=_progress)
        return best

    def _as_parts(self, words: Sequence[Word]) -> Iterator[Attempt]:
        """Only the dry run knows the entry's command, so a roll stands in for it."""
        table = CATALOG.of(self.state.game)
        tagged = for_play(Tagged(Line(words), table.lexicon, lambda: self.state))
        if tagged.tokens:
            yield attempt(table, tagged, Candidate("roll"), Circumstances(old={}))

    def _repaired(
        self, best: Attempt, problem: Problem, repairs: Iterable[Repair], further: int
    ) -> list[str]:
        for repair in repairs:
            found: dict[str, bool] = {}
            for change in dict.fromkeys(repair(best.scan, problem)):
                found |= dict.fromkeys(self._followed(change, further), change.is_a_guess)
                if len(found) > MOST_OFFERS:
                    break
            if len(found) > MOST_OFFERS or self.tries <= 0:
                found = {line: False for line, is_a_guess in found.items() if not is_a_guess}
            if found:
                return list(found)[:MOST_OFFERS]
        return []

    def _followed(self, change: Change, further: int) -> list[str]:
        """The changed line; or, if it now stops at a later word, that line changed again."""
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
        return may_be_secret(from_line(line), self.state)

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
        if slot := command.signature.inner_line:
            inner = PARSER.best(reading.values[slot.name], lambda: self.state)
            if inner.scan.command.manner.reads_a_file:
                return False
            if "dry_run" not in command.signature.slots and reading.name not in _TAKING_A_PART:
                return bool(
                    inner.reading
                    and not inner.problem
                    and inner.reading.is_play
                    and self._tried_out(inner.reading)
                )
        return self._passes_a_dry_run(reading) if "dry_run" in command.signature.slots else True

    def _passes_a_dry_run(self, reading: Reading) -> bool:
        self.dry_runs -= 1
        if self.request is None or self.dry_runs < 0:
            return False
        values = reading.command.with_defaults(reading.values | {"dry_run": True})
        reading.command.function(self.request, **values)
        return True


def _progress(one: Attempt) -> int:
    stuck_at = one.scan.stuck_at
    return len(one.scan.tokens) + 1 if stuck_at is None else stuck_at + (one.scan.old is not None)


def _takes_its_word(tried: Attempt, change: Change) -> bool:
    """Whether a mended word now counts for something. As a story, any word would do."""
    scan = tried.scan
    if change.at is None or scan.line.source != change.line:
        return True
    at = next((n for n, t in enumerate(scan.tokens) if t.start <= change.at < t.end), None)
    if at is None:  # It has become the mark of a secret.
        return True
    roles = (piece.role for piece in scan.pieces if piece.start <= at < piece.end)
    is_read = not {"value", "verb", "direction", "filler", "denial"}.isdisjoint(roles)
    return is_read and (scan.stuck_at is None or scan.stuck_at > at)


def _may_touch_a_file(reading: Reading) -> bool:
    kinds = (
        reading.command.signature.slots[name].kind
        for name in reading.values
        if name in reading.command.signature.slots
    )
    names_one = any(kind and kind.suggest in (FILE_NAME.suggest, GAME.suggest) for kind in kinds)
    return names_one or reading.command.manner.reads_a_file


def _is_secret(best: Attempt) -> bool:
    scan = best.scan
    is_marked = for_play(scan.words).is_secret or any(token.label for token in scan.tokens)
    return (
        is_marked
        or bool(scan.filled.get("secret"))
        or bool(best.reading and best.reading.is_secret)
    )


def may_be_secret(words: Sequence[Word], state: AnyState) -> bool:
    """Whether a line has a mark of secrecy, although it may be refused."""
    return _is_secret(PARSER.best(words, lambda: state))
