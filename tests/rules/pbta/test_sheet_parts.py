"""Options with boxes, conditions with an edge, fields of dice, and relabelled fields."""

from pathlib import Path

import pytest

from tests.exports.forms import filled_in, form_of


@pytest.fixture
def mine(open_table):
    table = open_table("deep-mine")
    table.play("add Al wits=1")
    return table


def test_a_condition_gives_disadvantage_on_its_own_rolls(mine):
    mine.play("condition al dazed")
    assert "Dazed gives disadvantage" in mine.play("al listen 6 4 2")
    assert mine.last_roll.total == 7
    assert "rolls 3 dice" in mine.refuse("al wits 4 2")
    mine.play("al grit 4 2", "al listen adv 4 2", "condition al keen", "al listen 4 2")
    mine.play("al grit 6 4 2")
    assert (mine.last_roll.total, mine.findings) == (10, [])


def test_a_condition_with_two_boxes_counts_once(mine):
    mine.play("condition al grave", "condition al grave", "al grit 4 4")
    assert mine.last_roll.total == 6
    assert "already" in mine.refuse("condition al grave")
    mine.play("condition al grave --clear")
    assert mine.character("al").conditions == ["grave"]
    mine.play("condition al grave", "condition al all --clear")
    assert mine.character("al").conditions == []


@pytest.mark.parametrize("line", ["al blast 5", "toss al blast +1 4", "roll al blast 5"])
def test_a_field_of_dice_is_rolled(mine, line):
    assert "5 IN ALL" in mine.play(line)
    assert (mine.character("al").blast, mine.findings) == ("d8", [])


def test_a_roll_of_a_field_is_amended_and_told(mine):
    mine.play("set al blast=2d4-9", "al blast 1 2")
    assert "-2 IN ALL" in mine.play(f"amend {mine.entry} 3 4")
    mine.play("recap -o recap.md", "stats")
    assert "for blast" in Path("recap.md").read_text("utf-8")


def test_a_field_of_dice_takes_only_dice(mine):
    assert "2d6+1" in mine.refuse("set al blast=lots")
    mine.play('set al blast=""')
    assert "set al blast=d6" in mine.refuse("toss al blast")


def test_secret_dice_are_not_shown_to_players(mine):
    mine.play("set al blast=d17 --secret", "al blast 5", "recap -o recap.md")
    assert "d17" not in Path("recap.md").read_text("utf-8")


def test_a_relabelled_field_keeps_its_name(mine):
    assert "Style → Sooty" in mine.play("set al look=Sooty")
    assert mine.shown["characters"]["al"]["look"] == "Sooty"


def test_a_form_gives_back_every_box(mine):
    mine.play("set al gains+=Bruises gains+=Bruises oil_max=5")
    values = {
        **{"Gains 1, ticked 1": True, "Gains 1, ticked 2": True, "Gains 2, ticked": True},
        **{"Gains 4, ticked 2": False, "Shift 2, ticked": True, "Oil 4": True, "Oil 5": True},
        **{"Conditions 3, ticked 1": True, "Conditions 3, ticked 2": True},
        **{"Blast": "2d6", "Style": "Sooty", "Standing": "-2"},
    }
    assert "Could not" not in mine.play(f"import {filled_in(form_of(mine, 'al'), values)}")
    al = mine.character("al")
    assert al.gains == ["Bruises", "Raise a stat", "Raise a stat", "Rank: foreman"]
    assert (al.shift, al.oil, al.conditions) == ("Early", 5, ["grave", "grave"])
    assert (al.blast, al.look, al.standing) == ("2d6", "Sooty", -2)


@pytest.mark.parametrize(
    ("keys", "told"),
    [
        ('conditions.sore.modifier = "bad"', '"adv", "dis"'),
        ('fields.a = { type = "dice", start = "many" }', "fields.a.start"),
        ('crew.fields.a.type = "dice"', "only a character"),
        ('fields.a.options = [{ text = "x", boxes = 2 }]', 'type = "list"'),
        ('fields.a.options = ["x", { heading = "y" }]', "no option under it"),
        ('fields.a.options = [{ label = "x" }]', "text: it is missing"),
        ('fields.look.label = "Grit"', "taken by"),
    ],
)
def test_a_mistake_in_the_file_is_named(open_table, keys, told):
    Path("game.toml").write_text(f'engine = "pbta"\nstats = ["grit"]\n{keys}')
    status, _, errors = open_table().shell("new", "T", "--game", "game.toml")
    assert status and told in errors
