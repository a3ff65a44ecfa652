"""States share the sheets that a line cannot change, so no line may change an earlier state."""

import random
from contextlib import suppress

import pytest

from rules.core.timeline import fold, walk
from rules.errors import Problem
from tests.effort import quick_run_takes, sized
from tests.invented import FIRST_OF, OPENINGS, some_lines

NOTEBOOK = ["npc Hob Tarrow", "npc Ives", "place Lock Nine", "thread Who paid Ives?"]
ON_AN_NPC = {
    "sv": [
        ["load hob light", "carry hob Rope --force", "job end", "job start Again"],
        ["stress hob +5", "house stress_max=3", "house stress_max=9"],
        ["harm hob 2 Cut", "resist hob prowess 6 --force"],
        ["armor hob --force", "job start Again --force"],
    ],
    "squad": [
        ["set hob contacts+=Marl", "contact hob marl --away 1", "session end", "note Later"],
        ["wound hob +3", "house wounds_max=2", "house wounds_max=9"],
        ["hob stealth 8", "kira help hob total 11"],
    ],
}
IN_ANY_GAME = [
    ["clock owner alarm hob", "clock owner alarm ives", "clock owner alarm kira"],
    ["set kira friends+=Ives", "rename ives Ivy", "rename ivy Ives"],
    ["session end", "session start"],
]


def lines_for(game, chance):
    special = [*ON_AN_NPC[FIRST_OF.get(game, game)], *IN_ANY_GAME]
    for lines in special * sized(1, 10):
        yield from lines
        for _ in range(sized(3, 8)):
            yield from some_lines(game, chance)


@quick_run_takes(2)
@pytest.mark.parametrize("game", OPENINGS)
def test_a_line_leaves_the_state_before_it_as_it_was(open_table, game):
    table = open_table(game)
    table.play(*OPENINGS[game], *NOTEBOOK)
    for line in lines_for(game, random.Random(1)):
        before = table.state
        stored = before.to_json()
        with suppress(Problem):
            table.play(line)
        assert before.to_json() == stored, line
    assert table.state == table.campaign.state_at(cached=False)

    history = table.campaign.history()
    for index, (_, seen) in enumerate(walk(history.start(), history.timeline)):
        if history.timeline[index - 1].reaches():
            assert seen == fold(history.start(), history.timeline[:index])


def test_a_roll_and_its_resistance_copy_no_npc_place_or_thread(table):
    table.play(*OPENINGS["sv"], *NOTEBOOK, "session start")
    before = table.state
    table.play("kira hack 2", "harm kira 2 Cut", "resist kira prowess 6")
    names = table.state.names()
    copied = {names[key] for key in table.state.unshared_with(before)}
    assert copied == {"Kira", "Dex", "Oré", "Tam", "crew", "house"}


def test_a_new_name_is_found_by_the_very_next_line(table):
    table.play(*OPENINGS["sv"], *NOTEBOOK, "stress hob 1", "set hob alias=Tar", "stress tar 1")
    table.play("rename ives Zed", "stress zed 1", "rename alarm Siren", "tick siren")
    assert (table.character("Hob Tarrow").stress, table.character("Zed").stress) == (2, 1)
