"""The invented plays, with the right values written beside their lines."""

import json
from importlib.resources import files

import pytest

from rules.errors import AgainstTheRules, Problem
from tests.table import PLAYS, copy_the_games

# A mistyped line is refused too. So a `#!` line must break a rule of the game, or be listed here
# with its reason.
OTHER_REFUSALS = {
    "add ada": "is taken",
    "arlo hack 6": '"hack" means nothing here',
    "arlo skirmish gambit 6 4 2": "gambit",
    "jo parkour 4 4": "parkour",
    "set jo bitcreds=3": "bitcreds",
    "upkeep": "Blades in the Dark",
    "kira hack 7": "cannot show 7",
    "note the mole is Adam --secrte": "no flag --secrte",
    "redo": "nothing to redo",
    "stress ad +1": "Ada or Adam",
    "undo 1": "cannot be undone",
    "undo 2": "would leave",
    "undo 5": "would leave",
    "undo 23": "struck already",
    "undo 999": "no entry 999",
}


def check_refused(table, line):
    before = table.shown
    with pytest.raises(Problem) as refusal:
        table.play(line)
    assert table.shown == before
    if line in OTHER_REFUSALS:
        assert OTHER_REFUSALS[line] in refusal.value.message
    else:
        assert isinstance(refusal.value, AgainstTheRules), f"{line}: {refusal.value}"


def check(table, kind, text):
    if kind == "#!":
        check_refused(table, text)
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
    copy_the_games()
    for line in play.read_text("utf-8").splitlines():
        if line[:2] in ("#=", "#!", "#?"):
            check(table, line[:2], line[2:].strip())
            checks += 1
        else:
            table.play(line)
    assert checks > 10


@pytest.mark.parametrize("typo", ["kria hack 6 4", "kira hakc 6 4", "kira hack 6 4 --psuh"])
def test_a_mistyped_line_does_not_pass_for_a_refusal(table, typo):
    table.play("add Kira hack=1")
    check_refused(table, "kira hack 6 4")
    with pytest.raises(AssertionError):
        check_refused(table, typo)


@pytest.mark.parametrize(("game", "sessions"), [("sv", 3), ("squad", 1), ("blades", 2)])
def test_the_demo_keeps_to_the_rules_and_forces_nothing(open_table, game, sessions):
    table = open_table()
    status, _, errors = table.shell("run", files("recorder") / "demos" / f"{game}.play")
    assert (status, errors) == (0, "")
    report = table.json("audit")
    assert (report["ok"], report["forced"], table.state.session) == (True, [], sessions)
