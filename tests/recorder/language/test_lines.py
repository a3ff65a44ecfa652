"""The checks in `tests/lines/`. A file's plain lines set up a table, and each check starts from it.

    TYPED => LONG    TYPED records what LONG records
    TYPED ?> LONG    it does; or it is refused, and each line that is offered is accepted
    TYPED !> WORD    it is refused, or WORD is in none of the players' documents
    TYPED x> WORDS   it is refused with those words

`;;` parts several lines on one side. Letter case is ignored, and one story may be a longer cut of
the other.
"""

import json
import re
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

import pytest

from rules.errors import Problem
from tests.effort import THOROUGH, one_in
from tests.exports.secrecy.outputs import known_to, players
from tests.table import ROOT, Table

CHECK = re.compile(r"(?!#\s)(.+?) ([=?!x]>) (.+)")
FILES = {
    path.stem: path.read_text("utf-8").splitlines()
    for path in sorted((ROOT / "tests" / "lines").glob("*.lines"))
}


def checks(kind):
    found = ((name, CHECK.fullmatch(line)) for name, lines in FILES.items() for line in lines)
    listed = [
        pytest.param(name, check[1].split(" ;; "), check[3], id=f"{name}: {check[1]}")
        for name, check in found
        if check and check[2] == kind
    ]
    evenings = [one for one in listed if one.id.startswith("evening")]
    return [*(one for one in listed if not one.id.startswith("evening")), *one_in(25, evenings)]


@pytest.fixture(scope="module")
def prepared(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lines")

    @cache
    def prepare(name):
        with Table(folder / name) as table:
            table.run("\n".join(line for line in FILES[name] if not CHECK.fullmatch(line)))
        return table.path

    return prepare


@pytest.fixture
def played(prepared, open_table):
    def play(name, lines, copy="typed"):
        table = open_table(name=shutil.copy(prepared(name), copy))
        table.hurry()
        table.play(*lines)
        return table

    return play


def sheets(table):
    return json.dumps(table.shown | {"entry": None}, sort_keys=True).casefold()


def assert_same(table, expected):
    assert table.outcome.warnings == []
    assert sheets(table) == sheets(expected)
    logs = table.json("log"), expected.json("log")
    for pair in zip(*logs, strict=True) if len(logs[0]) == len(logs[1]) else ():
        told, wanted = ((str(entry["told"]).casefold(), entry["secret"]) for entry in pair)
        shorter, longer = sorted(((entry["note"] or "").casefold() for entry in pair), key=len)
        assert told == wanted
        assert shorter in longer and bool(shorter) == bool(longer)


@pytest.mark.parametrize(("name", "typed", "long"), checks("=>"))
def test_a_plain_line_records_what_its_long_form_does(played, name, typed, long):
    assert_same(played(name, typed), played(name, long.split(" ;; "), "long"))


@pytest.mark.parametrize(("name", "typed", "long"), checks("?>"))
def test_a_doubtful_line_is_understood_or_is_refused_with_offers_that_work(
    played, name, typed, long
):
    table = played(name, typed[:-1])
    last = table.entry
    try:
        table.play(typed[-1])
    except Problem as problem:
        assert table.entry == last and len(problem.offers) <= 3
        for number, offer in enumerate(problem.offers):
            played(name, [*typed[:-1], offer], f"offer-{number}")
    else:
        assert_same(table, played(name, long.split(" ;; "), "long"))


@pytest.mark.parametrize(("name", "typed", "word"), checks("!>"))
def test_a_secret_is_hidden_or_refused(played, name, typed, word):
    table = played(name, [])
    with suppress(Problem):
        table.play(*typed)
    assert word not in known_to(players(table))
    if not THOROUGH and len(word) % 8:
        return
    table.play("vault pages", "sheet -o sheets.html", "recap -o recap.md")
    files = [file for file in Path().rglob("*") if file.suffix in (".md", ".html")]
    assert len(files) > 2
    assert not [file for file in files if word in file.name + file.read_text("utf-8")]


@pytest.mark.parametrize(("name", "typed", "words"), checks("x>"))
def test_what_has_no_one_meaning_is_refused(played, name, typed, words):
    assert words in played(name, typed[:-1]).refuse(typed[-1])


def test_a_line_for_several_is_one_entry_that_one_undo_strikes(played):
    table = played("sv", [])
    before, last = sheets(table), table.entry
    assert table.do("stress all 1").entry.number == last + 1
    table.play("undo")
    assert sheets(table) == before
