"""Each move at each result, and each choice, against the rules written out here once more."""

import pytest

from rules.core.changes import sheet_changes

DICE = {"success": "5 5", "partial": "3 4", "failure": "3 3"}
AIMS = {"medic": "--target patch", "help": "--target patch", "contact": "--contact marl"}

# For each move: its stat, and the picks at 10+, 7-9 and 6-.
MOVES = {
    "pressure": ("cool", 0, 0, 0),
    "medic": ("cool", 0, 0, 0),
    "checking": ("smarts", 0, 0, 0),
    "dirty": ("tough", 0, 1, 0),
    "hand": ("move", 0, 1, 0),
    "help": ("bond", 1, 0, 0),
    "info": ("smarts", 0, 0, 0),
    "load": ("tough", 0, 1, 0),
    "deal": ("chat", 0, 0, 0),
    "parkour": ("move", 0, 1, 0),
    "stealth": ("move", 0, 0, 0),
    "systems": ("smarts", 0, 0, 0),
    "contact": ("chat", 0, 1, 0),
    "assault": ("tough", 3, 2, 1),
    "suppressive": ("tough", 3, 2, 1),
    "overwatch": ("cool", 1, 0, 0),
}
RESULTS = {
    ("medic", "success"): ["Patch wounds 3 → 1"],
    ("medic", "partial"): ["Patch wounds 3 → 2"],
    ("medic", "failure"): ["Patch wounds 3 → 4"],
    ("help", "partial"): ["Patch forward 0 → 1"],
    ("load", "failure"): ["Ghost weapon trouble +must reload"],
    ("contact", "failure"): ["Ghost contact Marl available → lost"],
}
CHOICES = [
    ("dirty", "partial", "1", ["Ghost wounds 3 → 4"]),
    ("dirty", "partial", "2=anvil", ["Anvil wounds 0 → 1"]),
    ("help", "success", "3", ["Patch forward 0 → 1"]),
    ("help", "success", "4", ["Patch forward 0 → -1"]),
    ("load", "partial", "1", ["Ghost wounds 3 → 4"]),
    ("load", "partial", "2 --weapon rif", ["Ghost weapon trouble +Rifle jammed"]),
    ("load", "partial", "3", ["Ghost weapon trouble +out of ammo"]),
    ("load", "partial", "3 --weapon Borrowed", ["Ghost weapon trouble +out of ammo"]),
    ("parkour", "partial", "1", ["Ghost wounds 3 → 4"]),
    ("parkour", "partial", "2 --item rope", ["Ghost gear −Rope"]),
    ("parkour", "partial", "2 --item rifle", ["Ghost weapons −Rifle (ranged, far, 2d6+1)"]),
    ("parkour", "partial", "3", ["Ghost forward 0 → -1"]),
    ("contact", "partial", "1", ["Ghost contact Marl available → available, owed 1 favour"]),
    (
        "contact",
        "partial",
        "2 --sessions 2",
        ["Ghost contact Marl available → away for 2 more sessions"],
    ),
    ("assault", "failure", "1=sniper", ["Sniper wounds 0 → 1"]),
    ("assault", "failure", "1 --target sniper", ["Sniper wounds 0 → 1"]),
    ("suppressive", "failure", "2=anvil", ["Anvil forward 0 → 1"]),
    ("suppressive", "failure", "4=sniper", ["Sniper wounds 0 → 1"]),
    ("suppressive", "partial", "2 4 --target anvil", ["Anvil forward 0 → 1"]),
    (
        "suppressive",
        "success",
        "1 2=anvil 4 --target sniper",
        ["Anvil forward 0 → 1", "Sniper wounds 0 → 1"],
    ),
    ("overwatch", "success", "1=sniper", ["Sniper wounds 0 → 1"]),
    ("overwatch", "success", "2", ["Patch forward 0 → 1", "Anvil forward 0 → 1"]),
]
ONLY_RECORDED = {
    ("dirty", "partial"): "34",
    ("hand", "partial"): "123",
    ("load", "partial"): "4",
    ("parkour", "partial"): "2",
    ("contact", "partial"): "3",
    ("assault", "failure"): "1234",
    ("suppressive", "failure"): "134",
    ("overwatch", "success"): "13",
}
CHOICES += [(*roll, n, []) for roll, numbers in ONLY_RECORDED.items() for n in numbers]


def changes_by(table, line):
    """Plays the line, and checks that undo and redo take it out and put it back whole."""
    before = table.state
    table.play(line)
    after = table.state
    table.play("undo")
    assert table.state == before
    table.play("redo")
    assert (table.state, table.findings) == (after, [])
    return [str(change) for change in sheet_changes(before, after)]


def test_these_are_all_the_moves(squad):
    assert list(squad.shown["house"]["moves"]) == list(MOVES)


@pytest.mark.parametrize("outcome", DICE)
@pytest.mark.parametrize("move", MOVES)
def test_each_result_of_each_move(drop, move, outcome):
    changed = changes_by(drop, f"ghost {move} {DICE[outcome]} {AIMS.get(move, '')}")
    assert (drop.last_roll.outcome, changed) == (outcome, RESULTS.get((move, outcome), []))
    picks = MOVES[move][1 + list(DICE).index(outcome)]
    assert [due["line"].count("N") for due in drop.json("next") if "choose" in due["line"]] == [
        picks
    ] * bool(picks)


@pytest.mark.parametrize("move", MOVES)
def test_each_move_adds_its_stat(drop, move):
    drop.play(f"set ghost {MOVES[move][0]}=-2", f"ghost {move} 4 4 {AIMS.get(move, '')}")
    assert drop.last_roll.total == 6


@pytest.mark.parametrize(("move", "outcome", "picks", "changed"), CHOICES)
def test_each_choice(drop, move, outcome, picks, changed):
    drop.play(f"ghost {move} {DICE[outcome]} {AIMS.get(move, '')}")
    assert changes_by(drop, f"choose {picks}") == changed
    assert drop.state.choosing == []


def test_a_roll_shows_what_it_means_whose_choice_it_is_and_the_list(drop):
    assert drop.play("ghost parkour +1 3 3") == (
        "#7 Ghost · Parkour    3 3    7: PARTIAL (public)\n"
        "    6 on the dice, Move +0, +1\n"
        "    It is done, but not cleanly.\n"
        "    The MC picks 1:\n"
        "      1  the runner takes a wound\n"
        "      2  gear breaks or is lost\n"
        "      3  the runner gets −1 forward\n"
    )
    assert "Ghost picks 1:" in drop.play("ghost hand 7")
    assert "The MC decides" in drop.play("ghost hand 6")
