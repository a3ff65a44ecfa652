"""The commands and the words that any game's file brings."""

from collections.abc import Iterable, Iterator

from recorder.language.catalog import Listed
from recorder.language.vocabulary import Phrase, inflecting
from rules.core.game import Game

_TRACKS = "language.lines.tracks"


def track_commands(game: Game) -> Iterator[Listed]:
    for function, own in (("character_track", game.character), ("crew_track", game.crew)):
        for track in own.tracks:
            yield Listed(
                name=track.command or track.name,
                module=_TRACKS,
                seat="player" if own is game.character else "gm",
                function=function,
                made_for=track.name,
                gives_way=True,
                other_names=(track.name, *track.aliases, *filter(None, [track.label])),
                section=f"{track.kind} track",
                unnamed="always" if track.kind == "harm" else "",
            )


def track_phrases(game: Game) -> Iterator[Phrase]:
    """The phrases for the game's tracks.

    A track's name is a word of play, so it is not taken as story. A label such as BitCreds can also
    be typed as its capitals.
    """
    for track in (*game.character.tracks, *game.crew.tracks):
        name = track.command or track.name
        if track.kind != "plain":
            yield from phrases("play", "", (name, track.name))
        if 1 < len(capitals := "".join(filter(str.isupper, track.label))) < len(track.label):
            yield from phrases("verbs", name, [capitals])


def phrases(role: str, of: str, texts: Iterable[str]) -> Iterator[Phrase]:
    return (Phrase(inflecting(text), role, of) for text in texts)
