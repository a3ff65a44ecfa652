import pytest


@pytest.mark.parametrize(
    ("line", "gambits"),
    [
        ("kira hack 6 2", 3),
        ("kira hack 6 6", 3),
        ("kira hack 5 2", 2),
        ("kira hack controlled 6 2", 2),
        ("kira hack desperate 6 2", 2),
        ("kira hack --gambit 6 2 1", 1),
        ("kira hack desperate --trade position 6 2", 3),
        ("kira hack --trade effect 6 2", 2),
    ],
)
def test_only_a_risky_six_with_no_gambit_spent_earns_one(heist, line, gambits):
    heist.play(line)
    assert heist.crew.gambits == gambits


def test_an_enemys_roll_earns_the_crew_nothing(heist):
    heist.play("add Guard --npc scrap=1", "guard scrap 6", "guard scrap desperate 6")
    assert (heist.crew.gambits, heist.character("guard").xp["prowess"]) == (2, 0)


@pytest.mark.parametrize(
    ("words", "xp"),
    [("desperate 1 1", 1), ("--trade effect 6 1", 1), ("desperate --trade position 1 1", 0)],
)
def test_the_final_position_decides_desperate_xp(heist, words, xp):
    heist.play(f"kira hack {words}")
    assert heist.character("kira").xp["insight"] == xp


@pytest.mark.parametrize(
    ("words", "effect", "ticks"),
    [
        ("zero 6 1", "zero", 0),
        ("limited 4 1", "limited", 1),
        ("4 1", "standard", 2),
        ("6 6", "great", 3),
        ("great push-effect 6 6", "extreme", 4),
        ("zero trade position push-effect 4 1", "zero", 0),
        ("great 3 1", "great", 0),
        ("controlled withdraw 4 1", "standard", 0),
    ],
)
def test_any_result_but_a_failure_ticks_by_the_final_effect(heist, words, effect, ticks):
    heist.play(f"kira hack {words} --clock vault")
    assert (heist.last_roll.effect, heist.ticks("vault")) == (effect, ticks)


def test_each_push_costs_two_unless_the_house_allows_only_one(heist):
    heist.play("kira hack push push-effect push-act 4 4 4")
    assert heist.character("kira").stress == 6
    heist.play("house one_push=yes")
    assert "one push" in heist.refuse("kira hack push push-effect")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("kira hack push bargain heat", "never both"),
        ("kira hack assist kira", "their own roll"),
        ("kira hack controlled trade position", "no step to gain"),
        ("kira hack desperate trade effect", "no step to give up"),
        ("kira hack withdraw 4 1", "Only a controlled"),
        ("kira hack controlled withdraw 6 1", "nothing to withdraw"),
        ("dex scrap bargain cred", "no cred"),
        ("kira hack follow", "no setup"),
    ],
)
def test_what_the_rules_refuse_the_gm_can_force(heist, line, cause):
    assert cause in heist.refuse(line)
    assert "Forced:" in heist.play(f"{line} --force")
    report = heist.json("audit")
    assert report["ok"]
    assert [item["entry"] for item in report["forced"]] == [7]


def test_a_gambit_that_is_not_there_cannot_be_spent(heist):
    heist.play("gambit -2")
    assert "no gambits" in heist.refuse("kira hack gambit")
    assert "no gambits" in heist.refuse("gambit -1")


def test_a_bargain_of_heat_cred_or_a_tick_is_paid_at_once(heist):
    for price in ("heat", "cred", "tick:vault", "heat:2"):
        heist.play(f"kira hack --bargain {price} 1 1 1")
    assert heist.shown["crew"]["heat"]["rin"] == 3
    assert (heist.character("kira").cred, heist.ticks("vault"), heist.state.bargains) == (0, 1, [])


def test_any_other_bargain_stays_until_it_is_paid(heist):
    heist.play(
        'kira hack bargain "Heat: the guards\' kind" 1', "dex scrap bargain Noise 1", "paid 7"
    )
    assert [bargain["text"] for bargain in heist.shown["bargains"]] == ["Noise"]
    assert "8 (Noise)" in heist.refuse("paid 7")
    heist.play("paid")
    assert "No bargain" in heist.refuse("paid")


def test_a_setup_waits_for_the_allys_next_action_roll_only(heist):
    heist.play("dex scrap 4 1 setup kira", "resist kira insight 6", "kira hack 4 1")
    assert heist.last_roll.effect == "great"
    heist.play("kira hack 4 1")
    assert heist.last_roll.effect == "standard"


def test_a_failed_setup_gives_nothing(heist):
    heist.play("dex scrap 3 1 setup kira")
    assert heist.character("kira").waiting() == ()


def test_a_setup_improves_even_a_typed_position_and_others_can_follow(heist):
    heist.play("dex scrap 4 1 setup-position kira", "kira hack desperate 4 1")
    assert heist.last_roll.position == "risky"
    heist.play("group dex scrap dex=4,1 kira=5 follow")
    assert heist.last_roll.position == "controlled"


def test_whatever_waits_lapses_at_the_jobs_end(heist):
    heist.play("dex scrap 4 1 setup kira", "consequence kira worse-position", "job end")
    heist.play("kira hack 4 1")
    assert (heist.last_roll.position, heist.last_roll.effect) == ("risky", "standard")


def test_harm_hinders_only_when_asked_or_when_the_house_says_always(heist):
    heist.play("harm kira 1 Cut", "harm kira 1 Bruise", "harm kira 2 Dazed")
    assert "--hurt" in heist.play("kira hack 4 1")
    heist.play("house hurt=always", "kira hack 4")
    assert (heist.last_roll.pool, heist.last_roll.effect) == (1, "limited")


@pytest.mark.parametrize("help", ["assist dex 4 4 4", "push-act 4 4"])
def test_severe_harm_takes_an_assist_or_a_push_to_act(heist, help):
    heist.play("harm kira 3 Shot")
    assert "--push-act" in heist.refuse("kira hack hurt")
    assert "PARTIAL" in heist.play(f"kira hack hurt {help}")


def test_with_no_action_the_dice_are_taken_as_given(heist):
    heist.play("kira push 6 6 1 2 2")
    assert (heist.last_roll.pool, heist.character("kira").stress) == (5, 2)
    assert "what is rolled" in heist.refuse("kira")


def test_the_dead_and_the_retired_neither_roll_nor_assist(heist):
    heist.play("set dex status=dead")
    assert "dead" in heist.refuse("kira hack assist dex")
    heist.play("set kira retired=yes")
    assert "retired" in heist.refuse("resist kira insight")


def test_an_abilitys_dice_show_in_the_sum_by_name(heist):
    heist.play('ability kira "Quick Fingers" --dice 1', "ability crew Rigged --dice 2 --for hack")
    assert "5 dice: Hack 2, Quick Fingers +1d, Rigged +2d" in heist.play("kira hack with quick")
    assert "1 die: Helm 1\n" in heist.play("kira helm")


def test_in_a_group_the_best_single_roll_counts_and_the_leader_pays_for_failures(heist):
    heist.play("add Oré", "group kira hack kira=3,1 dex=6,6 oré=6,6 --clock vault")
    assert (heist.last_roll.outcome, heist.ticks("vault")) == ("success", 2)
    assert (heist.character("kira").stress, heist.crew.gambits) == (1, 3)


def test_each_roller_of_a_desperate_group_marks_xp(heist):
    heist.play("group kira scrap desperate kira dex")
    assert [heist.character(name).xp["prowess"] for name in ("kira", "dex")] == [1, 1]


def test_each_roller_of_a_group_has_their_own_bonuses(heist):
    heist.play("group kira hack kira=6,1,1,1 +1d dex=4 push kira gambit dex")
    assert (heist.character("kira").stress, heist.crew.gambits, heist.last_roll.pool) == (2, 1, 4)
    assert "no gambits" in heist.refuse("group kira hack kira dex gambit kira gambit dex")


def test_a_group_leaves_the_rollers_waiting_steps_waiting(heist):
    heist.play("consequence kira reduced-effect", "group dex hack kira=4,4 dex=5")
    assert (heist.last_roll.effect, heist.character("kira").waiting()) == (
        "standard",
        ("-1 effect",),
    )


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("hack", "roller is missing"),
        ("kira=4", "action is missing"),
        ("hack kira kira", "listed twice"),
        ("hack kira=4 dex=4 --push all", "one name at a time"),
        ("hack kira push dex", "everyone who rolls"),
        ("hack 4 kira", '"4" means nothing'),
    ],
)
def test_a_group_needs_an_action_and_each_roller_once(heist, rest, cause):
    assert cause in heist.refuse(f"group kira {rest}")


@pytest.mark.parametrize(("dice", "ticks"), [("3 1", 1), ("5 1", 2), ("6 1", 3), ("6 6", 5)])
def test_a_fortune_roll_ticks_by_its_band_and_has_no_position(heist, dice, ticks):
    heist.play(f"fortune 2d {dice} --clock vault")
    assert (heist.ticks("vault"), heist.last_roll.position, heist.crew.gambits) == (ticks, None, 2)


def test_a_flashback_costs_stress_or_cred_and_covers_the_next_roll(heist):
    heist.play("flashback kira 2 Bribed the guard")
    assert (heist.character("kira").stress, heist.state.flashback) == (2, "p2.0")
    heist.play("dex scrap", "cred crew 1", "flashback dex downtime Bought a key --from crew")
    assert heist.crew.cred == 0
    assert "0, 1 or 2" in heist.refuse("flashback kira 3 Planned it all")
