"""Scum and Villainy, as the application sees it."""

from typing import TYPE_CHECKING

from recorder.games.engine import Crib, Engine, Prompting, SheetText
from recorder.language.catalog import GameCommands, Listed

if TYPE_CHECKING:
    from recorder.imports.paper.forms import SheetReaders
    from recorder.imports.placing import Placer
    from recorder.imports.sheets import ActorPlacer
    from rules.sv.state import SvState

COMMANDS = (
    Listed("roll", "games.sv.commands.rolls"),
    Listed("paid", "games.sv.commands.rolls"),
    Listed("group", "games.sv.commands.groups"),
    Listed("gather", "games.sv.commands.rolls", release=2),
    Listed("fortune", "games.sv.commands.fortune"),
    Listed("flashback", "games.sv.commands.flashbacks"),
    Listed("harm", "games.sv.commands.consequences"),
    Listed("consequence", "games.sv.commands.consequences"),
    Listed("complication", "games.sv.commands.consequences"),
    Listed("resist", "games.sv.commands.resistance"),
    Listed("protect", "games.sv.commands.resistance"),
    Listed("armor", "games.sv.commands.resistance"),
    Listed("heal", "games.sv.commands.resistance"),
    Listed("stress", "games.sv.commands.stress"),
    Listed("trauma", "games.sv.commands.stress"),
    Listed("xp", "games.sv.commands.experience"),
    Listed("advance", "games.sv.commands.experience"),
    Listed("gambit", "games.sv.commands.money"),
    Listed("cred", "games.sv.commands.money"),
    Listed("stash", "games.sv.commands.money"),
    Listed("debt", "games.sv.commands.money"),
    Listed("heat", "games.sv.commands.heat"),
    Listed("wanted", "games.sv.commands.heat"),
    Listed("ability", "games.sv.commands.kit"),
    Listed("load", "games.sv.commands.kit"),
    Listed("carry", "games.sv.commands.kit"),
    Listed("job start", "games.sv.commands.jobs"),
    Listed("plan", "games.sv.commands.jobs"),
    Listed("engagement", "games.sv.commands.jobs"),
    Listed("job end", "games.sv.commands.jobs"),
    Listed("payoff", "games.sv.commands.aftermath"),
    Listed("upkeep", "games.sv.commands.aftermath"),
    Listed("upkeep skip", "games.sv.commands.aftermath"),
    Listed("damage", "games.sv.commands.aftermath"),
    Listed("entanglement", "games.sv.commands.aftermath"),
    Listed("downtime", "games.sv.commands.downtime"),
    Listed("overindulge", "games.sv.commands.downtime"),
    Listed("faction new", "language.lines.factions"),
    Listed("faction status", "language.lines.factions"),
    Listed("faction clock", "language.lines.factions"),
)

PHRASES = {
    **{
        doing: f"downtime {{}} {doing}"
        for doing in ("vice", "recover", "project", "craft", "train")
    },
    **{doing: f"downtime {{}} {doing}" for doing in ("acquire", "repair", "lay-low", "skip-vice")},
    "indulge": "downtime {} vice",
    "lay": "downtime {} lay-low",
    **{
        name: f"consequence {{}} {name}"
        for name in ("reduced-effect", "worse-position", "lost-opportunity")
    },
    **{trait: f"fortune {trait}" for trait in ("hull", "engines", "comms", "weapons", "quality")},
    "lead": "group {}",
    "ship": "set crew ship",
    "assist": "also assist {}",
    "armour": "armor {}",
}


def _sheet_text() -> SheetText["SvState"]:
    from recorder.games.sv import sheet_text

    return sheet_text


def _prompting() -> Prompting["SvState"]:
    from recorder.games.sv import prompting

    return prompting


def _crib() -> Crib["SvState"]:
    from recorder.games.sv import crib

    return crib


def _actor_placer(placer: "Placer") -> "ActorPlacer":
    from recorder.games.sv.foundry.sector import Sector

    return Sector(placer)


def _sheet_readers() -> "SheetReaders":
    from recorder.games.sv.paper.character import merge_character
    from recorder.games.sv.paper.crew import merge_clocks_and_factions, merge_crew

    return {"character": merge_character, "crew": merge_crew, "clocks": merge_clocks_and_factions}


SV: "Engine[SvState]" = Engine(
    commands=GameCommands(
        COMMANDS, often_added_to=("roll", "harm", "resist", "complication"), phrases=PHRASES
    ),
    sheet_text=_sheet_text,
    prompting=_prompting,
    crib=_crib,
    actor_placer=_actor_placer,
    sheet_readers=_sheet_readers,
)
