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
