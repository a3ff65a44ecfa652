"""What a game hands to the rest of crewlog."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from rules.core import (
    campaign,
    clocks,
    factions,
    fields,
    importing,
    naming,
    places,
    portraits,
    prose,
    sessions,
    sheets,
    threads,
    together,
)
from rules.core.base import Event, Intent, Stored
from rules.core.state import AnyState, Due

_SHARED_KINDS: tuple[type[Stored], ...] = (
    *campaign.KINDS,
    *clocks.KINDS,
    *factions.KINDS,
    *fields.KINDS,
    *importing.KINDS,
    *naming.KINDS,
    *places.KINDS,
    *portraits.KINDS,
    *prose.KINDS,
    *sessions.KINDS,
    *sheets.KINDS,
    *threads.KINDS,
    *together.KINDS,
)


def game_data(game: str, name: str) -> dict[str, Any]:
    """One of a game's TOML files. A line of play never needs one."""
    import tomllib
    from importlib.resources import files

    return tomllib.loads(files(f"rules.{game}").joinpath(f"{name}.toml").read_text("utf-8"))


class Game(Struct, frozen=True):
    key: str
    title: str
    kinds: tuple[type[Stored], ...]
    """The game's own intents and events. Each file of the rules lists its own in KINDS."""
    blank_state: Callable[[], AnyState]
    dues: Callable[[Any], Iterable[Due]]
    rule_table: Callable[[], dict[str, Any]]
    """The house rules that a new campaign starts with."""

    def events(self) -> list[type[Event]]:
        return [kind for kind in (*_SHARED_KINDS, *self.kinds) if issubclass(kind, Event)]

    def intents(self) -> list[type[Intent]]:
        return [kind for kind in (*_SHARED_KINDS, *self.kinds) if issubclass(kind, Intent)]

    def first_intent(self, name: str) -> campaign.NewCampaign:
        return campaign.NewCampaign(self.key, name, self.rule_table())

    def default_state(self) -> AnyState:
        """The state of a campaign in which nothing has happened yet."""
        state = self.blank_state()
        campaign.CampaignCreated(self.key, "", self.rule_table()).apply(state)
        return state
