"""`undo` and `redo` publish nothing unasked, and say what the players get."""

import os
import random
import re

import pytest

from rules.errors import Problem
from tests.effort import sized
from tests.exports.secrecy.outputs import known_to, players

SEED = int(os.environ.get("CREWLOG_FUZZ_SEED", "0"))
STEPS = 120


def is_published(table):
    return "ZZ" in known_to(players(table))


@pytest.mark.parametrize("line", ["note ZZork", "npc ZZork", "clock new ZZork 4", "harm dex 1 ZZ"])
@pytest.mark.parametrize("redo", ["redo 6", "redo 6-7", "redo 5-6", "redo"])
def test_a_line_that_was_struck_with_its_hiding_comes_back_hidden(heist, line, redo):
    answer = heist.play(line, "hide 6", "undo 6-7", redo)
    assert "Kept from the players: #6." in answer and not is_published(heist)


def test_a_thing_that_an_amendment_made_comes_back_with_the_line_that_hid_it(heist):
    heist.play("note Someone", "amend 6 npc ZZork", "hide zzork", "undo 6-8", "redo 6")
    assert heist.character("zzork").secret and not is_published(heist)


def test_a_range_leaves_struck_what_an_earlier_undo_struck(heist):
    heist.play("note ZZork --secret", "reveal 6", "note Later", "undo 7", "undo 6-8")
    answer = heist.play("redo 6-8")
    assert "Still struck, from an earlier undo: #7. `redo 7`" in answer
    assert "The players see #8." in answer and not is_published(heist)
    assert "The players now see #6." in heist.play("redo 7")


def test_a_line_comes_back_without_a_reveal_that_was_undone_before_it(heist):
    heist.play("note ZZork --secret", "reveal 6", "note Later", "undo 7-8", "undo 6", "redo 6 8")
    assert not is_published(heist)


@pytest.mark.parametrize(
    "lines",
    [
        ["note ZZork --secret", "reveal 6", "amend 6 ZZed", "undo 8", "undo 7", "redo 8"],
        ["note ZZork --secret", "reveal 6", "amend 6 ZZed", "undo 7-8", "redo 8"],
        ["note ZZork --secret", "reveal 6", "amend 6 ZZed", "undo 7-8", "undo 6", "redo 6 8"],
        ["note ZZork --secret", "reveal 6", "amend 6 ZZed", "undo 7-8", "amend 6 ZZs", "redo 8"],
        ["npc ZZork", "hide 6", "undo", "amend 6 hack=1", "undo", "redo 7", "redo 9"],
    ],
)
def test_an_amendment_from_when_a_line_was_public_does_not_publish_it(heist, lines):
    heist.play(*lines[:-1])
    assert "would show the players what entry 6 now hides" in heist.refuse(lines[-1])


def test_a_reveal_is_not_restored_beneath_a_secret_amendment(heist):
    heist.play("note ZZork --secret", "reveal 6", "undo", "amend 6 ZZed")
    assert "`reveal 6` shows it" in heist.refuse("redo 7")


def test_restoring_a_hiding_that_was_amended_since_is_refused(heist):
    heist.play("note Hush", "hide 6", "undo", "amend 6 Louder")
    assert "`hide 6` hides it as it now stands" in heist.refuse("redo 7")


def test_a_cascade_does_not_strike_what_hides_something_else(heist):
    heist.play("npc ZZork", "npc Oru", "set zzork oru secret=yes")
    assert "entry 8, which keeps ZZork from" in heist.refuse("undo 7 --cascade")
    heist.play("undo 8", "hide zzork", "undo 7")
    assert not is_published(heist)


@pytest.mark.parametrize(
    ("line", "notice"),
    [
        ("note Plain", "The players see #6."),
        ("npc Hob gm_notes=Mole", "The players see a part of #6."),
        ("clock new Doom 4 --name-only", "The players see a part of #6."),
        ("set kira gm_notes=Mole", "Kept from the players: #6."),
    ],
)
def test_redo_says_what_the_players_get(heist, line, notice):
    assert notice in heist.play(line, "undo", "redo")


def standing(table):
    """By place, the entry that shows there."""
    return {entry.line_id: entry for entry in table.campaign.history().timeline}


def some_line(chance, last):
    first = chance.randint(max(6, last - 9), max(6, last))
    span = f"{first}-{min(last, first + chance.randint(1, 4))}"
    return chance.choice(
        [
            f"note Word{last}",
            f"note Word{last} --secret",
            f"amend {first} Word{last}",
            *(f"{verb} {first}" for verb in ("hide", "hide", "reveal")),
            *(f"{verb} {what}" for verb in ("undo", "redo") for what in ("", first, span)),
        ]
    )


def said_to_be_seen(answer):
    """None where the list is cut short."""
    lists = " ".join(re.findall(r"The players (?:now )?see (.*)", answer))
    return None if "more" in lists else {int(number) for number in re.findall(r"#(\d+)", lists)}


@pytest.mark.parametrize("seed", range(SEED, SEED + sized(2, 6)))
def test_no_run_of_corrections_publishes_a_line_unasked_or_in_silence(heist, seed):
    chance, hidden, hidings, reveals = random.Random(seed), set(), {}, {}
    seen_before = {6: {1, 2, 3, 4, 5}}
    for _ in range(STEPS):
        before, line = standing(heist), some_line(chance, heist.entry)
        try:
            answer = heist.play(line)
        except Problem:
            continue
        entry, after = heist.outcome.entry, standing(heist)
        if line.startswith(("hide", "reveal")):
            (hidings if entry.secret else reveals)[entry.number] = entry.line_id
        asked = {reveals.get(number) for number in (entry.number, *entry.restores)}
        struck = heist.campaign.history().resolution.struck_by
        undone = {line_id for number, line_id in hidings.items() if number in struck}
        asked |= undone & before.keys() if entry.op == "undo" else set()
        previous = heist.campaign.log.entry(entry.number - 1)
        if entry.restores and set(entry.restores) == set(previous.strikes):
            asked |= seen_before[previous.number]
        seen = seen_before[entry.number + 1] = {beat.line_id for beat in players(heist).timeline}
        assert seen & hidden <= asked, (line, answer)
        hidden = (hidden | after.keys()) - seen
        if entry.op in ("undo", "redo"):
            new = {line_id for line_id in seen if before.get(line_id) != after[line_id]}
            assert said_to_be_seen(answer) in (new, None), (line, answer)
        if line.startswith("undo") and chance.random() < 0.4:
            heist.play(line.replace("undo", "redo"))
            assert standing(heist) == before, line
            seen_before[heist.entry + 1] = seen_before[entry.number]
            hidden = (hidden | before.keys()) - seen_before[entry.number]
