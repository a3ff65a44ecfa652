"""What an engine's rules hand to the rest of crewlog."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from rules.core import (
    campaign,
    clocks,
    factions,
    fields,
    game_loading,
    importing,
    making,
    naming,
    places,
    portraits,
    prose,
    sessions,
    sheets,
    tables,
    threads,
    together,
    tracks,
    waiting,
)
from rules.core.base import Event, Intent, Stored
from rules.core.game import Game
from rules.core.state import AnyState, Due

_SHARED_KINDS: tuple[type[Stored], ...] = (
    *campaign.KINDS,
    *clocks.KINDS,
    *factions.KINDS,
    *fields.KINDS,
    *game_loading.KINDS,
    *importing.KINDS,
    *making.KINDS,
    *naming.KINDS,
    *places.KINDS,
    *portraits.KINDS,
    *prose.KINDS,
    *sessions.KINDS,
    *sheets.KINDS,
    *tables.KINDS,
    *threads.KINDS,
    *together.KINDS,
    *tracks.KINDS,
    *waiting.KINDS,
)


class EngineRules(Struct, frozen=True):
    key: str
    kinds: tuple[type[Stored], ...]
    """The engine's own intents and events. Each file of the rules lists its own in KINDS."""
    blank_state: Callable[[], AnyState]
    dues: Callable[[Any], Iterable[Due]]
    urgent_dues: Callable[[Any], Iterable[Due]]
    """The urgent ones among the dues. Every line asks for these, so they must be quick to find."""

    def events(self) -> list[type[Event]]:
        return [kind for kind in (*_SHARED_KINDS, *self.kinds) if issubclass(kind, Event)]

    def intents(self) -> list[type[Intent]]:
        return [kind for kind in (*_SHARED_KINDS, *self.kinds) if issubclass(kind, Intent)]

    def state_of(self, game: Game) -> AnyState:
        """The state of a campaign in which nothing has happened yet."""
        state = self.blank_state()
        campaign.NewCampaign.of("", game).founding("").apply(state)
        return state
