import pytest


@pytest.mark.parametrize(
    ("total", "outcome"), [(6, "failure"), (7, "partial"), (9, "partial"), (10, "success")]
)
def test_a_lone_number_is_the_final_total(drop, total, outcome):
    drop.play("set ghost tough=2", "forward ghost 1", f"ghost tough {total}")
    assert (drop.last_roll.total, drop.last_roll.outcome) == (total, outcome)
    assert drop.character("ghost").forward == 0


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("47", "2 to 12"),
        ("4 7", "cannot show 7"),
        ("1 2 3", "you gave 3"),
        ("crit", "no criticals"),
    ],
)
def test_dice_that_cannot_be_two_d6_are_refused(drop, dice, cause):
    assert cause in drop.refuse(f"ghost cool {dice}")


@pytest.mark.parametrize(
    "typed",
    ["dirty", "di", "down", "down and dirty", "down&dirty", "Down & Dirty", '"down & dirty"'],
)
def test_a_move_goes_by_its_short_name_or_its_full_one(drop, typed):
    assert "Down & Dirty" in drop.play(f"ghost {typed} 4 4")


def test_a_name_after_the_move_is_its_target_or_contact(drop):
    drop.play("ghost medic pat 6 6", "ghost con contact marl 1 1")
    assert drop.character("patch").wounds == 1
    assert drop.shown["characters"]["ghost"]["contacts"]["marl"]["status"] == "lost"


def test_forward_stacks_is_used_up_and_comes_back_with_undo(drop):
    drop.play("forward ghost +2", "forward ghost -1", "ghost cool 3 3")
    assert (drop.last_roll.total, drop.character("ghost").forward) == (7, 0)
    drop.play("undo")
    assert drop.character("ghost").forward == 1


def test_a_medic_without_a_target_treats_themselves(drop):
    drop.play("ghost medic 6 6", "ghost medic 6 6")
    assert drop.character("ghost").wounds == 0


def test_wounds_have_no_maximum_unless_the_house_sets_one(drop):
    drop.play("wound anvil 40", "house wounds_max=5")
    assert "stops at 5" in drop.play("wound ghost 3")
    assert [drop.character(name).wounds for name in ("anvil", "ghost")] == [5, 5]


def test_the_squad_is_every_player_character_present_but_the_roller(drop):
    drop.play("set patch status=away", "ghost overwatch 6 6", "choose 2")
    assert [c.forward for c in drop.state.characters.values()] == [0, 0, 1, 0]


def test_a_bond_with_one_squadmate_is_used_when_they_are_the_target(drop):
    drop.play("set ghost bond=1 bond.patch=3 bond.Newt=-1", "add Newt", "rename patch Doc")
    for target, total in (("doc", 5), ("anvil", 3), ("newt", 1)):
        drop.play(f"ghost help {target} 1 1")
        assert drop.last_roll.total == total


def test_each_characters_list_stays_open_until_they_answer_or_roll_again(drop):
    drop.play("ghost dirty 7", "anvil dirty 7", "patch dirty 7", "patch cool 5", "session end")
    drop.play("choose ghost 1", "choose 1")
    assert [c.own["wounds"] for c in drop.state.characters.values()] == [4, 3, 1, 0]
    assert "no list open" in drop.refuse("choose patch 1")


@pytest.mark.parametrize(
    ("picks", "cause"),
    [
        ("1", "2 picks, not 1"),
        ("1 1", "different"),
        ("1 5", "no choice 5"),
        ("1 2", "2=WHO"),
        ("1 2=ghost", "other than the roller"),
        ("1 2 rope snaps", "is no pick"),
    ],
)
def test_choose_takes_exactly_the_picks_that_the_roll_gave(drop, picks, cause):
    drop.play("ghost suppressive 8")
    assert cause in drop.refuse(f"choose {picks}")


@pytest.mark.parametrize(
    ("text", "told"),
    [("none", "nothing is picked"), ("A rope snaps", "the MC rules: A rope snaps")],
)
def test_the_mc_can_rule_in_place_of_a_pick(drop, text, told):
    assert f"For Ghost, {told}" in drop.play("ghost parkour 8", f"choose {text}")
    assert drop.state.choosing == []


@pytest.mark.parametrize(("pick", "wounds"), [(1, 1), (2, 4)])
def test_help_replaces_a_partials_effects(drop, pick, wounds):
    drop.play("ghost medic patch 8", "anvil help ghost 10", f"choose {pick}")
    assert (drop.character("patch").wounds, drop.findings) == (wounds, [])
    drop.play("undo")
    assert drop.character("patch").wounds == 2


def test_the_new_effects_fall_where_the_roll_was(drop):
    drop.play(
        "wound patch to 1",
        "ghost medic patch 8",
        "wound patch 1",
        "anvil help ghost 10",
        "choose 1",
    )
    assert drop.character("patch").wounds == 1


def test_help_sets_aside_the_pick_that_answered_the_roll_and_undo_restores_it(drop):
    drop.play("ghost contact marl 8", "choose 2", "anvil help ghost 10")
    before = drop.state
    assert "set aside" in drop.play("choose 1")
    assert drop.shown["characters"]["ghost"]["contacts"]["marl"]["status"] == "available"
    drop.play("undo")
    assert drop.state == before


def test_help_offers_what_the_new_outcome_grants(drop):
    drop.play("ghost assault 8", "choose 1=sniper 2", "patch dirty 8", "anvil help ghost 10")
    assert "Ghost picks 3" in drop.play("choose 1")
    assert drop.character("sniper").wounds == 0
    drop.play("choose 1=sniper 3 4")
    assert (drop.character("sniper").wounds, drop.findings) == (1, [])


@pytest.mark.parametrize("before", [["ghost cool 10"], [], ["ghost cool 8", "session start"]])
def test_only_a_partial_of_this_session_can_be_turned(drop, before):
    drop.play(*before, "anvil help ghost 10")
    assert "another choice" in drop.refuse("choose 1")


def test_help_is_for_someone_else(drop):
    assert "--target" in drop.refuse("anvil help 10")
    assert "--target" in drop.refuse("anvil help anvil 10")


def test_a_contact_away_misses_this_session_and_the_next_ones(drop):
    drop.play("ghost contact marl 8", "choose 2 --sessions 2")
    for _ in range(3):
        assert "away" in drop.refuse("ghost contact marl 10")
        drop.play("session start")
    assert "SUCCESS" in drop.play("ghost contact marl 10")


def test_the_roll_that_opens_the_session_of_their_return_can_use_them(drop):
    drop.play("ghost contact marl 8", "choose 2 --sessions 0", "session end")
    assert "SUCCESS" in drop.play("ghost contact marl 10")


def test_a_favour_is_owed_until_it_is_repaid(drop):
    drop.play("ghost contact marl 8", "choose 1")
    (due,) = (due for due in drop.json("next") if "is new" not in due["text"])
    assert "favour" not in drop.play(due["line"], "next")


def test_a_jam_is_a_reminder_that_changes_no_total(drop):
    assert "Remember: Rifle jammed" in drop.play("jam ghost rifle", "ghost load 5 5")
    assert drop.last_roll.total == 10
    assert "Remember" not in drop.play("reload ghost", "ghost load 5 5")


@pytest.mark.parametrize(
    ("words", "total"),
    [
        ("rifle 6 5", 14),
        ("6 5", 14),
        ("rifle +1 6 5", 15),
        ("rifle 9", 9),
        ("d8 8", 10),
        ("d20-d4 20 3", 19),
    ],
)
def test_damage_is_the_expression_plus_the_bonus_and_changes_no_sheet(drop, words, total):
    answer = drop.play("set ghost damage_bonus=2", f"damage ghost {words} --target sniper")
    assert f"{total} DAMAGE" in answer
    assert (drop.character("sniper").wounds, drop.findings) == (0, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("damage ghost d4 5", "cannot show 5"),
        ("damage ghost 1 2 3", "you gave 3"),
        ("damage anvil", "Name the weapon"),
        ("damage ghost 99d6", "cannot be 99"),
        ("weapon anvil Axe damage=lots", "not a dice expression"),
        ("weapon anvil Axe damage=d1", "sides cannot be 1"),
    ],
)
def test_bad_damage_is_refused(drop, line, cause):
    assert cause in drop.refuse(line)


def test_bitcreds_cannot_be_overspent_and_other_numbers_stop_at_zero(drop):
    assert "has 0 BitCreds" in drop.refuse("bitcreds ghost -1")
    drop.play("set ghost points=2 shield=1", "points ghost -5", "shield ghost +1", "heal ghost 9")
    ghost = drop.character("ghost")
    assert (ghost.points, ghost.shield, ghost.wounds) == (0, 2, 0)


def test_show_has_every_field_of_the_sheet(squad):
    texts = [
        "callsign",
        "position",
        "crime",
        "why",
        "punishment",
        "birthplace",
        "careers",
        "events",
        "look",
        "scars",
        "features",
        "armour_worn",
        "weapons",
        "cybernetics",
        "moves",
        "tags",
        "gear",
        "contacts",
    ]
    numbers = [
        "wounds",
        "armour",
        "grit",
        "damage_bonus",
        "shield",
        "points",
        "threshold",
        "bitcreds",
    ]
    values = {name: f"Its-{name}" for name in texts} | {
        name: str(101 + n) for n, name in enumerate(numbers)
    }
    shown = squad.play(f"add Ghost {' '.join(f'{k}={v}' for k, v in values.items())}", "show ghost")
    assert [value for value in values.values() if value not in shown] == []
