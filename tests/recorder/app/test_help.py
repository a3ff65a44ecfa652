import pytest

from recorder.app.commands_table import CATALOG, GRAMMAR
from recorder.language.flags import sort_words
from recorder.language.signature import REQUIRED
from recorder.language.words import from_line
from rules.titles import TITLES
from tests.table import starting

COMMANDS = [(game, name) for _, game, names in CATALOG.sections() for name in names]


@pytest.mark.parametrize(("game", "name"), COMMANDS)
def test_every_commands_help_has_an_example_that_its_parser_takes(open_table, game, name):
    status, out, _ = open_table().shell(*name.split(), "--help")
    example = CATALOG.load(game, name).examples[0]
    assert status == 0
    assert f"Examples:\n  crewlog {example}" in out
    state = starting(game or "sv")
    call = GRAMMAR.call_of(from_line(example), lambda: state)
    assert call.name == name
    placed, signature = sort_words(call.command, call.words, state), call.command.signature
    required = [a for a in signature.arguments if a.default is REQUIRED]
    assert len(placed.positional) + len(placed.inner_line) >= len(required)


def test_the_main_help_says_which_commands_are_whose(open_table):
    shared, sv, squad = open_table().shell("--help")[1].split(" only:\n")
    assert all(title.lower() in (shared + sv).lower() for title in TITLES.values())
    assert ("  undo " in shared, "  resist " in sv, "  choose " in squad) == (True, True, True)
