"""The first entry of every campaign."""

from typing import Any, Self

import msgspec

from rules import names
from rules.core.base import Event, Intent, Names
from rules.core.game import Game, game_from
from rules.core.ruling import AnyRuling
from rules.core.state import AnyState


class CampaignCreated(Event, frozen=True, tag="campaign.created/1"):
    """Stores the whole game, so that no later release rewrites this campaign's past."""

    changes_any_sheet = True

    game: str
    name: str
    house: dict[str, Any]
    definition: dict[str, Any] | None = None
    """None if an earlier release stored no game. See `rules/migrations/definitions.py`."""

    def apply(self, state: AnyState) -> None:
        state.name = self.name
        state.play_by(game_from(type(state.game), self.definition, self.house))
        state.house = msgspec.convert(self.house, type(state.house))

    def tell(self, names: Names) -> str:
        return f"{self.name} begins"


class NewCampaign(Intent, frozen=True, tag="new/1"):
    game: str
    name: str
    house: dict[str, Any]
    definition: dict[str, Any] | None = None
    source: str = ""
    """The game's file, if it is the table's own."""

    @classmethod
    def of(cls, name: str, game: Game, source: str = "") -> Self:
        return cls(game.key, name, game.rules, game.definition(), source)

    def founding(self, name: str) -> CampaignCreated:
        return CampaignCreated(self.game, name, self.house, self.definition)

    def decide(self, ruling: AnyRuling) -> None:
        name = names.new_name(self.name, (), "campaign")
        ruling.emit(self.founding(name))


class CampaignRenamed(Event, frozen=True, tag="campaign.renamed/1"):
    name: str

    def apply(self, state: AnyState) -> None:
        state.name = self.name

    def tell(self, names: Names) -> str:
        return f"The campaign is now called {self.name}"


class RenameCampaign(Intent, frozen=True, tag="campaign.rename/1"):
    name: str

    def decide(self, ruling: AnyRuling) -> None:
        ruling.emit(CampaignRenamed(names.new_name(self.name, (), "campaign")))


KINDS = (CampaignCreated, NewCampaign, CampaignRenamed, RenameCampaign)
