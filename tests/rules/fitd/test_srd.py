"""The abilities, upgrades and claims of the Blades SRD, with its cohorts, lifestyle and assets."""

import pytest

from recorder.games.fitd import crib
from rules.gamefiles.reading import shipped
from tests.exports.forms import filled_in, form_of
from tests.exports.secrecy.outputs import players


@pytest.fixture
def crew(open_table):
    table = open_table("blades")
    table.play("set crew tier=1 coin=30", "add Ash stash=25 coin=4 attune=1 hunt=1 tinker=1")
    table.play("cohort Rats gang Thugs", "faction new Tolls", "score start Toll")
    return table


def test_the_game_has_the_srds_samples_and_its_credit():
    game = shipped("blades")
    assert (len(game.anyone.abilities), len(game.any_crew.abilities)) == (42, 16)
    assert [len(game.choices[field]) for field in ("types", "edges", "flaws")] == [5, 4, 4]
    assert (len(game.prison_claims), game.playbooks, game.crews) == (6, {}, {})
    assert "John Harper" in game.credit
    assert "creativecommons.org/licenses/by/3.0" in game.credit


def test_whatever_speaks_of_a_die_a_box_or_special_armor_has_it():
    game = shipped("blades")
    books = (game.anyone.abilities, game.any_crew.abilities, game.any_crew.offers)
    for one in (one for some in (*books, game.any_crew.claims, game.prison_claims) for one in some):
        assert bool(one.dice) >= ("+1d" in one.text), one.name
        assert bool(one.special_armor) == ("special armor" in one.text), one.name
        assert bool(one.raises) >= (" box" in one.text), one.name


@pytest.mark.parametrize(
    ("gain", "roll", "part"),
    [
        ("ability ash Ambush", "ash hunt with ambush", "Ambush"),
        ("ability ash 'Iron Will'", "resist ash resolve", "Iron Will"),
        ("ability crew 'Forged in the Fire'", "resist ash insight", "Forged in the Fire"),
        ("set crew claims+=Lookouts", "ash hunt with lookouts", "Lookouts"),
        ("set crew claims+='Informants: the lamp boys'", "gather ash hunt with informants", "Inf"),
        ("set crew claims+='City Records'", "engagement", "City Records"),
        ("set crew upgrades+='Elite Thugs'", "rats skirmish", "Elite Thugs"),
        ("set crew upgrades+='Elite Thugs'", "fortune rats", "Elite Thugs"),
        ("set crew prison_claims+=guard", "incarcerate ash", "Guard Payoff"),
    ],
)
def test_a_die_is_added_to_its_rolls(crew, gain, roll, part):
    answer = crew.play("plan stealth The roof", "heat 9", gain, roll)
    assert part in answer
    assert ("+1d" in answer, crew.findings) == (True, [])


def test_a_die_with_a_condition_or_for_another_roll_is_not_added(crew):
    crew.play("ability ash Ambush", "set crew claims+='City Records' upgrades+='Elite Rooks'")
    crew.play("plan assault The door")
    assert [
        line for line in ("engagement", "ash hunt", "rats hunt") if "+1d" in crew.play(line)
    ] == []


def test_boxes_load_and_armor_are_applied(crew):
    crew.play("set ash abilities=Mule abilities+=Vigorous abilities+=Battleborn")
    crew.play("set crew upgrades+=Hardened")
    house = crew.state.house_of(crew.character("ash").sheet)
    assert (house.load["heavy"], house.healing_clock, house.trauma_max) == (8, 3, 5)
    assert crew.character("ash").special_left == 1


def test_tough_as_nails_makes_harm_hinder_less(crew):
    crew.play("ability ash 'Tough as Nails'", "harm ash 2 Cut")
    assert "limited" in crew.play("ash hunt hurt 6")


def test_claims_change_a_scores_heat_and_rep(crew):
    crew.play("set crew claims+='Cover Operation' claims+='Victim Trophies'", "score end")
    crew.play("heat quiet", "heat loud", "payoff 2")
    assert (crew.shown["crew"]["heat"], crew.crew.rep) == (2, 3)


def test_a_patron_halves_the_cost_of_a_tier(crew):
    crew.play("ability crew Patron", "rep 12", "develop")
    assert crew.crew.cred == 22


@pytest.mark.parametrize("order", [1, -1], ids=["before the war", "during it"])
def test_war_dogs_keep_their_hold_and_activities(crew, order):
    crew.play(*["ability crew 'War Dogs'", "faction status tolls -3"][::order], "score end")
    assert (crew.crew.hold, crew.shown["characters"]["ash"]["activities_left"]) == ("strong", 2)
    crew.play("faction status tolls +1")
    assert (crew.crew.hold, crew.crew.quality) == ("strong", 1)


def test_lifestyle_is_a_level_for_each_ten_stash_and_can_be_rolled(crew):
    assert crew.shown["characters"]["ash"]["lifestyle"] == 2
    assert "Lifestyle 2" in crew.play("fortune ash lifestyle 6 1")
    assert "lifestyle" in crew.refuse("fortune lifestyle").lower()


def test_prison_brings_a_named_claim_and_one_claim_spares_the_trauma(crew):
    crew.play("heat 18", "incarcerate ash 6 --claim cell", "ash returns", "incarcerate ash 1")
    assert crew.crew.prison_claims == ["Cell Block Control"]
    assert not crew.shown["characters"]["ash"]["trauma_due"]


def test_the_same_asset_again_has_another_die(crew):
    crew.play("score end", "downtime ash acquire --asset 'A boat' 4")
    assert "boat again" in crew.play("downtime ash acquire --asset 'a Boat' 4 4")
    assert "again" not in crew.play("downtime ash acquire --asset Cart 4")


def test_each_step_of_an_asset_past_a_critical_costs_two_coin(crew):
    answer = crew.play("score end", "downtime ash acquire --asset Boat 6 --boost --boost")
    assert (crew.character("ash").cred, "quality is 4" in answer) == (1, True)
    assert "coin" in crew.refuse("downtime ash acquire --asset Cart 6 --boost --boost")


def reasons_shown(table):
    """The labels of the latest roll's dice, as the players have them."""
    events = (event for beat in players(table).timeline for event in beat.events)
    return [part.label for part in [one for one in events if hasattr(one, "pool")][-1].pool]


@pytest.mark.parametrize("who", ["ash", "bex"])
def test_a_secret_asset_is_not_betrayed_by_getting_it_again(crew, who):
    crew.play("add Bex", "house activities=9", "score end")
    crew.play("downtime ash acquire --asset Cart 4", "downtime ash acquire --asset Cart 4 4")
    crew.play(f"downtime {who} acquire --asset Boat 4 --secret")
    assert "boat again" in crew.play("downtime ash acquire --asset Boat 4 4")
    assert reasons_shown(crew) == ["Tier 1", ""]
    crew.play("downtime ash acquire --asset Cart 4 4")
    assert reasons_shown(crew) == ["Tier 1", "cart again"]


def test_a_secret_claim_is_not_betrayed_by_its_die(crew):
    crew.play("set crew claims+=Warehouses --secret", "score end")
    assert "Warehouses" in crew.play("downtime ash acquire --asset Boat 4 4")
    assert reasons_shown(crew) == ["Tier 1", ""]


@pytest.mark.parametrize(
    ("name", "told"), [("Mule", "loads"), ("Patron", "half"), ("Composed", "stress box")]
)
def test_the_prompt_explains_what_belongs_to_no_playbook(crew, name, told):
    assert (name, name) in crib.topics(crew.state)
    assert told in repr(list(crib.explain(crew.state, name)))


def test_a_cohort_has_two_types_at_most_and_no_quality_outside_them(crew):
    crew.play("set rats types+=skulk edges=loy flaws+=Wild")
    rats = crew.shown["characters"]["rats"]
    assert (rats["types"], rats["edges"], rats["flaws"]) == (
        ["Thugs", "Skulks"],
        ["Loyal"],
        ["Wild"],
    )
    assert "2 types at most" in crew.refuse("set rats types+=Rooks")
    assert "FAILURE" in crew.play("rats sway --outside-type 6 1")
    assert "no cohort" in crew.refuse("ash sway --outside-type 6 1")


def test_a_dead_cohort_stays_dead_until_two_activities_and_coin_replace_it(crew):
    assert "not dead" in crew.refuse("downtime ash recruit rats")
    crew.play("harm rats 4", "score end", "downtime ash recruit rats")
    assert (crew.character("rats").is_destroyed, crew.crew.cred) == (True, 30)
    assert "recruit" in crew.refuse("downtime ash recuperate rats")
    crew.play("downtime ash recruit rats")
    assert (crew.character("rats").harm_levels(), crew.crew.cred, crew.findings) == ([], 27, [])


def test_the_crews_form_adds_and_changes_cohorts_and_removes_none(crew):
    form = form_of(crew, "crew")
    rats = "Rats: gang · Thugs · quality 1 · scale 1 · Loyal · flaws Wild, Greedy"
    crew.play(
        f"import {filled_in(form, {'Cohorts 1': rats, 'Cohorts 2': 'Doc: expert · Surgeon'})}"
    )
    rats, doc = crew.character("rats"), crew.character("doc")
    assert (rats.role, rats.edges, rats.flaws) == ("Thugs", ["Loyal"], ["Wild", "Greedy"])
    assert (doc.cohort, doc.role, doc.npc) == ("expert", "Surgeon", True)
    form = form_of(crew, "crew")
    told = crew.play(f"import {filled_in(form, {'Cohorts 1': '', 'Cohorts 3': 'Just a name'})}")
    assert "cannot remove a cohort" in told
    assert "gang" in told
    assert len(crew.state.cohorts()) == 2
