"""Printing does a bounded amount of work, and leaves nothing behind."""

import os
import subprocess
import sys
from unittest.mock import patch

import pytest

from exports import fonts
from tests.effort import quick_run_takes
from tests.exports.paper import Printed, written
from tests.needs import needs_pango

pytestmark = needs_pango

LENGTH = 49_000
RUNS = {
    "letters": "a" * LENGTH,
    "Hebrew": "ש" * LENGTH,
    "Chinese": "星" * LENGTH,
    "emoji": "🚀" * LENGTH,
    "joined emoji": "👩\u200d" * (LENGTH // 2),
    "marks": "a" + "\u0301" * LENGTH,
    "spaces": f"a{' ' * LENGTH}b",
    "no-break spaces": "a" + "\u00a0" * LENGTH + "b",
}


@pytest.fixture(autouse=True)
def _in_a_session(table):
    table.play("session start")


def printed_with_work(table, line):
    """Also how many characters Pango was given, which is what printing's time follows."""
    from weasyprint.text.line_break import Layout

    with patch.object(Layout, "set_text", autospec=True, side_effect=Layout.set_text) as set_text:
        printed = Printed(table, *line.split())
    return printed, sum(len(call.args[1]) for call in set_text.call_args_list)


@quick_run_takes(3)
@pytest.mark.parametrize("run", RUNS)
def test_a_very_long_run_in_a_note_takes_little_work(table, run):
    table.play(f'note "{RUNS[run]}"')
    recap, work = printed_with_work(table, "recap")
    assert recap.pages == 1 and work < LENGTH


@quick_run_takes(2)
@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("session start {}", "book"),
        ("harm kira 3 {}", "recap"),
        ("set kira playbook={}", "sheet kira"),
        ("set kira notes={}", "sheet kira --fillable"),
        ("faction new Guild notes={}", "sheet clocks"),
    ],
)
def test_a_very_long_word_is_shortened_with_one_warning(table, typed, line):
    table.play("add Kira", typed.format(RUNS["letters"]))
    printed, work = printed_with_work(table, line)
    assert work < 2 * LENGTH
    assert printed.errors.count("without a space") == 1


def test_html_keeps_a_very_long_word_whole(table):
    table.play(f"note {RUNS['letters']}")
    assert RUNS["letters"] in written(table, "recap", ending=".html")


def test_long_words_are_printed_whole_with_work_in_step_with_their_length(table):
    table.play("add Kira", f'kira hack 4 2 -m "{" ".join(["x" * 4000] * 3)}"')
    recap, work = printed_with_work(table, "recap")
    assert "".join(recap.texts).count("x") >= 12_000 and work < 100 * 12_000
    assert (recap.faults(), recap.errors) == ([], "")


def test_thousands_of_short_lines_do_not_take_a_line_each(table):
    table.shell("note", "a\n" * 3000)
    recap = Printed(table, "recap")
    assert recap.pages < 12 and "".join(recap.texts).count("a") >= 3000


def test_a_space_at_the_end_of_a_full_line_can_be_measured(styled):
    table, folder = styled
    (folder / "recap.html.j2").write_text(
        "<html lang=en><p style='float: left'><b>Dock</b> <i></i> "
    )
    assert Printed(table, "recap").lacks("Dock") == []


@pytest.fixture
def with_own_font(styled, tmp_path):
    """A table whose font WeasyPrint must unpack, and an empty temporary folder."""
    table, folder = styled
    (folder / "own.woff").write_bytes((fonts.FOLDER / "IBMPlexSans-Italic.woff").read_bytes())
    (folder / "custom.css").write_text('@font-face { font-family: Own; src: url("own.woff") }')
    (tmp_path / "temporary").mkdir()
    return table, tmp_path / "temporary"


def test_a_command_leaves_nothing_in_the_temporary_folder(with_own_font):
    table, temporary = with_own_font
    command = [sys.executable, "-m", "recorder", "--campaign", table.path, "recap"]
    subprocess.run(command, env=os.environ | {"TMPDIR": str(temporary)}, check=True)
    assert list(temporary.iterdir()) == []


def test_ctrl_c_leaves_nothing_in_the_temporary_folder(with_own_font, monkeypatch):
    table, temporary = with_own_font
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    held = []

    def interrupt(*_, **__):
        held.extend(temporary.iterdir())
        raise KeyboardInterrupt

    with patch("weasyprint.Document.write_pdf", interrupt), pytest.raises(KeyboardInterrupt):
        table.play("recap")
    assert held and list(temporary.iterdir()) == []
