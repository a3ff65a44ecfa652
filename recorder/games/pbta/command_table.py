"""The commands of a 2d6 game."""

from itertools import cycle

from msgspec.structs import replace

from recorder.games.own_commands import track_commands, track_phrases
from recorder.language.catalog import GameCommands
from recorder.language.dialect import Dialect
from rules.core.game import Box, Game, OwnFields, Track
from rules.pbta.game import Condition, PbtaGame

# The words of the examples.
_STATS = ("cool", "tough", "move", "chat", "hack", "smarts")
_MOVES = ("stealth", "medic", "parkour")
_OF_OTHER_GAMES = (
    *("pilot", "push", "resist", "heat", "stardancer", "position", "items+", "traumas+"),
    *("playbook", "stress_max", "desperate"),
)


def commands_of(game: PbtaGame) -> GameCommands:
    own = {"mc": game.gm.lower(), "squad": game.group, "crew": game.group, "squadmate": game.mate}
    renamed = {word: other for word, other in own.items() if word != other}
    return GameCommands(
        list(track_commands(game)), _dialect(game), list(track_phrases(game)), renamed
    )


def fuller_game() -> Game:
    from rules.gamefiles.reading import shipped

    game = shipped("squad")
    assert isinstance(game, PbtaGame)
    return replace(
        game,
        title="games from files",
        character=OwnFields((Box("blast", kind="dice"),), (Track("xp", kind="xp"),)),
        conditions={"angry": Condition("Angry")},
        tables={"weather": ("rain", "fog", "sun")},
    )


def _dialect(game: PbtaGame) -> Dialect:
    shorts = [move["short"] for move in game.rules["moves"].values()] or list(game.stats)
    terms = {"pilot": next(iter(game.playbooks), ""), "angry": next(iter(game.conditions), "angry")}
    terms["blast"] = next(iter(game.dice_fields), "blast")
    for words, own in ((_STATS, list(game.stats)), (_MOVES, shorts)):
        terms |= {word: other for word, other in zip(words, cycle(own)) if word not in own}
    track = next((track.name for track in game.character.tracks), "forward")
    fields = game.character.blank()
    terms |= {word: track for word in ("stress", "grit") if word not in fields}
    return Dialect(game, terms, [word for word in _OF_OTHER_GAMES if word not in fields])
