"""Which backups are kept, who can read them, and where no output may go."""

import os
import shutil
import stat
from pathlib import Path

import pytest

from exports.writing.output import write_whole
from exports.writing.scratch import scratch_in
from recorder.store.backups import KEPT, backup_folder, backups_of
from tests.needs import needs_permissions, needs_symlinks
from tests.recorder.store.tampering import sql


def backed_up(table):
    return Path(table.play("backup").strip().removeprefix("Backed up to "))


def lengths(table, occasion):
    found = (path for path in backups_of(table.path) if path.stem.endswith(occasion))
    return sorted(sql(path, "SELECT max(number) FROM entry")[0][0] for path in found)


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


@pytest.fixture
def veteran(evening):
    """It has a full set of backups of both kinds."""
    for n in range(KEPT):
        evening.play("backup", "session end", f"session start Night {n}")
    evening.play("session end")
    return evening


@pytest.fixture
def lax_umask():
    usual = os.umask(0o022)
    yield
    os.umask(usual)


def test_only_the_last_few_that_were_asked_for_are_kept(veteran):
    before = lengths(veteran, "manual")
    veteran.play("backup")
    assert lengths(veteran, "manual") == [*before[1:], veteran.entry]


def test_a_backup_that_is_reported_exists_whatever_the_others_are_dated(veteran):
    for n, path in enumerate(reversed(backups_of(veteran.path))):
        path.rename(path.with_name(f"209{n}{path.name[4:]}"))
    before = lengths(veteran, "manual")
    assert backed_up(veteran).exists()
    assert lengths(veteran, "manual") == [*before[1:], veteran.entry]


def test_a_new_campaign_of_the_same_name_pushes_out_none_of_the_old_ones(veteran, open_table):
    good = set(backups_of(veteran.path))
    veteran.path.unlink()
    usurper = open_table("sv")
    for n in range(2 * KEPT):
        usurper.play(f"session start Day {n}", "backup", "session end")
    assert good < set(backups_of(veteran.path))
    assert len(backups_of(veteran.path)) == 2 * len(good) + 1  # The last is the old record.


def test_going_back_and_playing_on_pushes_out_none_of_the_abandoned_history(veteran):
    first, *later = backups_of(veteran.path)
    shutil.copy(first, veteran.path)
    veteran.play("merge --let-go")
    for n in range(2 * KEPT):
        veteran.play(f"session start Another night {n}", "backup", "session end")
    assert all(path.exists() for path in later)


def test_ending_one_session_again_and_again_pushes_out_no_other(veteran):
    good = lengths(veteran, "session")
    veteran.play(*["undo", "session end"] * 2 * KEPT)
    assert lengths(veteran, "session") == [*good, veteran.entry]


def test_the_same_backup_is_not_made_twice(veteran):
    first = backed_up(veteran)
    before = backups_of(veteran.path)
    assert [backed_up(veteran) for _ in range(2 * KEPT)] == [first] * 2 * KEPT
    assert backups_of(veteran.path) == before


def test_a_damaged_backup_is_not_taken_for_the_same_one(evening):
    first = backed_up(evening)
    first.write_bytes(first.read_bytes().replace(b"add Kira", b"add Kara"))
    second = backed_up(evening)
    assert sql(second, "SELECT * FROM entry") == sql(evening.path, "SELECT * FROM entry")


def test_the_gms_own_files_in_the_folder_are_left_alone(veteran):
    folder = backup_folder(veteran.path)
    veteran.play(f"backup -o {folder}/0-manual.bak")
    (folder / "2000-01-01-000000-000000-manual.bak").write_text("Not a campaign")
    for n in range(2 * KEPT):
        veteran.play(f"note Later {n}", "backup")
    assert len(list(folder.glob("*-manual.bak"))) == KEPT + 2
    assert "drops" in veteran.refuse(f"backup -o {folder}/2001-01-01-000000-000000-manual.bak")


@needs_permissions
@pytest.mark.parametrize("private", [0o600, 0o640, 0o644])
def test_no_copy_is_more_readable_than_the_campaign(evening, open_table, lax_umask, private):
    evening.path.chmod(0o644)
    evening.play("backup", "export -o old.jsonl")
    evening.path.chmod(private)
    evening.play("session end", "backup -o c.bak", "export -o old.jsonl", "export -o c.csv")
    evening.shell("salvage", "-o", "salvaged.db")
    evening.shell("restore", backups_of(evening.path)[0])
    open_table(name="imported.db").shell("import", "old.jsonl")
    copies = ["c.bak", "old.jsonl", "c.csv", "salvaged.db", "imported.db", evening.path]
    assert {mode(path) for path in (*copies, *backups_of(evening.path))} == {private}


@needs_permissions
def test_a_copy_gives_nothing_to_a_group_that_the_campaign_does_not(evening, monkeypatch):
    groups = [1, 2] if os.geteuid() == 0 else os.getgroups()
    other = next((group for group in groups if group != os.getegid()), None)
    if other is None:
        pytest.skip("needs a second group")
    os.chown(evening.path, -1, other)
    evening.path.chmod(0o640)
    evening.play("backup -o same.bak")
    assert Path("same.bak").stat().st_gid == other

    def forbidden(*arguments):
        raise PermissionError

    monkeypatch.setattr(os, "chown", forbidden)
    evening.play("backup -o other.bak")
    assert mode("other.bak") == 0o600


@needs_permissions
def test_a_file_that_is_written_again_stays_private(lax_umask):
    Path("recap.md").touch(0o600)
    write_whole(Path("recap.md"), b"The traitor is Dex")
    assert mode("recap.md") == 0o600


@pytest.mark.parametrize(
    "name",
    [
        "test.crewlog-journal",
        "TEST.CREWLOG-Journal",
        "test.crewlog-wal",
        "other.db-shm",
        "test.crewlog-journal.",
        "test.crewlog-backups",
        ".crewlog-0123456789ab.part",
        pytest.param("link.jsonl", marks=needs_symlinks),
    ],
)
def test_no_output_takes_the_name_of_a_working_file(evening, open_table, tmp_path, name):
    if name == "link.jsonl":
        Path(name).symlink_to("test.crewlog-journal")
    before = set(tmp_path.iterdir())
    for command in ("backup", "export", "salvage", "recap"):
        status, _, errors = evening.shell(command, "-o", name)
        assert status == 1 and "working files" in errors, command
    assert "working files" in open_table(name=name).shell("new", "X", "--game", "sv")[2]
    assert set(tmp_path.iterdir()) == before


def test_a_killed_writers_scratch_file_is_swept_and_a_live_ones_is_not(tmp_path):
    left = tmp_path / ".crewlog-0123456789ab.part"
    left.write_text("A secret")
    os.utime(left, (0, 0))
    with scratch_in(tmp_path, 0o600) as live, scratch_in(tmp_path, 0o600):
        assert (left.exists(), live.exists()) == (False, True)
