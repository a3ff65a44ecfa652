"""The invented plays, with the right values written beside their lines."""

import json
from importlib.resources import files

import pytest

from tests.table import PLAYS


def check(table, kind, text):
    if kind == "#!":
        assert table.refuse(text)
    elif kind == "#?":
        assert table.findings == [] if text == "ok" else int(text) in table.findings
    else:
        path, wanted = text.split(None, 1)
        value = table.shown
        for key in path.split("."):
            value = value[key]
        assert value == json.loads(wanted), path


@pytest.mark.parametrize("play", sorted(PLAYS.glob("*.play")), ids=lambda path: path.stem)
def test_every_check_of_the_play_holds(open_table, play):
    table, checks = open_table(), 0
    for line in play.read_text("utf-8").splitlines():
        if line[:2] in ("#=", "#!", "#?"):
            check(table, line[:2], line[2:].strip())
            checks += 1
        else:
            table.play(line)
    assert checks > 10


@pytest.mark.parametrize(("game", "sessions"), [("sv", 3), ("squad", 1)])
def test_the_demo_keeps_to_the_rules_and_forces_nothing(open_table, game, sessions):
    table = open_table()
    status, _, errors = table.shell("run", files("recorder") / "demos" / f"{game}.play")
    assert (status, errors) == (0, "")
    report = table.json("audit")
    assert (report["ok"], report["forced"], table.state.session) == (True, [], sessions)
