import pytest

from rules.errors import Problem
from tests.exports.secrecy.outputs import recap


@pytest.mark.parametrize(
    ("roll", "also", "dice"),
    [
        ("kira hack 4 2", "assist dex 5", (4, 2, 5)),
        ("kira hack 4", "assist dex 3", (4,)),
        ("kira hack 6", "push 6", (6, 6)),
        ("kira hack 4", "desperate 3", (3,)),
        ("kira hack 4 2", "6 1", (6, 1)),
        ("kira hack 4 2", "push 1 2 3", (1, 2, 3)),
        ("kira hack 4,2", "+2d 1 1", (4, 2, 1, 1)),
        ("kira sway 4 2", "push 5", (5,)),
    ],
)
def test_dice_with_a_bonus_join_the_old_ones_and_dice_alone_replace_them(evening, roll, also, dice):
    evening.play(roll, f"also {also}")
    assert (evening.last_roll.dice, evening.findings) == (dice, [])


def test_the_line_that_also_leaves_can_be_typed_again(evening):
    evening.play(
        "kira hack contr 4 2 -m \"It's a 'trap'\"",
        "also assist dex 5",
        "also desp",
        "also clock vault",
    )
    before = evening.state
    evening.play(f"amend 7 {evening.json('log')[-1]['line']}")
    assert (evening.state, evening.last_roll.position) == (before, "desperate")
    assert evening.json("log")[-1]["note"] == "It's a 'trap'"


def test_a_bonus_without_its_die_rolls_nothing(evening):
    evening.play("kira hack")
    assert "you gave 2" in evening.refuse("also assist dex")
    rolled = evening.last_roll.dice
    evening.play("also assist dex 6")
    assert evening.last_roll.dice == (*rolled, 6)


def test_also_finds_the_latest_entry_that_takes_the_words(evening):
    evening.play("kira hack 4", "harm dex 2 Shot", "note Ouch", "also armor", "also clock vault")
    assert (evening.character("dex").harm["1"], evening.ticks("vault")) == (["Shot"], 2)
    assert "No recent entry" in evening.refuse("also banana")


def test_a_story_added_next_morning_changes_nothing_else(evening):
    evening.play("kira hack 4 2", "insert 6 set kira hack=3", "session end")
    assert "No number changes" in evening.play('also --on 7 -m "The lock gives"')
    assert evening.json("log --text gives")[0]["note"] == "The lock gives"


def test_also_secret_hides_an_entry_or_the_thing_that_it_made(evening):
    evening.play("note Hush", "also secret", "clock new Plot 4", "also --secret")
    assert [row["secret"] for row in evening.json("log")[-2:]] == [True, False]
    assert evening.shown["clocks"]["plot"]["visibility"] == "secret"


def test_also_works_in_the_squad_game(squad):
    squad.play("add Ghost gear=Rope wounds=2", "add Patch", "patch medic 4 4", "also target ghost")
    squad.play("ghost parkour 3 3", "also +1", "choose 2", "also item rope")
    assert (squad.character("ghost").wounds, squad.character("ghost").gear) == (1, [])


def test_a_later_story_or_clock_replaces_the_earlier_one(evening):
    evening.play("clock new Alarm 4", "kira hack 4 clock vault -m First", "also -m Second")
    evening.play("also clock alarm")
    assert evening.json("log")[-1]["line"] == 'roll kira hack --clock alarm 4 -m "Second"'
    assert (evening.ticks("vault"), evening.ticks("alarm")) == (0, 2)


def test_a_short_command_that_now_reads_as_a_name_is_still_its_command(evening):
    evening.play("harm dex 2 Burned", "har kira 2 Cut", "add Harlan --npc", "also armor")
    assert evening.character("kira").harm["1"] == ["Cut"]
    assert evening.character("dex").harm["2"] == ["Burned"]


def test_a_short_name_that_now_fits_another_still_means_the_first(evening):
    evening.play(
        "ki hack 4 2 clock va", "insert 2 add Ki", "insert 2 clock new Va 4", "also push 6"
    )
    assert (evening.character("kira").stress, evening.ticks("vault")) == (2, 2)


def test_names_that_were_swapped_since_still_mean_who_they_meant(evening):
    evening.play("kira hack 4 2", "rename kira Old", "rename dex Kira", "also push 6")
    assert (evening.character("old").stress, evening.character("kira").stress) == (2, 0)


def test_a_line_whose_ability_is_gone_is_not_read_as_another(evening):
    evening.play("ability kira Ace --dice 1", "ability kira Aces --dice 1", "kira hack with ace 4")
    evening.play("undo 7")
    assert 'the ability "Ace"' in evening.refuse("also --on 9 desperate")


def test_a_flag_takes_the_place_of_its_rival(evening):
    evening.play("harm kira 2 Cut", "resist kira prowess avoid 4", "also reduce")
    assert evening.character("kira").harm["1"] == ["Cut"]


def test_a_group_takes_a_members_new_dice(evening):
    evening.play("group kira hack kira=4,2 dex=1,1", "also kira=6,2")
    assert evening.json("log")[-1]["line"] == "group kira hack kira=6,2 dex=1,1"


def refusal(table, line):
    """It must record nothing."""
    entry = table.entry
    with pytest.raises(Problem) as refused:
        table.play(line)
    assert table.entry == entry
    return refused.value


@pytest.mark.parametrize(
    ("lines", "also", "offers"),
    [
        (["kira hack 4 2"], "push assist dex 5", ["amend 7 roll kira hack --push --assist dex 5"]),
        (
            ["kira hack 4 2", "group kira hack kira=4,2 dex=1,1"],
            "bargain 4",
            ["also --on 7 bargain 4"],
        ),
        (["kira hack 4 2", *["note Later"] * 8], "push 4", ["also --on 7 push 4"]),
        (["kira hack 4 2"], "dex scrap 5 4", ["roll dex scrap 5 4", "amend 7 roll dex scrap 5 4"]),
        (["kira hack 4 2"], "dex takes 2 stress", ["stress dex +2", "amend 7 stress dex +2"]),
        (
            ["kira hack 4 2", "dex scrap 4 4", "amend 7 desperate"],
            "great",
            ["also --on 7 great", "also --on 8 great"],
        ),
        (["kira hack 4 2", "stress kira 2"], "3", ["also --on 7 3", "also --on 8 3"]),
        (["stress kira 2"], "dex", ["amend 7 stress dex +2", "stress dex +2"]),
        (["harm kira 2 Cut", "note Ouch"], "3", ["also --on 7 3"]),
        (
            ["kira hack 4 2", "note Ouch"],
            "that was desperate",
            ["also --on 7 that was desperate", "also: that was desperate"],
        ),
    ],
)
def test_words_that_may_mean_something_else_are_refused_with_offers(evening, lines, also, offers):
    evening.play(*lines)
    assert list(refusal(evening, f"also {also}").offers) == offers


@pytest.mark.parametrize(
    "also",
    [
        ": Dex covers the door",
        " Dex covers the door",
        ' "Dex covers the door"',
        " --on 7: Dex covers the door",
    ],
)
def test_a_story_goes_on_the_end_of_the_latest_entrys(evening, also):
    evening.play("kira hack 4 2: Opens it", f"also{also}")
    row = evening.json("log")[-1]
    assert (row["note"], evening.last_roll.who) == ("Opens it; Dex covers the door", "p2.0")


@pytest.mark.parametrize(
    "words", ["he leaves", "then he takes the money", "dex leaves", "Vex waves", "it rains"]
)
def test_a_short_clause_goes_on_from_a_note(evening, words):
    evening.play("kira hack 4 2", "note Vex arrives", f"also {words}")
    assert f"Vex arrives; {words}" in recap(evening)


@pytest.mark.parametrize(
    "words", ["he takes 2 stress", "he takes stress", "dex hacks", "clock vualt"]
)
def test_words_of_play_do_not_go_on_from_a_note(evening, words):
    evening.play("note Vex arrives")
    evening.refuse(f"also {words}")


@pytest.mark.parametrize("form", ["--on 7 push 5", "push 5 --on 7", "on 7 push 5", "#7 push 5"])
def test_the_entry_can_be_named_in_several_ways(evening, form):
    evening.play("kira hack 4 2", "dex scrap 1 1", f"also {form}")
    assert (evening.character("kira").stress, evening.character("dex").stress) == (2, 0)


def test_a_number_before_a_colon_is_an_entry_only_if_it_is_no_total(squad):
    squad.play("add Ghost", *["note Waiting"] * 11, "ghost parkour 3 3")
    squad.play("also 9: Just makes it", "also 13: and waiting")
    assert [row["note"] for row in squad.json("log")[-2:]] == ["and waiting", "Just makes it"]
    assert squad.json("log")[-1]["line"].startswith("roll ghost parkour 9")


def test_also_adds_to_a_bonus_and_amend_replaces_it(evening):
    evening.play("kira hack +1d 6", "also +1d")
    assert "+2d" in evening.json("log")[-1]["line"]
    evening.play("amend 7 +1d")
    assert "+1d" in evening.json("log")[-1]["line"]


def test_a_member_of_a_group_keeps_their_bonus_and_takes_a_late_die(evening):
    evening.play("group kira hack kira=4,2,1+1d dex=1,1", "also kira=6,2,1", "also kira 5 push")
    assert evening.json("log")[-1]["line"] == "group kira hack --push kira kira=6,2,1,5+1d dex=1,1"


def test_a_name_after_a_move_may_be_its_target(squad):
    squad.play("add Ghost", "add Patch", "patch medic 4 4")
    assert len(refusal(squad, "also ghost").offers) == 2
