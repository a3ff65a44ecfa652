"""The code knows engines, and no game by its name."""

import ast

from rules.titles import TITLES
from tests.table import ROOT

NAMES = {*TITLES, *TITLES.values()}


def comparisons_in(path):
    """With the name of a game that ships. An effect's `who` has "squad" as a stored word."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Compare | ast.MatchValue):
            texts = {inner.value for inner in ast.walk(node) if isinstance(inner, ast.Constant)}
            if texts & NAMES and ".who" not in (code := ast.unparse(node)):
                yield f"{path.relative_to(ROOT)}: {code}"


def test_no_code_branches_on_a_games_name():
    paths = [
        path for top in ("rules", "recorder", "exports") for path in (ROOT / top).rglob("*.py")
    ]
    assert len(paths) > 400
    assert [found for path in paths for found in comparisons_in(path)] == []


def test_a_game_plays_alike_under_another_name(open_table, tmp_path):
    script = (ROOT / "recorder" / "demos" / "blades.play").read_text("utf-8")
    ours, renamed = open_table(), open_table(name="renamed.crewlog")
    ours.run(script)
    text = ours.play("games export -o -").replace('key = "blades"', 'key = "knives"')
    (tmp_path / "knives.toml").write_text(text.replace("Blades in", "Knives in"), "utf-8")
    renamed.run(script.replace("--game blades", "--game knives.toml"))
    assert renamed.shown == ours.shown | {"game": "knives"}
