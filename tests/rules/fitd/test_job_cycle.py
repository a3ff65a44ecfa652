import pytest


def owed(table):
    return [due["line"] for due in table.json("next") if "is new" not in due["text"]]


@pytest.mark.parametrize(
    ("dice", "position"),
    [("3 1", "desperate"), ("5 1", "risky"), ("6 1", "controlled"), ("6 6", "controlled")],
)
def test_the_engagement_sets_the_position_of_the_first_action_only(heist, dice, position):
    heist.play(f"engagement --edge Spy --edge Map --drawback Rain {dice}", "kira hack 1")
    assert heist.last_roll.position == position
    heist.play("kira hack 1")
    assert heist.last_roll.position == "risky"


def test_a_plan_and_an_engagement_may_come_before_the_jobs_start(table):
    table.play("plan social The gala", "engagement 6", "job start Gala")
    assert table.shown["job"] == {
        "phase": "running",
        "title": "Gala",
        "plan": "social",
        "detail": "The gala",
        "opening": "controlled",
    }


def test_the_steps_after_a_job_come_in_any_order_and_survive_undo(heist):
    heist.play("job end", "entanglement 1", "heat 0", "upkeep", "payoff 4")
    assert owed(heist) == ["downtime kira ACTIVITY", "downtime dex ACTIVITY"]
    heist.play("undo 8", "undo 11")
    assert owed(heist)[:2] == ["payoff CRED", "entanglement"]


def test_session_xp_is_owed_by_whoever_has_not_had_any(heist):
    heist.play("kira hack desperate 1", "xp dex 0", "session end")
    assert owed(heist) == ["xp kira playbook N crew N"]
    assert heist.play("xp kira 1 crew 2", "next") == "Nothing is owed.\n"


def test_each_skip_of_upkeep_in_a_row_adds_a_die(heist):
    assert "MINOR FAULT" in heist.play("set crew hull=4", "upkeep skip 5")
    assert "damage SYSTEM" in heist.play("upkeep skip 6 1")
    assert "upkeep skip" in heist.refuse("upkeep")
    heist.play("damage hull", "payoff 1", "upkeep")
    assert (heist.crew.cred, heist.crew.upkeep_skipped, owed(heist)) == (0, 0, [])


@pytest.mark.parametrize(
    ("wanted", "dice", "met"),
    [
        (0, "3", "New Friends"),
        (1, "5", "Reprisals"),
        (2, "4", "Interrogation"),
        (0, "6 6 1", "Collectors"),
        (3, "2", "Pirates"),
        (3, "6", "A warship comes"),
        (4, "", "A warship comes"),
    ],
)
def test_an_entanglement_is_read_in_the_row_for_the_wanted_level_here(table, wanted, dice, met):
    table.play("wanted 1 --system rin", "set crew system=holt", f"wanted to {wanted}")
    assert f"Entanglement: {met}" in table.play(f"entanglement {dice}")
    assert table.findings == []


def test_an_entanglement_takes_no_more_dice_than_it_needs(table):
    assert "only a 6" in table.refuse("entanglement 3 4")


@pytest.mark.parametrize(("stress", "overindulged"), [(5, False), (4, False), (3, True)])
def test_clearing_more_than_was_held_is_overindulging(heist, stress, overindulged):
    heist.play(f"stress kira {stress}", "downtime kira vice 6 4")
    kira = heist.character("kira")
    assert (kira.stress, kira.overindulged) == (max(0, stress - 4), overindulged)


@pytest.mark.parametrize(
    ("price", "change"),
    [("stash", "stash 5 → 1"), ("debt", "debt 0 → 2"), ("heat", "Rin 0 → 2"), ("vanish", "→ away")],
)
def test_overindulging_has_four_prices(heist, price, change):
    assert "not overindulged" in heist.refuse(f"overindulge kira {price}")
    assert change in heist.play("stash kira 5", "downtime kira vice 4", f"overindulge kira {price}")
    assert owed(heist) == []


def test_going_without_a_vice_costs_a_stress_for_each_trauma_and_no_activity(heist):
    heist.play('set kira traumas="cold, soft"', "job end", "downtime kira skip-vice")
    assert (heist.character("kira").stress, heist.character("kira").activities_used) == (2, 0)


def test_treating_yourself_costs_a_stress_and_new_harm_empties_the_clock(heist):
    heist.play("harm dex 2 Burn", "downtime dex recover doctor dex 5")
    assert (heist.character("dex").stress, heist.character("dex").healing) == (1, 2)
    heist.play("harm dex 1 Cut")
    assert heist.character("dex").healing == 0
    heist.play("resist dex prowess 6")
    assert heist.character("dex").healing == 2


def test_a_contact_adds_a_die_and_cred_lifts_the_band(heist):
    heist.play("downtime kira project hack --clock vault --contact --boost 6 1 1")
    assert (heist.ticks("vault"), heist.character("kira").cred, heist.crew.gambits) == (5, 0, 2)


@pytest.mark.parametrize(("dice", "quality"), [("3 1", 1), ("4 1", 2), ("6 1", 3), ("6 6", 4)])
def test_an_assets_quality_is_the_crews_changed_by_the_band(heist, dice, quality):
    answer = heist.play("set crew quality=2", f"downtime kira acquire --asset Skiff {dice}")
    assert f"Its quality is {quality}" in answer


def test_a_repair_costs_the_crew_what_the_gm_types(heist):
    assert "no damage" in heist.refuse("downtime dex repair hull")
    heist.play("damage hull 2", "cred crew 3", "downtime dex repair hull --cost 2")
    assert (heist.crew.damage["hull"], heist.crew.cred) == (1, 1)


def test_the_activity_that_a_flashback_bought_is_not_charged_again(heist):
    heist.play(*["downtime kira train insight"] * 2, "flashback kira downtime Studied")
    heist.play("downtime kira train insight")
    assert heist.character("kira").xp["insight"] == 3
    assert "no cred" in heist.refuse("downtime kira train insight")


def test_a_flashback_that_bought_nothing_gives_no_third_activity_later(heist):
    heist.play("flashback kira downtime A key", "job end", *["downtime kira train insight"] * 2)
    assert "no cred" in heist.refuse("downtime kira train insight")
    heist.play("cred crew 1", "downtime kira train insight --from crew")
    assert heist.crew.cred == 0


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("vice --clock vault", "no flag --clock"),
        ("train insight 4", '"4" means nothing'),
        ("train", "XP track is missing"),
        ("project hack", "clock is missing"),
        ("recover", "Name a --doctor"),
        ("vice --boost", "cred cannot lift it"),
        ("nap", "a word such as vice"),
    ],
)
def test_an_activity_with_the_wrong_words_is_refused(heist, rest, cause):
    assert cause in heist.refuse(f"downtime kira {rest}")


@pytest.mark.parametrize("spelling", ["lay-low", "lay low", "laylow", "lay"])
def test_laying_low_loses_heat_by_the_ticks(heist, spelling):
    heist.play("heat 5", f"downtime kira {spelling} hack 6 1")
    assert heist.crew.heat["rin"] == 2


def test_an_asset_whose_name_starts_with_secret_needs_quotes(heist):
    assert "mark of a secret" in heist.refuse("downtime kira acquire secret plans")
    assert "secret plans" in heist.play('downtime kira acquire "secret plans"')
    assert not heist.campaign.log.entry(heist.entry).secret


def test_training_leaves_a_character_in_the_reminder_of_the_sessions_xp(table):
    table.play("add Juno", "session start", "job start Raid", "job end", "juno trains playbook")
    assert "xp juno playbook N" in table.play("session end")
