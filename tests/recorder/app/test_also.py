import pytest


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
    assert evening.json("log")[-1]["line"] == "kira hack -m Second --clock alarm 4"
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
    assert "no longer as it was" in evening.refuse("also --on 9 desperate")


def test_a_flag_takes_the_place_of_its_rival(evening):
    evening.play("harm kira 2 Cut", "resist kira prowess avoid 4", "also reduce")
    assert evening.character("kira").harm["1"] == ["Cut"]


def test_a_group_takes_a_members_new_dice(evening):
    evening.play("group kira hack kira=4,2 dex=1,1", "also kira=6,2")
    assert evening.json("log")[-1]["line"] == "group kira hack kira=6,2 dex=1,1"
