import io

import pytest

from recorder.terminal.console import Stream
from recorder.text.blocks import Span
from recorder.text.widths import clipped, width_of


class FakeScreen(io.TextIOWrapper):
    def __init__(self, encoding="utf-8", is_screen=True):
        super().__init__(io.BytesIO(), encoding, write_through=True, newline="\n")
        self.is_screen = is_screen

    def isatty(self):
        return self.is_screen


def said(*parts, console=None, **layout):
    console = console or FakeScreen()
    Stream(console).say(*parts, **layout)
    return console.buffer.getvalue().decode(console.encoding)


@pytest.fixture(autouse=True)
def _on_a_narrow_colour_screen(monkeypatch):
    monkeypatch.setenv("COLUMNS", "24")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)


def test_a_screen_gets_colour():
    assert said(Span("FAILURE", "bad")) == "\x1b[1;31mFAILURE\x1b[0m\n"


@pytest.mark.parametrize(("name", "value"), [("NO_COLOR", "1"), ("TERM", "dumb")])
def test_colour_is_off_when_the_environment_says_so(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    assert said(Span("FAILURE", "bad")) == "FAILURE\n"


def test_a_pipe_gets_whole_lines_without_colour():
    text = "word " * 40 + "end"
    assert said(Span(text, "bad"), console=FakeScreen(is_screen=False)) == f"{text}\n"


def test_a_screen_wraps_between_words_with_a_hanging_indent():
    wrapped = said("The crate is warm, and it hums all night", indent=2, hang=2)
    assert wrapped == "  The crate is warm,\n    and it hums all\n    night\n"


def test_wrapping_counts_the_letters_that_a_plain_console_shows():
    rows = said("a → b → c → d → e → f → g", console=FakeScreen("ascii")).splitlines()
    assert rows == ["a -> b -> c -> d -> e", "-> f -> g"]


@pytest.mark.parametrize(
    ("encoding", "shown"), [("ascii", "Ore ##. 1->2 ?"), ("cp1252", "Oré ##. 1->2 ?")]
)
def test_a_console_gets_the_nearest_letters_that_it_has(encoding, shown):
    assert said("Oré ■■□ 1→2 星", console=FakeScreen(encoding)) == f"{shown}\n"


def test_control_and_direction_characters_are_shown_and_not_obeyed():
    text = said("\x1b[2J\x9b\u202e\r\n", console=FakeScreen(is_screen=False))
    assert text == "\\x1b[2J\\x9b\\u202e\\r ↵\n"


def test_wide_letters_take_two_columns_and_marks_none():
    assert (width_of("星野"), width_of("e\u0301"), width_of("कुछ")) == (4, 1, 2)
    assert clipped("星野ゆき", 6) == "星野…"


def test_a_right_to_left_name_leaves_the_numbers_beside_it_alone():
    text = said("שרה stress 0 → 2", console=FakeScreen(is_screen=False))
    assert text == "\u2067שרה\u2069 stress 0 → 2\n"


def test_each_row_of_a_wrapped_right_to_left_note_is_isolated():
    rows = said("Note: " + "שלום עולם 3 " * 5 + "סוף!").splitlines()
    assert len(rows) > 2
    assert all(row.count("\u2067") == 1 and row.endswith("\u2069") for row in rows)


def test_a_clipped_passage_is_closed():
    assert clipped("\u2067שלום עולם\u2069", 5) == "\u2067שלום\u2069…"


def test_a_console_without_isolates_gets_only_the_letters():
    assert said("שרה 2", console=FakeScreen("cp1255")) == "שרה 2\n"


def test_json_has_no_isolates(table):
    table.play("add שרה")
    assert table.shown["characters"]["שרה"]["name"] == "שרה"
