"""Striking, restoring, amending and inserting. Each is a new entry that points at an old one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice, takewhile

from msgspec import Struct
from msgspec.structs import replace

from exports.secrecy.amending import inherited, kept_hidden, shows_more
from recorder.campaign.disclosure import unseen_answered
from recorder.campaign.file import CampaignFile
from recorder.campaign.knock_on import AffectedTimeline
from recorder.campaign.naming_secrets import check_tells_no_secret
from recorder.campaign.parsed_line import LineParser, ParsedLine, Respell
from recorder.campaign.receipt import Receipt
from recorder.campaign.restoring import check_publishes_nothing, struck_last, with_dependants
from recorder.campaign.telling import as_spans, quoted_entry
from recorder.store.entries import Entry, Op, now, raw_intent
from recorder.store.let_go import LastMerge
from rules.core.base import REVISION, Intent
from rules.core.rolls import Thrown, throws_in
from rules.core.ruling import AnyRuling
from rules.core.state import AnyState
from rules.dice import Cup
from rules.errors import Refusal, TwoReadings
from rules.wording import series

_FAR_BACK = 8


class Corrector(Struct):
    """The corrections that one line can make, with that line's own options."""

    campaign: CampaignFile
    line: str
    reason: str = ""
    cascade: bool = False
    dry_run: bool = False
    follows_a_refusal: bool = False
    """Whether the typist's previous line was meant as play, and was refused."""

    def undo(self, *named: int | range) -> Receipt:
        """Strike the named entries, or else the latest. A range skips what cannot be struck."""
        with self.campaign.writing():
            entries = self._entries(named or [self.own_latest("undo {}".format).number])
            for entry in (entry for entry in entries if entry.number in named or entry.number == 1):
                _check_can_be_struck(entry)
            reached = (number for entry in entries for number in (entry.number, *entry.strikes))
            affected = AffectedTimeline(self.campaign, *reached)
            for entry in (entry for entry in entries if entry.number in named):
                affected.check_standing(entry)
            standing = [
                e for e in entries if _can_be_struck(e) and not affected.resolution.is_struck(e)
            ]
            if not standing:
                raise Refusal("None of those entries stands.", "`log --all` shows what is struck.")
            targets = tuple(entry.number for entry in standing)
            entry = self._entry("undo", affected, targets[0])
            restores = (number for one in standing for number in affected.still_struck_by(one))
            entry.strikes, entry.restores = targets, tuple(n for n in restores if n not in targets)
            receipt = affected.correct(entry, cascade=self.cascade, dry_run=self.dry_run)
            receipt.targets = targets
            receipt.remarks += _left_standing(entries, affected)
            receipt.remarks += _amended_since(standing, receipt, affected)
            return receipt

    def redo(self, *named: int | range) -> Receipt:
        """Restore the named entries, or else those of the latest undo.

        Within a range, only the entries that were struck most recently are restored.
        """
        with self.campaign.writing():
            last = None if named else self._own_latest_undo()
            entries = self._entries(last.strikes if last else named)
            affected = AffectedTimeline(self.campaign, *(entry.number for entry in entries))
            struck_by = affected.resolution.struck_by
            numbers = affected.still_struck_by(last) if last else [e.number for e in entries]
            struck = [number for number in numbers if number in struck_by]
            latest = struck_last(struck, struck_by)
            targets = tuple(number for number in struck if number in latest or number in named)
            for entry in entries:
                if entry.number in named or entry.number in targets:
                    _check_can_be_restored(entry, struck_by, targets)
            if not targets:
                raise Refusal("None of those entries is struck.", "`log --all` shows what is.")
            restores = targets if last else with_dependants(self.campaign.log, affected, targets)
            affected = affected.widened(*restores)
            check_publishes_nothing(affected.resolution, restores)
            entry = self._entry("redo", affected, targets[0])
            entry.restores = restores
            receipt = affected.correct(entry, cascade=self.cascade, dry_run=self.dry_run)
            receipt.targets = targets
            receipt.remarks += _left_struck([n for n in struck if n not in restores])
            restored = [entry for entry in entries if entry.number in targets]
            receipt.remarks += _amended_since(restored, receipt, affected)
            return receipt

    def amend(self, number: int, parse: LineParser) -> Receipt:
        with self.at(number) as (affected, old):
            state = affected.state_before(old.line_id)
            typed = parse(affected.with_present_names(state))
            is_an_unseen_answer = _leaves_a_secret_roll(old, typed.intent, state, self.campaign)
            intent, secret = inherited(old, typed.intent, is_an_unseen_answer)
            parsed = replace(typed, intent=intent, secret=secret or typed.secret)
            throws = throws_in(old.events)
            late = (e for e in old.events if isinstance(e, Thrown) and parsed.has_late_dice)
            sizes = {slot: e.dice_due() for e in late if (slot := e.slot()) is not None}
            cup = Cup(parsed.dice, self.campaign.roller, throws, sizes)
            ruling = self.campaign.decide(parsed, state, old.line_id, cup)
            if old.note and not (parsed.note or parsed.respell):
                ruling.remark("The old story is dropped, since that is a whole line.")
            entry = self.campaign.entry_for(parsed, ruling, affected.number, self.line)
            entry.between = old.between
            entry.said = parsed.respell(entry, state) if parsed.respell else entry.said
            receipt = self._put(affected, entry, "amend", old.line_id)
            if kept := kept_hidden(entry, typed.secret, intent != typed.intent, receipt.after):
                ruling.remark(kept)
            return _with_remarks(receipt, ruling)

    def refit(self, number: int) -> Receipt:
        """Decide a line again as things now stand, with the same dice."""
        with self.at(number) as (_, old):
            intent = self.campaign.log.codec.intent(old)
            parsed = ParsedLine(
                intent=intent, said=old.said, note=old.note, secret=old.secret, forced=old.forced
            )
            return self.amend(number, lambda state: parsed)

    def annotate(
        self,
        number: int,
        respell: Respell,
        *,
        note: str | None = None,
        secret: bool | None = None,
    ) -> Receipt:
        """Change a line's story or its secrecy, and leave what was played as it is."""
        with self.at(number) as (affected, old):
            if note in (None, old.note) and secret == old.secret:
                seen = "secret already" if secret else "not secret"
                raise Refusal(f"Entry {old.line_id} is {seen}.", "`log` marks those that are.")
            entry = replace(
                old,
                number=affected.number,
                time=now(),
                line=self.line,
                note=old.note if note is None else note,
                secret=old.secret if secret is None else secret,
                strikes=(),
            )
            if secret:
                entry.intent = raw_intent(self.campaign.log.codec.intent(old).made_aside())
                entry.events = tuple(event.made_aside() for event in old.events)
            entry.said = respell(entry, affected.state_before(old.line_id))
            return self._put(affected, entry, "amend", old.line_id)

    def insert(self, number: int, parse: LineParser) -> Receipt:
        with self.campaign.writing():
            after = self.campaign.log.entry(number).line_id
            affected = AffectedTimeline(self.campaign, after)
            state = affected.state_after(after)
            parsed = parse(affected.with_present_names(state))
            cup = Cup(parsed.dice, self.campaign.roller)
            ruling = self.campaign.decide(parsed, state, affected.number, cup)
            entry = self.campaign.entry_for(parsed, ruling, affected.number, self.line)
            receipt = self._put(affected, entry, "insert", after)
            return _with_remarks(receipt, ruling)

    def accept(self, number: int) -> Receipt:
        """Let a finding stand for good."""
        with self.campaign.writing():
            line_id = self._line_of_play(number).line_id
            affected = AffectedTimeline(self.campaign, line_id)
            # A line that one copy struck and another changed has a finding, though it is struck.
            finding = next((f for f in affected.findings if f.entry == line_id), None)
            if finding is None:
                affected.check_standing(self.campaign.log.entry(line_id))
                raise Refusal(f"Entry {line_id} has no finding.", "`audit` lists those that do.")
            entry = self._entry("accept", affected, line_id)
            entry.accepts, entry.alters = finding.difference, entry.number
            return affected.correct(entry, cascade=False, dry_run=self.dry_run)

    def standing(self, number: int) -> Entry:
        """The current version of the line that entry `number` belongs to."""
        with self.at(number) as (_, entry):
            return entry

    def own_latest(self, line_for: Callable[[int], str]) -> Entry:
        """The entry that a correction means if it names none.

        Raises if that is in doubt. `line_for` writes the correction with an entry's number, for the
        refusal's offers.
        """
        standing, names = self._standing_backwards(), self.campaign.state.names()
        if (latest := next(standing, None)) is None:
            raise Refusal("No entry stands, so there is nothing to undo.", "`redo` restores one.")
        if LastMerge(self.campaign.path).last_hash == self.campaign.store.head().hash:
            message = f"A merge came last, and its latest entry is {quoted_entry(latest, names)}."
            refusal = TwoReadings(message, line_for(latest.number))
            refusal.hint = "`merge --undo` takes the whole merge back."
            raise refusal
        if latest.by:
            both = [*islice((entry for entry in standing if not entry.by), 1), latest]
            yours = f" Yours is {quoted_entry(both[0], names)}." if both[1:] else ""
            message = f"The latest entry is {quoted_entry(latest, names)}.{yours}"
            raise TwoReadings(message, *(line_for(entry.number) for entry in both))
        if self.follows_a_refusal:
            message = f"Your last line was refused, so the latest is {quoted_entry(latest, names)}."
            raise TwoReadings(message, line_for(latest.number))
        return latest

    def latest_line_id(self, line_for: Callable[[int], str]) -> int:
        """The id of the line that a bare `undo` would strike, or take an amendment off."""
        latest = self.own_latest(line_for)
        return (
            self.campaign.log.entry(latest.target).line_id
            if latest.op == "accept"
            else latest.line_id
        )

    @contextmanager
    def at(self, number: int) -> Iterator[tuple[AffectedTimeline, Entry]]:
        """Hold the write lock, and yield the timeline from a line on, with its current version."""
        with self.campaign.writing():
            target = self._line_of_play(number)
            affected = AffectedTimeline(self.campaign, target.line_id)
            original = self.campaign.log.entry(target.line_id)
            affected.check_standing(original)
            yield affected, affected.resolution.version(original)

    def _line_of_play(self, number: int) -> Entry:
        entry = self.campaign.log.entry(number)
        if number == 1:
            raise Refusal(
                "Entry 1 made the campaign, and cannot be changed.",
                "`rename campaign NAME` renames it.",
            )
        if not entry.is_play:
            raise Refusal(
                f"Entry {number} is a correction, not a line of play.", "`log` shows the lines."
            )
        return entry

    def _entries(self, named: Iterable[int | range]) -> list[Entry]:
        spans = [range(one, one + 1) if isinstance(one, int) else one for one in named]
        # From the last, so that a range past the log's end is refused for the number typed.
        numbers = sorted({number for span in spans for number in span}, reverse=True)
        return [self.campaign.log.entry(number) for number in numbers][::-1]

    def _put(self, affected: AffectedTimeline, entry: Entry, op: Op, target: int) -> Receipt:
        entry.op, entry.target, entry.reason = op, target, self.reason
        affected = affected.widened(*entry.reaches())
        entry.alters = affected.alters
        receipt = affected.correct(entry, cascade=self.cascade, dry_run=self.dry_run)
        old = next((line for line in receipt.removed if line.line_id == entry.line_id), None)
        check_tells_no_secret(self.campaign, receipt, self.line, old)
        return receipt

    def _entry(self, op: Op, affected: AffectedTimeline, target: int) -> Entry:
        return Entry(
            line_id=affected.number,
            events=(),
            time=now(),
            number=affected.number,
            line=self.line,
            said=self.line,
            op=op,
            alters=affected.alters,
            revision=REVISION,
            target=target,
            reason=self.reason,
        )

    def _backwards(self, *, corrections_only: bool) -> Iterator[tuple[Entry, dict[int, int]]]:
        """Yield entries from the latest, each with a map of the strikes seen so far.

        The map gives the entry that last struck each number, or 0 if it was restored.
        """
        struck: dict[int, int] = {}
        rows = self.campaign.store.rows_backwards(corrections_only=corrections_only)
        for entry in self.campaign.log.decode(rows):
            for number in entry.strikes:
                struck.setdefault(number, entry.number)
            for number in entry.restores:
                struck.setdefault(number, 0)
            yield entry, struck

    def _standing_backwards(self) -> Iterator[Entry]:
        for entry, struck in self._backwards(corrections_only=False):
            standing = not struck.get(entry.number) and not struck.get(entry.line_id)
            if standing and _can_be_struck(entry) and entry.number > 1:
                yield entry

    def _own_latest_undo(self) -> Entry:
        for entry, struck in self._backwards(corrections_only=True):
            if entry.op == "undo" and (
                its := [n for n in entry.strikes if struck[n] == entry.number]
            ):
                if entry.by or self._lines_since(entry) > _FAR_BACK:
                    undo = quoted_entry(entry, self.campaign.state.names())
                    why = "is not yours" if entry.by else "is far back"
                    offer = f"redo {' '.join(as_spans(its))}"
                    raise TwoReadings(f"The latest undo, {undo}, {why}.", offer)
                return entry
        raise Refusal("There is nothing to redo.", "`log --all` shows what is struck.")

    def _lines_since(self, undo: Entry) -> int:
        later = takewhile(lambda one: one.number > undo.number, self._standing_backwards())
        return sum(1 for _ in islice(later, _FAR_BACK + 1))


def _leaves_a_secret_roll(
    old: Entry, intent: Intent, state: AnyState, campaign: CampaignFile
) -> bool:
    """Whether an amendment stops a line from answering the secret roll that keeps it hidden."""
    answers = {line_id for event in old.events if (line_id := event.answers())}
    still = {getattr(intent, "roll", None), intent.answered(state)}
    return bool(answers - still) and bool(unseen_answered(campaign, old) - still)


def _can_be_struck(entry: Entry) -> bool:
    return entry.op not in ("undo", "redo", "lost")


def _check_can_be_struck(entry: Entry) -> None:
    if entry.number == 1:
        raise Refusal("Entry 1 made the campaign, and cannot be undone.", "`log` shows the others.")
    if entry.op in ("undo", "redo"):
        what, opposite = ("an undo", "redo") if entry.op == "undo" else ("a redo", "undo")
        spans = as_spans(entry.strikes if entry.op == "undo" else entry.restores)
        raise Refusal(
            f"Entry {entry.number} is itself {what}.",
            f"To reverse it, type `{opposite} {' '.join(spans)}`.",
        )


def _check_can_be_restored(
    entry: Entry, struck_by: Mapping[int, Entry], along: Sequence[int]
) -> None:
    if entry.line_id != entry.number and entry.line_id in struck_by and entry.line_id not in along:
        raise Refusal(
            f"Entry {entry.number} amends entry {entry.line_id}, which is struck.",
            f"`redo {entry.line_id}` brings that back.",
        )
    if entry.number not in struck_by:
        raise Refusal(f"Entry {entry.number} is not struck.", "`log --all` shows what is.")


def _left_standing(entries: Sequence[Entry], affected: AffectedTimeline) -> Iterator[str]:
    """Remarks on each undo or redo inside a struck range that still affects entries outside it."""
    struck_by, inside = affected.resolution.struck_by, {entry.number for entry in entries}
    for entry in (entry for entry in entries if entry.op in ("undo", "redo")):
        is_undo = entry.op == "undo"
        numbers = affected.still_struck_by(entry) if is_undo else entry.restores
        if outside := [n for n in numbers if n not in inside and (is_undo or n not in struck_by)]:
            line = f"{'redo' if is_undo else 'undo'} {' '.join(as_spans(outside))}"
            yield f"#{entry.number} is a correction that cannot be struck; `{line}` reverses it."


def _left_struck(numbers: Sequence[int]) -> Iterator[str]:
    if numbers:
        listed = series(f"#{span}" for span in as_spans(numbers))
        line = f"redo {' '.join(map(str, numbers))}"
        yield f"Still struck, from an earlier undo: {listed}. `{line}` restores that too."


def _amended_since(
    entries: Sequence[Entry], receipt: Receipt, affected: AffectedTimeline
) -> Iterator[str]:
    """Remarks on struck or restored amendments that changed nothing, since a later one stands.

    If the correction was meant to hide the line, this raises, which rolls the correction back.
    """
    resolution = affected.resolution
    changed = {line.line_id for line in (*receipt.removed, *receipt.added)}
    for line_id, amendment in {e.line_id: e for e in entries if e.op == "amend"}.items():
        if line_id in changed:
            continue
        later = resolution.version(resolution.versions(line_id)[0])
        wanted = amendment if receipt.entry.op == "redo" else resolution.replaced_by(amendment)
        if shows_more(later, wanted):
            hint = f"`hide {line_id}` hides it as it now stands."
            raise Refusal(
                f"Entry {later.number} has amended entry {line_id} since, and is public.", hint
            )
        yield f"#{later.number} has amended #{line_id} since, and stands."


def _with_remarks(receipt: Receipt, ruling: AnyRuling) -> Receipt:
    return replace(receipt, remarks=ruling.remarks, overruled=ruling.overruled)
