"""On random play: each sentence is true of the log, and no secret or rerun changes one."""

import random
import re
import subprocess
import sys
from contextlib import suppress

import pytest

from exports.recaps import recaps
from rules.core.rolls import Roll
from rules.core.timeline import revised
from rules.errors import Problem
from tests.effort import quick_run_takes, sized
from tests.exports.recap.reading import told
from tests.exports.secrecy.outputs import players
from tests.invented import OPENINGS, some_lines

DEEDS = ("opens the door{}", "opening the door{}", "opened the door{}", "open the door{}")
SECRETS = (
    "note ZZ is watching --secret",
    "npc ZZmole{} --secret",
    "clock new ZZplot{} 2 --secret",
    "thread ZZ{} --secret",
    "set kira gm_notes=ZZ{}",
    "harm dex 3 ZZ{} --secret --no-roll",
    "wound dex 5 --secret --no-roll",
)
TELLINGS = ("", "--story", "--short", "--own-words", "--who kira")


def played(table, game):
    """Two sessions, in which most lines have a story that names their entry."""
    chance = random.Random(3)
    table.play(*OPENINGS[game], "session start")
    while table.entry < sized(90, 240):
        for line in some_lines(game, chance, rare=False):
            words = chance.choice(DEEDS).format(table.entry + 1) * (chance.random() < 0.6)
            with suppress(Problem):
                table.play(line.partition(" -m")[0] + f" -m '{words}'" * bool(words))
        if table.entry > 45 and table.state.session == 1:
            table.play("session start")
    return table


@pytest.fixture(params=OPENINGS)
def evenings(request, open_table):
    return played(open_table(request.param), request.param)


@quick_run_takes(3)
def test_every_sentence_is_true_of_the_log(evenings):
    edition = players(evenings)
    finals = dict(
        zip((b.line_id for b in edition.timeline), revised(edition.timeline), strict=True)
    )
    rolls = {at: one[0] for at, one in finals.items() if one and isinstance(one[0], Roll)}
    checked = 0
    for session in recaps(edition):
        text = " ".join(text for scene in session.scenes for text in scene.paragraphs)
        assert re.findall(r"[→`{}]|\dd6|\.\.| \.|  |, ,|(?:^|\. )[a-z]", text) == []
        assert " dies" not in text or "dead" in str(evenings.shown["characters"])
        for moment in (m for scene in session.scenes for m in scene.moments if m.line_id in rolls):
            roll = rolls[moment.line_id]
            if moment.kind == "roll" and moment.outcome and moment.note:
                is_tried = re.search(r"to open the door|“open", moment.own_prose)
                assert bool(is_tried) == (roll.outcome == "failure" and not moment.is_always_done)
                assert moment.own_prose.count(session.people[moment.about].called) >= 1
                checked += 1
            if odds := re.search(r"1 in (\d+)", moment.odds):
                chances = roll.chances()
                better = chances.get("critical", 0) if roll.outcome == "success" else 0
                assert round(1 / (chances[roll.outcome] + better)) == int(odds[1])
        failures = sum(outcome == "failure" for _, outcome in session.rolls)
        assert failures or not re.search("badly|Little goes right", session.headline)
    assert checked > 5


@quick_run_takes(2)
def test_no_secret_changes_a_players_recap(evenings):
    chance, last = random.Random(5), evenings.entry
    before = [told(evenings, number, flags) for number in (1, 2) for flags in TELLINGS]
    for n, line in enumerate(SECRETS * 2):
        with suppress(Problem):
            evenings.play(f"insert {chance.randrange(12, last)} {line.format(n)}")
    assert evenings.entry > last + 8 and "ZZ" in told(evenings, 1, "--gm") + told(
        evenings, 2, "--gm"
    )
    assert [told(evenings, number, flags) for number in (1, 2) for flags in TELLINGS] == before


def test_a_secret_death_or_secret_failures_do_not_change_the_arc(table):
    table.play("add Kira hack=1", "add Tam hack=1", "job start Lift", *["kira hack 6"] * 3)
    table.play(*["tam hack 1 --secret"] * 4, "set tam dead --secret", "job end")
    assert "goes off cleanly" in told(table, "--short") and "Tam dies" in told(
        table, "--short --gm"
    )


@quick_run_takes(1)
def test_the_same_log_gives_the_same_text_in_another_process(evenings, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    monkeypatch.setenv("PYTHONUTF8", "1")
    for flags in TELLINGS[1:3]:
        line = [
            sys.executable,
            "-m",
            "recorder",
            "--campaign",
            evenings.path,
            "recap",
            flags,
            "-o",
            "-",
        ]
        again = subprocess.run(line, capture_output=True, encoding="utf-8", check=True)
        assert again.stdout == told(evenings, flags)
