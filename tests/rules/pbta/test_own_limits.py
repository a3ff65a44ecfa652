"""Limits that hold for one character."""

from pathlib import Path

import pytest

from tests.table import GAMES


@pytest.fixture
def mine(open_table):
    table = open_table("deep-mine")
    table.play("add Al", "add Bo")
    return table


def test_a_wounds_max_of_ones_own_beats_the_houses(squad):
    squad.play("add Al", "add Bo", "house wounds_max=3", "set al wounds_max=5")
    squad.play("wound al +9", "wound bo +9")
    assert (squad.character("al").wounds, squad.character("bo").wounds) == (5, 3)
    assert "5/5" in squad.play("show al")
    squad.play('set al wounds_max=""')
    assert (squad.character("al").wounds, squad.findings) == (3, [])


def test_loose_dice_are_one_characters(mine):
    mine.play("set al dice=loose", "al grit 1 2 3")
    assert "rolls 2 dice" in mine.refuse("bo grit 1 2 3")


def test_a_top_can_be_set_with_its_value_lowered_and_taken_away(mine):
    mine.play("add Cy oil=6 oil_max=6")
    assert "6/6" in mine.play("show cy")
    mine.play("set cy oil_max=2")
    assert mine.character("cy").oil == 2
    mine.refuse("set cy oil=3")
    mine.play("set cy oil_max=0", "oil cy +50")
    assert mine.character("cy").oil == 52


def test_an_advance_costs_ones_own_track(mine):
    mine.play("set al xp_max=7", "xp al 5")
    assert "5 of 7" in mine.refuse("advance al grit")
    assert "an advance is due" in mine.play("xp al 2")
    mine.play("advance al grit")
    assert mine.character("al").xp == 0


def test_an_ability_raises_the_usual_top_or_ones_own(mine):
    mine.play("set al playbook=hewer")
    assert "You go down" not in mine.play("harm al 4")
    assert "You go down" in mine.play("harm al 9")
    assert mine.character("al").harm == 5
    mine.play("set al harm_max=6", "ability al Thick Hide --bonus 1", "harm al 9")
    assert mine.character("al").harm == 7


@pytest.mark.parametrize("loss", ["moves-=Thick", "playbook=lamper"])
def test_losing_the_ability_lowers_the_track(mine, loss):
    mine.play("set al playbook=hewer harm=5", f"set al {loss}")
    assert (mine.character("al").harm, mine.findings) == (4, [])


def test_a_changed_file_keeps_ones_own_top(mine):
    text = (GAMES / "deep-mine.toml").read_text("utf-8")
    mine.play("set al oil_max=6 oil=5")
    Path("new.toml").write_text(text.replace("Deep Mine", "Deeper"))
    mine.play("games load new.toml")
    assert mine.character("al").oil == 5
    Path("new.toml").write_text(text.replace("harm_max", "luck_max"))
    assert '"harm_max"' in mine.refuse("games load new.toml")
