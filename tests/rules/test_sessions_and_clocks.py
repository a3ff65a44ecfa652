import pytest


@pytest.mark.parametrize("line", ["kira hack 4", "scene Docking", "fortune 1d 3"])
def test_a_roll_or_a_scene_opens_a_session(table, line):
    table.play("add Kira hack=1", "note Bookkeeping", "stress kira 1")
    assert table.state.session == 0
    assert "session 1 is open" in table.play(line)


def test_starting_a_session_ends_the_one_left_open(table):
    table.play("add Kira", "session start", "harm kira 1 Cut", "session start Second")
    assert (table.state.session, table.state.open_consequences()) == (2, [])


def test_bookkeeping_belongs_to_the_next_session_and_a_summary_to_the_last(table):
    table.play("session start", "session end", "session summary It went well", "note Later")
    assert [row["session"] for row in table.json("log")] == [1, 1, 1, 1, 2]


def test_sessions_are_counted_again_when_one_is_struck(table):
    table.play("session start", "session end", "session start", "undo 2", "undo 3")
    assert table.state.session == 1


def test_what_needs_a_session_is_refused_without_one(table):
    assert "session start" in table.refuse("session end")
    assert "session start" in table.refuse("session summary Nothing happened")


@pytest.mark.parametrize("day", ["01/02/2031", "2031-02-30", "Friday"])
def test_a_day_that_could_be_misread_is_refused(table, day):
    assert "YYYY-MM-DD" in table.refuse(f"session start --date {day}")


def test_the_next_session_starts_by_saying_where_things_stood(table):
    table.play("add Kira stress=4", "clock new Hunt 4", "session start", "harm kira 2 Limp")
    answer = table.play("kira hack bargain Sparks 3", "session end", "session start")
    assert "Kira: stress 4/9, Limp" in answer
    assert "Hunt □□□□ 0/4" in answer
    assert "paid 6" in answer


def test_a_session_starts_with_each_reminder_once_and_then_it_waits_in_next(table):
    table.play("add Kira", "clock new Hunt 4", "session start", "kira hack bargain Sparks 3")
    assert "Hunt is full" in table.play("tick hunt 4")
    second = table.play("session start")
    assert "paid 5" in second and "Hunt is full" not in second
    third = table.play("kira hack bargain Smoke 3", "session end", "session start")
    assert "paid 8" in third and "paid 5" not in third
    assert "`next` still lists 2 earlier reminders." in third
    assert [due["line"] for due in table.json("next")] == ["clock close hunt", "paid 5", "paid 8"]


def test_what_is_settled_and_then_owed_again_is_a_new_reminder(squad):
    squad.play("add Kira", "weapon kira Rifle", "session start", "jam kira")
    assert "reload kira" in squad.play("session start")
    assert "reload kira" not in squad.play("session start")
    assert "reload kira" in squad.play("reload kira", "jam kira", "session start")


def test_a_session_that_a_roll_opened_has_given_no_reminder(table):
    table.play("add Kira", "kira hack bargain Sparks 3", "session end", "kira hack 4")
    assert "paid 3" in table.play("session start")


@pytest.mark.parametrize(
    ("amount", "ticks"),
    [("", 3), ("2", 4), ("+2", 4), ("-1", 1), ("=5", 5), ("to 0", 0), ("−2", 0)],
)
def test_an_amount_adds_takes_away_or_sets(table, amount, ticks):
    table.play('clock new "Vault door" 6', "tick vault 2", f"tick vault door {amount}")
    assert table.ticks("vault door") == ticks


def test_a_clock_stops_at_its_ends_and_says_so(table):
    table.play("clock new Fuse 4")
    assert "stops at 4" in table.play("tick fuse 9")
    assert "stops at 0" in table.play("tick fuse -9")


def test_a_closed_clock_frees_its_name(table):
    table.play("clock new Fuse 4", "tick fuse 2", "clock close fuse")
    assert "clock new" in table.refuse("tick fuse")
    table.play("clock new Fuse 6")
    assert table.ticks("fuse") == 0


def test_a_smaller_clock_keeps_only_the_ticks_that_fit(table):
    table.play("clock new Fuse 8", "tick fuse 6", "clock set fuse --size 4")
    assert table.ticks("fuse") == 4


def test_a_clock_can_be_secret_or_known_by_name_and_revealed(table):
    def seen():
        return table.shown["clocks"]["plot"]["visibility"]

    table.play("clock new Plot 4 --secret")
    assert seen() == "secret"
    table.play("clock set plot --name-only")
    assert seen() == "name-only"
    table.play("reveal plot")
    assert seen() == "public"
    assert "no secret" in table.refuse("reveal plot")


@pytest.mark.parametrize(
    ("rest", "cause"),
    [
        ("Fuse 0", "cannot be 0"),
        ("Fuse 101", "cannot be 101"),
        ("Fuse", "size is missing"),
        ("4", "name is missing"),
        ("ALARM 4", "is taken"),
    ],
)
def test_a_clock_needs_a_free_name_and_a_sane_size(table, rest, cause):
    table.play("clock new Alarm 4")
    assert cause in table.refuse(f"clock new {rest}")
