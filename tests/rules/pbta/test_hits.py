"""The wound that is offered after damage at a target."""

from pathlib import Path

import pytest


@pytest.fixture
def spared(table_of_three):
    table_of_three.play("anvil assault total 11", "choose 2 3 4")
    return table_of_three


@pytest.fixture
def table_of_three(open_table):
    table = open_table("squad")
    table.play("add Ghost", "add Anvil tough 2", "add Sniper npc")
    return table


def test_it_is_the_damage_and_waits_until_the_scene_ends(table_of_three):
    assert "wound sniper +5" in table_of_three.play("damage ghost 2d6 sniper 2 3")
    assert "wound sniper +5" in table_of_three.play("note It reels", "anvil tough 4 4", "next")
    assert "wound sniper +5" in table_of_three.play("ghost stealth 4 4", "next")
    assert "wound" not in table_of_three.play("scene Later", "next")


def test_one_wound_fewer_counts_once_and_only_for_the_squad(spared):
    assert "wound sniper +5" in spared.play("damage ghost 2d6 sniper 2 3")
    assert "wound ghost +4" in spared.play("wound sniper 5", "damage sniper 2d6 ghost 2 3")
    assert "wound ghost +5" in spared.play("wound ghost 4", "damage sniper 2d6 ghost 2 3")


def test_one_wound_fewer_ends_with_the_scene(spared):
    assert "wound ghost +5" in spared.play("scene Later", "damage sniper 2d6 ghost 2 3")


def test_wounds_to_several_are_told_of_each(table_of_three):
    table_of_three.play("session start", "wound squad 1", "recap -o recap.md")
    assert "**Ghost and Anvil** each take 1 wound." in Path("recap.md").read_text("utf-8")
