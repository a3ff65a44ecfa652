"""The NPCs, places and factions that play first touches in each session. Prep touches nothing."""

from collections.abc import Container, Iterable, Iterator
from functools import cached_property

from exports.edition import Edition
from exports.text.mentions import Mentions
from exports.views import View
from rules.core.base import Id
from rules.core.fields import SheetEvent
from rules.core.sessions import Noted, SceneStarted
from rules.core.state import AnyState
from rules.core.timeline import Beat, made_in
from rules.wording import shortened

_MOST, _LONGEST = 8, 100


def is_prep(beat: Beat, state: AnyState) -> bool:
    """Whether a line only makes or describes an NPC, a place or a faction."""
    headline = beat.events[0]
    is_an_edit = isinstance(headline, SheetEvent) and getattr(headline, "path", ()) not in (
        ("status",),
        ("secret",),
    )
    subject = next(headline.ids(), None) if is_an_edit or made_in([beat]) else None
    sheet = state.characters.get(subject) if subject else None
    return bool(sheet.is_an_outsider if sheet else subject in (*state.places, *state.factions))


class Newcomers:
    """Takes the sessions in order. An earlier one is read only if a later one needs that."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._touched: set[Id] = set()
        self._unread: list[Beat] = []

    def pass_over(self, beats: Iterable[Beat]) -> None:
        self._unread += beats

    def among(self, beats: Iterable[Beat], introduced: Container[str]) -> list[View]:
        """Those that these lines touch first, if the story has not `introduced` them itself."""
        if not self._roles:
            return []
        named = [who for who in dict.fromkeys(self._touched_by(beats)) if who in self._roles]
        if named:
            self._touched.update(self._touched_by(self._unread))
            self._unread = []
        new = [who for who in named if who not in self._touched]
        self._touched.update(new)
        names, hidden = self._edition.names, self._edition.secrets.hidden
        return [
            {"name": names[who], "role": self._roles[who], "secret": who in hidden}
            for who in new[:_MOST]
            if who not in introduced
        ]

    @cached_property
    def _roles(self) -> dict[Id, str]:
        state = self._edition.state
        roles = {who: sheet.role for who, sheet in state.characters.items() if sheet.is_an_outsider}
        roles |= {key: place.kind for key, place in state.places.items()}
        roles |= {key: shortened(one.notes, _LONGEST) for key, one in state.factions.items()}
        return {who: role for who, role in roles.items() if role}

    @cached_property
    def _mentions(self) -> Mentions:
        return Mentions(self._edition.state)

    def _touched_by(self, beats: Iterable[Beat]) -> Iterator[Id]:
        for beat in beats:
            headline = beat.events[0]
            if not is_prep(beat, self._edition.state):
                yield from sorted(headline.parties())
                own = headline.text if isinstance(headline, Noted) else ""
                own = headline.title if isinstance(headline, SceneStarted) else own
                for text in filter(None, (own, beat.note)):
                    yield from (mention.who for mention in self._mentions.spans(text))
