"""Striking, restoring, amending and inserting. Each is a new entry that points at an old one."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from exports.secrecy.amending import inherited, kept_hidden
from recorder.campaign.file import CampaignFile
from recorder.campaign.knock_on import AffectedStory
from recorder.campaign.parsed_line import LineParser, ParsedLine, Respell
from recorder.campaign.receipt import Receipt
from recorder.store.entries import Entry, Op, now, raw_intent
from rules.core.rolls import Thrown, throws_in
from rules.core.ruling import AnyRuling
from rules.core.story import REVISION
from rules.dice import MAIN_SLOT, Cup
from rules.errors import Refusal


class Corrector(Struct):
    """The corrections that one line can make, with that line's own options."""

    campaign: CampaignFile
    line: str
    reason: str = ""
    cascade: bool = False
    dry_run: bool = False

    def undo(self, number: int | None = None) -> Receipt:
        with self.campaign.writing():
            target = self._latest_standing() if number is None else self.campaign.log.entry(number)
            if target.number == 1:
                raise Refusal(
                    "Entry 1 made the campaign, and cannot be undone.", "`log` shows the others."
                )
            if target.op in ("undo", "redo"):
                opposite = "redo" if target.op == "undo" else "undo"
                raise Refusal(
                    f"Entry {target.number} is itself {'an' if target.op == 'undo' else 'a'}"
                    f" {target.op}.",
                    f"To reverse it, type `{opposite} {target.target}`.",
                )
            affected = AffectedStory(self.campaign, target.number, *target.strikes)
            affected.check_standing(target)
            entry = self._entry("undo", affected, target.number)
            entry.strikes, entry.restores = (target.number,), affected.still_struck_by(target)
            receipt = affected.correct(entry, cascade=self.cascade, dry_run=self.dry_run)
            if target.op == "amend" and not receipt.removed:
                first = self.campaign.log.entry(target.place)
                later, place = affected.resolution.version(first), target.place
                receipt.remarks.append(f"#{later.number} has amended #{place} since, and stands.")
                if first.secret and not later.secret:
                    receipt.remarks.append(
                        f"The players still see it; `also --on {place} --secret` hides it."
                    )
            return receipt

    def redo(self, number: int | None = None) -> Receipt:
        with self.campaign.writing():
            target = self.campaign.log.entry(self._struck_last() if number is None else number)
            affected = AffectedStory(self.campaign, target.number)
            striker = affected.resolution.struck_by.get(target.number)
            if target.place != target.number and target.place in affected.resolution.struck_by:
                raise Refusal(
                    f"Entry {target.number} amends entry {target.place}, which is struck.",
                    f"`redo {target.place}` brings that back.",
                )
            if striker is None:
                raise Refusal(f"Entry {target.number} is not struck.", "`log --all` shows what is.")
            together = affected.still_struck_by(striker) if striker.target == target.number else ()
            affected = affected.widened(*together)
            entry = self._entry("redo", affected, target.number)
            entry.restores = together or (target.number,)
            return affected.correct(entry, cascade=self.cascade, dry_run=self.dry_run)

    def amend(self, number: int, parse: LineParser) -> Receipt:
        with self._standing(number) as (affected, old):
            state = affected.state_before(old.place)
            typed = parse(affected.with_present_names(state))
            intent, secret = inherited(old, typed.intent)
            parsed = replace(typed, intent=intent, secret=secret or typed.secret)
            throws = throws_in(old.events)
            main = (e for e in old.events if isinstance(e, Thrown) and e.slot() == MAIN_SLOT)
            due = next((event.dice_due() for event in main), 0)
            cup = Cup(parsed.dice, self.campaign.roller, throws, parsed.extra_dice, due)
            ruling = self.campaign.decide(parsed, state, old.place, cup)
            if old.note and not parsed.note:
                ruling.remark("The old story is dropped; `also` keeps the rest of a line.")
            entry = self.campaign.entry_for(parsed, ruling, affected.number, self.line)
            entry.said = parsed.respell(entry, state) if parsed.respell else entry.said
            receipt = self._put(affected, entry, "amend", old.place)
            if kept := kept_hidden(entry, typed.secret, intent != typed.intent, receipt.after):
                ruling.remark(kept)
            return _with_remarks(receipt, ruling, parsed)

    def refit(self, number: int) -> Receipt:
        """Decide a line again as things now stand, with the same dice."""
        with self._standing(number) as (_, old):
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
        with self._standing(number) as (affected, old):
            if note is None and secret == old.secret:
                seen = "secret already" if secret else "not secret"
                raise Refusal(f"Entry {old.place} is {seen}.", "`log` marks those that are.")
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
            entry.said = respell(entry, affected.state_before(old.place))
            return self._put(affected, entry, "amend", old.place)

    def insert(self, number: int, parse: LineParser) -> Receipt:
        with self.campaign.writing():
            after = self.campaign.log.entry(number).place
            affected = AffectedStory(self.campaign, after)
            state = affected.state_after(after)
            parsed = parse(affected.with_present_names(state))
            cup = Cup(parsed.dice, self.campaign.roller)
            ruling = self.campaign.decide(parsed, state, affected.number, cup)
            entry = self.campaign.entry_for(parsed, ruling, affected.number, self.line)
            receipt = self._put(affected, entry, "insert", after)
            return _with_remarks(receipt, ruling, parsed)

    def accept(self, number: int) -> Receipt:
        """Let a finding stand for good."""
        with self._standing(number) as (affected, old):
            finding = next((f for f in affected.findings if f.entry == old.place), None)
            if finding is None:
                raise Refusal(f"Entry {old.place} has no finding.", "`audit` lists those that do.")
            entry = self._entry("accept", affected, old.place)
            entry.accepts, entry.alters = finding.difference, entry.number
            return affected.correct(entry, cascade=False, dry_run=self.dry_run)

    def standing(self, number: int) -> Entry:
        """The line that now shows at an entry's place."""
        with self._standing(number) as (_, entry):
            return entry

    @contextmanager
    def _standing(self, number: int) -> Iterator[tuple[AffectedStory, Entry]]:
        with self.campaign.writing():
            target = self.campaign.log.entry(number)
            if number == 1:
                raise Refusal(
                    "Entry 1 made the campaign, and cannot be changed.",
                    "`rename campaign NAME` renames it.",
                )
            if not target.is_play:
                raise Refusal(
                    f"Entry {number} is a correction, not a line of play.", "`log` shows the lines."
                )
            affected = AffectedStory(self.campaign, target.place)
            original = self.campaign.log.entry(target.place)
            affected.check_standing(original)
            yield affected, affected.resolution.version(original)

    def _put(self, affected: AffectedStory, entry: Entry, op: Op, target: int) -> Receipt:
        entry.op, entry.target, entry.reason = op, target, self.reason
        affected = affected.widened(*entry.reaches())
        entry.alters = affected.alters
        return affected.correct(entry, cascade=self.cascade, dry_run=self.dry_run)

    def _entry(self, op: Op, affected: AffectedStory, target: int) -> Entry:
        return Entry(
            place=affected.number,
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
        """Entries from the latest, with what last struck each entry so far (0: restored)."""
        struck: dict[int, int] = {}
        rows = self.campaign.store.rows_backwards(corrections_only=corrections_only)
        for entry in self.campaign.log.decode(rows):
            for number in entry.strikes:
                struck.setdefault(number, entry.number)
            for number in entry.restores:
                struck.setdefault(number, 0)
            yield entry, struck

    def _latest_standing(self) -> Entry:
        for entry, struck in self._backwards(corrections_only=False):
            standing = not struck.get(entry.number) and not struck.get(entry.place)
            if standing and entry.op not in ("undo", "redo", "lost") and entry.number > 1:
                return entry
        raise Refusal("There is nothing to undo.", "`redo` brings back what was struck.")

    def _struck_last(self) -> int:
        for entry, struck in self._backwards(corrections_only=True):
            if entry.op == "undo" and struck[entry.target] == entry.number:
                return entry.target
        raise Refusal("There is nothing to redo.", "`log --all` shows what is struck.")


def _with_remarks(receipt: Receipt, ruling: AnyRuling, parsed: ParsedLine) -> Receipt:
    return replace(receipt, remarks=ruling.remarks, overruled=ruling.overruled, doubt=parsed.doubt)
