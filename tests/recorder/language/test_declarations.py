"""What the commands' declarations and the vocabulary must hold, which mypy cannot see."""

from typing import get_args, get_type_hints

import pytest

from recorder.app.commands_table import CATALOG, INDEX_FILE
from recorder.app.indexing import index_text
from recorder.language.command import PlayCommand
from recorder.language.vocabulary import every_phrase
from tests.table import game_of

COMMANDS = [(game, name) for _, game, names in CATALOG.sections() for name in names]
SCOPES = {"any line of play", "any roll", "any amount", "the crew's"}


@pytest.mark.parametrize(("game", "name"), COMMANDS)
def test_a_flags_type_and_default_are_what_its_declaration_gives(game, name):
    command = CATALOG.of(game).load(name)
    hints = get_type_hints(command.function)
    for slot in command.signature.options:
        assert not slot.is_required or slot.implied
        if slot.kind is None and slot.name in hints:
            assert hints[slot.name] is (int if slot.repeats else bool)
        elif slot.repeats:
            assert (slot.default, get_args(hints[slot.name])[1:]) == ((), (...,))


@pytest.mark.parametrize("game", CATALOG.known_games(), ids=lambda game: game.title)
def test_every_line_of_play_is_in_a_module_where_the_parser_looks_for_those(game):
    table = CATALOG.of(game)
    plays = [name for name in table.rows if isinstance(table.load(name), PlayCommand)]
    assert [name for name in plays if not table.rows[name].may_be_play] == []


def test_each_verb_and_filler_of_the_vocabulary_is_of_a_command():
    tables = [CATALOG.of(game) for game in (*CATALOG.known_games(), game_of("squad"))]
    keys = SCOPES.union(*(table.by_key for table in tables))
    phrases = every_phrase()
    assert {p.of for p in phrases if p.role in ("verbs", "filler", "naming")} <= keys


def test_the_index_is_what_the_declarations_give():
    """If not, run `python -m recorder.app.indexing`."""
    assert INDEX_FILE.read_text("utf-8") == index_text()
