"""The text of secret lines, which a public line may have picked off a sheet.

`heal kira poi` stores the harm's whole name, though the GM never typed it in public. An event
lists such fields in `copies` and `may_copy`. Their text is secret if a secret line had it, and
the players' own sheets do not.
"""

from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from exports.secrecy.secrets import Record, ever_hidden
from rules.core.base import CREW, HOUSE, Event, Id
from rules.core.fields import FieldSet, ItemListed, ItemUnlisted, SheetEvent
from rules.core.state import AnyState
from rules.core.timeline import Beat
from rules.names import comparable
from rules.wording import only_if


class _Use(Struct, frozen=True, array_like=True):
    """Where a secret line had a text. `until` is None while that line stands."""

    owners: tuple[Id, ...]
    line_id: int
    until: int | None

    def could_reach(self, beat: Beat) -> bool:
        if self.until is None:
            return True
        return (
            beat.line_id != self.line_id
            and self.line_id < beat.number
            and beat.line_id < self.until
        )


class WordsSoFar(Struct, frozen=True):
    """What SecretWords has gathered up to a checkpoint."""

    touched: frozenset[Id] = frozenset()
    uses: dict[str, tuple[_Use, ...]] = {}


class SecretWords:
    """The texts of secret lines.

    It starts with the struck and amended lines, and is given the others in timeline order.
    """

    def __init__(
        self, record: Record, secret_line_ids: frozenset[int], earlier: WordsSoFar
    ) -> None:
        self.touched = set(earlier.touched)
        """The sheets on which the players' version may differ from the GM's."""
        self._uses = dict(earlier.uses)
        hidden = ever_hidden(record) if record.former else set()
        for old in record.former:
            secret = old.beat.secret or old.beat.line_id in secret_line_ids
            for event in old.beat.events:
                if secret or not hidden.isdisjoint(event.ids()):
                    self.add(event, old.beat.line_id, old.until)

    def add(self, event: Event, line_id: int, until: int | None = None) -> None:
        if owners := event.touches():
            self.touched.update(owners)
            for text in _texts(event):
                self._uses[text] = (*self._uses.get(text, ()), _Use(owners, line_id, until))

    def so_far(self) -> WordsSoFar:
        return WordsSoFar(frozenset(self.touched), self._uses)

    def copied_by(self, event: Event, beat: Beat, state: AnyState) -> list[str]:
        """The secret texts in a public event. `state` is the players', just before its line."""
        if not self._uses:
            return []
        surely, maybe = copied_texts(event, state)
        owner = next(event.ids(), None)
        if isinstance(event, ItemListed):  # The item may be handed over from another sheet.
            givers = (one for one in beat.events if isinstance(one, ItemUnlisted))
            for giver in (one for one in givers if one.item == event.item):
                if self.is_secret(giver.item, beat, state, giver.who, anyones=True):
                    return [event.item]
        presumed = event.presumes(state)
        uses = self._uses.get(comparable(presumed), ())
        # Show a player their own text even if it matches a secret. If it vanished, they could guess
        # the secret.
        if isinstance(event, SheetEvent) and (typed := comparable(beat.players_words())):
            maybe = [text for text in maybe if comparable(text) not in typed]
        return [
            *only_if(any(owner in use.owners and use.could_reach(beat) for use in uses), presumed),
            *(text for text in surely if self.is_secret(text, beat, state, owner, anyones=True)),
            *(text for text in maybe if self.is_secret(text, beat, state, owner, anyones=False)),
        ]

    def is_secret(
        self, text: str, beat: Beat, state: AnyState, owner: Id | None, *, anyones: bool
    ) -> bool:
        """Whether the text is known only from a secret line.

        Unless `anyones`, another sheet's secret does not count: two people can own a Rifle.
        """
        uses = self._uses.get(wanted := comparable(text), ())
        theirs = (u for u in uses if anyones or owner in u.owners or HOUSE in u.owners)
        if not any(use.could_reach(beat) for use in theirs):
            return False
        return wanted not in _texts(
            [state.sheet_if_any(who) for who in (owner, CREW, HOUSE) if who]
        )


def copied_texts(event: Event, state: AnyState) -> tuple[list[str], list[str]]:
    """The texts that an event picked from a sheet, and those that it may have."""
    if isinstance(event, ItemUnlisted):
        return [event.item], []
    if isinstance(event, FieldSet):
        picked = event.who == CREW and event.path[0] in state.crew.PICKED
        return list(_strings((event.path[1:], event.value))) if picked else [], []
    surely, maybe = (
        [text for name in fields for text in _strings(getattr(event, name))]
        for fields in (event.copies, event.may_copy)
    )
    return surely, maybe


def secret_texts(timeline: Iterable[Beat]) -> list[tuple[str, int]]:
    """Each text of each secret line, with the line's id."""
    return [
        (text, beat.line_id) for beat in timeline if beat.secret for text in _strings(beat.events)
    ]


def _texts(value: object) -> set[str]:
    return {comparable(text) for text in _strings(value)}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        if value:
            yield value
    elif isinstance(value, Struct):
        yield from _strings(structs.astuple(value))
    elif isinstance(value, dict):
        yield from _strings(list(value.items()))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _strings(inner)
