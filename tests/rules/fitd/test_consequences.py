import pytest


def harm(table, name):
    return {level: texts for level, texts in table.character(name).harm.items() if texts}


@pytest.mark.parametrize(("dice", "stress"), [("1 1", 8), ("4 2", 5), ("6 1", 3), ("6 6", 2)])
def test_resisting_costs_six_less_the_kept_die_and_a_critical_clears_one(heist, dice, stress):
    heist.play("stress kira 3", f"resist kira insight +1d {dice}")
    assert heist.character("kira").stress == stress


@pytest.mark.parametrize(
    ("flag", "left"), [("", {"2": ["Shot"]}), ("--avoid", {}), ("--cost-only", {"3": ["Shot"]})]
)
def test_resistance_softens_cancels_or_leaves_and_undo_puts_it_back(heist, flag, left):
    assert "harm (Shot) of #7" in heist.play("harm dex 3 Shot", f"resist dex prowess 4 {flag}")
    assert (harm(heist, "dex"), heist.state.open_consequences()) == (left, [])
    heist.play("undo")
    assert (harm(heist, "dex"), heist.character("dex").stress) == ({"3": ["Shot"]}, 0)


def test_a_resisted_complication_is_worked_out_again_and_not_subtracted(heist):
    heist.play("tick vault 7", "complication serious --clock vault", "resist kira insight 6")
    assert heist.ticks("vault") == 8


@pytest.mark.parametrize(
    ("grade", "heat", "softened"), [("minor", 1, 0), ("standard", 1, 1), ("serious", 2, 1)]
)
def test_a_complications_heat_follows_its_grade(heist, grade, heat, softened):
    heist.play(f"complication {grade} --heat")
    assert heist.shown["crew"]["heat"]["rin"] == heat
    heist.play("resist dex prowess 6")
    assert heist.shown["crew"]["heat"]["rin"] == softened


def test_resisting_heat_takes_back_the_wanted_level_that_it_raised(heist):
    heist.play("heat 7", "complication minor --heat", "resist dex prowess 6")
    assert (heist.crew.heat["rin"], heist.crew.wanted["rin"]) == (7, 0)


def test_one_resists_ones_own_latest_consequence_and_then_the_one_before(heist):
    heist.play("harm dex 1 Cut", "harm dex 2 Burn", "harm kira 2 Dazed", "resist dex prowess 6")
    assert harm(heist, "dex") == {"1": ["Cut", "Burn"]}
    heist.play("resist dex prowess 6")
    assert (harm(heist, "dex"), harm(heist, "kira")) == ({"1": ["Burn"]}, {"2": ["Dazed"]})


@pytest.mark.parametrize("closer", ["kira hack 4", "group kira hack kira", "session end"])
def test_a_consequence_closes_with_the_next_action_or_the_session(heist, closer):
    assert "only the stress" in heist.play("harm dex 2 Burn", closer, "resist dex prowess 4")
    assert harm(heist, "dex") == {"2": ["Burn"]}


def test_on_reaches_a_closed_consequence_but_only_once_and_within_the_session(heist):
    heist.play("harm dex 3 Burn", "kira hack 4")
    assert "someone else's" in heist.refuse("resist kira insight --on 7")
    heist.play("resist dex prowess 6 --on 7")
    assert harm(heist, "dex") == {"2": ["Burn"]}
    assert "already" in heist.refuse("resist dex prowess --on 7")
    heist.play("harm kira 1 Cut", "job end", "session end")
    assert "this session" in heist.refuse("resist kira insight --on 10")


def test_armor_stays_spent_when_the_harm_is_avoided_or_taken_over(heist):
    heist.play("harm dex 3 Shot --armor", "protect kira dex --armor")
    assert (harm(heist, "dex"), harm(heist, "kira")) == ({}, {"1": ["Shot"]})
    heist.play("resist kira prowess 6 --avoid")
    assert [heist.character(name).armor_left for name in ("kira", "dex")] == [0, 0]


def test_harm_that_armor_stopped_is_not_open(heist):
    heist.play("harm dex 1 Cut --armor")
    assert (harm(heist, "dex"), heist.state.open_consequences()) == ({}, [])


def test_each_kind_of_armor_comes_back_with_the_next_job(heist):
    heist.play(
        "set dex heavy_armor=1 special_armor=1", "harm dex 4 Blast --armor --armor --special"
    )
    assert harm(heist, "dex") == {"1": ["Blast"]}
    assert "0 uses" in heist.refuse("armor dex --special")
    heist.play("job start Next")
    assert (heist.character("dex").armor_left, heist.character("dex").special_left) == (2, 1)


def test_harm_passes_up_through_every_full_level(heist):
    heist.play(*(f"harm dex 1 Cut{n}" for n in range(5)))
    assert "fatal" in heist.play("harm dex 1 Last")
    assert [len(texts) for texts in heist.character("dex").harm.values()] == [2, 2, 1, 1]


def test_a_worse_position_is_a_step_below_the_roll_just_made(heist):
    heist.play("dex scrap controlled 4", "consequence kira worse-position", "kira hack 4")
    assert heist.last_roll.position == "risky"
    heist.play("consequence kira worse-position", "kira hack controlled 4")
    assert heist.last_roll.position == "controlled"


@pytest.mark.parametrize("kind", ["worse-position", "reduced-effect"])
def test_a_waiting_setback_can_be_taken_over_and_resisted(heist, kind):
    heist.play("kira hack 4", f"consequence kira {kind}", "protect dex kira")
    assert not heist.character("kira").waiting()
    assert heist.character("dex").waiting()
    heist.play("resist dex prowess 6")
    assert not heist.character("dex").waiting()


def test_reduced_effect_now_changes_the_roll_just_made_until_it_is_resisted(heist):
    heist.play("kira hack great 4 4 4 bargain tick:vault clock vault")
    heist.play("consequence kira reduced-effect --now")
    assert (heist.last_roll.effect, heist.ticks("vault")) == ("standard", 3)
    heist.play("resist kira insight 6")
    assert (heist.ticks("vault"), heist.findings) == (4, [])


def test_protecting_with_nothing_open_is_only_recorded(heist):
    assert "only recorded" in heist.play("protect dex kira")


def test_a_trauma_is_due_at_full_stress_and_blocks_nothing(heist):
    assert "trauma kira CONDITION" in heist.play("stress kira 12")
    heist.play("kira hack push 4", "trauma kira hau")
    assert (heist.character("kira").stress, heist.character("kira").traumas) == (0, ["haunted"])


def test_an_unlisted_trauma_takes_force_or_a_house_rule(heist):
    heist.play("stress kira 9")
    assert "--force" in heist.refuse("trauma kira greedy")
    heist.play(
        "trauma kira Greedy --force", "house traumas+=Hollow", "stress kira 9", "trauma kira hol"
    )
    assert heist.character("kira").traumas == ["greedy", "hollow"]


def test_armor_on_an_earlier_harm_lowers_it_without_a_warning(table):
    table.play("add Juno", "harm juno 2 Cut", "harm juno 3 Shot")
    assert table.do("armor juno --on 3").warnings == [] and not table.err.getvalue()
    assert table.character("juno").harm["1"] == ["Cut"]
