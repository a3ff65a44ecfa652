import pytest


@pytest.mark.parametrize(
    ("setup", "gambits"),
    [
        ([], 2),
        (["set crew ship=Cerberus"], 1),
        (
            ["set crew ship=firedrake", "add Sol playbook=Scoundrel", "add Tam playbook=scoundrel"],
            3,
        ),
        (["add Sol playbook=scoundrel status=away", "add Foe playbook=scoundrel --npc"], 2),
        (["add Sol playbook=scoundrel", "set crew gambits_per_job=0"], 0),
        (["house ship.mule.gambits=4", "set crew ship=Mule"], 4),
    ],
)
def test_a_jobs_start_sets_the_gambits(table, setup, gambits):
    table.play(*setup, "gambit 9", "job start Heist")
    assert table.crew.gambits == gambits


def test_typed_ratings_replace_a_playbooks_dots_in_any_order(table):
    table.play("add Kira helm=1 playbook=pilot", "add Zed playbook=Hacker")
    assert {a: n for a, n in table.character("kira").actions.items() if n} == {"helm": 1, "rig": 1}
    assert (table.character("zed").playbook, any(table.character("zed").actions.values())) == (
        "Hacker",
        False,
    )


def test_changing_the_playbook_swaps_only_the_dots_that_it_gave(table):
    table.play("add Kira playbook=pilot helm=3", "set kira playbook=stitch")
    dots = {action: n for action, n in table.character("kira").actions.items() if n}
    assert dots == {"helm": 3, "doctor": 2, "study": 1}


def test_a_ship_has_starting_systems_and_limits(table):
    table.play("set crew ship=stardancer quality=1")
    assert (table.crew.systems, table.state.upkeep) == (
        {"hull": 2, "engines": 1, "comms": 0, "weapons": 0},
        1,
    )
    assert "0 to 2" in table.refuse("set crew weapons=3")


def test_a_system_rolls_its_rating_less_its_damage(table):
    table.play("set crew engines=3", "damage engines", "fortune engines 4 1")
    assert table.last_roll.pool == 2
    table.play("damage engines 5", "fortune engines 6 1")
    assert (table.last_roll.pool, table.last_roll.outcome) == (0, "failure")


@pytest.mark.parametrize(
    ("amounts", "heat", "wanted"),
    [
        (["7", "4"], 3, 1),
        (["8"], 0, 1),
        (["17"], 1, 2),
        (["99"], 8, 4),
        (["9", "-5"], 0, 1),
        (["loud +1"], 5, 0),
    ],
)
def test_heat_rolls_over_into_wanted(table, amounts, heat, wanted):
    table.play(*(f"heat {amount}" for amount in amounts))
    assert (table.crew.heat["rin"], table.crew.wanted["rin"]) == (heat, wanted)


def test_every_star_system_is_listed_and_a_table_can_add_one(table):
    assert "house systems+=Nova" in table.refuse("set crew system=Nova")
    table.play('house systems+="St. Ives"', "set crew system=st", "heat 2")
    assert table.shown["crew"]["heat"] == {
        "rin": 0,
        "holt": 0,
        "iota": 0,
        "brekk": 0,
        "st.-ives": 2,
    }


def test_money_past_the_room_for_it_is_kept_and_mentioned(heist):
    assert "room for 4 cred" in heist.play("cred kira 5")
    heist.play("stash kira 3 --cred", "cred dex 2 --from kira")
    kira = heist.character("kira")
    assert (kira.cred, kira.stash, heist.character("dex").cred) == (1, 3, 2)
    assert "has 1 cred" in heist.refuse("cred kira -2")


def test_borrowing_brings_cred_and_repaying_takes_it(table):
    table.play("debt 3 --cred", "cred crew -2")
    assert "has 1 cred" in table.refuse("debt -3 --cred")
    table.play("debt -1 --cred")
    assert (table.crew.debt, table.crew.cred) == (2, 0)


def test_a_sessions_xp_fits_one_line(heist):
    heist.play("xp kira playbook 2 insight 1 dex 3 crew 2", "xp dex prowess to 9")
    kira, dex = heist.character("kira").xp, heist.character("dex").xp
    assert (kira["playbook"], kira["insight"], dex["playbook"], dex["prowess"]) == (2, 1, 3, 9)
    assert heist.crew.xp == 2


def test_an_advance_takes_the_tracks_length_off(heist):
    heist.play("xp kira insight 13 playbook 8 crew 9", "advance kira hack")
    assert "highest" in heist.refuse("advance kira hack")
    heist.play('advance kira --ability "Ghost: Unseen"', "advance crew --ability Lucky")
    kira = heist.character("kira")
    assert (kira.xp["insight"], kira.xp["playbook"], heist.crew.xp) == (7, 0, 1)
    assert (kira.abilities[0].text, heist.crew.abilities[0].name) == ("Unseen", "Lucky")


def test_items_are_ticked_against_the_load_until_the_job_ends(heist):
    heist.play(
        'set kira items="Rifle (2), Rope"', "load kira light", "carry kira rif", "carry kira Torch"
    )
    assert "a light load is 3" in heist.refuse("carry kira rope")
    heist.play("job end")
    assert (heist.character("kira").load_carried, len(heist.character("kira").items)) == (0, 3)


def test_faction_status_stays_in_range_and_war_leaves_one_activity(heist):
    heist.play("faction new Guild tier=2", "faction clock guild Revenge 6 --name-only", "job end")
    assert "war" in heist.play("faction status guild -7")
    assert heist.shown["factions"]["guild"] | {"name": ""} == {
        "name": "",
        "secret": False,
        "tier": 2,
        "status": -3,
        **dict.fromkeys(("notes", "gm_notes", "where", "wants"), ""),
        "clocks": ["revenge"],
    }
    heist.play("downtime dex train insight")
    assert "extra activity" in heist.refuse("downtime dex train insight")


def test_a_secret_factions_clock_is_secret_too(table):
    table.play("faction new Cabal --secret", "faction clock cabal Coup 8")
    assert table.shown["clocks"]["coup"]["visibility"] == "secret"


def test_a_house_rule_holds_from_its_entry_on(table):
    table.play("add Kira", "stress kira 12", "heat 7", "house stress_max=12 heat_max=10", "heat 2")
    assert (table.character("kira").stress, table.crew.heat["rin"], table.findings) == (9, 9, [])
    table.play("house stress_max=6")
    assert table.shown["characters"]["kira"]["trauma_due"]


def test_house_alone_lists_the_rules_and_writes_nothing(table):
    table.play("house playbook.hacker.hack=2", "add Zed playbook=hacker")
    listing = table.play("house")
    assert "stress_max=9" in listing
    assert "playbook.hacker.hack=2" in listing
    assert (table.entry, table.character("zed").actions["hack"]) == (3, 2)


def test_the_penalties_of_harm_and_the_dice_of_an_edge_are_house_rules(heist):
    heist.play("house hurt_effect=2 hurt_dice=2 edge_dice=2", "harm kira 1 Cut", "harm kira 2 Limp")
    heist.play("kira hack hurt +1d 4")
    assert (heist.last_roll.pool, heist.last_roll.effect) == (1, "zero")
    assert "3 dice" in heist.play("engagement --edge Spy")


def test_xp_for_all_goes_to_each_player_character_present(heist):
    heist.play("add Guard --npc", "add Oré status=away", "xp all 2 crew 1")
    assert [c.xp["playbook"] for c in heist.state.characters.values()] == [2, 2, 0, 0]
