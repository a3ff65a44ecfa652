import pytest


def story(table):
    return [row["entry"] for row in table.json("log")]


def test_striking_is_not_adding_the_opposite(evening):
    evening.play("stress kira 8", "stress kira 3", "undo")
    assert evening.character("kira").stress == 8


def test_a_correction_says_what_it_touched_what_changed_and_what_no_longer_fits(evening):
    evening.play("stress kira 5", "stress kira 4", "heat 2", "trauma kira cold", "stress kira 1")
    assert evening.play("amend 8 stress dex 4") == (
        "#12 Amends #8 (public)\n"
        "    − #8 stress kira 4\n"
        "    + #8 stress dex 4\n"
        "    Dex stress 0 → 4\n"
        "    1 later entry no longer fits. What was played stands until you settle it.\n"
        "    entry 10: No trauma is due: Kira's stress is 5 of 9.\n"
        "      trauma kira cold\n"
        "      Settle it with: undo 10  or  amend 10 LINE  or  accept 10\n"
    )


@pytest.mark.parametrize(
    "line",
    [
        "undo",
        "undo 2 --cascade",
        "redo",
        "amend 7 kira hack 1 1",
        "insert 6 stress kira 1",
        "also push 3",
        "refit 7",
    ],
)
def test_a_dry_run_tells_the_same_and_records_nothing(evening, line):
    evening.play("stress dex 1", "undo", "amend 6 job start Raid", "kira hack 6 1")
    line, before = line.replace(" 7", " 10"), evening.shown
    rehearsal = evening.play(f"{line} --dry-run")
    assert evening.shown == before
    assert rehearsal.splitlines()[1:-1] == evening.play(line).splitlines()[1:]


def test_an_amendment_keeps_the_old_dice_or_is_refused(evening):
    evening.play("kira hack")
    dice = evening.last_roll.dice
    evening.play("amend 7 dex scrap desperate")
    assert evening.last_roll.dice == dice
    assert "you gave 2" in evening.refuse("amend 7 kira hack push")
    assert "never rolls again" in evening.refuse("amend 7 group kira hack kira dex")


def test_an_amendment_is_decided_as_things_were_at_its_place(evening):
    evening.play("kira hack 4 1", "set kira hack=3", "gambit -2", "amend 7 kira hack gambit 4 1 1")
    assert (evening.crew.gambits, evening.findings) == (0, [9])


def test_undoing_a_place_takes_its_amendments_and_redo_brings_it_back_as_amended(evening):
    evening.play("stress kira 1", "amend 7 stress kira 2", "amend 8 stress kira 3", "undo 7")
    assert evening.character("kira").stress == 0
    assert "redo 7" in evening.refuse("amend 7 stress kira 4")
    assert "redo 7" in evening.refuse("redo 9")
    evening.play("redo")
    assert evening.character("kira").stress == 3
    evening.play("undo 9")
    assert evening.character("kira").stress == 2


def test_an_amended_character_keeps_their_id(evening):
    evening.play("stress kira 2", "amend 2 add Kara hack=2")
    assert (evening.character("kara").stress, evening.findings) == (2, [])


def test_an_insertion_goes_ahead_of_those_inserted_there_earlier(evening):
    evening.play("insert 5 note A", "insert 7 note B", "insert 5 note C", "undo 7")
    assert story(evening) == [1, 2, 3, 4, 5, 9, 8, 6]


def test_an_insertion_cannot_use_what_came_later(evening):
    assert "no clock" in evening.refuse("insert 3 tick vault")
    assert "not a line of play" in evening.refuse("insert 3 undo")


def test_a_cascade_strikes_the_dependants_and_redo_restores_just_those(evening):
    evening.play("dex scrap 4", "kira hack 1 --clock vault", "tick vault", "undo 9", "stress dex 1")
    assert "#8" in evening.refuse("undo 4")
    evening.play("undo 4 --cascade")
    assert story(evening) == [1, 2, 3, 5, 6, 7, 11]
    assert "needs something" in evening.refuse("redo 8")
    evening.play("redo")
    assert story(evening) == [1, 2, 3, 4, 5, 6, 7, 8, 11]


def test_an_amendment_that_takes_a_character_away_cascades_and_undoes_whole(evening):
    evening.play("stress dex 2")
    assert "--cascade" in evening.refuse("amend 3 clock new Dex 4")
    evening.play("amend --cascade 3 clock new Dex 4", "undo")
    assert evening.character("dex").stress == 2


def test_a_contact_that_was_used_cannot_just_be_struck(squad):
    squad.play("add Ghost", "contact ghost Marl", "ghost contact marl 10")
    assert "#4" in squad.refuse("undo 3")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("undo 1", "cannot be undone"),
        ("undo 8", "redo 7"),
        ("undo 7", "struck already"),
        ("undo 0", "1 to 8"),
        ("undo x", '"x" means nothing'),
        ("redo 6", "not struck"),
        ("amend 1 note x", "rename campaign"),
        ("amend 8 note x", "a correction"),
        ("amend 6", "missing"),
        ("accept 6", "no finding"),
        ("reveal 6", "not secret"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(evening, line, cause):
    evening.play("note Oops", "undo")
    assert cause in evening.refuse(line)


def test_a_resistance_whose_harm_is_struck_changes_nothing_there_and_is_a_finding(evening):
    evening.play("harm dex 1 Cut", "harm dex 3 Shot", "resist dex prowess 4")
    assert "played on entry 8, and would now fall on entry 7" in evening.play("undo 8")
    assert (evening.character("dex").harm["1"], evening.character("dex").stress) == (["Cut"], 2)
    evening.play("refit 9")
    assert (evening.character("dex").harm["1"], evening.findings) == ([], [])


def test_a_line_is_judged_as_the_table_saw_it_before_a_later_resistance(evening):
    evening.play("harm kira 2 Dazed", "kira hack hurt 4", "resist kira insight 6 --on 7 --avoid")
    assert (evening.last_roll.outcome, evening.findings) == ("success", [])


def test_an_accepted_finding_stays_quiet_until_the_difference_changes_or_that_is_undone(evening):
    evening.play("kira hack 6", "insert 6 set kira hack=3", "accept 7", "insert 5 note Earlier")
    assert evening.findings == []
    assert "no longer fits" in evening.play("undo 9")
    evening.play("redo", "amend 8 set kira hack=1")
    assert evening.findings == [7]


def test_an_amended_secret_stays_secret_until_it_is_revealed(evening):
    evening.play("note The mole is Dex --secret", "amend 7 note The mole is Kira")
    assert evening.json("log")[-1]["secret"]
    evening.play("reveal 7")
    assert not evening.json("log")[-1]["secret"]


def test_a_mark_between_two_colons_leaves_neither_in_the_story(evening):
    evening.play("kira hack 6", "amend 7: gm only: he faked it")
    assert '-m "he faked it" --secret' in evening.play("log")


def test_show_at_is_the_state_as_it_was_shown_and_session_is_as_corrected(evening):
    evening.play("stress kira 2", "session end", "scene Later", "stress kira 1")
    then = evening.shown
    evening.play("amend 7 stress kira 5")
    assert evening.json("show --at 10") == then
    assert evening.json("show --session 1")["characters"]["kira"]["stress"] == 5
    assert "1 to 11" in evening.refuse("show --at 12")
    assert "1 to 2" in evening.refuse("show --session 3")


@pytest.mark.parametrize(
    ("words", "struck", "named"),
    [
        ("7-9", [7, 8, 9], "#7-9"),
        ("7 to 9", [7, 8, 9], "#7-9"),
        ("#7–#9", [7, 8, 9], "#7-9"),
        ("8..last", [8, 9, 10], "#8-10"),
        ("9 7", [7, 9], "#7 and #9"),
        ("7, 9 and 10", [7, 9, 10], "#7 and #9-10"),
        ("7,9-10 9", [7, 9, 10], "#7 and #9-10"),
    ],
)
def test_several_are_struck_as_one_entry_and_one_redo_restores_them(evening, words, struck, named):
    evening.play("stress kira 1", "stress dex 2", "tick vault", "heat 1")
    before, whole = evening.state, story(evening)
    assert evening.play(f"undo {words}").startswith(f"#11 Strikes {named}\n")
    assert story(evening) == [line_id for line_id in whole if line_id not in struck]
    assert evening.json("log --all")[-1]["strikes"] == struck
    assert evening.play("redo").startswith(f"#12 Restores {named}\n")
    assert f"(restores {named.replace(' and', '')})" in evening.play("log --all")
    assert (evening.state, story(evening), evening.findings) == (before, whole, [])


def test_a_range_takes_back_its_amendments_and_passes_over_what_cannot_be_struck(evening):
    evening.play("stress kira 1", "heat 1", "amend 7 3", "note A", "undo", "undo 8", "note B")
    answer = evening.play("undo 9-13")
    assert "Strikes #9 and #13" in answer and "`redo 8` reverses it" in answer
    assert (evening.character("kira").stress, story(evening)[-1]) == (1, 7)


def test_redo_of_one_of_a_range_brings_back_only_that_and_what_needs_it(evening):
    evening.play("add Tam", "stress tam 1", "note A", "note B", "undo 7-10", "redo 7")
    assert story(evening)[-2:] == [7, 8]
    evening.play("redo")
    assert story(evening)[-4:] == [7, 8, 9, 10]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("undo 1-3", "made the campaign"),
        ("undo 5-99", "no entry 99"),
        ("undo 6-5", "up to a later one"),
        ("undo 5-6-7", "up to a later one"),
        ("undo 5-", "no end"),
        ("undo 2-999999999", "500 entries at most"),
        ("undo last 2", "one entry"),
        ("undo 6 7", "struck already"),
        ("undo 6 9", "itself an undo"),
        ("undo 7-9", "None of those"),
        ("undo 2-4", "--cascade"),
        ("redo 2-4", "None of those"),
    ],
)
def test_a_range_that_makes_no_sense_is_refused(evening, line, cause):
    evening.play("stress kira 1", "stress dex 1", "undo 7-8", "tick vault")
    assert cause in evening.refuse(line)
