import pytest

from recorder.cli import catalog
from recorder.cli.flags import sort_words
from recorder.cli.grammar import call_of
from recorder.cli.words import from_line
from rules.games import game_named
from rules.titles import TITLES

COMMANDS = [(game, name) for _, game, names in catalog.sections() for name in names]


@pytest.mark.parametrize(("game", "name"), COMMANDS)
def test_every_commands_help_has_an_example_that_its_parser_takes(open_table, game, name):
    status, out, _ = open_table().shell(*name.split(), "--help")
    example = catalog.load(game, name).examples[0]
    assert status == 0
    assert f"Examples:\n  crewlog {example}" in out
    state = game_named(game or "sv").default_state()
    call = call_of(from_line(example), lambda: state)
    assert call.name == name
    call.command.parse(name, sort_words(call.command, call.words, state).arguments(call.command))


def test_the_main_help_says_which_commands_are_whose(open_table):
    shared, sv, squad = open_table().shell("--help")[1].split(" only:\n")
    assert all(title.lower() in (shared + sv).lower() for title in TITLES.values())
    assert ("  undo " in shared, "  resist " in sv, "  choose " in squad) == (True, True, True)
