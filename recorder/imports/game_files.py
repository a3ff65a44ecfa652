"""The game that a word names: one that comes with crewlog, or a file."""

import os

from recorder.files.locating import names_a_file
from recorder.files.text import label_of, read_text
from recorder.imports.tomlfiles import parsed_toml
from rules.gamefiles.reading import GameFile, read_game, shipped, shipped_key
from rules.titles import TITLES

LARGEST_GAME = 300_000
"""The limit in bytes. It is small, since a campaign stores its game and each line reads it."""


def names_a_game_file(typed: str) -> bool:
    has_its_look = typed == "-" or any(mark in typed for mark in (".", "/", os.sep))
    return has_its_look or (typed.lower() not in TITLES and names_a_file(typed))


def game_named(typed: str) -> GameFile:
    if not names_a_game_file(typed):
        return GameFile(shipped(shipped_key(typed, "Or name a game's file.")))
    text, name = read_text(typed, LARGEST_GAME), label_of(typed)
    return read_game(parsed_toml(text, name), text.replace("\r\n", "\n"), name)
