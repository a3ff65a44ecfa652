"""What Blades in the Dark has and Scum and Villainy lacks, and another mix of the two."""

import pytest


@pytest.fixture
def blades(open_table):
    table = open_table("blades")
    table.play("add Arlo skirmish=1 coin=4", "add Wyn tinker=2", "score start Heist")
    return table


@pytest.fixture
def resting(blades):
    blades.play("score end")
    return blades


@pytest.mark.parametrize(
    "line", ["gambit 1", "debt 1", "upkeep", "damage hull", "set crew system=rin", "cred arlo 1"]
)
def test_what_the_game_lacks_is_refused(blades, line):
    assert blades.refuse(line)


def test_a_risky_six_earns_no_gambit(blades):
    assert "gambit" not in blades.play("arlo skirmish 6")
    assert "gambits" not in blades.shown["crew"]


@pytest.mark.parametrize(("tier", "rep"), [(0, 0), (1, 0), (2, 1), (3, 2), (5, 4)])
def test_rep_goes_by_the_targets_tier(resting, tier, rep):
    resting.play("set crew tier=3", f"payoff 4 --tier {tier}")
    assert (resting.crew.rep, resting.shown["crew"]["coin"]) == (rep, 4)


def test_turf_shortens_the_rep_track_and_developing_spends_it(blades):
    blades.play("set crew turf=3 tier=1 coin=15", "rep 20")
    assert blades.crew.rep == 9
    assert "16" in blades.refuse("develop")
    blades.play("coin crew 1", "develop")
    crew = blades.shown["crew"]
    assert (crew["tier"], crew["hold"], crew["rep"], crew["coin"]) == (2, "weak", 0, 0)
    blades.play("rep 9", "develop")
    assert (blades.crew.quality, blades.crew.hold, blades.crew.rep) == (2, "strong", 0)


def test_heat_is_one_track_that_keeps_its_excess(blades):
    blades.play("heat 8", "heat wild")
    assert (blades.shown["crew"]["heat"], blades.shown["crew"]["wanted"]) == (5, 1)


@pytest.mark.parametrize(
    ("crew", "dice", "result"),
    [
        ("heat=3", "6 2", "Gang Trouble or The Usual Suspects"),
        ("heat=4 wanted=2", "6 2", "Show of Force"),
        ("heat=6 wanted=1", "4", "Demonic Notice or Show of Force"),
        ("heat=8 wanted=2", "6 6", "Arrest"),
    ],
)
def test_an_entanglement_is_the_wanted_level_in_the_row_for_the_heat(resting, crew, dice, result):
    assert f"Entanglement: {result} (public)\n" in resting.play(
        f"set crew {crew}", f"entanglement {dice}"
    )


def test_a_full_healing_clock_eases_every_harm_and_the_rest_carries_over(resting):
    resting.play("harm arlo 1 Sore", "harm arlo 3 Shot", "downtime arlo recover --doctor wyn 6 2")
    assert resting.character("arlo").healing == 3
    resting.play("downtime arlo recover --doctor wyn 6 6")
    arlo = resting.character("arlo")
    assert (arlo.harm_levels(), arlo.harm["1"], arlo.healing) == ([1], ["Shot"], 0)


@pytest.mark.parametrize(("how", "stress"), [("--doctor wyn 4 4", 2), ("4 6", 1), ("2d 4 4", 0)])
def test_what_it_costs_to_recover(resting, how, stress):
    resting.play("harm wyn 2 Cut", f"downtime wyn recover {how}")
    assert (resting.character("wyn").stress, resting.character("wyn").healing) == (stress, 2)
    resting.play("harm wyn 1 Sore")
    assert resting.character("wyn").healing == 0


def test_a_track_is_trained_once_and_rep_pays_for_an_activity(resting):
    resting.play("rep 2", "downtime arlo train insight")
    assert resting.refuse("downtime arlo train insight")
    resting.play("downtime arlo train prowess", "downtime arlo train resolve --from rep")
    assert (resting.crew.rep, resting.character("arlo").cred) == (1, 4)


@pytest.mark.parametrize(
    ("dice", "owes_a_trauma", "claims", "status", "rep"),
    [
        ("3 1", True, 0, 0, 0),
        ("5 1", False, 0, 0, 0),
        ("6 1", False, 1, 1, 0),
        ("6 6", False, 1, 1, 3),
    ],
)
def test_prison(resting, dice, owes_a_trauma, claims, status, rep):
    resting.play("set crew tier=2 heat=5 wanted=2", "faction new Wardens")
    resting.play(f"incarcerate arlo {dice} --faction wardens")
    shown = resting.shown
    assert (shown["crew"]["heat"], shown["crew"]["wanted"], shown["crew"]["rep"]) == (0, 1, rep)
    assert (len(resting.crew.prison_claims), shown["factions"]["wardens"]["status"]) == (
        claims,
        status,
    )
    assert shown["characters"]["arlo"]["trauma_due"] == owes_a_trauma


def test_a_crew_advance_fills_each_stash(blades):
    blades.play("set crew tier=1 xp=8", "cohort Rats gang", "advance crew --ability Slippery")
    assert [blades.character(who).stash for who in ("arlo", "wyn", "rats")] == [3, 3, 0]


def test_mastery_allows_a_fourth_dot(blades):
    assert blades.refuse("set arlo hunt=4")
    blades.play("set crew upgrades+=mastery", "set arlo hunt=4")
    assert blades.character("arlo").actions["hunt"] == 4


def test_a_cohort_rolls_its_quality_less_its_harm_and_heals_in_downtime(blades):
    blades.play("set crew tier=2", "cohort Rats gang Thugs", "cohort Sawyer expert")
    assert "3 dice" in blades.play("sawyer tinker") and "2 dice" in blades.play("rats wreck")
    assert "1 die" in blades.play("harm rats 2", "rats wreck")
    blades.play("harm rats 3")
    assert "broken" in blades.refuse("rats wreck")
    assert "impaired" in blades.play("score end", "show")
    assert "NPCs" not in blades.play("show")


def test_another_game_mixes_the_subsystems_in_its_own_words(open_table):
    table = open_table("cloud-barges")
    table.play("add Pell playbook=look", "set crew barge=pack port=stacks", "job start Mail")
    assert "3 dice: Spy 2, Far Sight +1d" in table.play("pell spy 6 1 1")
    table.play("heat famous", "damage vanes", "scrip pell 2", "lift -1", "carry pell parachute")
    crew, pell = table.shown["crew"], table.shown["characters"]["pell"]
    assert (crew["gambits"], crew["heat"]) == (4, {"highmoor": 0, "the-stacks": 5})
    assert (pell["scrip"], pell["attributes"]) == (2, {"head": 1, "hands": 1, "voice": 0})
    assert (table.character("pell").load_carried, table.crew.own["lift"]) == (2, 3)


def test_a_playbook_may_be_cut_short(table):
    table.play("add Kira playbook=pil")
    assert table.character("kira").playbook == "pilot"


def test_a_recovery_takes_the_abilities_of_the_patient_and_of_the_healer(resting):
    resting.play("ability arlo Hardy --for recover", "ability wyn Physic --for recover")
    resting.play("harm arlo 3 Shot")
    assert "4 dice" in resting.play("downtime arlo recover --doctor wyn")
    assert "3 dice" in resting.refuse("downtime arlo recover 2d 5 4")
    assert "Warning" not in resting.play("downtime wyn recover 2d 5 4 1")


def test_a_cohort_is_no_player_character_however_it_is_added(blades):
    blades.play("add Moles cohort=gang")
    assert blades.character("moles").npc and "cohort" in blades.refuse("incarcerate moles")


@pytest.mark.parametrize("words", ["--upgrade Boat --upgrade Mastery", "upgrades Boat, Mastery"])
def test_a_crew_advance_can_buy_upgrades(blades, words):
    blades.play("xp crew 8", f"advance crew {words}")
    assert (blades.crew.upgrades, blades.crew.abilities, blades.crew.xp) == (
        ["Boat", "Mastery"],
        [],
        0,
    )


def test_a_pick_is_among_what_the_dice_gave(resting):
    resting.play("entanglement 5 4")
    assert "Rivals or Unquiet Dead" in resting.refuse("also pick Arrest")
    assert "Unquiet Dead" in resting.play("also pick unquiet")


def test_a_job_can_have_the_name_of_a_command(open_table):
    table = open_table("cloud-barges")
    table.play("run start The Mail", "run end")
    assert (table.state.job.title, table.state.job.phase) == ("The Mail", "downtime")


def test_names_of_several_words_and_items_that_are_alike(open_table, tmp_path):
    table = open_table("blades")
    more = """
night_drive = ""
[items]
"Tinkering Tools" = 1
"Demolition Tools" = 2
[tables]
"road finds" = ["A boot", "A map"]
[playbooks."Road Dog"]
items = ["Fine tinkering tools"]
[crews."War Rig"]
"""
    text = table.play("games export -o -").replace('run"\n', f'run"{more}', 1)
    (tmp_path / "ours.toml").write_text(text, "utf-8")
    table.play("games load ours.toml", "add Tock road dog", "set crew name Rust type war rig")
    assert "Tock · Road Dog" in table.play("show") and "Rust · War Rig" in table.play("show")
    assert "A map" in table.play("table road finds 2")
    table.play("plan night drive The old road", "carry tock Tinkering Tools", "add Bo")
    assert table.state.job.detail == "The old road"
    assert [item.carried for item in table.character("tock").items] == [False, True]
    assert "could be" in table.refuse("carry bo tools")
