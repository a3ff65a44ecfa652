import re

import pytest

from recorder.app.commands_table import CATALOG, GRAMMAR
from recorder.language.flags import sort_words
from recorder.language.signature import REQUIRED
from recorder.language.words import from_line
from rules.engines import starting_state
from tests.invented import OPENINGS

COMMANDS = [(game, name) for _, game, names in CATALOG.sections() for name in names]


def check_help(table, state, name):
    status, out, _ = table.shell(*name.split(), "--help")
    example = re.search(r"Examples:\n  crewlog (.*)", out)[1]
    assert status == 0
    call = GRAMMAR.call_of(from_line(example), lambda: state)
    assert call.command.function is CATALOG.load(state.game, name).function, name
    placed, signature = sort_words(call.command, call.words, state), call.command.signature
    required = [a for a in signature.arguments if a.default is REQUIRED]
    assert len(placed.positional) + len(placed.inner_line) >= len(required), name


@pytest.mark.parametrize("game", OPENINGS)
def test_every_commands_help_has_an_example_that_its_parser_takes(open_table, game):
    table = open_table(game)
    for name in CATALOG.names(table.state.game):
        check_help(table, starting_state(table.state.game), name)


def test_every_listed_command_has_help_where_there_is_no_campaign(open_table):
    table = open_table()
    for game, name in COMMANDS:
        status, out, _ = table.shell(*name.split(), "--help")
        assert (status, f"crewlog {CATALOG.load(game, name).examples[0]}" in out) == (0, True), name


def test_the_main_help_says_which_commands_are_whose(open_table):
    shared, sv, squad = open_table().shell("--help")[1].split(" only:\n")
    assert shared.endswith("Scum and Villainy") and sv.endswith("The squad game")
    assert ("  undo " in shared, "  resist " in sv, "  choose " in squad) == (True, True, True)
    assert "  incarcerate " in squad.partition("More for Blades in the Dark")[2]


def test_the_help_of_a_game_from_a_file_lists_only_its_own_commands(open_table):
    listed = open_table("night-shift").shell("--help")[1]
    assert "Night Shift:" in listed and "  luck " in listed
    assert not re.search("Scum|squad|  resist |  bitcreds |  jam ", listed)
