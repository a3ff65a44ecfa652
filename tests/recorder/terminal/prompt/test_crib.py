import pytest

from recorder.app.commands_table import PARSER
from recorder.games.engines import engine_of
from recorder.language.words import words_of
from recorder.terminal.prompt.crib import topic_suggestions
from rules.errors import Problem
from tests.invented import OPENINGS


def asked(table, prompted, question):
    table.play("")
    prompted(table, question)
    return table.out.getvalue()


@pytest.fixture(params=["crew", "convicts"])
def either(request):
    return request.getfixturevalue(request.param)


def test_the_crib_fits_one_screen_with_the_bar(either, prompted):
    rows = asked(either, prompted, "?").splitlines()
    assert 10 < len(rows) <= 17
    assert max(map(len, rows[:-1])) < 80


def test_every_topic_that_tab_lists_has_an_answer(either, prompted):
    for topic in topic_suggestions(either.state, ""):
        assert asked(either, prompted, f"? {topic.text}").strip()


def test_an_action_is_explained_with_who_has_it(crew, prompted):
    answer = asked(crew, prompted, "?hac")
    assert "computers, drones and signals" in answer and "Kira Voss 1d · Dex 0d" in answer


def test_a_move_is_explained_with_its_list(convicts, prompted):
    answer = asked(convicts, prompted, "? down & dirty")
    assert "melee" in answer and "4  something breaks" in answer and "Anvil +2" in answer


def test_an_unknown_or_unclear_topic_is_refused(crew, prompted):
    for question, message in (("? zzz", "nothing on"), ("? scr", "scramble or scrap")):
        with pytest.raises(Problem, match=message):
            prompted(crew, question)


def test_a_command_is_found_by_a_synonym(crew, prompted):
    assert "harm WHO" in asked(crew, prompted, "? wound")


@pytest.mark.parametrize("game", OPENINGS)
def test_every_line_in_the_crib_is_understood(open_table, game):
    table = open_table(game)
    names = ("Kira", "Dex", "Sol", "Ghost", "Anvil", "Patch")
    table.play(*(f"add {name}" for name in names), "npc Sniper", "faction new Red Sun")
    table.play("clock new Vault door 8")
    if table.state.game.has("weapons"):
        table.play("weapon ghost Rifle damage 2d6")
    table.play("ghost gear Rope" if table.state.game.engine == "pbta" else "note Ready")
    rows = [row for row, _ in engine_of(table.state).crib().lines(table.state)]
    for row in rows:
        for line in row.split(" · "):
            whole = f"{rows[0].partition(' 6 4')[0]} {line}" if row.startswith(" ") else line
            problem = PARSER.best(words_of(whole), lambda: table.state).problem
            assert problem is None, f"{whole}: {problem}"
