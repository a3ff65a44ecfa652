"""The checks in `tests/lines/`. A file's plain lines set up a table, and each check starts from it.

    TYPED => LONG    TYPED records what LONG records, with no warning
    TYPED ?> LONG    it does; or it is refused or warned of, and the lines then offered do
    TYPED !> WORDS   it is refused with those words, and no line is offered

`;;` parts several lines on one side.
"""

import re
import shutil

import pytest

from rules.errors import Problem
from tests.table import ROOT, Table

CHECK = re.compile(r"(.+) ([=?!]>) (.+)")
FILES = {
    path.stem: path.read_text("utf-8").splitlines()
    for path in sorted((ROOT / "tests" / "lines").glob("*.lines"))
}


def checks(kind):
    found = ((name, CHECK.fullmatch(line)) for name, lines in FILES.items() for line in lines)
    return [
        pytest.param(name, check[1].split(" ;; "), check[3], id=check[1])
        for name, check in found
        if check and check[2] == kind
    ]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lines")
    for name, lines in FILES.items():
        with Table(folder / name) as table:
            table.run("\n".join(line for line in lines if not CHECK.fullmatch(line)))
    return folder


@pytest.fixture
def played(prepared, open_table):
    def play(name, lines, copy="typed"):
        table = open_table(name=shutil.copy(prepared / name, copy))
        table.hurry()
        table.play(*lines)
        return table

    return play


def sheets(table):
    return table.shown | {"entry": None}


def story(table):
    return [(entry["told"], entry["note"], entry["secret"]) for entry in table.json("log")]


def told(table):
    """The story as it stands, however it was corrected."""
    return [(beat.note, beat.secret) for beat in table.campaign.history().story]


@pytest.mark.parametrize(("name", "typed", "long"), checks("=>"))
def test_a_short_form_records_what_its_long_form_does(played, name, typed, long):
    table, long = played(name, typed), long.split(" ;; ")
    assert table.outcome.warnings == []
    expected = played(name, long, "long")
    assert sheets(table) == sheets(expected)
    if len(typed) == len(long):
        assert story(table) == story(expected)
    assert table.findings == []


@pytest.mark.parametrize(("name", "typed", "long"), checks("?>"))
def test_a_slip_is_offered_the_lines_that_put_it_right(played, name, typed, long):
    table = played(name, typed[:-1])
    try:
        offered = table.do(typed[-1]).instead
    except Problem as problem:
        offered = [problem.meant]
        assert problem.meant in str(problem)
    for line in offered:
        assert table.do(line).warnings == []
    expected = played(name, long.split(" ;; "), "long")
    assert sheets(table) == sheets(expected)
    assert told(table) == told(expected)


@pytest.mark.parametrize(("name", "typed", "words"), checks("!>"))
def test_what_has_no_one_meaning_is_refused(played, name, typed, words):
    refusal = played(name, typed[:-1]).refuse(typed[-1])
    assert words in refusal and "Did you mean:" not in refusal


def test_a_line_for_several_is_one_entry_that_one_undo_strikes(played):
    table = played("sv", [])
    before, last = sheets(table), table.entry
    assert table.do("stress all 1").entry.number == last + 1
    table.play("undo")
    assert sheets(table) == before
