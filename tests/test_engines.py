"""The code knows engines, and no game by its name."""

import ast
import re

import pytest

from rules.titles import TITLES
from tests.effort import one_in
from tests.exports.paper import written
from tests.table import ROOT

NAMES = {*TITLES, *TITLES.values()}
# Old campaigns are told apart by their game's name, and nothing else is.
EXEMPT = ROOT / "rules" / "migrations"
WHICH_GAME = re.compile(r"(?i)game\W+(key|title)\b|\.layout\b|\.stored\(\)|\.first\(\)|drawn_for")
AGAINST_ANOTHER = re.compile(
    r"other\.game\.key|\.key (==|!=) .*\.key|origin\.game == |typed\.lower"
)


def branches_in(source):
    """An effect's `who` has "squad" as a stored word. Two games may be compared with each other."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Compare | ast.MatchValue):
            texts = {inner.value for inner in ast.walk(node) if isinstance(inner, ast.Constant)}
            if texts & NAMES and ".who" not in (code := ast.unparse(node)):
                yield code
        is_a_choice = isinstance(node, ast.If | ast.IfExp | ast.While)
        tests = [node.test] if is_a_choice else node.values if isinstance(node, ast.BoolOp) else []
        for code in map(ast.unparse, tests):
            if WHICH_GAME.search(code) and not AGAINST_ANOTHER.search(code):
                yield code


@pytest.mark.parametrize(
    "source",
    [
        "folder = game.layout or game.engine",
        "view = own if game.layout else usual",
        "if whole != edit.text and game.stored(): pass",
        "if not placer.state.game.layout: pass",
        "if game.key == 'sv': pass",
        "if state.game.key in OURS: pass",
    ],
)
def test_the_check_finds_each_way_of_asking_which_game_it_is(source):
    assert list(branches_in(source))


def test_no_code_asks_which_game_it_plays():
    paths = [p for top in ("rules", "recorder", "exports") for p in (ROOT / top).rglob("*.py")]
    assert len(paths) > 300
    found = {
        path.name: branches
        for path in paths
        if path.parent != EXEMPT and (branches := list(branches_in(path.read_text("utf-8"))))
    }
    assert found == {}


def test_no_template_is_for_one_game():
    paths = list((ROOT / "templates").rglob("*.j2"))
    assert len(paths) > 20
    for path in paths:
        assert not {path.parent.name, path.name.partition(".")[0]} & NAMES
        assert not re.search(r"drawn_for|layout|" + "|".join(TITLES.values()), _tags(path)), path


def _tags(path):
    return " ".join(re.findall(r"\{[{%].*?[%}]\}", path.read_text("utf-8")))


@pytest.mark.parametrize("key", one_in(3, TITLES, 1))
def test_a_game_plays_and_prints_alike_under_another_key(open_table, tmp_path, key):
    script = (ROOT / "recorder" / "demos" / f"{key}.play").read_text("utf-8")
    ours, renamed = open_table(), open_table(name="renamed.crewlog")
    ours.run(script)
    text = ours.play("games export -o -").replace(f'key = "{key}"', 'key = "other"')
    (tmp_path / "other.toml").write_text(text, "utf-8")
    renamed.run(re.sub(r"(?m)^(new .*?)(?: --game \w+)?$", r"\1 --game other.toml", script))
    assert renamed.shown == ours.shown | {"game": "other"}
    for line, ending in (("sheet", ".html"), ("reference", ".html"), ("recap", ".md")):
        assert written(renamed, line, ending=ending) == written(ours, line, ending=ending)
