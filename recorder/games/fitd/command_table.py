"""The commands of a pool game."""

from collections.abc import Iterator
from itertools import cycle

from recorder.games.own_commands import phrases, track_commands, track_phrases
from recorder.language.catalog import GameCommands
from recorder.language.dialect import Dialect
from recorder.language.vocabulary import Phrase
from rules.core.game import Game
from rules.fitd.game import FitdGame
from rules.names import key_of
from rules.wording import only_if

# The words of the examples.
_ACTIONS = ("hack", "scrap", "skulk", "scramble", "sway", "rig", "study", "consort")
_ATTRIBUTES = ("insight", "prowess")
_SYSTEMS = ("engines", "hull")
_OF_OTHER_GAMES = ("stealth", "cool")


def commands_of(game: FitdGame) -> GameCommands:
    own = {"cred": game.money, "job": game.job, "ship": game.vehicle, "lay-low": game.cooling}
    own["star system"] = game.region or "star system"
    renamed = {word: other for word, other in own.items() if word != other}
    return GameCommands(list(track_commands(game)), _dialect(game), list(_phrases(game)), renamed)


def fuller_game() -> Game:
    from rules.gamefiles.reading import shipped

    return shipped("blades")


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
    flags = {"--cred": f"--{game.money}", "--system": f"--{game.region_field or 'system'}"}
    flags = {old: new for old, new in flags.items() if old != new}
    omitted = () if game.has("ship") else ("; a ship's repair", "|SYSTEM")
    return Dialect(game, terms, lacking, flags, omitted)
