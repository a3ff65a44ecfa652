"""The read-back of a line that is being typed."""

import random
from pathlib import Path

import pytest

from recorder.app.hints import foretelling
from recorder.app.hints.preview import preview
from rules.core.changes import sheet_changes
from rules.core.ruling import Ruling
from rules.dice import Cup
from rules.errors import Problem
from tests.effort import sized
from tests.invented import OPENINGS, some_lines


@pytest.fixture
def crew(table):
    table.play('add "Kira Voss" hack=1 helm=2', "add Dex scrap=2", "job start Heist")
    table.play("clock new Alarm 6", "npc Hob", "harm dex 2 Shot")
    return table


def read_back(table, line):
    return " · ".join(part.text for part in preview(line, table.state).parts)


def marked(table, line):
    word = preview(line, table.state).word
    return word and line[slice(*word)]


HACK = "Kira Voss · Hack · risky, standard"
ONE_DIE = f"{HACK} · 1 die: Hack 1 · 17% success · 33% partial"


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("ki ha push", f"{HACK} · 2 dice: Hack 1, push · 31% success · 44% partial"),
        ("kira hack clock alarm: Cuts in", f'{ONE_DIE} · clock Alarm · story "Cuts in"'),
        (
            "kira hack push 5 4",
            f"{HACK} · PARTIAL · 2 dice: Hack 1, push · Kira Voss stress 0 → 2",
        ),
        ("odds kira hack", ONE_DIE),
        ("dex takes two stress", "Dex stress 0 → 2"),
        ("alarm +2", "Alarm ■■□□□□ 0 → 2/6"),
        ("dex armor", "Dex armor left 1 → 0 · changes #7"),
        ("set hob role=Fence", "Hob role → Fence"),
        ("note They find a secret door", "Note: They find a secret door"),
        ("note (secret) Hob lied", "secret · Note: Hob lied"),
        ("entanglement", "Entanglement"),
        ("kira hack 6 4", "Kira Voss rolls 1 die here (Hack 1), but you gave 2."),
        ("harm kira", "harm WHO LEVEL [TEXT] · The level is missing."),
        ("kira", "Kira Voss …"),
        ("session ", "session start · session end · session summary"),
        ("kira hack with help fr", f"{ONE_DIE} · …"),
        ("kira hack assist ", f"{ONE_DIE} · …"),
        ("", ""),
        ("# a comment", ""),
    ],
)
def test_it_says_what_enter_would_do(crew, line, shown):
    assert read_back(crew, line) == shown


def test_a_resistance_shows_what_it_may_cost(crew):
    assert "2.50 expected stress · 0.0% trauma" in read_back(crew, "dex resists with prowess")


def test_a_group_and_a_squad_roll_show_their_dice(crew, squad):
    assert "Dex 2d, Kira Voss 0d" in read_back(crew, "group dex scrap dex kira")
    squad.play("add Ghost move=2", "forward ghost +1")
    assert "2d6, Move +2, forward +1" in read_back(squad, "ghost stealth")
    assert "9: PARTIAL" in read_back(squad, "ghost stealth 4 2")


@pytest.mark.parametrize(
    "line",
    ["gm heat +1", "npc Zork [hidden]", "clock new Doom 4 --secret", "kira hack #secret"],
)
def test_a_secret_line_starts_with_the_word(crew, line):
    assert preview(line, crew.state).is_secret and read_back(crew, line).startswith("secret · ")


def test_a_line_that_names_a_secret_says_so(crew):
    crew.play("clock new Trap 4 --secret")
    assert read_back(crew, "tick trap") == "Trap ■□□□ 0 → 1/4 · Trap is secret"


def test_two_readings_of_a_secret_are_shown_before_enter(crew):
    found = preview("note Vex lies secret", crew.state)
    assert "could be the mark of a secret" in found.problem and not found.is_secret


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("kira hakc 6", "hakc"),
        ("kira hakc", "hakc"),
        ("  crewlog  stress   zork, 1", "zork"),
        ("stress zo\u0301rk 1", "zo\u0301rk"),
        ("odds kira hack --zz", "--zz"),
        ("kira hack --pu ", "--pu"),
        ("kira hack --pu", None),
        ("kira studi", None),
        ("kira hack 6: Zork hakc", None),
        ("kira hacks the door", None),
    ],
)
def test_the_word_that_is_not_understood_is_marked(crew, line, word):
    assert marked(crew, line) == word


@pytest.mark.parametrize(
    "line",
    [
        "kira hack desperate with help from dex, 6 4, clock alarm: Cuts the feed",
        "kira takes level 3 harm broken ribs",
        "dex resists with prowess 4",
        "clock new Vault door 8 --secret",
    ],
)
def test_nothing_is_marked_on_the_way_to_a_good_line(crew, line):
    assert [line[:end] for end in range(len(line) + 1) if marked(crew, line[:end])] == []


@pytest.mark.parametrize("line", ["portrait kira x.png", "games load x.toml", "run x.txt"])
def test_no_file_is_read(crew, line):
    Path(line.split()[-1]).write_text("Not what it should be")
    found = preview(line, crew.state)
    assert found.usage.startswith(line.split()[0]) and not found.problem


@pytest.mark.parametrize("game", OPENINGS)
def test_it_agrees_with_enter_whatever_the_stand_in_dice(open_table, monkeypatch, game):
    def with_other_dice(intent, state, dice, *, forced):
        cup = Cup(dice, lambda sides: max(1, sides - 1))
        intent.decide(ruling := Ruling(state, state.line_id + 1, cup, forced=forced))
        return ruling

    table, chance = open_table(game), random.Random(2)
    table.play(*OPENINGS[game])
    for line in (line for _ in range(sized(35, 120)) for line in some_lines(game, chance)):
        before = table.state
        found, shown = preview(line, before), read_back(table, line)
        with monkeypatch.context() as patch:
            patch.setattr(foretelling, "rehearse", with_other_dice)
            assert read_back(table, line) == shown, line
        try:
            entry = table.do(line).entry
        except Problem:
            assert found.problem or found.usage or shown[-1:] in ("", "…"), line
            continue
        assert not found.problem, line
        if entry and entry.op == "play" and not found.usage:
            assert found.is_secret or not entry.secret, line
            if not (found.pool or entry.reaches()):
                changes = sheet_changes(before, table.state)
                assert all(change.difference() in shown for change in changes), line
