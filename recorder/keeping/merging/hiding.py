"""Adding the entries that keep a copy's secrets in a merged or a restored log."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct

from exports.secrecy.free_text import still_named
from exports.secrecy.merging import SecrecyClaim, Withheld
from recorder.keeping.merging.copies import Copy
from recorder.keeping.merging.draft import DraftLog
from recorder.store.entries import Entry
from recorder.store.failures import Damaged
from recorder.store.rows import Row, first_break
from rules.core.base import Id, Intent, Names, Visibility
from rules.core.clocks import ChangeClock
from rules.core.fields import Edit
from rules.core.renumbering import Renumbering, line_id_of
from rules.core.sheets import SetFields
from rules.core.state import AnyState
from rules.wording import quoted


class LinesAndThings(Struct):
    """Lines by their line ids, and things by their names."""

    lines: list[int] = []
    things: list[str] = []

    def __bool__(self) -> bool:
        return bool(self.lines or self.things)

    def __or__(self, other: "LinesAndThings") -> "LinesAndThings":
        return LinesAndThings(
            sorted({*self.lines, *other.lines}), sorted({*self.things, *other.things})
        )


def claims_of(*copies: tuple[Copy, Renumbering | None]) -> list[SecrecyClaim]:
    """The secrecy claims of two copies, each given with its renumbering into the merged log."""
    logs = [Withheld(copy.codec.rules, copy.history.record, into) for copy, into in copies]
    return [
        SecrecyClaim(logs[own], list(_alone(copies[own][0], copies[1 - own][0])), logs[1 - own])
        for own in (0, 1)
    ]


def keep_hidden(draft: DraftLog, claims: Sequence[SecrecyClaim]) -> LinesAndThings:
    """Add the entries that hide whatever the claims hide.

    The order matters: a hidden line hides what it made, and a hidden thing hides the lines about
    it.
    """
    hidden = LinesAndThings()

    def hide_lines(line_ids: Iterable[int]) -> None:
        resolution = draft.history.resolution
        versions = [resolution.version(draft.entries[p - 1]) for p in sorted(set(line_ids))]
        for version in (version for version in versions if not version.secret):
            hidden.lines.append(draft.amend_to(version, secret=True).line_id)

    hide_lines(line_id for claim in claims for line_id in claim.lines_to_hide(draft.withheld))
    things: dict[Id, Visibility] = {}
    for claim in claims:
        for thing, seen in claim.things_to_hide(draft.withheld).items():
            things[thing] = "secret" if things.get(thing) == "secret" else seen
    if things:
        state = draft.history.state
        shown = [thing for thing in things if thing in state.clocks or thing in state.sheets()]
        draft.play(_hiding(state, thing, things[thing]) for thing in shown)
        hidden.things += (state.names()[thing] for thing in shown)
        # A closed clock, a contact or a move can only be hidden where it was made.
        hide_lines(line_id_of(t) for one in claims for t in one.things_to_hide(draft.withheld))
    hide_lines(line_id for claim in claims for line_id in claim.other_lines_to_hide(draft.withheld))
    return hidden


def hidden_and_shown(
    own: SecrecyClaim, log: Withheld, names: Names
) -> tuple[LinesAndThings, LinesAndThings]:
    """What the merged log newly hides and newly shows, compared with one copy."""
    lines, things = own.closed(log)
    shown = LinesAndThings(
        sorted(own.opened_lines(log)), [names[t] for t in own.opened_things(log)]
    )
    return LinesAndThings(sorted(lines), [names[thing] for thing in things]), shown


def naming_notices(claims: Sequence[SecrecyClaim], merged: Withheld, state: AnyState) -> list[str]:
    """Notices for public lines of one copy that name what only the other copy kept secret."""
    things = {thing for claim in claims for thing in claim.new_to_the_other(merged)}
    return list(still_named(things, state, merged.players)) if things else []


def with_secrets_of(later: Sequence[Row], log: Copy) -> tuple[Copy, LinesAndThings]:
    """The log, with entries added to hide what `later` hides. An unreadable `later` is ignored."""
    other = Copy("", list(later), log)
    if not (other.same_through and other.lacked_by(log)) or first_break(later):
        return log, LinesAndThings()
    try:
        claim, _ = claims_of((other, other.renumbering(log)), (log, None))
    except Damaged:  # A later release wrote those rows.
        return log, LinesAndThings()
    draft = DraftLog(log, "It was hidden in entries that have been set aside.")
    hidden = keep_hidden(draft, [claim])
    return draft.finished(), hidden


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
