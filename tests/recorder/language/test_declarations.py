"""What every command's declaration must hold, since mypy cannot see into a table's rows."""

import json
from typing import get_args, get_type_hints

import pytest

from recorder.app.commands_table import CATALOG
from recorder.language.command import PlayCommand
from recorder.language.signature import REQUIRED
from tests.table import FROZEN

COMMANDS = [(game, name) for _, game, names in CATALOG.sections() for name in names]


@pytest.mark.parametrize(("game", "name"), COMMANDS)
def test_single_words_come_first_and_one_argument_at_most_takes_the_rest(game, name):
    signature = CATALOG.load(game, name).signature
    rest = [kind.extent for kind in signature.kinds[signature.leading :]]
    assert "word" not in rest
    assert len([extent for extent in rest if extent in ("text", "line", "words")]) <= 1
    assert rest in (["text"], ["line"]) or not {"text", "line"} & set(rest)
    assert not {"term", "words"} <= set(rest)


@pytest.mark.parametrize(("game", "name"), COMMANDS)
def test_a_flags_type_and_default_are_what_its_declaration_gives(game, name):
    command = CATALOG.load(game, name)
    hints = get_type_hints(command.function)
    for option in command.signature.options:
        declared = option.declared
        assert option.default is not REQUIRED
        if declared.kind is None and option.name in hints:
            assert hints[option.name] is (int if declared.repeats else bool)
        elif declared.repeats:
            assert (option.default, get_args(hints[option.name])[1:]) == ((), (...,))


@pytest.mark.parametrize("game", CATALOG.known_games(), ids=lambda game: game.title)
def test_every_line_of_play_is_where_spelling_looks_for_it(game):
    plays = {n for n in CATALOG.names(game) if isinstance(CATALOG.load(game, n), PlayCommand)}
    assert plays == {name for name, _ in CATALOG.play_commands(game)}


def test_only_the_first_releases_commands_are_listed_as_its():
    released = json.loads((FROZEN / "interface-1.json").read_text("utf-8"))["sv-format-1"]["flags"]
    rows = [row for game in CATALOG.first_games() for row in CATALOG.names(game).values()]
    assert {row.name for row in rows if row.release == 1} == released.keys()
