"""What the players can see of an entry or a state, so that the GM can be told."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from exports.secrecy.amending import marked_secret
from exports.secrecy.happenings import Happening, may_touch_a_secret
from exports.secrecy.notices import Disclosure, disclosure
from exports.secrecy.players import PlayersTimeline, Stretch
from exports.secrecy.secrets import secrets_in, without_gm_notes
from recorder.campaign.file import CampaignFile
from recorder.campaign.history import record_of
from recorder.campaign.players_side import players_side
from recorder.campaign.receipt import Receipt
from recorder.store.entries import Entry
from recorder.store.resolution import Resolution
from rules.core.base import Id
from rules.core.changes import changes_to
from rules.core.prose import GM_NOTES
from rules.core.rolls import throws_in
from rules.core.ruling import Ruling
from rules.core.state import AnyState, Due
from rules.dice import Cup
from rules.errors import Problem


def happening_of(campaign: CampaignFile, receipt: Receipt) -> Happening:
    entry = receipt.entry

    def follows_from(state: AnyState) -> bool:
        ruling = Ruling(state, entry.line_id, Cup({}, kept=throws_in(entry.events)), forced=True)
        with suppress(Problem):
            ruling.decide(campaign.log.codec.intent(entry))
        return ruling.events == list(entry.events)

    returned = [line for line in receipt.added if line.number != entry.number]
    displaced = [*receipt.removed, *returned]
    line, is_last = entry if entry.is_play else None, entry.op == "play"
    return Happening(
        receipt.before, receipt.after, line, displaced, follows_from if is_last else None, returned
    )


def disclosure_of(campaign: CampaignFile, receipt: Receipt) -> Disclosure:
    def stretches(whole: bool) -> tuple[Stretch, Stretch]:
        return players_side(campaign).around(receipt.entry, whole=whole)

    def keep(players: PlayersTimeline) -> None:
        if not receipt.dry_run:
            players_side(campaign).keep(receipt.entry.number, players)

    try:
        return disclosure(happening_of(campaign, receipt), stretches, keep)
    except Problem as problem:  # The entry is on disk by now, so its answer must still be given.
        notice = f"What the players see of this could not be worked out. {problem.message}"
        return Disclosure("secret" if receipt.entry.secret else "", (notice,))


def would_publish_story(campaign: CampaignFile, old: Entry, amended: Callable[[], Entry]) -> bool:
    """Whether the players lack an entry's story, and would have it once the entry is amended."""
    state = campaign.state
    is_plain = without_gm_notes(old) is old
    if is_plain and not may_touch_a_secret(Happening(state, state, None, [old], None)):
        return False
    entries = campaign.history().resolution.entries

    def is_told(entries: Sequence[Entry]) -> bool:
        record = record_of(Resolution(entries))
        players = PlayersTimeline(campaign.rules, record, secrets_in(record.timeline))
        return any(beat.note for beat in players.beats if beat.line_id == old.line_id)

    return not is_told(entries) and is_told([*entries, amended()])


def unseen_answered(campaign: CampaignFile, line: Entry) -> set[int]:
    """The line ids of the entries that `line` answers and that keep it from the players."""
    record = campaign.history().record
    reasons = PlayersTimeline(campaign.rules, record, secrets_in(record.timeline)).kept_back
    return {reason for reason in reasons.get(line.line_id, ()) if isinstance(reason, int)}


def players_state(campaign: CampaignFile, state: AnyState) -> AnyState:
    """The players' version of the present state."""
    return players_side(campaign).at_present().state if has_secrets(state) else state


def unknown_to(
    theirs: AnyState, true: AnyState, among: Iterable[Id] | None = None
) -> dict[Id, list[str]]:
    """For each sheet that the players know of, how the true one differs from theirs."""
    differences: dict[Id, list[str]] = {}
    known = filter(theirs.sheet_if_any, true.sheets() if among is None else among)
    for change in changes_to(theirs, true, known):
        if change.label != GM_NOTES.label:
            differences.setdefault(change.who, []).append(f"{change.label} {change.difference()}")
    return differences


def has_secrets(state: AnyState) -> bool:
    return bool(state.touched_in_secret or marked_secret(state))


def marked(dues: Iterable[Due], public: Iterable[Due]) -> list[Due]:
    """The dues, with "(secret)" added to each that the players do not know of."""
    known = {due.text for due in public}
    return [d if d.text in known else replace(d, text=f"{d.text} (secret)") for d in dues]
