"""The engine for pool games, as the application sees it."""

from typing import TYPE_CHECKING

from recorder.games.engine import Crib, Engine, Prompting, Seating, SheetText, no_foundry_actors
from recorder.language.catalog import EngineCommands, GameCommands
from rules.core.game import Game

if TYPE_CHECKING:
    from recorder.imports.paper.forms import SheetReaders
    from recorder.imports.placing import Placer
    from recorder.imports.sheets import ActorPlacer
    from rules.fitd.game import FitdGame
    from rules.fitd.state import FitdState


def _commands(game: "FitdGame") -> GameCommands:
    from recorder.games.fitd.command_table import commands_of

    return commands_of(game)


def _first_game() -> Game:
    from rules.fitd.game import FitdGame

    return FitdGame.first()


def _fuller_game() -> Game:
    from recorder.games.fitd.command_table import fuller_game

    return fuller_game()


def _sheet_text() -> SheetText["FitdState"]:
    from recorder.games.fitd import sheet_text

    return sheet_text


def _prompting() -> Prompting["FitdState"]:
    from recorder.games.fitd import prompting

    return prompting


def _crib() -> Crib["FitdState"]:
    from recorder.games.fitd import crib

    return crib


def _seating() -> Seating["FitdState"]:
    from recorder.games.fitd import seat

    return seat


def _actor_placer(placer: "Placer") -> "ActorPlacer":
    from recorder.games.fitd.foundry.sector import Sector

    if not placer.state.game.layout:  # It has the actions and the ship that such actors have.
        raise no_foundry_actors()
    return Sector(placer)


def _sheet_readers() -> "SheetReaders":
    from recorder.games.fitd.paper.character import merge_character
    from recorder.games.fitd.paper.crew import merge_clocks_and_factions, merge_crew

    return {"character": merge_character, "crew": merge_crew, "clocks": merge_clocks_and_factions}


FITD: "Engine[FitdState]" = Engine(
    commands=EngineCommands(_commands, _first_game, _fuller_game),
    sheet_text=_sheet_text,
    prompting=_prompting,
    crib=_crib,
    seating=_seating,
    actor_placer=_actor_placer,
    sheet_readers=_sheet_readers,
)
