"""The campaign file: its guards, its backups, and what happens when the world is unkind."""

import os
import shutil
import sqlite3
import subprocess
import sys

import pytest
from sqlmodel import text

from recorder.store import database, database_file, migrations, rows
from recorder.store.backups import KEPT, backup_folder
from recorder.store.tables import EntryRow, SnapshotRow
from tests.needs import needs_resource_limits, without_roots_powers
from tests.recorder.store.tampering import rewrite_last_body, sql

WRITES = [["stress", "kira", "1"], ["undo"]]
READS = [["show"], ["log"], ["audit"], ["export"]]


def refused_untouched(table, commands, cause):
    before = table.path.read_bytes()
    for command in commands:
        status, out, errors = table.shell(*command)
        assert status == 1
        assert cause in out + errors, command
    assert table.path.read_bytes() == before


def process(table, *arguments, prefix=(), **options):
    command = [
        *prefix,
        sys.executable,
        "-B",
        "-m",
        "recorder",
        "--campaign",
        table.path,
        *arguments,
    ]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False, **options)


def test_the_statements_of_play_use_the_models_columns():
    assert rows.Row._fields == tuple(EntryRow.model_fields)
    assert rows.Snapshot._fields == tuple(SnapshotRow.model_fields)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE entry SET line = ''",
        "DELETE FROM entry",
        "INSERT OR REPLACE INTO entry VALUES (2, '', '', '', 2, '', '')",
        "INSERT INTO entry VALUES (99, '', '', '', 2, '', '')",
    ],
)
def test_the_log_is_append_only(evening, statement):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        sql(evening.path, statement)


def test_a_copy_of_an_open_campaign_is_whole(evening, open_table):
    copy = open_table(name="copy #%20.crewlog")
    shutil.copy(evening.path, copy.path)
    assert copy.shown == evening.shown
    with copy.campaign.store.reading():
        assert copy.campaign.store.connection.execute("PRAGMA synchronous").fetchone() == (3,)


@pytest.mark.parametrize("content", [b"", b"Dear diary" * 200])
def test_a_file_that_is_no_campaign_is_refused_untouched(open_table, content):
    table = open_table()
    table.path.write_bytes(content)
    refused_untouched(table, WRITES + READS, "is not a crewlog campaign")
    refused_untouched(table, [["new", "X", "--game", "sv"]], "never overwritten")


def test_another_programs_database_is_refused_untouched(open_table):
    table = open_table()
    sql(table.path, "CREATE TABLE entry (number)")
    refused_untouched(table, WRITES + READS, "is not a crewlog campaign")


def test_a_truncated_file_points_to_salvage(evening):
    evening.play(*["note " + "word " * 100] * 40)
    os.truncate(evening.path, evening.path.stat().st_size // 2)
    refused_untouched(evening, WRITES + READS, "salvage")


def test_a_newer_format_is_refused_untouched(evening):
    sql(evening.path, "PRAGMA user_version = 2")
    refused_untouched(evening, [*WRITES, *READS, ["salvage"]], "Upgrade crewlog")


def test_an_event_from_a_newer_crewlog_is_refused_untouched(evening):
    evening.play("stress kira 1")
    rewrite_last_body(evening.path, "stress.changed/1", "stress.changed/2")
    refused_untouched(evening, [*WRITES, ["show"], ["audit"], ["salvage"]], "Upgrade crewlog")


def test_a_read_only_file_can_be_read_and_says_why_it_cannot_be_written(evening):
    evening.path.chmod(0o444)
    before = evening.path.read_bytes()
    prefix = without_roots_powers()
    refused = process(evening, "stress", "kira", "1", prefix=prefix)
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "read-only" in refused.stderr
    assert process(evening, "show", prefix=prefix).returncode == 0
    assert evening.path.read_bytes() == before


def test_a_full_disk_refuses_the_line_and_takes_it_once_there_is_room(evening):
    file, line = evening.campaign.store.database, "note " + "word " * 5000
    file.settings.append("PRAGMA max_page_count = 1")
    file.close()
    assert "is full" in evening.refuse(line)
    file.settings.pop()
    file.connection.execute("PRAGMA max_page_count = 1000")
    evening.play(line)
    assert (evening.entry, evening.findings) == (7, [])


@needs_resource_limits
def test_a_write_that_the_system_cuts_short_leaves_the_campaign_as_it_was(evening):
    import resource

    size, before = evening.path.stat().st_size, evening.shown
    refused = process(
        evening,
        "note",
        "word " * 9000,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
    )
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "full" in refused.stderr
    assert (evening.shown, evening.findings) == (before, [])


def test_a_file_that_another_program_holds_is_reported(evening, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.01)
    with evening.campaign.writing():
        assert "Another program" in evening.shell("note", "Hello")[2]


def test_a_sessions_end_makes_a_backup_and_only_the_last_few_are_kept(evening, open_table):
    evening.play("backup", *["session end", "session start"] * (KEPT + 2))
    backups = sorted(backup_folder(evening.path).glob("*-session.bak"))
    assert (len(backups), len(list(backup_folder(evening.path).iterdir()))) == (KEPT, KEPT + 1)
    assert open_table(name=backups[-1]).shown == evening.json(f"show --at {evening.entry - 1}")


def test_a_run_makes_one_backup_and_a_refused_run_none(evening, tmp_path):
    (tmp_path / "bad.txt").write_text("session end\nnonsense\n")
    (tmp_path / "good.txt").write_text("session end\nsession start\nsession end\n")
    evening.shell("run", "bad.txt")
    assert not backup_folder(evening.path).exists()
    evening.shell("run", "good.txt")
    assert len(list(backup_folder(evening.path).iterdir())) == 1


def test_a_backup_that_fails_only_warns(evening):
    backup_folder(evening.path).write_text("in the way")
    status, _, errors = evening.shell("session", "end")
    assert (status, evening.state.session_open) == (0, False)
    assert "no backup was made" in errors


def test_an_older_format_is_backed_up_and_then_migrated(evening, monkeypatch):
    monkeypatch.setattr(rows, "FORMAT_VERSION", 2)
    monkeypatch.setitem(database_file.COLUMNS, "extra", ("x",))
    monkeypatch.setitem(migrations.STEPS, 1, lambda db: db.exec(text("CREATE TABLE extra (x)")))
    before = sql(evening.path, "SELECT * FROM entry")
    assert evening.shell("show")[0] == 0
    (backup,) = backup_folder(evening.path).iterdir()
    assert [sql(path, "PRAGMA user_version") for path in (backup, evening.path)] == [[(1,)], [(2,)]]
    assert (sql(evening.path, "SELECT * FROM extra"), sql(evening.path, "SELECT * FROM entry")) == (
        [],
        before,
    )


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has /dev/full")
def test_an_answer_that_cannot_be_printed_is_no_traceback_and_loses_no_entry(evening):
    refused = process(evening, "note", "Kept", prefix=["sh", "-c", 'exec "$@" >/dev/full', "sh"])
    assert (refused.returncode, len(refused.stderr.splitlines()), evening.entry) == (1, 1, 7)
