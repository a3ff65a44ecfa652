"""Adding the entries that keep a copy's secrets in a merged or a restored log."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from exports.secrecy.merging import Keeper, Withheld
from recorder.keeping.merging.copies import Copy
from recorder.keeping.merging.draft import DraftLog
from recorder.store.entries import Entry
from rules.core.base import Id, Intent, Visibility
from rules.core.clocks import ChangeClock
from rules.core.fields import Edit
from rules.core.renumbering import Renumbering, place_of
from rules.core.sheets import SetFields
from rules.core.state import AnyState
from rules.wording import quoted


class Sides(Struct):
    """Lines by their places, and things by their names."""

    lines: list[int] = []
    things: list[str] = []

    def __bool__(self) -> bool:
        return bool(self.lines or self.things)


def keepers_of(*copies: tuple[Copy, Renumbering | None]) -> list[Keeper]:
    """For two copies, each with its way into the merged log's numbers."""
    logs = [Withheld(copy.codec.rules, copy.history.record, into) for copy, into in copies]
    return [
        Keeper(logs[own], list(_alone(copies[own][0], copies[1 - own][0])), logs[1 - own])
        for own in (0, 1)
    ]


def keep_hidden(draft: DraftLog, keepers: Sequence[Keeper]) -> Sides:
    """A hidden line hides what it made, and a hidden thing the lines about it: hence the order."""
    hidden, merged = Sides(), _withheld(draft)

    def hide_lines(places: Iterable[int]) -> Withheld:
        resolution = draft.history.resolution
        versions = [resolution.version(draft.entries[p - 1]) for p in sorted(set(places))]
        for version in (version for version in versions if not version.secret):
            hidden.lines.append(draft.amend_to(version, secret=True).place)
        return _withheld(draft) if versions else merged

    merged = hide_lines(place for keeper in keepers for place in keeper.lines_to_hide(merged))
    things: dict[Id, Visibility] = {}
    for thing, seen in (p for keeper in keepers for p in keeper.things_to_hide(merged).items()):
        things[thing] = "secret" if things.get(thing) == "secret" else seen
    if things:
        state = draft.history.state
        shown = [thing for thing in things if thing in state.clocks or thing in state.sheets()]
        draft.play(_hiding(state, thing, things[thing]) for thing in shown)
        hidden.things += (state.names()[thing] for thing in shown)
        merged = _withheld(draft)
        # A closed clock, a contact or a move can only be hidden where it was made.
        merged = hide_lines(place_of(t) for k in keepers for t in k.things_to_hide(merged))
    hide_lines(place for keeper in keepers for place in keeper.other_lines_to_hide(merged))
    return hidden


def revealed(keeper: Keeper, merged: Copy) -> Sides:
    """What that copy hid, and the other has revealed."""
    log, history = Withheld(merged.codec.rules, merged.history.record), merged.history
    things = [history.names[thing] for thing in keeper.opened_things(log)]
    return Sides(sorted(keeper.opened_lines(log)), things)


def with_secrets_of(present: Copy, backup: Copy) -> tuple[Copy, Sides]:
    """The backup, hiding whatever the present campaign has hidden since."""
    if present.rows[0].hash != backup.rows[0].hash or not present.lacked_by(backup):
        return backup, Sides()
    draft = DraftLog(backup, "It was hidden after the backup was made.")
    keeper, _ = keepers_of((present, present.renumbering(backup)), (backup, None))
    hidden = keep_hidden(draft, [keeper])
    return draft.finished(), hidden


def _withheld(draft: DraftLog) -> Withheld:
    return Withheld(draft.codec.rules, draft.history.record)


def _alone(copy: Copy, other: Copy) -> Iterator[Entry]:
    for number in copy.lacked_by(other):
        entry = copy.entries[number - 1]
        named = [entry, *(copy.entries[n - 1] for n in (*entry.strikes, *entry.restores))]
        yield from (line for line in named if line.is_play)
        if entry.op == "amend":
            yield copy.history.resolution.replaced_by(entry)


def _hiding(state: AnyState, thing: Id, seen: Visibility) -> tuple[Intent, str]:
    name = quoted(state.names()[thing])
    if thing in state.clocks:
        return ChangeClock(thing, visibility=seen), f"clock set {name} --{seen}"
    return SetFields(thing, (Edit("secret", "yes"),)), f"hide {name}"
