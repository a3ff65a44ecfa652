import pytest

from recorder.terminal.prompt.crib import topic_suggestions
from rules.errors import Problem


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
