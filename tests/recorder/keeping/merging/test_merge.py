"""`merge FILE`. The evening's next entry is 7."""

import shutil
from pathlib import Path

import pytest

from recorder.app.seats.keys import GM
from recorder.store.backups import backups_of
from tests.exports.secrecy.outputs import known_to, players
from tests.recorder.store.tampering import rewrite_last_body, sql, unguard


@pytest.fixture
def laptop(evening, copy_of):
    return copy_of(evening)


def merge(ours, theirs, *flags):
    return ours.play(" ".join(["merge", str(theirs.path), *flags]))


def rows(table):
    return sql(table.path, "SELECT * FROM entry")


def finding(table):
    (found,) = table.json("audit")["findings"]
    return found


def seen(table):
    return known_to(players(table))


def test_one_line_typed_into_both_copies_at_once_counts_twice(evening, laptop):
    evening.play("stress kira +1")
    laptop.play("stress kira +1")
    assert "Merged 1 entry" in merge(evening, laptop)
    assert evening.character("kira").stress == 2


def test_the_answer_tells_what_came_in_by_session(evening, laptop):
    evening.play("note Prep")
    laptop.play("kira hack", "session end", "session start The Vault", "note Late", "undo")
    laptop.play("session end", "npc Marl")
    answer = merge(evening, laptop)
    assert "Session 1: 2 entries, #8-9" in answer
    assert "Session 2, The Vault: 4 entries, #10-13" in answer
    assert "1 struck line, 1 correction" in answer
    assert "Before session 3: 1 entry, #14" in answer


def test_ids_are_renumbered_and_a_text_that_looks_like_one_is_not(squad, copy_of):
    squad.play("add Ghost")
    laptop = copy_of(squad)
    squad.play("add Anvil", "place Pit")
    laptop.play("add Mara notes=p3.0", "place Dock", "set mara where=dock", "note p3.0 and #3")
    laptop.play("set crew leader=mara", "set ghost bond.mara=2", "ghost medic mara 4 4")
    merge(squad, laptop)
    shown = squad.shown
    mara = shown["characters"]["mara"]
    assert (mara["notes"], mara["where"], shown["crew"]["leader"]) == ("p3.0", "Dock", "Mara")
    assert shown["characters"]["ghost"]["bonds"] == {"mara": 2}
    assert "p3.0 and #3" in seen(squad) and squad.findings == []


def test_a_copy_that_only_goes_further_is_taken_as_it_is(evening, laptop):
    laptop.play("kira hack", "undo")
    assert "numbers" not in merge(evening, laptop)
    assert rows(evening) == rows(laptop)


def test_merging_back_makes_both_the_same_and_says_that_numbers_changed(evening, laptop):
    evening.play("note One", "note Two")
    laptop.play("note Three")
    merge(evening, laptop)
    assert "#7 is now #9" in merge(laptop, evening)
    assert rows(laptop) == rows(evening)
    assert "Nothing to merge" in merge(evening, laptop)
    with pytest.raises(Exception, match="append-only"):
        sql(laptop.path, "DELETE FROM entry")


def test_a_dry_run_writes_nothing(evening, laptop):
    laptop.play("note Three")
    before = evening.path.read_bytes()
    assert "Nothing was recorded" in merge(evening, laptop, "--dry-run")
    assert (evening.path.read_bytes(), backups_of(evening.path)) == (before, [])


@pytest.mark.parametrize("line", ["export -o other.jsonl", "backup -o other.bak"])
def test_an_export_or_a_backup_is_merged_like_the_file(evening, laptop, line):
    evening.play("note One")
    laptop.play("stress dex 2", line)
    evening.play(f"merge {line.split()[-1]}")
    assert (evening.character("dex").stress, evening.entry) == (2, 8)
    assert "Nothing to merge" in merge(evening, laptop)


@pytest.mark.parametrize("adopts", [False, True])
def test_one_command_takes_a_merge_back(evening, laptop, adopts):
    evening.play("note One")
    laptop.play("note Two", *[f"merge {evening.path}"] * adopts)
    before = rows(evening)
    merge(evening, laptop)
    assert "merge --undo" in evening.refuse("undo")
    evening.play("merge --undo")
    assert rows(evening) == before
    assert "no merge to take back" in evening.refuse("merge --undo")
    assert evening.play("note Three").startswith("#8")


def test_it_is_not_taken_back_over_later_play(evening, laptop):
    laptop.play("note Two")
    evening.play(f"merge {laptop.path}", "note Three")
    assert "-merge.bak` goes back" in evening.refuse("merge --undo")


@pytest.mark.parametrize("we_hide", [True, False])
def test_a_typo_fix_and_a_hide_of_one_line_both_hold(evening, copy_of, we_hide):
    evening.play("note The fixr is the mole")
    laptop = copy_of(evening)
    hider, fixer = (evening, laptop) if we_hide else (laptop, evening)
    hider.play("hide 7")
    fixer.play("amend 7 note The fixer is the mole")
    merge(evening, laptop)
    assert "mole" not in seen(evening) and evening.findings == []
    evening.play("reveal 7")
    assert "The fixer is the mole" in seen(evening)


def test_a_line_that_was_hidden_and_struck_comes_back_hidden(evening, copy_of):
    evening.play("note The fixr is the mole")
    laptop = copy_of(evening)
    evening.play("hide 7", "undo 7")
    laptop.play("amend 7 note The fixer is the mole")
    merge(evening, laptop)
    evening.play(finding(evening)["fixes"][0])
    assert "mole" in evening.play("log") and "mole" not in seen(evening)


@pytest.mark.parametrize("closed", [[], ["clock close mutiny"]])
def test_their_amendment_does_not_show_a_clock_that_we_hid(evening, copy_of, closed):
    evening.play("clock new Mutiny 4")
    laptop = copy_of(evening)
    evening.play("hide 7")
    laptop.play("amend 7 clock new Mutiny 6", *closed)
    assert "Kept from the players" in merge(evening, laptop)
    assert "Mutiny" not in seen(evening)


def test_a_reveal_goes_through_unless_the_other_copy_has_built_on_the_secret(evening, copy_of):
    evening.play("clock new Mutiny 4 --secret", "clock new Plague 4 --secret")
    laptop = copy_of(evening)
    evening.play("tick plague -m Dex carries it")
    laptop.play("reveal mutiny", "reveal plague")
    answer = merge(evening, laptop)
    assert "now see Mutiny." in answer and "`reveal Plague`" in answer
    assert "Mutiny" in seen(evening)
    assert "Plague" not in seen(evening) and "carries" not in seen(evening)


def test_lines_about_a_secret_stay_hidden_when_the_other_copy_has_struck_it(evening, copy_of):
    evening.play("npc Vex --secret")
    laptop = copy_of(evening)
    evening.play("undo 7")
    laptop.play("stress vex 2 -m The poisoner sweats")
    merge(evening, laptop)
    assert "poisoner" not in seen(evening)


@pytest.mark.parametrize(("fix", "stress"), [(0, 3), (1, 1)])
def test_a_line_corrected_in_both_is_a_finding_until_it_is_settled(evening, copy_of, fix, stress):
    evening.play("stress kira +2")
    laptop = copy_of(evening)
    evening.play("amend 7 +3")
    laptop.play("amend 7 +1")
    assert "corrected in both copies" in merge(evening, laptop)
    assert "Settled: #7" in evening.play(finding(evening)["fixes"][fix])
    merge(laptop, evening)
    assert (laptop.character("kira").stress, laptop.findings) == (stress, [])


def test_the_same_correction_in_both_is_none(evening, copy_of):
    evening.play("stress kira +2", "stress dex +2")
    laptop = copy_of(evening)
    for table in (evening, laptop):
        table.play("amend 7 +3", "undo 8")
    merge(evening, laptop)
    assert evening.findings == []


@pytest.mark.parametrize(("fix", "stress"), [(0, 1), (1, 0)])
def test_so_is_one_that_was_struck_here_and_changed_there(evening, copy_of, fix, stress):
    evening.play("stress kira +2")
    laptop = copy_of(evening)
    evening.play("undo 7")
    laptop.play("amend 7 +1")
    merge(evening, laptop)
    evening.play(finding(evening)["fixes"][fix])
    assert (evening.character("kira").stress, evening.findings) == (stress, [])


@pytest.mark.parametrize("made", ["add Zed", "npc Zed", "place Zed", "faction new Zed"])
def test_two_of_one_name_are_both_kept_until_one_is_renamed(evening, laptop, made):
    evening.play(made)
    laptop.play(f"{made} notes=Theirs")
    merge(evening, laptop)
    assert '"zed~2"' in evening.play("show --json")
    evening.play(finding(evening)["fixes"][0].replace("ANOTHER NAME", "Other Zed"))
    assert '"other-zed"' in evening.play("show --json") and evening.findings == []
    assert "Theirs" in evening.play("show other")


def test_a_line_for_either_of_two_of_one_name_is_refused_with_the_way_out(evening, laptop):
    evening.play("add Zed")
    laptop.play("add Zed")
    merge(evening, laptop)
    assert "ANOTHER NAME" in evening.refuse("stress zed 1")


def test_the_last_gambit_spent_twice_is_a_finding_and_keeps_its_dice(evening, copy_of):
    evening.play("gambit =1")
    laptop = copy_of(evening)
    evening.play("kira hack gambit")
    laptop.play("dex scrap gambit")
    merge(evening, laptop)
    assert "no gambits" in finding(evening)["message"]
    assert evening.json("log")[-1]["events"] == laptop.json("log")[-1]["events"]


@pytest.mark.parametrize("ended", [[], ["session end"]])
@pytest.mark.parametrize(("fix", "sessions"), [(0, 2), (1, 3)])
def test_a_session_started_in_both_is_joined_or_kept(evening, copy_of, ended, fix, sessions):
    evening.play("session end")
    laptop = copy_of(evening)
    evening.play("session start", *["note Here"] * 70, *ended)
    laptop.play("session start", "note There")
    assert "started in both copies" in merge(evening, laptop)
    evening.play(*["note Later"] * 40, finding(evening)["fixes"][fix])
    assert (evening.state.session, evening.findings) == (sessions, [])


def test_so_is_one_that_was_ended_here_and_played_on_there(evening, laptop):
    evening.play("session end")
    laptop.play("npc Marl", "kira hack", "session end")
    assert "One copy ended this session" in merge(evening, laptop)
    evening.play(finding(evening)["fixes"][0])
    assert (evening.state.session, evening.state.session_open, evening.findings) == (1, False, [])


@pytest.mark.parametrize("we_tell", [True, False])
def test_a_story_from_one_copy_joins_corrected_dice_from_the_other(evening, copy_of, we_tell):
    evening.play("kira hack 5 2")
    laptop = copy_of(evening)
    teller, other = (evening, laptop) if we_tell else (laptop, evening)
    teller.play("also --on 7: Opens the door")
    other.play("amend 7 6 2")
    merge(evening, laptop)
    assert (evening.last_roll.outcome, evening.findings) == ("success", [])
    assert "Opens the door" in seen(evening)


def test_a_line_about_what_we_struck_is_offered_the_redo(evening, laptop):
    evening.play("undo 3")
    laptop.play("stress dex 2")
    merge(evening, laptop)
    evening.play(finding(evening)["fixes"][0])
    assert (evening.character("dex").stress, evening.findings) == (2, [])


def test_nothing_waits_for_a_character_whom_the_other_copy_struck(evening, laptop):
    evening.play("undo 3")
    laptop.play(
        "dex scrap 2 1", "consequence dex worse-position", "stakes dex desperate", "offer dex kira"
    )
    merge(evening, laptop)
    assert (evening.state.consequences, evening.state.offers) == ([], {})


def test_a_pick_that_a_refit_would_move_to_another_roll_says_so(squad, copy_of):
    squad.play("add Ghost gear=Flare contacts=Marl", "ghost parkour 4 4")
    laptop = copy_of(squad)
    squad.play("ghost contact marl 4 4")
    laptop.play("choose 2 --item flare")
    assert "It answered entry 3. A refit would make it answer entry 4" in merge(squad, laptop)


def test_public_text_that_names_the_other_copys_secret_is_pointed_out(evening, laptop):
    evening.play("npc Zandor --secret")
    laptop.play("note Zandor is watching")
    assert "`hide 8` hides it" in merge(evening, laptop)


def test_a_reveal_that_does_not_go_through_is_told_of_in_both_copies(evening, copy_of):
    evening.play("note Dex lies --secret")
    laptop = copy_of(evening)
    evening.play("amend 7 note Dex is a killer")
    laptop.play("reveal 7")
    assert "`reveal 7`" in merge(evening, laptop) and "`reveal 7`" in merge(laptop, evening)
    assert "killer" not in seen(laptop)


def test_a_correction_of_a_merged_line_is_an_entry_of_its_own(evening, laptop, copy_of):
    evening.play("note One")
    laptop.play("note Two")
    merge(evening, laptop)
    third = copy_of(evening)
    third.play("hide 8")
    evening.play("note Three")
    assert "Merged 1 entry" in merge(evening, third)
    assert "Two" not in seen(evening)


def test_a_seats_link_follows_its_character_through_new_numbers(evening, laptop):
    evening.play("add Zed", "seats renew zed")
    laptop.play("add Yara")
    links = evening.json("seats")
    merge(laptop, evening)
    merge(evening, laptop)
    now = evening.json("seats")
    assert now["players"].pop("yara") not in links["players"].values()
    assert (now["players"], now[GM]) == (links["players"], links[GM])


def refused(table, other):
    before = table.path.read_bytes(), Path(other).read_bytes()
    status, _, errors = table.shell("merge", other)
    assert (status, table.path.read_bytes(), Path(other).read_bytes()) == (1, *before)
    assert backups_of(table.path) == []
    return errors


def test_another_campaign_is_refused(evening, open_table):
    assert "is another campaign, Test" in refused(evening, open_table("sv", "other.db").path)


@pytest.mark.parametrize("content", [b"", b"name,hack\nKira,2\n", b"\x00\xff" * 50])
def test_a_file_that_is_no_campaign_is_refused(evening, content):
    Path("other.dat").write_bytes(content)
    assert "other.dat" in refused(evening, "other.dat")


def test_the_campaign_itself_and_a_missing_file_are_refused(evening):
    assert "the campaign itself" in refused(evening, evening.path)
    assert "no file at" in evening.refuse("merge nowhere.crewlog")


def test_a_damaged_copy_is_refused(evening, laptop):
    laptop.play("note Two")
    Path("short.db").write_bytes(laptop.path.read_bytes()[:-3000])
    unguard(laptop.path)
    sql(laptop.path, "UPDATE entry SET line = 'note Three' WHERE number = 7")
    assert "damaged: entry 7" in refused(evening, laptop.path)
    assert "damaged" in refused(evening, "short.db")


@pytest.mark.parametrize(
    "damage", ["DELETE FROM entry WHERE number = 4", "UPDATE entry SET line = 'x' WHERE number = 4"]
)
def test_a_salvaged_copy_is_refused_in_either_direction(evening, laptop, open_table, damage):
    unguard(laptop.path)
    sql(laptop.path, damage)
    laptop.shell("salvage", "-o", "mended.db")
    assert "`salvage`" in refused(evening, "mended.db")
    assert "`salvage`" in refused(open_table(name="mended.db"), evening.path)


def test_two_copies_of_a_salvaged_campaign_merge(evening, open_table, copy_of):
    unguard(evening.path)
    sql(evening.path, "DELETE FROM entry WHERE number = 4")
    evening.shell("salvage", "-o", "mended.db")
    mended = open_table(name="mended.db")
    other = copy_of(mended)
    mended.play("note One")
    other.play("note Two")
    assert "Merged 1 entry" in merge(mended, other)


def test_a_later_releases_copy_is_refused(evening, laptop):
    laptop.play("note Two")
    shutil.copy(laptop.path, "format.db")
    sql("format.db", "PRAGMA user_version = 99")
    rewrite_last_body(laptop.path, "note.made/1", "note.made/9")
    for other in (laptop.path, "format.db"):
        assert "newer crewlog" in refused(evening, other)
