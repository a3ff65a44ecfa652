"""Which command is where. Only the modules of those that a line may mean get imported."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from recorder.language.command import Command, Listing, PlayCommand
from recorder.language.dialect import Dialect
from recorder.language.lexicon import Lexicon
from recorder.language.vocabulary import Phrase, inflecting, words_of_class
from rules.core.game import Game
from rules.core.state import AnyState
from rules.wording import capital

_LINES_OF_PLAY = ("language.lines.", "games.")


class Listed(Listing, frozen=True, kw_only=True):
    """A row of the index of commands."""

    module: str
    """The module's dotted name below `recorder`."""
    function: str
    made_for: str = ""
    """If set, `function` is a factory that makes the command from the game and this name."""
    section: str = ""
    """The command's section of the vocabulary, if that differs from its function's name."""

    def needs_no_verb(self, state: AnyState) -> bool:
        return self.unnamed == "always" or bool(self.unnamed and getattr(state, self.unnamed))

    @property
    def key(self) -> str:
        """The command's name in the vocabulary."""
        return self.section or self.function.replace("_", " ").strip()

    @property
    def may_be_play(self) -> bool:
        return self.module.startswith(_LINES_OF_PLAY)


class Index(Struct, frozen=True):
    shared: dict[str, list[Listed]]
    """The commands of every game, by their headings in the help."""
    engines: dict[str, list[Listed]]


class GameCommands(Struct, frozen=True):
    listed: Sequence[Listed]
    """The commands that the game's file adds."""
    dialect: Dialect
    phrases: Sequence[Phrase] = ()
    """What the game's own words add to the vocabulary."""
    renamed: Mapping[str, str] = {}
    """The game's word for each of the vocabulary's, where they differ."""


class EngineCommands(Struct, frozen=True):
    of_game: Callable[[Any], GameCommands]
    first_game: Callable[[], Game]
    fuller_game: Callable[[], Game]
    """Gives a game with the commands that the first game lacks, so that help can list them."""


class Table:
    """The commands of one game, or those that all games share."""

    def __init__(self, common: Mapping[str, Listed], own: GameCommands | None) -> None:
        self.own = own
        listed = own.listed if own else ()
        had = [row for row in listed if own and (not row.needs or own.dialect.game.has(row.needs))]
        self.lacking = {row.name.split()[0] for row in listed if row not in had}
        """The first words of the commands that its engine has for other games."""
        fixed = _first_words([*common.values(), *(row for row in had if not row.gives_way)])
        taken = {*fixed, "help"}
        self.own_rows: list[Listed] = []
        self.shadowed: list[Listed] = []
        """The commands that the game's file would have given, had their names been free."""
        for row in had:
            first = row.name.split()[0]
            # A game's `run start` can exist beside `run FILE`, but `note start` would be a note.
            beside = common.get(first) if first != row.name else None
            is_free = first not in taken or (beside and not beside.may_be_play)
            if row.gives_way and not is_free:
                self.shadowed.append(row)
                self.own_rows += (_under(row, name) for name in row.other_names[:1] if " " in name)
            else:
                self.own_rows.append(row)
            taken.add(row.name)
        self.rows = {**common, **{row.name: row for row in self.own_rows}}
        self.first_words = _first_words(self.rows.values())
        self._loaded: dict[str, Command] = {}

    def load(self, name: str) -> Command:
        if name not in self._loaded:
            row = self.rows[name]
            module = import_module(f"recorder.{row.module}")
            found = getattr(module, row.function)
            game = self.own and self.own.dialect.game
            command: Command = found(game, row.made_for) if row.made_for else found
            self._loaded[name] = command.fitted_to(self.own.dialect) if self.own else command
        return self._loaded[name]

    def family(self, first: str) -> list[str]:
        """The commands whose names start with this word."""
        return [name for name in self.rows if name.split()[0] == first]

    def play_commands(self) -> Iterator[tuple[str, PlayCommand]]:
        """Yield the play commands, with the game's own first. Each is loaded when it is reached."""
        for name in dict.fromkeys(row.name for row in (*self.own_rows, *self.rows.values())):
            if self.rows[name].may_be_play and type(command := self.load(name)) is PlayCommand:
                yield name, command

    @cached_property
    def by_key(self) -> dict[str, list[str]]:
        """The commands that a verb of the vocabulary can mean."""
        names: dict[str, list[str]] = {}
        for row in self.rows.values():
            for key in dict.fromkeys((row.key, row.name)):
                names.setdefault(key, []).append(row.name)
        return names

    @cached_property
    def lexicon(self) -> Lexicon:
        if self.own is None:
            return Lexicon("", self._names())
        game = self.own.dialect.game
        return Lexicon(game.engine, (*self._names(), *self.own.phrases), self.own.renamed)

    def _names(self) -> Iterator[Phrase]:
        synonyms = self.own.dialect.game.synonyms if self.own else {}
        for row in self.rows.values():
            for name in (row.name, *row.other_names):
                is_small = name in words_of_class("small")  # A small word is not inflected.
                yield Phrase((name,) if is_small else inflecting(name), "name", row.name)
                if " " in name:  # Allow the other order too, as in `new clock`.
                    yield Phrase(inflecting(name)[::-1], "name", row.name)
            for name in synonyms.get(row.name, ()):
                yield Phrase(inflecting(name), "verbs", row.name)


class Catalog:
    def __init__(self, index: Index, engines: Mapping[str, EngineCommands]) -> None:
        self._shared = shared = index.shared
        self._of_engines = index.engines
        self._engines = engines
        self._common = Table({row.name: row for rows in shared.values() for row in rows}, None)

    def of(self, game: Game | None) -> Table:
        """A game's table of commands. With no game, the commands that all games share."""
        if game is None:
            return self._common
        return game.remembered("commands", lambda: Table(self._common.rows, self._own(game)))

    def _own(self, game: Game) -> GameCommands:
        own, rows = self._engines[game.engine].of_game(game), self._of_engines[game.engine]
        named = [replace(row, name=game.say(row.name)) if "{" in row.name else row for row in rows]
        # `amend` recalls an entry as the first command that can make it, and `mark` makes any
        # track's change. So each track's own command must come before `mark`.
        at = [row.name for row in named].index("mark")
        return replace(own, listed=[*named[:at], *own.listed, *named[at:]])

    def first_games(self) -> list[Game]:
        return [engine.first_game() for engine in self._engines.values()]

    def known_games(self) -> list[Game]:
        """Games that between them have every command, except those that a game's file adds."""
        return [*self.first_games(), *(engine.fuller_game() for engine in self._engines.values())]

    def sections(self, playing: Game | None = None) -> Iterator[tuple[str, Game | None, list[str]]]:
        """Each heading of the help, with its game and its commands.

        A campaign's game is listed alone. Otherwise it is the games that come with crewlog.
        """
        for heading, rows in self._shared.items():
            yield heading, None, [row.name for row in rows]
        if playing:
            yield capital(playing.title), playing, self._own_names(playing)
            return
        for game in self.first_games():
            yield f"{capital(game.title)} only", game, self._own_names(game)
        for engine in self._engines.values():
            game, listed = engine.fuller_game(), self.of(engine.first_game()).rows
            more = [name for name in self._own_names(game) if name not in listed]
            yield f"More for {game.title}", game, more

    def _own_names(self, game: Game) -> list[str]:
        return [row.name for row in self.of(game).own_rows]


def _under(row: Listed, name: str) -> Listed:
    return replace(row, name=name, other_names=(), gives_way=False)


def _first_words(rows: Iterable[Listed]) -> list[str]:
    return list(dict.fromkeys(row.name.partition(" ")[0] for row in rows))
