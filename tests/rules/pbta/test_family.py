"""What a 2d6 game's file can have, and the squad game lacks."""

from fractions import Fraction
from itertools import product

import pytest

from rules.pbta.scale import Scale


@pytest.fixture
def salt(open_table):
    table = open_table("salt-road")
    table.play("add Ilse wayfinder", "add Tomo playbook=well")
    return table


def total(table, line):
    table.play(line)
    return table.last_roll.total


def test_a_playbook_brings_its_content_and_is_found_by_its_start(salt):
    ilse = salt.character("ilse")
    assert (ilse.stats["wits"], ilse.water, ilse.gear[0]) == (2, 3, "A brass astrolabe")
    assert [move.name for move in ilse.moves] == ["Star Lore"]
    assert salt.character("tomo").playbook == "well-keeper"
    salt.play("set ilse wits=3", "set ilse playbook=well")
    ilse = salt.character("ilse")
    assert (ilse.stats["wits"], ilse.stats["nerve"], ilse.moves, ilse.gear) == (3, 0, [], [])


@pytest.mark.parametrize(("edge", "kept"), [("adv 1 5 4", 9), ("dis 1 5 4", 5), ("adv dis 1 5", 6)])
def test_advantage_and_disadvantage(salt, edge, kept):
    assert total(salt, f"ilse sinew {edge}") == kept


@pytest.mark.parametrize(("edge", "kept"), [("adv", slice(1, 3)), ("dis", slice(0, 2))])
def test_their_odds_are_exact(salt, edge, kept):
    rolls = [sum(sorted(faces)[kept]) for faces in product(range(1, 7), repeat=3)]
    missed = Fraction(sum(roll < Scale().partial for roll in rolls), len(rolls))
    assert f"miss{float(missed):>21.1%}" in salt.play(f"odds ilse sinew {edge}")


def test_twelve_is_critical_only_where_there_is_such_a_result(salt):
    assert "12: MARVEL" in salt.play("ilse press 6 6")
    assert (salt.last_roll.outcome, salt.crew.own["supplies"]) == ("critical", 6)
    salt.play("ilse scout 6 6")
    assert (salt.last_roll.outcome, salt.character("ilse").hold) == ("success", 3)


def test_a_miss_marks_xp_and_a_full_track_buys_an_advance(salt):
    salt.play(*["ilse sinew 1 1"] * 4)
    assert "4 of 5" in salt.refuse("advance ilse wits")
    salt.play("ilse sinew 1 1", "advance ilse cold")
    assert (salt.character("ilse").xp, salt.character("ilse").moves[-1].name) == (0, "Cold Read")


def test_hold_adds_up_and_cannot_be_overspent(salt):
    salt.play("ilse scout 10", "ilse scout 7", "spend ilse 2", "ilse spends")
    assert salt.character("ilse").hold == 1
    assert "1 hold" in salt.refuse("spend ilse 2")


def test_ongoing_stays_and_forward_goes(salt):
    salt.play("ongoing tomo -1", "ongoing tomo 2 --for parley", "forward tomo 1")
    assert [total(salt, f"tomo {rolled} 3 3") for rolled in ("nerve", "nerve", "parley")] == [
        6,
        5,
        9,
    ]


def test_an_ability_adds_its_bonus_or_allows_a_better_stat(salt):
    assert [total(salt, f"ilse {rolled} 3 3") for rolled in ("scout", "wits", "parley")] == [
        9,
        8,
        5,
    ]
    salt.play("ability ilse Cold Read", "ability tomo open hand")
    assert [total(salt, f"{who} parley 3 3") for who in ("ilse", "tomo")] == [8, 9]
    assert total(salt, "ilse parley --stat nerve 3 3") == 7


@pytest.mark.parametrize("line", ["condition ilse shaken", "ilse shaken", "ilse marks shaken"])
def test_a_condition_counts_for_its_rolls_until_it_is_cleared(salt, line):
    salt.play(line)
    assert [total(salt, f"ilse {rolled} 3 3") for rolled in ("nerve", "wits")] == [5, 8]
    salt.play("ilse clears shaken")
    assert total(salt, "ilse nerve 3 3") == 7


def test_all_that_is_added_stays_within_the_games_limits(salt):
    assert [total(salt, f"ilse wits {more} 3 3") for more in ("+5", "-9")] == [10, 3]


def test_tracks_stop_at_their_ends_and_money_is_not_overspent(salt):
    salt.play("renown ilse -9", "water ilse 9", "supplies -2", "salt ilse 2 to tomo")
    ilse = salt.character("ilse")
    assert (ilse.name_day, ilse.water, ilse.salt, salt.crew.own["supplies"]) == (-3, 4, 1, 3)
    assert "has 1 salt" in salt.refuse("salt ilse -2")
    assert "You fall, and must be carried" in salt.play("harm ilse 6")


def test_why_traces_a_games_own_number(salt):
    salt.play("ilse press 8", "choose 1", "water ilse +2")
    assert [step["after"] for step in salt.json("why ilse water")] == [3, 2, 4]


def test_a_table_is_rolled_with_a_side_for_each_entry(salt):
    assert "Rain" in salt.play("table weather 6")
    assert "cannot show 7" in salt.refuse("table weather 7")


def test_a_roster_has_the_games_own_columns(salt, tmp_path):
    (tmp_path / "cast.csv").write_text(
        "Name,Playbook,Muscle,Renown,Homeland\nBo,wayfinder,2,-1,pans\n"
    )
    salt.play("import cast.csv")
    bo = salt.character("bo")
    assert (bo.stats["sinew"], bo.stats["wits"], bo.name_day, bo.homeland) == (2, 2, -1, "The Pans")


def test_a_move_can_clear_a_condition_and_give_no_xp_for_a_miss(salt):
    salt.play("ilse camp 1 1", "condition ilse parched and lost", "ilse camp 6 6")
    assert (salt.character("ilse").xp, salt.character("ilse").conditions) == (0, ["lost"])
    salt.play("condition ilse shaken", "ilse clears all")
    assert salt.character("ilse").conditions == []


def test_an_advance_stops_at_the_games_highest_stat(salt):
    salt.play("xp ilse 5", "advance ilse wits", "xp ilse 5")
    assert "at its highest" in salt.refuse("advance ilse wits")


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("ilse spends 1", (2, 3, 3)),
        ("ilse spends hold", (2, 3, 3)),
        ("ilse spends 2 salt", (3, 1, 3)),
        ("ilse pays 2", (3, 1, 3)),
        ("ilse spends water", (3, 3, 2)),
    ],
)
def test_what_is_spent_is_hold_unless_the_line_says(salt, line, left):
    salt.play("ilse scout 10", line)
    ilse = salt.character("ilse")
    assert (ilse.hold, ilse.salt, ilse.water) == left


def test_lists_in_the_line_that_gives_a_playbook_add_to_its_own(salt):
    salt.play('add Bo wayfinder moves="Cold Read, Light Sleeper" gear="Knife (hand, quiet), Rope"')
    bo = salt.character("bo")
    assert [move.name for move in bo.moves] == ["Star Lore", "Cold Read", "Light Sleeper"]
    assert bo.gear[1:] == ["Last year's map", "Knife (hand, quiet)", "Rope"]


@pytest.mark.parametrize(
    "lines",
    [
        ["add Bo well keeper calling Cook homeland High Wells"],
        ["add Bo homeland high wells playbook=well keeper calling Cook"],
        ['add Bo playbook="The Well Keeper" calling=Cook', "bo homeland high wells"],
    ],
)
def test_a_playbook_or_a_choice_of_several_words_needs_no_quotes(salt, lines):
    salt.play(*lines)
    bo = salt.character("bo")
    assert (bo.playbook, bo.calling, bo.homeland) == ("well-keeper", "Cook", "High Wells")


def test_an_abilitys_name_is_taken_in_silence_and_a_typo_is_remarked_on(salt):
    assert "Warning" not in salt.play("ability ilse cold read")
    assert "If you meant Light Sleeper" in salt.play("ability ilse Light Sleper")


def test_why_finds_a_bond_and_an_ongoing_for_one_move(salt):
    salt.play("set ilse trust.tomo=2", "ongoing ilse 1 --for parley")
    assert [salt.json(f"why ilse {what}")[0]["entry"] for what in ("trust.tomo", "ongoing")] == [
        4,
        5,
    ]


def test_the_words_that_a_table_says(salt):
    salt.play("set caravan route=South", "ilse parley with advantage +wits 1 4 4")
    assert (salt.crew.own["route"], salt.last_roll.total) == ("South", 10)
    assert "you are hurt (+1 harm)" in salt.play("ilse press 8")


@pytest.mark.parametrize(
    ("lines", "word"),
    [
        (["ability tomo Dowse --secret", "tomo dowse 3 3: Digs"], "Dowse"),
        (["condition tomo shaken --secret", "tomo clears shaken"], "Shaken"),
    ],
)
def test_a_public_line_does_not_tell_what_a_secret_one_put_on_the_sheet(salt, lines, word):
    assert "The players see" in salt.play("session start", *lines)
    assert word not in salt.play("recap -o -")
    salt.play(f"reveal {salt.entry - 1}")
    assert word in salt.play("recap -o -")
