"""The campaign's file under Windows' rules for paths and for open files."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest

from recorder.store import backups, database_file
from recorder.store.database import sqlite_uri
from tests.pretending import pretend


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PurePosixPath("/games/a ?#%.crewlog"), "file:///games/a%20%3F%23%25.crewlog"),
        (PureWindowsPath(r"C:\Games\Oré.crewlog"), "file:///C:/Games/Or%C3%A9.crewlog"),
        (PureWindowsPath(r"\\nas\games\haul.crewlog"), "file:////nas/games/haul.crewlog"),
    ],
)
def test_a_path_becomes_a_uri_with_no_host(path, uri):
    assert sqlite_uri(path, "mode=rw") == f"{uri}?mode=rw"


def test_on_windows_the_file_is_closed_between_lines(evening, monkeypatch):
    pretend(monkeypatch, "win32", database_file)
    with evening.campaign.writing():
        connection = evening.campaign.store.connection
        evening.play("note Inside")
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        connection.execute("SELECT 1")
    assert evening.play("note After").startswith("#8")


def test_on_windows_a_lock_still_outlasts_a_transaction(evening, monkeypatch):
    pretend(monkeypatch, "win32", database_file)
    store = evening.campaign.store
    with store.database.locked(), closing(sqlite3.connect(evening.path, timeout=0)) as other:
        store.head()
        with pytest.raises(sqlite3.OperationalError, match="locked"):
            other.execute("SELECT * FROM entry")


def test_two_backups_in_one_tick_of_the_clock_get_different_names(monkeypatch):
    stopped = SimpleNamespace(now=lambda zone: datetime(2026, 1, 2, tzinfo=UTC))
    monkeypatch.setattr(backups, "datetime", stopped)
    (first := backups.next_backup(Path("haul.crewlog"), "manual")).touch()
    second = backups.next_backup(Path("haul.crewlog"), "manual")
    assert first < second and backups.occasion_of(second) == "manual"
