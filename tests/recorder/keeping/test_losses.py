"""This machine's record of what it has acknowledged, and a file that lacks some of it."""

import shutil
import stat
from pathlib import Path

import pytest

from recorder.app.following import Follower
from recorder.app.seats.keys import seated
from recorder.app.seats.taps import Tap, carry_out
from recorder.store.acknowledged import Acknowledged
from recorder.store.backups import backup_folder, backups_of
from recorder.store.failures import EntriesLost
from tests.exports.secrecy.outputs import known_to, players
from tests.needs import needs_posix
from tests.recorder.store.tampering import rename_over, sql, unguard


def rows(table):
    return sql(table.path, "SELECT * FROM entry")


@pytest.fixture
def stale(evening):
    """A copy from the end of session 1. Session 2 has been played since, in 3 entries."""
    evening.play("note The fixer is the mole", "session end")
    copy = Path(shutil.copy(evening.path, "stale"))
    evening.play("session start", "stress kira 3", "session end")
    return copy


@pytest.fixture
def other_machine(monkeypatch, tmp_path):
    """Calling it moves to the machine of that name."""
    return lambda name: monkeypatch.setenv("XDG_STATE_HOME", f"{tmp_path}-{name}")


def test_nothing_is_recorded_until_bare_merge_brings_the_evening_back(evening, stale):
    played = rows(evening)
    shutil.rmtree(backup_folder(evening.path))
    rename_over(stale, evening.path)
    for line in (["session", "start"], ["undo"], ["nobody", "hack"], ["audit"], ["show"]):
        status, out, errors = evening.shell(*line)
        assert (out + errors).count("lacks 3 entries") == 1 and "in session 2" in out + errors
        assert bool(status) == (line != ["show"])
    assert len(rows(evening)) == 8
    assert "Merged 3 entries from this machine's record" in evening.shell("merge")[1]
    assert rows(evening) == played
    assert evening.shell("note", "On")[::2] == (0, "")


def test_a_copy_with_play_of_its_own_keeps_both(evening, stale, open_table):
    open_table(name="stale").play("npc Marl")
    rename_over(stale, evening.path)
    assert "#9-11 are now #10-12" in evening.play("merge")
    assert (evening.character("kira").stress, evening.character("marl").npc) == (3, True)


def test_merging_another_file_first_does_not_forget_the_loss(evening, stale, open_table):
    shutil.copy(stale, evening.path)
    open_table(name="stale").play("npc Marl")
    evening.play("merge stale")
    assert "lacks 3 entries" in evening.refuse("note On")


def test_what_is_let_go_stays_away_unless_it_is_named(evening, stale):
    rename_over(stale, evening.path)
    way_back = evening.play("merge --let-go").split("all: ")[1].strip()
    assert "let go on purpose" in evening.play("note On", "merge")
    assert evening.entry == 9
    assert "nothing to let go" in evening.refuse("merge --let-go")
    evening.play(way_back)
    assert evening.character("kira").stress == 3


def test_a_restore_raises_no_alarm_here_or_on_the_other_machine(evening, stale, other_machine):
    other_machine("desktop")
    evening.play("note Prep")
    other_machine("laptop")
    evening.play("note Play", "restore stale")
    assert evening.shell("note", "Laptop")[::2] == (0, "")
    other_machine("desktop")
    assert evening.shell("note", "Desktop")[::2] == (0, "")
    assert "Nothing to merge" in evening.play("merge")


def test_an_old_restore_excuses_no_later_loss(evening, stale):
    kept = evening.play("restore stale").split("kept as ")[1].strip()
    evening.play(f"restore {kept}")
    rename_over(stale, evening.path)
    assert "lacks 3 entries" in evening.refuse("note On")


def test_a_restore_during_a_loss_ends_the_alarm_and_keeps_the_entries(evening, stale):
    shutil.rmtree(backup_folder(evening.path))
    shutil.copy(stale, evening.path)
    assert "`merge` brings them back" in evening.play("restore stale")
    evening.play("note On", "merge")
    assert evening.character("kira").stress == 3


def test_a_copy_under_another_name_or_on_a_new_machine_raises_none(evening, stale, other_machine):
    shutil.copy(stale, "test-what-if.crewlog")
    assert evening.shell("--campaign", "test-what-if.crewlog", "note", "If")[::2] == (0, "")
    Path("test-what-if.crewlog").unlink()
    rename_over(stale, evening.path)
    other_machine("new")
    assert evening.shell("note", "On")[::2] == (0, "")


def test_another_machines_merge_only_tells_of_new_numbers(evening, stale, open_table):
    open_table(name="stale").play("npc Marl", f"merge {evening.path}")
    rename_over(stale, evening.path)
    status, _, errors = evening.shell("undo", "10")
    assert status == 1 and "#9-11 are now #10-12" in errors
    assert evening.shell("undo", "11")[::2] == (0, "")


def test_a_new_campaign_of_the_same_name_raises_none_and_keeps_the_old_ones_record(evening):
    played = rows(evening)
    evening.path.unlink()
    assert evening.shell("new", "Test", "--game", "squad")[::2] == (0, "")
    assert evening.shell("add", "Ghost")[::2] == (0, "")
    assert [sql(kept, "SELECT * FROM entry") for kept in backups_of(evening.path)] == [played]


def test_a_deleted_campaign_is_rebuilt_in_its_folder(evening):
    played, path, evening.path = rows(evening), evening.path, None
    path.unlink()
    assert "`crewlog merge` rebuilds test.crewlog" in evening.shell("show")[2]
    assert (evening.shell("merge")[0], sql(path, "SELECT * FROM entry")) == (0, played)


def test_what_the_lost_entries_hid_stays_hidden_when_they_are_let_go(evening, stale):
    evening.play("hide 7")
    rename_over(stale, evening.path)
    assert "`reveal 7`" in evening.play("merge --let-go")
    assert "mole" not in known_to(players(evening))
    assert evening.shell("note", "On")[::2] == (0, "")


def test_a_campaign_that_another_is_copied_over_is_kept_among_the_backups(evening, squad):
    played = rows(evening)
    rename_over(squad.path, evening.path)
    status, _, errors = evening.shell("add", "Ghost")
    assert (status, sql(errors.split("kept as ")[1].strip(), "SELECT * FROM entry")) == (0, played)
    assert evening.shell("add", "Anvil")[::2] == (0, "")


@pytest.mark.parametrize("left", [None, 0, 5000])
def test_a_damaged_or_missing_file_is_rebuilt(evening, left):
    played, whole = rows(evening), evening.path.read_bytes()
    evening.path.unlink()
    if left is not None:
        evening.path.write_bytes(whole[:left])
    assert "`crewlog merge` rebuilds" in evening.shell("show")[2]
    assert "Nothing was recorded" in evening.shell("merge", "--dry-run")[1]
    assert "is rebuilt" in evening.shell("merge")[1]
    assert rows(evening) == played


@pytest.mark.parametrize("is_stale", [False, True])
def test_merge_drops_a_cached_state_of_another_history(evening, is_stale):
    evening.play("audit --rebuild-cache")
    older = shutil.copy(evening.path, "older")
    evening.play("note Later")
    if is_stale:
        shutil.copy(older, evening.path)
    sql(evening.path, "UPDATE snapshot SET entry_hash = 'another'")
    evening.play("merge")
    assert evening.findings == []


def test_no_line_is_acknowledged_on_damage_that_is_new_to_the_record(evening, other_machine):
    other_machine("desktop")
    evening.play("note Here")
    other_machine("laptop")
    evening.play("note There", "note And there")
    unguard(evening.path)
    sql(evening.path, "UPDATE entry SET line = 'Mixed up' WHERE number = 8")
    other_machine("desktop")
    assert "rebuilds" in evening.shell("note", "On")[2]
    assert "with 7 entries" in evening.shell("merge")[1]


def test_a_file_of_lines_that_starts_a_campaign_is_in_the_record(open_table):
    table = open_table()
    table.run("new Test --game sv\nadd Kira")
    assert len(Acknowledged(table.path).rows()) == 2


def test_a_refused_run_is_not(evening):
    evening.refuse("amend 99 note No")
    with pytest.raises(Exception, match="nonsense"):
        evening.run("note One\nnonsense")
    assert len(Acknowledged(evening.path).rows()) == 6


def test_a_broken_record_is_made_anew(evening):
    Acknowledged(evening.path).path.write_bytes(b"rubbish" * 1000)
    assert evening.shell("note", "On")[::2] == (0, "")
    assert len(Acknowledged(evening.path).rows()) == 7


def test_play_goes_on_where_no_record_can_be_kept(evening, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(evening.path))
    assert evening.shell("note", "On")[::2] == (0, "")


@needs_posix("permissions")
def test_only_its_owner_can_read_the_record(evening):
    record = Acknowledged(evening.path).path
    assert [stat.S_IMODE(p.stat().st_mode) for p in (record, record.parent)] == [0o600, 0o700]


def test_a_seat_is_refused_and_is_told_nothing_of_the_loss(evening, stale):
    rename_over(stale, evening.path)
    follower = Follower(evening.path, print)
    kira = next(iter(seated(follower.look().players.state)))
    problem = carry_out(follower, kira, Tap("kira hack")).problem
    follower.close()
    assert str(problem) == "Nothing can be recorded just now. Ask the GM."


def test_a_stale_copy_does_not_show_the_players_what_was_hidden_since(evening, stale):
    evening.play("hide 7")
    rename_over(stale, evening.path)
    for line in ("recap -o recap.md", "vault notes", "previously"):
        assert "would see what the lost entries hide" in evening.refuse(line)
    follower = Follower(evening.path, print)
    with pytest.raises(EntriesLost):
        follower.look()
    evening.play("merge")
    assert "mole" not in known_to(follower.look().players)
    follower.close()


@pytest.mark.parametrize("damaged", [False, True])
def test_a_restore_keeps_hidden_what_was_hidden_since(evening, damaged):
    evening.play("note The mole", "npc Vex", "clock new Mutiny 4", "clock new Plague 6")
    evening.play("backup -o old.bak", "hide 7", "hide vex", "hide 9", "undo 9", "stress kira 2")
    evening.play("clock set plague --name-only")
    if damaged:
        evening.path.write_bytes(evening.path.read_bytes()[:5000])
    assert "Kept from the players" in evening.shell("restore", "old.bak")[1]
    theirs = known_to(players(evening))
    assert not any(word in theirs for word in ("mole", "Vex", "Mutiny"))
    assert evening.shown["clocks"]["plague"]["visibility"] == "name-only"
    assert (evening.character("kira").stress, evening.findings) == (0, [])
