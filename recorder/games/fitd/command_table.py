"""The commands of a pool game."""

from collections.abc import Iterator
from itertools import cycle

from recorder.games.own_commands import TABLE, track_commands, track_phrases
from recorder.language.catalog import GameCommands, Listed
from recorder.language.dialect import Dialect
from rules.core.game import Game
from rules.fitd.game import FitdGame
from rules.names import key_of

_DOINGS = ("vice", "recover", "project", "craft", "train", "acquire", "skip-vice")
_SETBACKS = ("reduced-effect", "worse-position", "lost-opportunity")
# The words of the examples.
_ACTIONS = ("hack", "scrap", "skulk", "scramble", "sway", "rig", "study", "consort")
_ATTRIBUTES = ("insight", "prowess")
_SYSTEMS = ("engines", "hull")
_OF_OTHER_GAMES = ("stealth", "cool", "stardancer", "ki", "ins")


def commands_of(game: FitdGame) -> GameCommands:
    return GameCommands(
        listed=_listed(game),
        dialect=_dialect(game),
        often_added_to=("roll", "harm", "resist", "complication"),
        phrases=_phrases(game),
        money=game.money,
    )


def fuller_game() -> Game:
    from rules.gamefiles.reading import shipped

    return shipped("blades")


def _listed(game: FitdGame) -> tuple[Listed, ...]:
    return (
        Listed("roll", "games.fitd.commands.rolls"),
        Listed("paid", "games.fitd.commands.rolls"),
        Listed("group", "games.fitd.commands.groups"),
        Listed("gather", "games.fitd.commands.rolls", release=2),
        Listed("stakes", "games.fitd.commands.next_roll", release=2),
        Listed("offer", "games.fitd.commands.next_roll", release=2),
        Listed("fortune", "games.fitd.commands.fortune"),
        Listed("flashback", "games.fitd.commands.flashbacks"),
        Listed("harm", "games.fitd.commands.consequences"),
        Listed("consequence", "games.fitd.commands.consequences"),
        Listed("complication", "games.fitd.commands.consequences"),
        Listed("resist", "games.fitd.commands.resistance"),
        Listed("protect", "games.fitd.commands.resistance"),
        Listed("armor", "games.fitd.commands.resistance"),
        Listed("heal", "games.fitd.commands.resistance"),
        Listed("stress", "games.fitd.commands.stress"),
        Listed("trauma", "games.fitd.commands.stress"),
        Listed("xp", "games.fitd.commands.experience"),
        Listed("advance", "games.fitd.commands.experience"),
        Listed("gambit", "games.fitd.commands.money", needs="gambits"),
        Listed(game.money, "games.fitd.commands.money", function="cred", gives_way=True),
        Listed("stash", "games.fitd.commands.money"),
        Listed("debt", "games.fitd.commands.money", needs="debt"),
        Listed("heat", "games.fitd.commands.heat"),
        Listed("wanted", "games.fitd.commands.heat"),
        Listed("ability", "games.fitd.commands.kit"),
        Listed("load", "games.fitd.commands.kit"),
        Listed("carry", "games.fitd.commands.kit"),
        *_job_commands(game, "start"),
        Listed("plan", "games.fitd.commands.jobs"),
        Listed("engagement", "games.fitd.commands.jobs"),
        *_job_commands(game, "end"),
        Listed("payoff", "games.fitd.commands.aftermath"),
        Listed("upkeep", "games.fitd.commands.aftermath", needs="ship"),
        Listed("upkeep skip", "games.fitd.commands.aftermath", needs="ship"),
        Listed("damage", "games.fitd.commands.aftermath", needs="ship"),
        Listed("entanglement", "games.fitd.commands.aftermath", needs="entanglements"),
        Listed("downtime", "games.fitd.commands.downtime"),
        Listed("overindulge", "games.fitd.commands.downtime"),
        Listed("rep", "games.fitd.commands.standing", needs="rep"),
        Listed("develop", "games.fitd.commands.standing", needs="rep"),
        Listed("incarcerate", "games.fitd.commands.standing", needs="prison"),
        Listed("cohort", "games.fitd.commands.standing", needs="cohorts"),
        Listed("mark", "games.fitd.commands.marks", release=2),
        *track_commands(game),
        TABLE,
        Listed("faction new", "language.lines.factions"),
        Listed("faction status", "language.lines.factions"),
        Listed("faction clock", "language.lines.factions"),
    )


def _job_commands(game: FitdGame, verb: str) -> Iterator[Listed]:
    """`job` works in every game."""
    module, function = "games.fitd.commands.jobs", f"job_{verb}"
    if game.job != "job":
        yield Listed(f"{game.job} {verb}", module, function=function, gives_way=True)
    yield Listed(f"job {verb}", module, is_alias=game.job != "job")


def _phrases(game: FitdGame) -> dict[str, str]:
    has_ship = game.has("ship")
    doings = (*_DOINGS, *(["repair"] if has_ship else []), game.cooling)
    traits = (*game.ship_systems, game.quality)
    return {
        **track_phrases(game),
        **{doing: f"downtime {{}} {doing}" for doing in doings},
        "indulge": "downtime {} vice",
        game.cooling.partition("-")[0]: f"downtime {{}} {game.cooling}",
        **{name: f"consequence {{}} {name}" for name in _SETBACKS},
        **{trait: f"fortune {trait}" for trait in traits},
        "lead": "group {}",
        **({game.vehicle: f"set crew {game.vehicle}"} if has_ship else {}),
        "assist": "also assist {}",
        "armour": "armor {}",
    }


def _dialect(game: FitdGame) -> Dialect:
    if game.layout:
        return Dialect(game, lacking=("rep",))
    terms = {
        "pilot": next(iter(game.rules["playbooks"]), ""),
        "infiltration": next(iter(game.plans)),
    }
    for words, own in (
        (_ACTIONS, game.actions),
        (_ATTRIBUTES, game.attributes),
        (_SYSTEMS, game.ship_systems),
    ):
        terms |= {word: other for word, other in zip(words, cycle(own)) if word not in own}
    terms |= dict(zip(("holt", "iota"), cycle(map(key_of, game.rules["systems"]))))
    needs = {"gambit": "gambits", "repair": "ship", "engines": "ship", "rep": "rep"}
    lacking = [*_OF_OTHER_GAMES, *(word for word, part in needs.items() if not game.has(part))]
    flags = {"--cred": f"--{game.money}", "--system": f"--{game.place_field or 'system'}"}
    flags = {old: new for old, new in flags.items() if old != new}
    omitted = () if game.has("ship") else ("; a ship's repair", "|SYSTEM")
    return Dialect(game, terms, lacking, flags, omitted)
