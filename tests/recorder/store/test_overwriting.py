"""A campaign that is copied over, synced, emptied or locked while it is open."""

import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from recorder.store import database, database_file
from recorder.store.failures import IGNORED_NOTICES, Damaged, explained
from rules.errors import Problem
from tests.needs import needs_posix, needs_signals, needs_symlinks
from tests.recorder.store.tampering import (
    OVERWRITINGS,
    copy_in_place,
    crash_while_writing,
    delete_and_put_back,
    forget,
    hearing_hang_ups,
    rename_over,
    sql,
    write_in_place,
)
from tests.recorder.terminal.prompt.screen import CREWLOG, PATIENCE


@pytest.fixture
def sibling(evening, open_table):
    """It parts from the evening at entry 7, and has as many entries, commits and bytes."""
    copy = open_table(name="sibling.db")
    shutil.copy(evening.path, copy.path)
    copy.play(*(f"note theirs {n}" for n in range(9)), "stress kira 1")
    evening.play(*(f"note ourown {n}" for n in range(9)), "stress kira 5")
    assert copy.path.read_bytes()[:100] == evening.path.read_bytes()[:100]
    return copy


@pytest.fixture
def no_settling(monkeypatch):
    monkeypatch.setattr(database_file, "SETTLE_SECONDS", 0)


def lines(path):
    return [line for (line,) in sql(path, "SELECT line FROM entry")]


def warnings(table):
    return table.err.getvalue()


@pytest.mark.parametrize("overwrite", OVERWRITINGS)
def test_the_next_line_lands_on_the_copy_once_the_loss_is_let_go(evening, sibling, overwrite):
    overwrite(sibling.path, evening.path)
    assert "lacks 10 entries" in evening.refuse("stress kira +1")
    assert "1 → 2" in evening.play("merge --let-go", "stress kira +1")
    assert lines(evening.path) == [*lines(sibling.path), "stress kira +1"]
    assert evening.findings == []


@pytest.mark.parametrize("line", ["log", "show", "why kira stress", "export", "backup"])
def test_whichever_command_comes_next_sees_the_copy(evening, sibling, line):
    copy_in_place(sibling.path, evening.path)
    assert "ourown" not in evening.play(line)
    assert warnings(evening).count("lacks 10 entries") == 1


@pytest.mark.parametrize("overwrite", OVERWRITINGS)
def test_with_no_record_an_older_copy_is_played_on_and_the_loss_is_named(evening, overwrite):
    older = Path(shutil.copy(evening.path, "older"))
    evening.play(*["stress kira +1", "stress kira -1"] * 20)
    overwrite(older, evening.path)
    forget(evening.path)
    assert evening.play("note After").startswith("#7")
    assert "lacks what was recorded up to #46" in warnings(evening)
    assert evening.findings == []


def test_a_copy_that_only_goes_further_needs_no_warning(evening, open_table):
    further = open_table(name="further.db")
    shutil.copy(evening.path, further.path)
    further.play("stress kira 3")
    rename_over(further.path, evening.path)
    assert "3 → 4" in evening.play("stress kira +1")
    assert warnings(evening) == ""


def test_a_refused_run_is_not_taken_for_a_replacement(evening):
    with pytest.raises(Problem):
        evening.run("note One\nnote Two\nnonsense")
    assert evening.play("note Three").startswith("#7")
    assert warnings(evening) == ""


@pytest.mark.parametrize("overwrite", OVERWRITINGS)
def test_another_games_campaign_is_played_by_its_own_rules(evening, squad, overwrite):
    squad.play("add Kira move=1")
    overwrite(squad.path, evening.path)
    assert "skulk" in evening.refuse("kira skulk 6 6")
    evening.play("kira parkour 3 3")
    assert (evening.shown["game"], evening.entry, evening.findings) == ("squad", 3, [])
    assert "another campaign" in warnings(evening)


def test_a_copy_whose_tables_lie_on_other_pages_is_read_rightly(evening, sibling):
    other = Path("other.db")
    with closing(sqlite3.connect(other)) as copy, closing(sqlite3.connect(sibling.path)) as source:
        for (table,) in source.execute(
            "SELECT sql FROM sqlite_schema WHERE type = 'table' ORDER BY name DESC"
        ):
            copy.execute(table)
        rows = source.execute("SELECT * FROM entry")
        copy.executemany("INSERT INTO entry VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        copy.commit()
        for pragma in ("application_id", "user_version", "schema_version"):
            copy.execute(f"PRAGMA {pragma} = {source.execute(f'PRAGMA {pragma}').fetchone()[0]}")
    copy_in_place(other, evening.path)
    evening.play("merge --let-go", "note After")
    assert lines(evening.path) == [*lines(sibling.path), "note After"]


@needs_symlinks
def test_a_link_that_is_pointed_at_another_copy_is_followed(evening, sibling, open_table):
    linked = open_table(name="link.db")
    linked.path.symlink_to(evening.path)
    assert linked.character("kira").stress == 5
    linked.path.unlink()
    linked.path.symlink_to(sibling.path)
    linked.play("stress kira +1")
    assert (evening.character("kira").stress, sibling.character("kira").stress) == (5, 2)


@pytest.mark.parametrize("length", [None, 0, 50, 4096, -4096, -100])
def test_a_half_finished_copy_refuses_one_line_and_not_the_next(evening, no_settling, length):
    whole = evening.path.read_bytes()
    if length is None:
        evening.path.unlink()
    else:
        evening.path.write_bytes(whole[:length])
    with pytest.raises(Problem, match="being copied or synced"):
        evening.play("note Too soon")
    assert length is None or evening.path.read_bytes() == whole[:length]
    evening.path.write_bytes(whole)
    assert evening.play("note Now").startswith("#7")
    assert (evening.findings, warnings(evening)) == ([], "")


def test_a_line_waits_a_moment_for_a_copy_to_finish(evening, monkeypatch):
    whole = evening.path.read_bytes()
    evening.path.write_bytes(b"")
    clock = SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: evening.path.write_bytes(whole))
    monkeypatch.setattr(database_file, "time", clock)
    assert evening.play("note Patient").startswith("#7")


@pytest.mark.parametrize(
    "overwrite",
    [
        copy_in_place,
        write_in_place,
        *(
            pytest.param(way, marks=needs_posix("way to replace a file that is in use"))
            for way in (rename_over, delete_and_put_back)
        ),
    ],
)
def test_a_run_that_is_copied_over_midway_leaves_the_copy_as_it_is(evening, sibling, overwrite):
    with pytest.raises(Problem, match="overwrote"), evening.campaign.writing():
        evening.play(*["note " + "w" * 45_000] * 30)
        overwrite(sibling.path, evening.path)
    assert evening.path.read_bytes() == sibling.path.read_bytes()
    assert not Path(f"{evening.path}-journal").exists()
    assert (evening.character("kira").stress, evening.findings) == (1, [0])


def test_a_crashed_writers_journal_is_rolled_back_without_a_word(evening):
    before = lines(evening.path)
    journal = crash_while_writing(evening.path)
    assert evening.shell("audit")[::2] == (0, "")
    assert (lines(evening.path), journal.exists()) == (before, False)


@pytest.mark.parametrize("copied", ["backup", "sibling", "squad"])
def test_a_journal_is_not_rolled_into_a_file_that_was_copied_in(evening, sibling, squad, copied):
    evening.play("backup -o copy.bak", *["note " + "word " * 100] * 20)
    source = {"backup": Path("copy.bak"), "sibling": sibling.path, "squad": squad.path}[copied]
    journal = crash_while_writing(evening.path)
    left = journal.read_bytes()
    copy_in_place(source, evening.path)
    forget(evening.path)
    status, _, errors = evening.shell("audit")
    assert (status, evening.path.read_bytes()) == (0, source.read_bytes())
    assert f"kept as {journal.name}.stale-1" in errors
    assert Path(f"{journal}.stale-1").read_bytes() == left


def test_a_new_campaign_does_not_inherit_a_deleted_ones_journal(evening):
    crash_while_writing(evening.path)
    evening.path.unlink()
    evening.shell("new", "Fresh", "--game", "squad")
    assert evening.shell("audit")[0] == 0
    assert lines(evening.path) == ["new Fresh --game squad"]


@pytest.mark.parametrize(
    "hold", ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT * FROM entry"]
)
def test_a_line_says_that_it_is_waiting_and_lands_once_the_file_is_free(evening, hold):
    said = []
    with closing(sqlite3.connect(evening.path, isolation_level=None)) as other:
        other.executescript(hold)
        evening.campaign.store.database.notices = IGNORED_NOTICES._replace(
            waiting=lambda text: (said.append(text), other.rollback())
        )
        assert evening.play("note Patient").startswith("#7")
    assert len(said) == 1 and "Ctrl-C" in said[0]


@needs_signals
def test_ctrl_c_ends_the_wait(evening):
    command = [*CREWLOG, "--campaign", evening.path, "note", "Never"]
    with evening.campaign.writing(), subprocess.Popen(command, stderr=subprocess.PIPE) as waiter:
        assert b"Waiting" in waiter.stderr.readline()
        waiter.send_signal(signal.SIGINT)
        assert (waiter.wait(PATIENCE), waiter.stderr.read()) == (130, b"")
    assert evening.entry == 6


def test_tab_in_the_shell_does_not_wait(evening, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", float("inf"))
    with closing(sqlite3.connect(evening.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        status, out, errors = evening.shell("--complete", "fish", "crewlog und")
    assert (status, out.split()[0], errors) == (0, "undo", "")


@needs_signals
@pytest.mark.parametrize("name", ["SIGHUP", "SIGTERM"])
def test_a_run_that_is_hung_up_on_leaves_nothing_behind(evening, tmp_path, name):
    ending = getattr(signal, name)
    # Its second line reads a pipe, and so holds the run open with its first line written.
    Path("lines.txt").write_text("note One\nimport -\n")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    command = [*CREWLOG, "--campaign", evening.path, "run", "lines.txt"]
    with (
        hearing_hang_ups(),
        subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as running,
    ):
        running.stdin.write(b" " * 200_000)
        running.stdin.flush()
        assert Path(f"{evening.path}-journal").exists()
        running.send_signal(ending)
        running.stdin.close()
        assert (running.wait(PATIENCE), running.stderr.read()) == (128 + ending, b"")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_signal_that_lands_in_a_finaliser_still_ends_the_program():
    script = """
import signal, time, weakref
from recorder.terminal.signals import unwind_on_termination
unwind_on_termination()
watch = weakref.ref(set(), lambda gone: signal.raise_signal(signal.SIGTERM))
while True:
    time.sleep(0.01)
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stderr) == (128 + signal.SIGTERM, b"")


@pytest.mark.parametrize("code", [None, "ERROR", "NOMEM", "INTERRUPT", "TOOBIG", "PROTOCOL"])
def test_an_unknown_sqlite_error_is_not_called_damage(code):
    error = sqlite3.OperationalError("something odd")
    if code:
        error.sqlite_errorcode = getattr(sqlite3, f"SQLITE_{code}")
    problem = explained(error, Path("t.crewlog"))
    assert not isinstance(problem, Damaged)
    assert "something odd" in str(problem) and "salvage" not in str(problem)


@pytest.mark.parametrize("line", ["undo", "amend 16 stress kira 2", "also --secret"])
def test_a_correction_that_was_meant_for_the_replaced_file_is_refused_once(evening, sibling, line):
    copy_in_place(sibling.path, evening.path)
    forget(evening.path)
    with pytest.raises(Problem, match="just been replaced"):
        evening.play(line)
    assert lines(evening.path) == lines(sibling.path)
    assert "#17" in evening.play(line)


def test_a_campaign_that_is_moved_while_open_is_not_called_damaged(evening, no_settling):
    evening.path.rename(evening.path.with_name("moved.db"))
    with pytest.raises(Problem, match="moved or renamed"):
        evening.play("note Hello")
