"""Names that Windows keeps, paths as it writes them, and files that another program has open."""

import errno
import ntpath
import os
from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from exports.templating.folder import TemplateFolder
from exports.writing import output, scratch
from recorder.language import suggestions
from recorder.terminal.prompt.tab import as_typed, tabbed
from rules.errors import Refusal
from tests.needs import ON_WINDOWS
from tests.pretending import pretend


@pytest.fixture
def windows(monkeypatch):
    pretend(monkeypatch, "win32", output, scratch)
    monkeypatch.setattr(scratch, "_PAUSES", (0, 0))


def refuse_to_replace(monkeypatch, times):
    refusals = iter(range(times))

    def replace(source, target, real=Path.replace):
        if next(refusals, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied", str(source), None, str(target))
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)


@pytest.mark.parametrize("line", ["export -o out.csv", "export -o out.jsonl", "recap -o out.md"])
def test_an_output_that_is_open_in_a_viewer_is_to_be_closed(evening, windows, monkeypatch, line):
    (path := Path(line.split()[-1])).write_text("Before")
    if not ON_WINDOWS:
        refuse_to_replace(monkeypatch, times=100)
    with path.open() as viewer:
        assert "Close it there" in evening.refuse(f"{line} --force")
        assert viewer.read() == "Before"
    assert not list(Path().glob("*.part"))


def test_a_virus_scanners_short_look_does_not_stop_an_output(evening, windows, monkeypatch):
    refuse_to_replace(monkeypatch, times=2)
    evening.play("export -o out.csv")
    assert Path("out.csv").stat().st_size


def test_a_folder_that_is_forbidden_is_not_blamed_on_a_viewer(evening, windows, monkeypatch):
    def forbidden(folder, mode):
        raise PermissionError(errno.EACCES, "Access is denied", str(folder / "scratch"))

    Path("out.csv").touch()
    monkeypatch.setattr(output, "scratch_in", forbidden)
    assert "Access is denied" in evening.refuse("export -o out.csv")


def test_an_input_that_a_spreadsheet_keeps_to_itself_is_to_be_closed(table, windows, monkeypatch):
    def held(path, *arguments):
        raise PermissionError(errno.EACCES, "Permission denied", str(path))

    Path("crew.csv").write_text("name\nKira")
    monkeypatch.setattr(Path, "open", held)
    assert "Close it there" in table.refuse("import crew.csv")


@pytest.mark.parametrize(
    ("name", "cause"),
    [("NUL.csv", "a device"), ("com1.old.csv", "a device"), ("Night 1: Heist.csv", "allows no :")],
)
def test_a_name_that_windows_keeps_is_refused(evening, windows, name, cause):
    assert cause in evening.refuse(f'export -o "{name}"')


def test_a_name_that_crewlog_chooses_is_never_a_device():
    stems = map(output.file_stem, ["Con", "LPT1", "The Long Con"])
    assert list(stems) == ["con_", "lpt1_", "the-long-con"]


def test_a_template_cannot_make_crewlog_look_at_a_share(tmp_path, monkeypatch):
    folder, looked_at = TemplateFolder(tmp_path), []
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="leads out"):
        patch.setattr(os.path, "realpath", looked_at.append)
        folder.read(PureWindowsPath(r"\\server\share\picture.png"))
    assert looked_at == []


@pytest.mark.parametrize("path", [r"C:\notes\new.txt", r"..\a:b\x.txt", r"C:\My Games\x.txt"])
@pytest.mark.parametrize("command", ["run", "import", "restore", "portrait kira"])
def test_a_path_keeps_its_drive_and_its_backslashes_in_a_line(evening, command, path):
    typed = f'"{path}"' if " " in path else path
    assert path in evening.refuse(f"{command} {typed}")


@pytest.fixture
def backslashes(monkeypatch):
    def scandir(folder):
        return os.scandir(folder.replace("\\", "/"))

    monkeypatch.setattr(suggestions, "os", SimpleNamespace(path=ntpath, scandir=scandir))


@pytest.mark.parametrize(
    ("typed", "offered", "goes_on"),
    [
        ("games\\", '"games\\Old Notes\\"', True),
        ("games/old", '"games/Old Notes/"', True),
        ('"games\\Old Notes\\"', '"games\\Old Notes\\night.txt"', False),
        ('"games\\Old Notes\\"NI', '"games\\Old Notes\\night.txt"', False),
    ],
)
def test_tab_goes_on_through_folders(table, backslashes, typed, offered, goes_on):
    Path("games/Old Notes").mkdir(parents=True)
    Path("games/Old Notes/night.txt").touch()
    replaces, (found,) = tabbed(f"run {typed}", table.state)
    assert (replaces, as_typed(found), found.goes_on) == (len(typed), offered, goes_on)


def test_tab_finds_a_name_whose_accent_a_mac_has_decomposed():
    Path("Ore\u0301.txt").touch()
    assert len(suggestions.paths("Or\u00e9")) == 1
