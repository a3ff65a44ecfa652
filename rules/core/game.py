"""What a game hands to the rest of crewlog."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from msgspec import Struct

from rules.core import campaign, clocks, importing, portraits, sessions, sheets
from rules.core.base import Event, Intent, Stored
from rules.core.state import AnyState, Due

SHARED_MODULES = (campaign, clocks, importing, portraits, sessions, sheets)
"""Imported here so that their events and intents are part of every game."""

K = TypeVar("K", bound=Stored)


def game_data(game: str, name: str) -> dict[str, Any]:
    """One of a game's TOML files. A line of play never needs one."""
    import tomllib
    from importlib.resources import files

    return tomllib.loads(files(f"rules.{game}").joinpath(f"{name}.toml").read_text("utf-8"))


class Game(Struct, frozen=True):
    key: str
    title: str
    blank_state: Callable[[], AnyState]
    dues: Callable[[Any], Iterable[Due]]
    rule_table: Callable[[], dict[str, Any]]
    """The house rules that a new campaign starts with."""

    def events(self) -> list[type[Event]]:
        return list(self._kinds(Event))

    def intents(self) -> list[type[Intent]]:
        return list(self._kinds(Intent))

    def first_intent(self, name: str) -> campaign.NewCampaign:
        return campaign.NewCampaign(self.key, name, self.rule_table())

    def default_state(self) -> AnyState:
        """The state of a campaign in which nothing has happened yet."""
        state = self.blank_state()
        campaign.CampaignCreated(self.key, "", self.rule_table()).apply(state)
        return state

    def _kinds(self, base: type[K]) -> Iterator[type[K]]:
        """A stored kind is a subclass with a versioned tag, in the core or in this game."""
        for kind in base.__subclasses__():
            tagged = "/" in str(kind.__struct_config__.tag)
            if tagged and kind.__module__.startswith(("rules.core.", f"rules.{self.key}.")):
                yield kind
            yield from self._kinds(kind)
