"""The guide at the prompt."""

import pytest

from rules.errors import NotUnderstood
from tests.session_zero import lamplighters


def answer(prompt, *answers):
    for text in answers:
        prompt.do(prompt.start_of_line + text)


def test_it_takes_numbers_names_and_own_words_and_ends_at_the_sheet(open_table, prompted):
    table = lamplighters(open_table)
    prompt = prompted(table, "guide")
    answer(prompt, "Vey Lark", "2", "wick", "Born on a barge, at sea", "")
    answer(prompt, "hunt", "hunt", "sway", "wreck", "undo", "study", "snuffer", "1", "Her aunt")
    answer(prompt, "faith")
    vey = table.character("Vey Lark")
    assert (vey.pronouns, vey.heritage, vey.background) == ("he/him", "Born on a barge, at sea", "")
    assert {name: dots for name, dots in vey.actions.items() if dots} == {
        **{"prowl": 2, "finesse": 1, "hunt": 2, "sway": 1, "study": 1}
    }
    assert (vey.friends, vey.rivals, vey.vice) == (["Ama, a chandler"], ["Her aunt"], "Faith")
    assert (prompt.start_of_line, table.state.session) == ("sheet vey", 0)


def test_it_can_be_left_and_taken_up_again(open_table, prompted):
    table = lamplighters(open_table)
    prompt = prompted(table, "add Vey", "guide vey")
    answer(prompt, "she/her", "stop")
    assert prompt.start_of_line == ""
    answer(prompted(table, "guide vey"), "bellows")
    assert (table.character("Vey").pronouns, table.character("Vey").playbook) == (
        *("she/her", "bellows"),
    )


@pytest.mark.parametrize("typed", ["prowl", "13", "hunt, sway"])
def test_an_answer_that_is_not_on_offer_is_told_so_and_asked_again(open_table, prompted, typed):
    prompt = prompted(lamplighters(open_table), "add Vey wick", "guide vey")
    answer(prompt, "", "", "")
    with pytest.raises(NotUnderstood, match="is not on offer"):
        answer(prompt, typed)
    assert prompt.start_of_line == "guide set vey "


@pytest.mark.parametrize(
    "numbers",
    [("cool=2 tough=-1", "bond.anvil=1"), ("cool 2, tough −1", "anvil 1"), ("0 2 0 0 -1 0", "1")],
)
def test_a_2d6_characters_stats_are_typed_together(squad, prompted, numbers):
    answer(prompted(squad, "add Anvil", "guide"), "Ghost", "", *numbers)
    ghost = squad.character("Ghost")
    assert (ghost.stats["cool"], ghost.stats["tough"], [*ghost.bonds.values()]) == (2, -1, [1])
