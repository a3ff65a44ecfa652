"""Which command is where. Only the module of the one that is typed gets imported."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any

from msgspec import Struct

from recorder.language.command import Command, PlayCommand
from recorder.language.dialect import Dialect
from rules.core.base_sheets import STATUSES
from rules.core.game import Game
from rules.wording import capital

_SHARED_LINES = "language.lines."
_OF_A_JOB = ("start", "end")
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
    needs: str = ""
    """It is only in the games that have this."""
    function: str = ""
    """Where that is not named for it."""
    made_for: str = ""
    """With this, its function makes the command, from the game and this name."""
    gives_way: bool = False
    """The game's file named it, so it is left out if another command has that name."""
    is_alias: bool = False
    """Help does not list it."""


class GameCommands(Struct, frozen=True):
    listed: Sequence[Listed]
    """There must be a `roll`, which a line that starts with a character's name means."""
    dialect: Dialect
    often_added_to: Sequence[str]
    """Those whose words Tab offers after `also`."""
    phrases: Mapping[str, str] = {}
    """Verbs that are no command, with the start of the line that each stands for.

    `{}` is where the name goes. One without it is said of the crew, or of nobody.
    """
    money: str = ""
    """The command that `pays 2` means."""
    not_of_money: Sequence[str] = ()
    """The verbs of paying that mean a command of their own, unless the money is named."""


class EngineCommands(Struct, frozen=True):
    of_game: Callable[[Any], GameCommands]
    first_game: Callable[[], Game]
    fuller_game: Callable[[], Game]
    """For help: one with the commands that the first lacks."""


class _Table:
    """The commands of one game."""

    def __init__(self, common: Mapping[str, Listed], own: GameCommands | None) -> None:
        self.own = own
        listed = own.listed if own else ()
        had = [row for row in listed if own and (not row.needs or own.dialect.game.has(row.needs))]
        self.lacking = {row.name.split()[0] for row in listed if row not in had}
        fixed = _first_words([*common.values(), *(row for row in had if not row.gives_way)])
        taken = {*fixed, "help"}
        self.own_rows: list[Listed] = []
        self.shadowed: list[Listed] = []
        for row in had:
            first = row.name.split()[0]
            # `run start` can stand beside `run FILE`, but `note start` would be a note.
            beside = common.get(first) if first != row.name else None
            is_free = first not in taken or (beside and not beside.module.startswith(_SHARED_LINES))
            is_shadowed = row.gives_way and not is_free
            (self.shadowed if is_shadowed else self.own_rows).append(row)
            taken.add(row.name)
        self.rows = {**common, **{row.name: row for row in self.own_rows}}
        self.releases = _first_words(self.rows.values())
        self.loaded: dict[str, Command] = {}


class Catalog:
    """Wherever a method takes a game, None means the commands that all games share."""

    def __init__(
        self, shared: Mapping[str, Sequence[Listed]], engines: Mapping[str, EngineCommands]
    ) -> None:
        """`shared` is by the headings of the help."""
        self._shared = shared
        self._engines = engines
        self._common = _Table({row.name: row for rows in shared.values() for row in rows}, None)

    def names(self, game: Game | None) -> Mapping[str, Listed]:
        return self._table(game).rows

    def first_words(self, game: Game | None) -> Mapping[str, int]:
        """Each with the release that first had it."""
        return self._table(game).releases

    def may_go_on_in_a_game(self, first: str, second: str) -> bool:
        """Whether a shared command's name may start one of a game's, as in `run start`."""
        return second in _OF_A_JOB and not self.subcommands(None, first)

    def subcommands(self, game: Game | None, first: str) -> list[str]:
        return [name.split()[1] for name in self.names(game) if name.startswith(f"{first} ")]

    def of_game(self, game: Game) -> GameCommands:
        own = self._table(game).own
        assert own
        return own

    def shadowed(self, game: Game) -> Sequence[Listed]:
        """The commands that the game's file would have given, had their names been free."""
        return self._table(game).shadowed

    def lacks(self, game: Game, first: str) -> bool:
        """Whether its engine has that command for other games."""
        return first in self._table(game).lacking

    def first_games(self) -> list[Game]:
        return [engine.first_game() for engine in self._engines.values()]

    def known_games(self) -> list[Game]:
        """Between them, they have every command that is not named by a game's file."""
        return [*self.first_games(), *(engine.fuller_game() for engine in self._engines.values())]

    def phrases(self, game: Game) -> Mapping[str, str]:
        return {**_SHARED_PHRASES, **self.of_game(game).phrases}

    def load(self, game: Game | None, name: str) -> Command:
        table = self._table(game)
        if name not in table.loaded:
            row = table.rows[name]
            module = import_module(f"recorder.{row.module}")
            attribute = row.function or name.replace(" ", "_").replace("-", "_")
            # A name that Python has taken, such as `set`, has an underscore after it.
            found = getattr(module, f"{attribute}_", None) or getattr(module, attribute)
            command: Command = found(game, row.made_for) if row.made_for else found
            table.loaded[name] = command.fitted_to(table.own.dialect) if table.own else command
        return table.loaded[name]

    def play_commands(self, game: Game) -> Iterator[tuple[str, PlayCommand]]:
        """The game's own first. Each is loaded only when it is reached."""
        shared = (row for row in self._common.rows.values() if row.module.startswith(_SHARED_LINES))
        for row in (*self._table(game).own_rows, *shared):
            if isinstance(command := self.load(game, row.name), PlayCommand):
                yield row.name, command

    def sections(self, playing: Game | None = None) -> Iterator[tuple[str, Game | None, list[str]]]:
        """Each heading of the help, with its game and its commands.

        A game from a file is listed alone. Otherwise it is the games that come with crewlog.
        """
        for heading, rows in self._shared.items():
            yield heading, None, [row.name for row in rows]
        if playing and playing.stored():
            yield capital(playing.title), playing, self._own_names(playing)
            return
        for game in self.first_games():
            yield f"{capital(game.title)} only", game, self._own_names(game)
        for engine in self._engines.values():
            game, listed = engine.fuller_game(), self.names(engine.first_game())
            more = [name for name in self._own_names(game) if name not in listed]
            yield f"More for {game.title}", game, more

    def _own_names(self, game: Game) -> list[str]:
        return [row.name for row in self._table(game).own_rows if not row.is_alias]

    def _table(self, game: Game | None) -> _Table:
        if game is None:
            return self._common
        return game.remembered(
            "commands", lambda: _Table(self._common.rows, self._engines[game.engine].of_game(game))
        )


def _first_words(rows: Iterable[Listed]) -> dict[str, int]:
    releases: dict[str, int] = {}
    for row in rows:
        first = row.name.partition(" ")[0]
        releases[first] = min(row.release, releases.get(first, row.release))
    return releases
