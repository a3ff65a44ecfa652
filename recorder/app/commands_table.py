"""Every command, their parser, and reading a line of play with it."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from recorder.campaign.parsed_line import LineParser
from recorder.games.engines import ENGINES
from recorder.language.catalog import Catalog, Index
from recorder.language.intents import parsed_line
from recorder.language.parser import Parser
from recorder.language.reading import Reading
from recorder.language.words import Word, as_line
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Refusal

INDEX_FILE = Path(__file__).with_name("command_index.json")
"""The index of commands, which `indexing.py` writes."""

_INDEX = msgspec.json.decode(INDEX_FILE.read_bytes(), type=Index)
CATALOG = Catalog(_INDEX, {key: engine.commands for key, engine in ENGINES.items()})
PARSER = Parser(CATALOG)


def read_play(words: Sequence[Word], state: AnyState) -> Reading:
    if not words:
        raise NotUnderstood("The line of play is missing.", "For example: stress kira +2")
    reading = PARSER.read(words, lambda: state)
    if not reading.is_play:
        raise Refusal(f"`{reading.name}` is not a line of play.", "Type it on its own.")
    return reading


def parser_of(words: Sequence[Word]) -> LineParser:
    return lambda state: parsed_line(read_play(words, state), state, as_line(words))
