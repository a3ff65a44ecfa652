"""Which command is where. Only the module of the one that is typed gets imported."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from importlib import import_module

from msgspec import Struct

from recorder.language.command import Command, PlayCommand
from rules.core.base_sheets import STATUSES
from rules.titles import TITLES

_SHARED_LINES = "language.lines."
_SHARED_PHRASES = {
    **{status: f"set {{}} {status}" for status in STATUSES},
    "die": "set {} dead",
    "leave": "set {} away",
    "back": "set {} present",
    "return": "set {} present",
}


class Listed(Struct, frozen=True):
    """A row of a table of commands."""

    name: str
    module: str
    """Below `recorder`. The command's function has its name there, with underscores."""
    release: int = 1
    """The release that it came in. It takes no prefix and no name away from an earlier line."""


class GameCommands(Struct, frozen=True):
    listed: Sequence[Listed]
    """There must be a `roll`, which a line that starts with a character's name means."""
    often_added_to: Sequence[str]
    """Those whose words Tab offers after `also`."""
    phrases: Mapping[str, str] = {}
    """Verbs that are no command, with the start of the line that each stands for.

    `{}` is where the name goes. One without it is said of the crew, or of nobody.
    """


class Catalog:
    """Wherever a method takes a game, None means the commands that all games share."""

    def __init__(
        self, shared: Mapping[str, Sequence[Listed]], games: Mapping[str, GameCommands]
    ) -> None:
        """`shared` is by the headings of the help."""
        self._shared = shared
        self.games = games
        common = {row.name: row for rows in shared.values() for row in rows}
        self._rows: dict[str | None, dict[str, Listed]] = {None: common}
        for game, own in games.items():
            self._rows[game] = common | {row.name: row for row in own.listed}
        self._releases = {game: _first_words(rows.values()) for game, rows in self._rows.items()}
        self._loaded: dict[Listed, Command] = {}

    def names(self, game: str | None) -> Mapping[str, Listed]:
        return self._rows[game]

    def first_words(self, game: str | None) -> Mapping[str, int]:
        """Each with the release that first had it."""
        return self._releases[game]

    def subcommands(self, game: str | None, first: str) -> list[str]:
        return [name.split()[1] for name in self._rows[game] if name.startswith(f"{first} ")]

    def games_with(self, first: str) -> list[str]:
        return [game for game in self.games if first in self._releases[game]]

    def phrases(self, game: str) -> Mapping[str, str]:
        return {**_SHARED_PHRASES, **self.games[game].phrases}

    def load(self, game: str | None, name: str) -> Command:
        row = self._rows[game][name]
        if row not in self._loaded:
            module = import_module(f"recorder.{row.module}")
            attribute = name.replace(" ", "_").replace("-", "_")
            # A name that Python has taken, such as `set`, has an underscore after it.
            self._loaded[row] = getattr(module, f"{attribute}_", None) or getattr(module, attribute)
        return self._loaded[row]

    def play_commands(self, game: str) -> Iterator[tuple[str, PlayCommand]]:
        """The game's own first. Each is loaded only when it is reached."""
        shared = (row for row in self._rows[None].values() if row.module.startswith(_SHARED_LINES))
        for row in (*self.games[game].listed, *shared):
            if isinstance(command := self.load(game, row.name), PlayCommand):
                yield row.name, command

    def sections(self) -> Iterator[tuple[str, str | None, list[str]]]:
        """Each heading of the help, with its game and its commands."""
        for heading, rows in self._shared.items():
            yield heading, None, [row.name for row in rows]
        for game, own in self.games.items():
            title = TITLES[game]
            yield f"{title[0].upper()}{title[1:]} only", game, [row.name for row in own.listed]


def _first_words(rows: Iterable[Listed]) -> dict[str, int]:
    releases: dict[str, int] = {}
    for row in rows:
        first = row.name.partition(" ")[0]
        releases[first] = min(row.release, releases.get(first, row.release))
    return releases
