"""The commands of a pool game."""

from collections.abc import Iterator
from itertools import cycle

from recorder.games.own_commands import FACTIONS, TABLE, phrases, track_commands, track_phrases
from recorder.language.catalog import GameCommands, Listed, always
from recorder.language.dialect import Dialect
from recorder.language.vocabulary import Phrase
from rules.core.game import Game
from rules.fitd.game import FitdGame
from rules.names import key_of
from rules.wording import only_if

_MODULES = "games.fitd.commands"
# The words of the examples.
_ACTIONS = ("hack", "scrap", "skulk", "scramble", "sway", "rig", "study", "consort")
_ATTRIBUTES = ("insight", "prowess")
_SYSTEMS = ("engines", "hull")
_OF_OTHER_GAMES = ("stealth", "cool")


def commands_of(game: FitdGame) -> GameCommands:
    own = {"cred": game.money, "job": game.job, "ship": game.vehicle, "lay-low": game.cooling}
    own["star system"] = game.place or "star system"
    renamed = {word: other for word, other in own.items() if word != other}
    return GameCommands(_listed(game), _dialect(game), list(_phrases(game)), renamed)


def fuller_game() -> Game:
    from rules.gamefiles.reading import shipped

    return shipped("blades")


def _listed(game: FitdGame) -> tuple[Listed, ...]:
    return (
        Listed("roll", f"{_MODULES}.rolls", needs_no_verb=always),
        Listed("assist", f"{_MODULES}.next_roll"),
        Listed("paid", f"{_MODULES}.rolls"),
        Listed("group", f"{_MODULES}.groups"),
        Listed("gather", f"{_MODULES}.rolls"),
        Listed("stakes", f"{_MODULES}.next_roll"),
        Listed("offer", f"{_MODULES}.next_roll"),
        Listed("fortune", f"{_MODULES}.fortune", needs_no_verb=always),
        Listed("flashback", f"{_MODULES}.flashbacks"),
        Listed(
            "harm", f"{_MODULES}.consequences", needs_no_verb=lambda state: bool(state.cohorts())
        ),
        Listed("consequence", f"{_MODULES}.consequences", needs_no_verb=always),
        Listed("complication", f"{_MODULES}.consequences"),
        Listed("resist", f"{_MODULES}.resistance"),
        Listed("protect", f"{_MODULES}.resistance"),
        Listed("armor", f"{_MODULES}.resistance"),
        Listed("heal", f"{_MODULES}.resistance"),
        Listed("stress", f"{_MODULES}.stress"),
        Listed("trauma", f"{_MODULES}.stress"),
        Listed("xp", f"{_MODULES}.experience"),
        Listed("advance", f"{_MODULES}.experience"),
        Listed("gambit", f"{_MODULES}.money", needs="gambits"),
        Listed(game.money, f"{_MODULES}.money", function="cred", gives_way=True),
        Listed("stash", f"{_MODULES}.money"),
        Listed("debt", f"{_MODULES}.money", needs="debt"),
        Listed("heat", f"{_MODULES}.heat"),
        Listed("wanted", f"{_MODULES}.heat"),
        Listed("ability", f"{_MODULES}.kit"),
        Listed("load", f"{_MODULES}.kit", needs_no_verb=always),
        Listed("carry", f"{_MODULES}.kit"),
        _job_command(game, "start"),
        Listed("plan", f"{_MODULES}.jobs"),
        Listed("engagement", f"{_MODULES}.jobs"),
        _job_command(game, "end"),
        Listed("payoff", f"{_MODULES}.aftermath"),
        Listed("upkeep", f"{_MODULES}.aftermath", needs="ship"),
        Listed("upkeep skip", f"{_MODULES}.aftermath", needs="ship"),
        Listed("damage", f"{_MODULES}.aftermath", needs="ship"),
        Listed("entanglement", f"{_MODULES}.aftermath", needs="entanglements"),
        *_activities(game),
        Listed("overindulge", f"{_MODULES}.downtime"),
        Listed("rep", f"{_MODULES}.standing", needs="rep"),
        Listed("develop", f"{_MODULES}.standing", needs="rep"),
        Listed("incarcerate", f"{_MODULES}.standing", needs="prison"),
        Listed("cohort", f"{_MODULES}.standing", needs="cohorts"),
        Listed("mark", f"{_MODULES}.marks"),
        *track_commands(game),
        TABLE,
        *FACTIONS,
    )


def _job_command(game: FitdGame, verb: str) -> Listed:
    """`job` works in every game."""
    name, module = f"{game.job} {verb}", f"{_MODULES}.jobs"
    return Listed(
        name, module, function=f"job_{verb}", gives_way=True, other_names=(f"job {verb}",)
    )


def _activities(game: FitdGame) -> Iterator[Listed]:
    for kind in (
        "vice",
        "recover",
        "project",
        "craft",
        "lay-low",
        "train",
        "acquire",
        "repair",
        "recuperate",
        "skip-vice",
    ):
        name = game.cooling if kind == "lay-low" else kind
        needs = {"repair": "ship", "recuperate": "cohorts"}.get(kind, "")
        yield Listed(f"downtime {name}", f"{_MODULES}.downtime", needs, kind.replace("-", "_"))


def _phrases(game: FitdGame) -> Iterator[Phrase]:
    yield from track_phrases(game)
    yield from phrases("filler", "recover", [game.healer])
    yield from phrases("before", "doctor", [game.healer])
    yield from phrases("verbs", "lay low", [game.cooling])


def _dialect(game: FitdGame) -> Dialect:
    playbooks, places = game.rules["playbooks"], list(map(key_of, game.rules["systems"]))
    terms = {} if playbooks else {"pilot": ""}
    for words, own in (
        (_ACTIONS, game.actions),
        (_ATTRIBUTES, game.attributes),
        (_SYSTEMS, game.ship_systems),
        (("pilot",), playbooks),
        (("infiltration",), game.plans),
        (("holt", "iota"), places),
    ):
        terms |= {word: other for word, other in zip(words, cycle(own)) if word not in own}
    needs = {"gambit": "gambits", "repair": "ship", "engines": "ship", "rep": "rep"}
    lacking = [*_OF_OTHER_GAMES, *(word for word, part in needs.items() if not game.has(part))]
    lacking += only_if("stardancer" not in game.rules["ships"], "stardancer")
    lacking += only_if("insight" not in game.attributes, "ins")
    flags = {"--cred": f"--{game.money}", "--system": f"--{game.place_field or 'system'}"}
    flags = {old: new for old, new in flags.items() if old != new}
    omitted = () if game.has("ship") else ("; a ship's repair", "|SYSTEM")
    return Dialect(game, terms, lacking, flags, omitted)
