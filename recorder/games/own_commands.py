"""The commands that any game's file brings."""

from collections.abc import Iterator

from recorder.language.catalog import Listed
from rules.core.game import Game
from rules.wording import only_if

_TRACKS = "language.lines.tracks"


def track_commands(game: Game) -> Iterator[Listed]:
    for function, own in (("character_track", game.character), ("crew_track", game.crew)):
        for track in own.tracks:
            name = track.command or track.name
            yield Listed(name, _TRACKS, function=function, made_for=track.name, gives_way=True)


def track_phrases(game: Game) -> dict[str, str]:
    """A track's other names are verbs too, and so is a label of one word."""
    return {
        word.lower(): f"mark {owner} {track.name}"
        for owner, own in (("crew", game.crew), ("{}", game.character))
        for track in own.tracks
        for word in (*track.aliases, *only_if(track.label.isalpha(), track.label))
        if word.lower() != (track.command or track.name)
    }


TABLE = Listed("table", "language.lines.tables", release=2, needs="tables")
