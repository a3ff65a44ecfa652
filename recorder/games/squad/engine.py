"""The squad game, as the application sees it."""

from typing import TYPE_CHECKING

from recorder.games.engine import Crib, Engine, Prompting, SheetText
from recorder.language.catalog import GameCommands, Listed
from rules.errors import Refusal

if TYPE_CHECKING:
    from recorder.imports.paper.forms import SheetReaders
    from recorder.imports.placing import Placer
    from recorder.imports.sheets import ActorPlacer
    from rules.squad.state import SquadState

COMMANDS = (
    Listed("roll", "games.squad.commands.rolls"),
    Listed("choose", "games.squad.commands.picks"),
    Listed("damage", "games.squad.commands.damage"),
    Listed("wound", "games.squad.commands.tracks"),
    Listed("heal", "games.squad.commands.tracks"),
    Listed("forward", "games.squad.commands.tracks"),
    Listed("bitcreds", "games.squad.commands.tracks"),
    Listed("armour", "games.squad.commands.tracks"),
    Listed("shield", "games.squad.commands.tracks"),
    Listed("points", "games.squad.commands.tracks"),
    Listed("grit", "games.squad.commands.tracks"),
    Listed("contact", "games.squad.commands.kit"),
    Listed("weapon", "games.squad.commands.kit"),
    Listed("jam", "games.squad.commands.kit"),
    Listed("reload", "games.squad.commands.kit"),
    Listed("moves", "games.squad.commands.moves"),
    Listed("moves load", "games.squad.commands.moves"),
    Listed("faction new", "language.lines.factions", release=2),
    Listed("faction status", "language.lines.factions", release=2),
    Listed("faction clock", "language.lines.factions", release=2),
)

PHRASES = {"pick": "choose {}", "armor": "armour {}", "cred": "bitcreds {}", "unjam": "reload {}"}


def _sheet_text() -> SheetText["SquadState"]:
    from recorder.games.squad import sheet_text

    return sheet_text


def _prompting() -> Prompting["SquadState"]:
    from recorder.games.squad import prompting

    return prompting


def _crib() -> Crib["SquadState"]:
    from recorder.games.squad import crib

    return crib


def _actor_placer(placer: "Placer") -> "ActorPlacer":
    raise Refusal("Foundry actors are for Scum and Villainy.", "Import a roster in CSV or TOML.")


def _sheet_readers() -> "SheetReaders":
    from recorder.games.squad.paper.sheets import merge_character, merge_roster
    from recorder.imports.paper.shared import merge_clocks

    return {"character": merge_character, "roster": merge_roster, "clocks": merge_clocks}


SQUAD: "Engine[SquadState]" = Engine(
    commands=GameCommands(COMMANDS, often_added_to=("roll", "choose"), phrases=PHRASES),
    sheet_text=_sheet_text,
    prompting=_prompting,
    crib=_crib,
    actor_placer=_actor_placer,
    sheet_readers=_sheet_readers,
)
