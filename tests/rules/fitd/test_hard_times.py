"""Blades' rules for a stash, war, training, a trauma's vice, prison and a cohort's recovery."""

import re
from pathlib import Path

import pytest


@pytest.fixture
def crew(open_table):
    table = open_table("blades")
    table.play("set crew tier=2 coin=30", "add Ash stash=10", "cohort Rats gang Thugs")
    table.play("faction new Tolls", "faction new Dogs")
    return table


def standing(table):
    return table.shown["crew"]["tier"], table.shown["crew"]["hold"]


def test_coin_goes_into_a_stash_one_for_one_and_comes_out_at_one_for_two(crew):
    crew.play("stash ash -4 --coin")
    assert (crew.character("ash").stash, crew.character("ash").cred) == (6, 2)
    assert "Take out 2 or 4" in crew.refuse("stash ash -3 --coin")
    crew.play("stash ash +1 --coin")
    assert (crew.character("ash").stash, crew.character("ash").cred) == (7, 1)


@pytest.mark.parametrize(
    ("peace", "war"),
    [((2, "strong"), (2, "weak")), ((2, "weak"), (1, "weak")), ((0, "weak"), (0, "weak"))],
)
def test_war_costs_one_hold_until_the_last_peace(crew, peace, war):
    crew.play(
        "set crew tier={} hold={}".format(*peace), "faction status tolls -3", "set dogs status=-3"
    )
    assert standing(crew) == war
    crew.play("faction status tolls +1")
    assert standing(crew) == war
    crew.play("faction status dogs +1")
    assert standing(crew) == peace


def test_developing_at_war_is_kept_in_peace(crew):
    crew.play("faction status tolls -3", "rep 12", "develop", "faction status tolls +1")
    assert standing(crew) == (3, "weak")


def test_war_adds_to_a_scores_heat_and_not_to_a_number(crew):
    crew.play("faction status tolls -3", "heat contained", "heat 1")
    assert crew.shown["crew"]["heat"] == 4


def test_training_gives_two_xp_with_that_tracks_upgrade(crew):
    crew.play('set crew upgrades+="Insight Training"', "score end")
    crew.play("downtime ash train insight", "downtime ash train prowess")
    assert [crew.character("ash").xp[track] for track in ("insight", "prowess")] == [2, 1]


def test_a_trauma_settles_the_vice_for_the_next_downtime_only(crew):
    crew.play("stress ash 9", "trauma ash cold", "score end")
    assert "vice" not in crew.play("next").split("still lacks")[0]
    crew.play("downtime ash skip-vice")
    assert crew.character("ash").stress == 0
    crew.play("score start Again", "score end", "downtime ash skip-vice")
    assert crew.character("ash").stress == 1


def test_a_prisoner_is_away_for_a_term_and_brings_a_prison_claim(crew):
    assert "away for several months" in crew.play("wanted 2", "incarcerate ash 6 1")
    shown = crew.shown
    assert shown["characters"]["ash"]["status"] == "away"
    assert (shown["crew"]["claims"], shown["crew"]["prison_claims"]) == ([], ["A prison claim"])
    crew.play("sheet crew -o crew.html")
    assert "A prison claim" in crew.play("show crew")
    assert "A prison claim" in Path("crew.html").read_text("utf-8")


def test_a_cohort_heals_a_level_more_for_an_activity(crew):
    crew.play("harm rats 3", "score end")
    assert "downtime ash recuperate rats" in crew.refuse("downtime ash recover rats")
    crew.play("downtime ash recuperate rats")
    assert (crew.character("rats").harm_levels(), crew.character("ash").activities_used) == ([1], 1)
    assert "no cohort" in crew.refuse("downtime ash recuperate ash")


def test_scum_and_villainy_has_none_of_these(table):
    table.play("add Kira stash=4", 'set crew upgrades+="Insight Training"', "faction new Guild")
    table.play(
        "faction status guild -3", "stash kira -2 --cred", "stress kira 9", "trauma kira cold"
    )
    table.play("job end", "downtime kira train insight", "downtime kira skip-vice")
    kira = table.character("kira")
    assert (kira.cred, kira.xp["insight"], kira.stress) == (2, 1, 1)


def test_a_recap_tells_who_looked_after_a_cohort(crew):
    crew.play("session start", "cohort Mud Larks gang Thugs", "harm larks 2")
    crew.play("downtime ash recuperate larks", "recap -o recap.md")
    assert re.search("Ash.* (helps|looks after) Mud Larks", Path("recap.md").read_text("utf-8"))
