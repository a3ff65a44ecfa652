import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from recorder.store import backups as backing
from recorder.store.backups import backup_folder, backups_of
from recorder.terminal.console import Console
from recorder.terminal.main import run
from tests.needs import needs_permissions, without_roots_powers
from tests.recorder.store.tampering import crash_while_writing, sql
from tests.recorder.store.test_file import process
from tests.table import FROZEN


@pytest.fixture
def backup(evening):
    """It has 7 entries, and the campaign 9."""
    evening.play("session end", "stress kira 4", "note Regretted")
    return backups_of(evening.path)[0]


def rows(path):
    return sql(path, "SELECT * FROM entry")


def kept_in(answer):
    return Path(re.search(r"kept as (.*)", answer)[1])


def everything(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_list_says_what_each_backup_holds(evening, squad, backup):
    evening.play("backup")
    squad.play("rename campaign Convicts", f"backup -o {backup.parent}/other.bak")
    (backup.parent / "torn.bak").write_bytes(backup.read_bytes()[:5000])
    listing = evening.play("restore")
    when = r"\n +\w+ \d\d \w+ \d{4} \d\d:\d\d · "
    for told in (
        f"{backup.name}{when}7 entries, session 1 · 2 entries behind",
        f"manual.bak{when}9 entries, session 1 · the same as now",
        f"other.bak{when}2 entries, before session 1 · another campaign, Convicts",
        f"torn.bak{when}damaged",
    ):
        assert re.search(told, listing), listing
    assert listing.endswith("manual.bak\n")


def test_with_no_backups_it_says_how_they_are_made(evening):
    assert "`backup` makes one" in evening.play("restore")


def test_it_puts_the_backup_in_place_and_can_be_taken_back(evening, backup):
    before, bytes_before = rows(evening.path), backup.read_bytes()
    answer = evening.play(f"restore {backup.name}")
    assert "7 entries, session 1" in answer
    assert (rows(evening.path), backup.read_bytes()) == (rows(backup), bytes_before)
    assert (evening.character("kira").stress, evening.findings) == (0, [])
    assert "has entries that the campaign lacks" in evening.play("restore")
    evening.play(f"restore {kept_in(answer)}")
    assert (rows(evening.path), evening.err.getvalue()) == (before, "")


def test_restoring_what_is_there_already_changes_nothing(evening, tmp_path):
    evening.play("backup -o same.bak")
    before = everything(tmp_path)
    assert "Nothing was changed" in evening.play("restore same.bak")
    assert everything(tmp_path) == before


def test_whoever_has_it_open_plays_on_from_the_backup_and_is_told(evening, backup):
    assert process(evening, "restore", backup).returncode == 0
    assert evening.play("note After").startswith("#8")
    assert "has been replaced" in evening.err.getvalue()
    assert evening.findings == []


def test_no_line_can_land_between_the_keeping_and_the_replacing(evening, backup, monkeypatch):
    copy_whole, refused = backing.copy_whole, []

    def copy_and_try_to_write(store, path):
        copy_whole(store, path)
        with closing(sqlite3.connect(evening.path, timeout=0)) as other:
            with pytest.raises(sqlite3.OperationalError, match="locked") as refusal:
                other.execute("BEGIN IMMEDIATE")
            refused.append(refusal)

    monkeypatch.setattr(backing, "copy_whole", copy_and_try_to_write)
    evening.play(f"restore {backup}")
    assert len(refused) == 1


def test_a_crashed_writers_journal_goes_with_the_file_that_it_belongs_to(evening, backup):
    before = rows(evening.path)
    journal = crash_while_writing(evening.path)
    status, answer, _ = evening.shell("restore", backup)
    assert (status, journal.exists()) == (0, False)
    assert (rows(evening.path), rows(kept_in(answer))) == (rows(backup), before)


HARMS = {
    "cut short": lambda data: data[:5000],
    "no header": lambda data: bytes(4096) + data[4096:],
    "a blank page": lambda data: data[:4096] + bytes(4096) + data[8192:],
    "a changed entry": lambda data: data.replace(b"add Kira", b"add Kara"),
    "a changed first entry": lambda data: data.replace(b"new Test", b"new Tost"),
    "garbled tables": lambda data: data.replace(b"CREATE TABLE entry", b"CREATE TABLE \xff\xfftry"),
}


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_campaign_is_replaced_and_kept(evening, backup, harm):
    damaged = HARMS[harm](evening.path.read_bytes())
    evening.path.write_bytes(damaged)
    assert "7 entries" in evening.shell("restore")[1]
    status, answer, _ = evening.shell("restore", shutil.copy(backup, "elsewhere.bak"))
    assert (status, rows(evening.path)) == (0, rows(backup))
    assert kept_in(answer).read_bytes()[100:] == damaged[100:]


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: os.truncate(path, 0)])
def test_a_campaign_that_is_gone_comes_back_clear_of_its_journal(evening, backup, lose):
    journal = crash_while_writing(evening.path)
    lose(evening.path)
    assert "restore" in evening.shell("show")[2]
    assert evening.shell("restore", backup.name)[0] == 0
    assert (journal.exists(), rows(evening.path)) == (False, rows(backup))


def test_a_missing_campaign_is_found_by_its_backups(evening, backup, capsys):
    evening.path.unlink()
    assert run(["show"], Console()) == 1
    assert "crewlog restore" in capsys.readouterr().err
    assert run(["restore"], Console()) == 0
    assert backup.name in capsys.readouterr().out
    assert run(["restore", backup.name], Console()) == 0
    assert rows(evening.path) == rows(backup)


def test_among_several_campaigns_a_backup_goes_to_its_own(evening, squad, backup):
    assert run(["restore", str(backup)], Console()) == 0
    assert (rows(evening.path), squad.entry) == (rows(backup), 1)


def test_in_an_empty_folder_it_makes_the_campaign(backup, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path_factory.mktemp("new-laptop"))
    assert run(["restore", str(backup)], Console()) == 0
    assert rows("test.crewlog") == rows(backup)


def test_another_campaigns_backup_takes_force(evening, squad):
    squad.play("backup -o squad.bak")
    assert "--force" in evening.refuse("restore squad.bak")
    answer = evening.play("restore squad.bak --force")
    assert evening.shown["game"] == "squad"
    evening.play(f"restore {kept_in(answer)}")
    assert (evening.shown["game"], evening.entry) == ("sv", 6)


@pytest.mark.parametrize("harm", HARMS)
def test_a_damaged_backup_is_refused_and_nothing_is_written(evening, backup, tmp_path, harm):
    backup.write_bytes(HARMS[harm](backup.read_bytes()))
    before = everything(tmp_path)
    assert "cannot be restored" in evening.refuse(f"restore {backup}")
    assert everything(tmp_path) == before


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("nowhere.bak", "no backup at"),
        (".", "no backup at"),
        ("x" * 300, "no backup at"),
        ("test.crewlog", "the campaign itself"),
        ("diary.txt", "not a crewlog campaign"),
    ],
)
def test_what_is_no_backup_is_refused(evening, file, cause):
    Path("diary.txt").write_text("Dear diary")
    assert cause in evening.refuse(f"restore {file}")


def test_it_does_not_replace_a_file_that_never_was_a_campaign(backup, open_table):
    diary = open_table(name="diary.txt")
    diary.path.write_text("Dear diary")
    assert diary.shell("restore", backup)[0] == 1
    assert diary.path.read_text() == "Dear diary"


def test_it_does_nothing_if_what_it_replaces_cannot_be_kept(evening):
    evening.play("backup -o early.bak", "note Later")
    backup_folder(evening.path).write_text("in the way")
    assert "No backup can be written" in evening.refuse("restore early.bak")


def test_a_read_only_campaign_is_left_as_it_is(evening, backup, tmp_path):
    evening.path.chmod(0o444)
    before = everything(tmp_path)
    prefix = without_roots_powers()
    refused = process(evening, "restore", backup, prefix=prefix)
    assert (refused.returncode, everything(tmp_path)) == (1, before)
    assert "read-only" in refused.stderr


def test_it_cannot_be_a_line_of_a_run(evening, backup):
    Path("lines.txt").write_text(f"note One\nrestore {backup}")
    assert "inside `run`" in evening.refuse("run lines.txt")


@pytest.mark.parametrize("game", ["sv", "squad"])
def test_the_first_releases_backups_are_listed_and_restored(open_table, game):
    table, name = open_table(), "2026-01-02-030405-000006-session.bak"
    backup_folder(table.path).mkdir()
    shutil.copy(FROZEN / f"{game}-format-1.crewlog", backup_folder(table.path) / name)
    assert name in table.shell("restore")[1]
    assert table.shell("restore", name)[0] == 0
    assert (table.shown["game"], table.findings) == (game, [])


def test_it_takes_no_prefix_from_resist_and_no_name_from_a_character(evening, backup):
    evening.play("harm kira 2 Burn")
    assert "resist" in evening.play("res kira prowess 6").lower()
    evening.play("add Restore hack=1")
    assert "Restore · Hack" in evening.play("restore hack 4")
    assert "Restored" in evening.play(f"restore {backup.name}")


def test_a_renamed_campaigns_backups_are_pointed_to(evening, backup):
    evening.close()
    evening.path = evening.path.rename(evening.path.with_name("haul.crewlog"))
    assert "test.crewlog-backups to haul.crewlog-backups" in evening.shell("restore")[1]


def test_an_amendment_still_takes_res_for_resist(evening):
    answer = evening.play("harm kira 2 Burned", "note Ouch", "amend 8 res kira prowess 4")
    assert "Kira stress" in answer


@pytest.mark.parametrize("command", ["demo", "templates"])
def test_no_folder_takes_the_journals_name(evening, command):
    status, _, errors = evening.shell(command, "test.crewlog-journal")
    assert status == 1 and "working files" in errors


@needs_permissions
def test_the_gms_recap_is_no_more_readable_than_the_campaign(evening):
    evening.path.chmod(0o600)
    evening.play("recap --gm -o gm.md")
    assert evening.path.with_name("gm.md").stat().st_mode & 0o777 == 0o600
