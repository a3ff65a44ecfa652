"""A 2d6 game's dice, boxes and tops on a player's seat."""

import pytest

from tests.recorder.app.seats.tapping import controls_of


@pytest.fixture
def mine(open_table):
    table = open_table("deep-mine")
    table.play("add Al playbook=hewer", "condition al grave dazed", "session start")
    return table


def test_a_seat_offers_the_dice_and_both_ends_of_a_half_marked_condition(mine, seat):
    lines = [control["line"].lower() for control in controls_of(seat(mine), "al")]
    assert {"toss al blast", "condition al grave", "condition al grave --clear"} <= set(lines)
    assert "condition al dazed" not in lines
