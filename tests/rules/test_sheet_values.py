"""What a line must leave as it is, and dice that must not be mistaken."""

from pathlib import Path

import pytest

_HIDE = """engine = "pbta"
stats = ["grit"]
[playbooks.brute]
abilities = [{ name = "Hide", text = "Shrugs.", bonus = 1, for = ["grit"] }]
"""
_FOUNDRY = """rollFormula = "2d6"
[character.stats]
grit = "Grit"
[character.attributesTop.damage]
type = "Roll"
default = "d8"
"""


def own_game(open_table, text):
    Path("game.toml").write_text(text)
    table = open_table()
    table.play("new Own --game game.toml")
    return table


@pytest.mark.parametrize("held", [[], ["ability al Hide"]])
@pytest.mark.parametrize("line", ['ability al Hide "New words."'])
def test_rewording_a_move_keeps_its_bonus(open_table, held, line):
    table = own_game(open_table, _HIDE)
    table.play("add Al brute", *held, line, "al grit 3 3")
    assert table.last_roll.total == 7 and "New words." in table.play("show al")
    table.play("ability al Hide --bonus 0", "al grit 3 3")
    assert table.last_roll.total == 6


@pytest.mark.parametrize(
    "line", ["ability kira Ace: New words", 'set kira abilities+="Ace: New words"']
)
def test_rewording_an_ability_keeps_its_dice(table, line):
    table.play("add Kira", "ability kira Ace: Flies --dice 1 --for helm", line)
    assert list(map(str, table.character("kira").abilities)) == ["Ace (+1d to helm): New words"]
    table.play("ability kira Ace --dice 0")
    assert table.character("kira").abilities[0].dice == 0


@pytest.mark.parametrize("line", ["al damage 9", "damage al 2d6 4 3", "al damage d8"])
def test_rolling_an_attribute_never_overwrites_it(open_table, line):
    table = own_game(open_table, _FOUNDRY)
    table.play("add Al")
    table.refuse(line)
    table.play("al damage=d10")
    assert table.character("al").damage == "d10"


def test_a_rename_is_followed_in_every_role_of_a_recap(squad):
    squad.play("add Anvil", "add Ghost contacts=Anvil", "set crew leader=Anvil", "anvil tough 4 4")
    squad.play("rename anvil Hammer", "recap -o recap.md")
    recap = Path("recap.md").read_text("utf-8")
    assert "Hammer leads the squad" in recap and "Anvil" not in recap


def test_armor_after_a_resistance_lowers_the_harm_and_says_so(table):
    answer = table.play(
        "add Kira", "harm kira 3 Ribs", "resist kira prowess 6", "armor kira --on 3"
    )
    assert table.character("kira").harm["1"] == ["Ribs"] and "Armor softens" in answer


@pytest.mark.parametrize("digits", ["11", "12"])
def test_digits_that_could_be_dice_or_a_total_are_refused_with_both(squad, digits):
    squad.play("add Baz")
    both = f"roll baz parkour {' '.join(digits)} | roll baz parkour total {digits}"
    assert squad.refuse(f"baz parkour {digits}").endswith(both)
    assert "could be the dice" in squad.refuse(f"baz damage 2d6 {digits}")
    for line in (f"baz parkour total {digits}", f"roll baz parkour {digits}"):
        squad.play(line)
        assert squad.last_roll.total == int(digits)


@pytest.mark.parametrize(
    "line",
    [
        "baz parkour total 13",
        "baz parkour total 1",
        "damage baz 2d6+1 total 14",
        "damage baz 2d6+1 2",
    ],
)
def test_a_total_that_the_dice_cannot_give_is_refused(squad, line):
    squad.play("add Baz")
    assert "can total" in squad.refuse(line)
