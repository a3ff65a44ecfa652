from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from recorder.app.commands_table import parser_of
from recorder.language.words import from_line
from rules.core.ruling import Ruling
from rules.dice import OUTCOMES, Cup
from rules.fitd.pools import kept_chances, pool_chances
from tests.effort import quick_run_takes

EXACT_ODDS = {
    0: (27, 8, 1, 0),
    1: (3, 2, 1, 0),
    2: (9, 16, 10, 1),
    3: (27, 98, 75, 16),
    4: (81, 544, 500, 171),
}


@quick_run_takes(6)
@pytest.mark.parametrize("size", EXACT_ODDS)
@pytest.mark.parametrize("line", ["kira hack +{}d", "resist kira insight +{}d", "fortune {}d"])
def test_every_possible_roll_adds_up_to_the_exact_odds(table, line, size):
    table.play("add Kira")
    state, seen = table.state, Counter()
    for faces in product("123456", repeat=size or 2):
        order = parser_of(from_line(f"{line.format(size)} {' '.join(faces)}"))(state)
        ruling = Ruling(state, 3, Cup(order.dice))
        order.intent.decide(ruling)
        seen[ruling.events[0].outcome] += 1
    assert tuple(seen[outcome] for outcome in OUTCOMES) == EXACT_ODDS[size]


@pytest.mark.parametrize(("size", "ways"), EXACT_ODDS.items())
def test_the_chances_are_the_exact_odds(size, ways):
    chances = pool_chances(size)
    assert [chances[outcome] for outcome in OUTCOMES] == [Fraction(n, sum(ways)) for n in ways]
    assert sum(kept_chances(size)[face] for face in (4, 5)) == chances["partial"]


@pytest.mark.parametrize(
    ("dice", "source", "faces"),
    [
        ("6 4", "typed", [6, 4]),
        ("6,4", "typed", [6, 4]),
        ("5", "called", [5]),
        ("crit", "called", [6, 6]),
    ],
)
def test_dice_are_stored_as_they_were_given(heist, dice, source, faces):
    heist.play(f"kira hack {dice}")
    assert heist.json("log")[-1]["events"][0]["dice"] == {"faces": faces, "source": source}


@pytest.mark.parametrize(
    ("line", "count"), [("kira hack push", 3), ("kira sway", 2), ("kira helm", 1)]
)
def test_with_no_dice_crewlog_rolls_and_stores_every_one(heist, line, count):
    heist.play(line)
    dice = heist.json("log")[-1]["events"][0]["dice"]
    assert (len(dice["faces"]), dice["source"]) == (count, "rolled")


def test_the_wrong_count_is_refused_with_the_pools_sum_and_the_way_out(heist):
    assert heist.refuse("kira hack push assist dex 6 4 2 1 1") == (
        "Kira rolls 4 dice here (Hack 2, push, Dex assists), but you gave 5."
        " If a bonus applies, add +1d. Did you mean: kira hack push assist dex +1d 6 4 2 1 1"
    )


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("7", "cannot show 7"),
        ("0 4", "cannot show 0"),
        ("67", "cannot show 67"),
        ("6 7 --force", "cannot show 7"),
        ("crit 6", "both crit and 6"),
    ],
)
def test_no_die_shows_more_than_six_or_less_than_one(heist, dice, cause):
    assert cause in heist.refuse(f"kira hack {dice}")


def test_loose_dice_are_recorded_with_the_difference_noted(heist):
    answer = heist.play("house dice=loose", "kira hack 6 6 1")
    assert heist.last_roll.outcome == "critical"
    assert "but you gave 3" in answer
    assert heist.findings == []


def test_one_die_cannot_be_a_critical(heist):
    assert "cannot be a critical" in heist.refuse("kira helm crit")


def test_a_pool_has_a_limit(heist):
    assert "50" in heist.refuse("kira hack +50d")
    assert "50" in heist.refuse("fortune 999999d")
