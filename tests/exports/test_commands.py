import io
import subprocess
import sys
from pathlib import Path

import pytest

from recorder.terminal.console import Console
from recorder.terminal.main import run
from rules.errors import Problem
from tests.needs import needs_pango


@pytest.fixture
def played(table):
    table.play("add Kira", "faction new Guild", "scene Dock", "add Late")
    return table


def files_in(folder):
    return sorted(path.name for path in folder.iterdir() if "crewlog" not in path.name)


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("sheet nobody", "Kira"),
        ("sheet guild --fillable", "Drop --fillable"),
        ("sheet places", "--gm includes"),
        ("sheet -o -", "Name a .pdf or .html file"),
        ("recap --short -o a.pdf", "End it in .md"),
        ("recap --short --story", "Give one"),
        ("sheet --blank wizard", "such as character"),
        ("sheet --blank --at 2", "Drop --at"),
        ("sheet --at 2 --session 1", "Give one"),
        ("sheet --at 99", "from 1 to 5"),
        ("sheet --game squad", "--blank"),
        ("sheet --paper a5", "letter"),
        ("sheet -o out.md", ".pdf or .html"),
        ("sheet --fillable -o out.html", "End it in .pdf."),
        ("sheet -o gone/out.pdf", "no folder"),
        ("recap 2", "from 1 to 1"),
        ("recap last", "must be a whole number"),
        ("recap -o out.docx", ".pdf, .html or .md"),
        ("recap -o test.crewlog", "would be lost"),
        ("book --templates gone", "crewlog templates"),
        ("reference --game chess", "squad"),
    ],
)
def test_bad_input_gets_the_way_out_and_writes_nothing(played, tmp_path, line, way_out):
    assert way_out in played.refuse(line)
    assert files_in(tmp_path) == []


def test_there_is_no_recap_before_the_first_session(table):
    assert "session start" in table.refuse("recap")


def test_a_blank_with_no_campaign_asks_for_the_game():
    errors = io.StringIO()
    assert run(["sheet", "--blank"], Console(err=errors)) == 2
    assert "--game" in errors.getvalue()


@needs_pango
def test_a_document_gets_a_sensible_name_which_is_printed(played, tmp_path):
    assert "test-session-1-gm.pdf" in played.play("recap --gm")
    assert files_in(tmp_path) == ["test-session-1-gm.pdf"]


def test_a_run_writes_its_documents_only_once_it_is_recorded(played, tmp_path):
    with pytest.raises(Problem):
        played.run("recap -o a.md\nstress nobody 1")
    Path("crewlog.txt").write_text("recap -o b.md")
    played.play("run crewlog.txt --dry-run")
    played.run("note Kept\nrecap -o c.md")
    assert files_in(tmp_path) == ["c.md"]
    assert "Kept" in (tmp_path / "c.md").read_text("utf-8")


def test_open_shows_the_file_and_warns_if_nothing_can(played, tmp_path, monkeypatch):
    opened = []
    monkeypatch.delattr("os.startfile", raising=False)
    monkeypatch.setattr("typer.launch", lambda path: opened.append(Path(path)) or 1)
    status, _, errors = played.shell("recap", "-o", "a.md", "--open")
    assert (status, opened) == (0, [(tmp_path / "a.md").resolve()])
    assert "No program" in errors


def test_open_uses_the_systems_own_way_on_windows(played, tmp_path, monkeypatch):
    def start(path):
        opened.append(path)
        if path.suffix == ".md":
            raise OSError("No application is associated with the specified file")

    opened = []
    monkeypatch.setattr("os.startfile", start, raising=False)
    assert played.shell("recap", "-o", "a.html", "--open")[2] == ""
    assert "No program" in played.shell("recap", "-o", "a.md", "--open")[2]
    assert opened == [(tmp_path / name).resolve() for name in ("a.html", "a.md")]


def test_long_work_shows_a_progress_bar_on_a_screen(squad, monkeypatch):
    class Screen(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    screen = Screen()
    assert run(["book"], Console(io.StringIO(), screen), squad.path) == 0
    assert "Printing the book" in screen.getvalue()


@needs_pango
def test_doctor_finds_the_bundled_scripts(open_table):
    status, answer, _ = open_table().shell("doctor")
    assert status == 0
    assert "fonts for Latin, Greek, Cyrillic" in answer


def test_help_and_html_do_without_the_slow_libraries(played):
    script = """
import sys
from recorder.app.commands import demo, printing
from recorder.app.commands import printing
from recorder.language.lines import portraits
assert not {"weasyprint", "jinja2", "rich", "PIL"} & set(sys.modules)
from recorder.terminal.main import run
assert run(["recap", "-o", "a.html"]) == 0 and "weasyprint" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b""


@needs_pango
def test_the_demo_makes_its_own_campaign_and_never_overwrites(played, tmp_path, monkeypatch):
    monkeypatch.setenv("CREWLOG_CAMPAIGN", str(played.path))
    assert played.shell("demo", "--game", "squad")[0] == 0
    folder = tmp_path / "crewlog-demo-squad"
    assert files_in(folder) == ["recap-1.html", "recap-1.md", "recap-1.pdf", "sheets.pdf"]
    assert played.entry == 5
    campaign = (folder / "demo.crewlog").read_bytes()
    assert "never overwrites" in played.refuse("demo crewlog-demo-squad")
    assert (folder / "demo.crewlog").read_bytes() == campaign


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("vault gm", "FOLDER"),
        ("export log.jsonl", "after -o"),
        ("vault My Notes", "in quotes"),
        ("sheet kira --paper -o a.html", "--paper needs a value"),
    ],
)
def test_a_slip_in_a_file_command_writes_nothing_and_says_how_to_type_it(table, line, way_out):
    table.play("add Kira")
    before = set(Path().iterdir())
    assert way_out in table.refuse(line)
    assert set(Path().iterdir()) == before


def test_a_clock_that_is_named_like_a_file_command_is_ticked(table):
    table.play("clock new Vault 8", "vault 2", "vault +1", "vault tick")
    assert table.ticks("Vault") == 4
