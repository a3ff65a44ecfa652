"""From a game file's keys to the game."""

from collections.abc import Callable
from functools import cache
from pathlib import PurePath
from typing import Any

from msgspec import Struct

from rules import names
from rules.core.game import Game
from rules.gamefiles.parts import Part, name_from
from rules.gamefiles.sheets import synonyms_in, tables_in
from rules.titles import TITLES
from rules.wording import titled


class GameFile(Struct, frozen=True):
    game: Game
    source: str = ""
    """The file's text, if the file is a table's own."""
    notes: tuple[str, ...] = ()
    """Notes on the parts of the file that were not used."""


def _fitd(file: Part, base: Game, notes: list[str]) -> Game:
    from rules.gamefiles.fitd import read_fitd

    return read_fitd(file, base, notes)


def _pbta(file: Part, base: Game, notes: list[str]) -> Game:
    from rules.gamefiles.pbta import read_pbta

    return read_pbta(file, base, notes)


_WORDINGS = ("squad",)
_READERS: dict[str, Callable[[Part, Game, list[str]], Game]] = {"fitd": _fitd, "pbta": _pbta}


def read_game(document: dict[str, Any], source: str, name: str) -> GameFile:
    """Read a game file, or a sheet file of Foundry's PbtA system. `name` is the file's name."""
    notes: list[str] = []
    if "engine" not in map(str.lower, document) and {"rollFormula", "character"} & document.keys():
        from rules.gamefiles.foundry import converted

        document, source, notes = converted(document, name)
    file = Part(document, name)
    if not file["engine"]:
        file["engine"].refuse(
            'it is missing; write engine = "pbta" for 2d6 moves, or "fitd" for pools'
        )
    engine = file["engine"].chosen(_READERS)
    key = (file["key"].name() or name_from(PurePath(name).stem) or "game").replace("_", "-")
    base = Game(
        key=key,
        title=file["title"].label(titled(key.replace("-", " "))),
        credit=file["credit"].text(),
        wording=file["wording"].one_of(_WORDINGS, ""),
        tables=tables_in(file["tables"]),
        synonyms=synonyms_in(file["synonyms"]),
    )
    game = _READERS[engine](file, base, notes)
    file.finish()
    return GameFile(game, source, tuple(notes))


def shipped_key(typed: str, hint: str = "") -> str:
    """Find a shipped game by its key or its title, or the start of either."""
    named = [*((key, key) for key in TITLES), *((title, key) for key, title in TITLES.items())]
    return names.find(typed, named, "game", hint)


def shipped_text(key: str) -> str:
    from importlib.resources import files

    return files("rules.gamefiles").joinpath(f"{key}.toml").read_text("utf-8")


@cache
def shipped(key: str) -> Game:
    import tomllib

    return read_game(tomllib.loads(shipped_text(key)), "", f"{key}.toml").game
