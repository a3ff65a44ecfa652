"""Every command, and their parser."""

from pathlib import Path

import msgspec

from recorder.games.engines import ENGINES
from recorder.language.catalog import Catalog, Index
from recorder.language.parser import Parser

INDEX_FILE = Path(__file__).with_name("command_index.json")
"""`indexing.py` writes it."""

_INDEX = msgspec.json.decode(INDEX_FILE.read_bytes(), type=Index)
CATALOG = Catalog(_INDEX, {key: engine.commands for key, engine in ENGINES.items()})
PARSER = Parser(CATALOG)
