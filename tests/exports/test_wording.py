"""How a recap is worded, and its shorter tellings."""

import random
import re
from contextlib import suppress
from importlib.resources import files

import pytest

from exports.recap import voice
from exports.recap.short import length_of
from exports.recap.voice import with_ing, with_s
from exports.recaps import recap
from rules.errors import Problem
from rules.titles import TITLES
from tests.effort import quick_run_takes
from tests.exports.campaigns import MARKUP, prose
from tests.exports.paper import written
from tests.exports.secrecy.outputs import players
from tests.invented import OPENINGS, some_lines


def told(table, *flags):
    return table.play(" ".join(["recap", *flags, "-o -"]))


def evening(open_table, game, lines):
    table, chance = open_table(game), random.Random(3)
    table.play(*OPENINGS[game], "session start")
    while table.entry < lines:
        for line in some_lines(game, chance, rare=False):
            with suppress(Problem):
                table.play(line.partition(" -m")[0])
    return table


def lists_of(wording, path=()):
    for key, inner in wording.items():
        if isinstance(inner, dict):
            yield from lists_of(inner, (*path, key))
        elif isinstance(inner, list):
            yield (*path, key), inner


@pytest.mark.parametrize(("engine", "game"), [("fitd", "sv"), ("pbta", "squad")])
def test_every_sentence_about_someone_can_be_parted_at_their_name(engine, game):
    said_whole = ("pick", "kit", "choice")
    for path, patterns in lists_of(voice._wording(f"exports.{engine}", game)):
        for pattern in patterns if path[0] not in said_whole or path[1] == "ready" else ():
            assert pattern.count("{who}") == pattern.count("{who} ") <= 1, pattern


@pytest.mark.parametrize("game", TITLES)
def test_a_demo_with_no_stories_repeats_no_sentence_on_a_screen(open_table, monkeypatch, game):
    script = (files("recorder") / "demos" / f"{game}.play").read_text("utf-8")
    table, choose, chosen = open_table(), voice.Voice._choose, []
    table.run(re.sub(r' -m "[^"]*"', "", script))

    def noting(self, *arguments, **more):
        chosen.append((self._told, choose(self, *arguments, **more)))
        return chosen[-1][1]

    monkeypatch.setattr(voice.Voice, "_choose", noting)
    for session in range(1, table.state.session + 1):
        chosen.clear()
        recap(players(table), session)
        sentences = [(at, pattern) for at, pattern in chosen if pattern[-1] in ".}"]
        assert len(sentences) > 25
        assert [
            pattern
            for n, (at, pattern) in enumerate(sentences)
            if any(other == pattern and at - then < 25 for then, other in sentences[:n])
        ] == []


def test_sixteen_rolls_alike_get_sixteen_sentences_and_always_the_same(table):
    table.play("add Kira hack=1", *["kira hack 4"] * 16)
    rolls = recap(players(table), 1).scenes[-1].moments
    assert len({roll.prose for roll in rolls}) == 16
    before = told(table, "--story")
    assert told(table, "--story") == before
    table.play("kira hack 4")
    assert [m.prose for m in recap(players(table), 1).scenes[-1].moments[:16]] == [
        roll.prose for roll in rolls
    ]


@quick_run_takes(2)
@pytest.mark.parametrize("game", OPENINGS)
def test_a_story_has_no_dice_arrows_or_unfilled_blanks(open_table, game):
    story = told(evening(open_table, game, 200), "--story")
    assert len(story) > 5000
    assert re.findall(r"[→`{}]|\[\d|\dd6|^- |\.\.| \.|  ", story, re.MULTILINE) == []


@quick_run_takes(2)
@pytest.mark.parametrize("game", OPENINGS)
def test_the_short_recap_fits_one_message_and_keeps_a_death(open_table, game):
    table = evening(open_table, game, 120)
    table.play("set tam dead", *(f"note 🚀 {prose(300, 'x')} {MARKUP}" for _ in range(9)))
    table.play(f"session summary {'*' * 3000}", f"thread {'_' * 900}")
    short = told(table, "--short")
    assert 1500 < length_of(short) <= 2000
    assert re.search("Tam (is dead|dies|does not survive)", short)


@pytest.mark.parametrize(
    ("line", "sentence"),
    [
        ("kira hack 6: Splices the lock", "Kira Voss splices the lock."),
        ("kira hack 2: Splices the lock", "Kira Voss splices the lock. It goes wrong."),
        ("kira hack 6: Guards pour in", "Kira Voss hacks a way in, and it works. Guards pour in."),
        ("flashback kira 1 Bribed him", "Earlier: Kira Voss bribed him."),
        (
            "kira hack 6 clock vault",
            "Kira Voss hacks a way in, and it works. “Vault” is halfway there.",
        ),
    ],
)
def test_prose_joins_the_tables_words_to_ours(table, first_wording, line, sentence):
    table.play("add Kira Voss hack=1", "clock new Vault 4", "session start", line)
    assert told(table, "--story").splitlines()[4] == sentence


def test_names_are_short_after_the_first_unless_they_would_be_confused(table, first_wording):
    table.play("add Kira Voss", "add Sol Marr", "add Sol Dunn", "session start")
    table.play(*(f"{who} hack 6" for who in ("kira", "marr", "kira", "marr")))
    rolls = recap(players(table), 1).scenes[-1].moments
    assert [roll.who for roll in rolls] == ["Kira Voss", "Sol Marr", "Kira", "Sol Marr"]


def test_a_scene_that_names_a_place_sets_its_first_roll_there(table, first_wording):
    table.play("add Kira", "place Lock Nine", "scene Trouble at lock nine", *["kira hack 6"] * 2)
    assert told(table, "--story").count("At Lock Nine, Kira") == 1


def test_a_pick_is_told_as_what_happened_with_no_rule_text(squad, first_wording):
    squad.play("add Ghost weapons=Rifle", "npc Sniper", "ghost load sniper 8 --weapon rifle")
    squad.play("choose 2", "ghost checking 10")
    text = told(squad)
    assert "Ghost's Rifle jams." in text and "fires on Sniper" in text
    assert "picks" not in text and "Ask the MC" not in text


def test_an_npcs_move_is_not_told_as_the_squads(squad):
    squad.play("add Wick", "npc Patrol", "patrol assault total 12", "choose 2 3 4")
    assert "squad" not in told(squad, "--story")


def test_a_recap_opens_on_the_hook_and_a_plan_stands_under_its_job(table, first_wording):
    table.play("add Kira", "xp kira playbook 8", "session start", "advance kira --ability Ace")
    table.play("note The hook", "plan social The gala", "scene Outside", "job start Lift")
    text = told(table)
    order = ["The hook", "The job: Lift", "The plan is a social approach", "Kira gains Ace"]
    assert sorted(order, key=text.index) == order


def test_two_sixes_on_no_dice_are_explained(table):
    table.play("add Kira", "kira hack 6 6")
    assert "the lower of two counts, and two sixes are no critical" in told(table)


def test_xp_after_the_end_stays_with_its_session(table):
    table.play("add Kira", "session start", "session end", "thread Next", "xp kira 2")
    table.play("add Dex", "xp dex 1", "session start")
    assert "Playbook XP 0 → 2" in told(table, "1")
    assert recap(players(table), 2).since == ["Dex joins", "Dex playbook XP 0\u00a0→\u00a01"]


@pytest.mark.parametrize(
    "forms", ["rig rigs rigging", "go goes going", "rely relies relying", "take takes taking",
              "see sees seeing", "mix mixes mixing", "open opens opening", "play plays playing"]
)  # fmt: skip
def test_the_forms_of_a_verb(forms):
    verb = forms.split()[0]
    assert f"{verb} {with_s(verb)} {with_ing(verb)}" == forms


def test_an_earlier_session_is_told_with_the_latest_names(table):
    table.play("add Kira", "npc Hob", "place Dock", "clock new Fuse 4", "hob hack 6", "tick fuse 3")
    table.play("set hob where=dock", "session end", "kira hack 6")
    table.play("rename hob Otto", "rename dock Pier", "rename fuse Wick")
    volume = written(table, "book", "--sessions", "1-1", ending=".html")
    for text in (table.play("previously 1"), volume[volume.index("<body") :]):
        assert "Otto" in text and "Wick" in text and not re.search(r"\b(Hob|Dock|Fuse)\b", text)


def test_damage_is_not_told_before_its_target_arrives(open_table):
    table = open_table("squad")
    table.play("add Wren", "wren stealth 6 6", "npc Guard", "damage wren 2d6 3 3 at guard")
    assert re.findall("Wren|Guard", told(table, "--story")) == ["Wren", "Guard", "Wren", "Guard"]


def test_wounds_that_are_set_in_a_session_are_told(open_table, first_wording):
    table = open_table("squad")
    table.play("add Wren", "session start", "wound wren 3", "wound wren to 0")
    assert "Wren takes 3 wounds. Wren recovers from 3 wounds." in told(table, "--story")


def test_the_cast_says_who_was_not_there_at_the_start(table):
    table.play("add Kira", "add Pip", "set pip dead", "kira hack 6", "set pip status=present")
    assert "**Pip**: dead" in told(table)
