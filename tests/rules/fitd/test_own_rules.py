"""House rules for one character, set on their sheet or raised by an ability."""

import re

import pytest

from tests.exports.forms import filled_in, form_of, ticks
from tests.exports.secrecy.outputs import known_to, page, players

WAYS = [
    "set kira stress_max=10 load.light=5",
    "ability kira Tough --raises stress_max+1 --raises load.light+2",
]


@pytest.fixture(params=WAYS, ids=["set", "ability"])
def tough(request, table):
    table.play("add Kira", "add Dex", request.param, "stress kira 9", "stress dex 12")
    return table


def limit(table, name="kira"):
    return table.state.house_of(table.character(name).sheet).stress_max


def test_the_limits_hold_for_that_character_alone(tough):
    assert [one["trauma_due"] for one in tough.shown["characters"].values()] == [False, True]
    tough.play("load kira light dex light", "carry kira 'Crate (5)'")
    assert "3" in tough.refuse("carry dex 'Crate (5)'")


def test_the_terminal_and_the_live_page_draw_them(tough):
    assert "9/10" in tough.play("show kira")
    shown = re.sub(r"<[^>]+>", " ", page(tough))
    assert "Stress: 9 of 10" in shown
    assert "Stress: 9 of 9" in shown


def test_the_form_has_the_extra_box(tough):
    tough.play(f"import {filled_in(form_of(tough, 'kira'), ticks('Stress', 10))}")
    assert tough.character("kira").stress == 10


def test_why_finds_every_entry_that_moved_the_limit(tough):
    tough.play("set crew upgrades+=Galley", "house stress_max=8", "set kira stress_max=12")
    entries = re.findall(r"(?m)^ +(\d+) ", tough.play("why kira stress_max"))
    assert {"4", "9"} <= set(entries)
    assert not {"5", "7"} & set(entries)


def test_why_finds_a_2d6_characters_own_top(open_table):
    table = open_table("deep-mine")
    track = table.state.game.character.tracks[0].name
    table.play("add Al", f"set al {track}_max=9")
    assert f"set al {track}_max=9" in table.play(f"why al {track}_max")


def test_an_own_number_replaces_the_houses_and_an_ability_adds_to_either(table):
    table.play("add Kira stress_max=11", "ability kira Tough --raises stress_max+1")
    table.play("house stress_max=6", "ability kira Tough New words.")
    assert (limit(table), table.shown["characters"]["kira"]["own_rules"]) == (
        12,
        {"stress_max": 11},
    )
    table.play('set kira stress_max=""')
    assert limit(table) == 7


@pytest.mark.parametrize(
    ("gain", "loss"),
    [
        ("set ash stress_max=10", 'set ash stress_max=""'),
        ("ability ash Tough --raises stress_max+1", "set ash abilities-=Tough"),
        ("ability ash Tough --raises stress_max+1", "ability ash Tough --raises stress_max+0"),
        ("ability crew Calm --raises stress_max+1", "set crew abilities-=Calm"),
        ("set crew upgrades+=Composed", "set crew upgrades-=Composed"),
    ],
)
def test_stress_goes_with_the_box_that_held_it(open_table, gain, loss):
    table = open_table("blades")
    table.play("add Ash", gain, "stress ash 12")
    assert table.character("ash").stress == 10
    table.play(loss)
    assert table.character("ash").stress == 9


def test_a_list_that_is_set_anew_with_the_same_upgrade_costs_no_stress(open_table):
    table = open_table("blades")
    table.play("add Ash", "set crew upgrades=Composed", "stress ash 12")
    table.play("set crew upgrades=Vault,Composed")
    assert table.character("ash").stress == 10


def test_special_armor_comes_with_an_ability_and_two_give_no_more(heist):
    assert "special" in heist.refuse("harm kira 2 Shot --special")
    heist.play("ability kira Plated --special-armor", "ability kira Warded --special-armor")
    heist.play("harm kira 2 Shot --special")
    assert (heist.character("kira").harm_levels(), heist.character("kira").special_left) == ([1], 0)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("set kira stress_max=0", "stress_max"),
        ("set kira stress_max=many", "many"),
        ("set kira heat_max=9", "heat_max"),
        ("ability kira Odd --raises luck+1", "RULE+N"),
    ],
)
def test_a_bad_rule_or_value_is_refused(heist, line, named):
    assert named in heist.refuse(line)


@pytest.mark.parametrize("line", WAYS)
def test_a_secret_limit_is_not_in_the_players_sheet(table, line):
    table.play("add Kira", f"{line} --secret")
    known = players(table).state
    assert [known.house_of(one).stress_max for one in known.characters.values()] == [9]
    assert "Tough" not in known_to(players(table))
    assert limit(table) == 10
