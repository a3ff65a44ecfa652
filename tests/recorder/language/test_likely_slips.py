"""Lines that stand as a release read them, with a warning that offers what was meant."""

import pytest


def mended(table, line):
    table.play(line)
    (instead,) = table.outcome.instead
    table.play(instead)


@pytest.fixture
def convicts(squad):
    squad.play("add Renna callsign Moth", "add Quill", "contact quill Mother Idris")
    return squad


@pytest.mark.parametrize(
    "line", ["kira hack bargain 6 3", "kira hack --bargain 63", "gather kira hack bargain 6"]
)
def test_a_die_in_the_place_of_a_bargains_price(table, line):
    table.play("add Kira hack=1")
    mended(table, line)
    assert (table.state.bargains[-1].text, table.outcome.entry.events[0].outcome) == (
        "unnamed",
        "success",
    )


@pytest.mark.parametrize(
    "line", ["kira flashback 1 stress: Bribed him", "flashback kira 1 stress: Bribed him"]
)
def test_a_flashbacks_unit_before_its_story(table, line):
    table.play("add Kira")
    mended(table, line)
    assert table.outcome.entry.events[0].text == "Bribed him"


def test_a_stat_or_a_bond_that_was_read_as_a_roll(convicts):
    mended(convicts, "quill bond renna 2")
    mended(convicts, "quill cool 1")
    quill = convicts.character("Quill")
    assert ([*quill.bonds.values()], quill.stats["cool"], convicts.state.session) == ([2], 1, 0)


def test_a_callsign_that_is_the_start_of_a_contact(convicts):
    convicts.play("wound renna 2", "wound quill 2")
    mended(convicts, "quill medic moth 6 5")
    assert [convicts.character(name).wounds for name in ("Renna", "Quill")] == [0, 2]


@pytest.mark.parametrize(
    "line", ["quill cool 2", "quill bond renna 7", "quill bond renna 1 1", "quill medic mother 8"]
)
def test_an_ordinary_roll_gets_no_warning(convicts, line):
    convicts.play(line)
    assert convicts.outcome.warnings == []


def test_a_counted_item_is_taken_away_by_its_whole_name(convicts):
    convicts.play("quill gear 3 grenades", "quill gear +1 sword", "quill gear -3 grenades")
    assert convicts.character("Quill").gear == ["+1 sword"]


def test_an_unknown_name_is_not_mended_by_renaming_the_last_roller(convicts):
    convicts.play("quill cool 7")
    assert "quill rename" not in convicts.refuse("rename zqx Marl")


def test_a_known_faction_is_not_offered_as_a_new_one(table):
    table.play("faction new Copper Choir")
    assert table.refuse("faction copper choir -1").endswith("faction status copper choir -1")
    assert table.refuse("faction Ashen Knives").endswith("faction new Ashen Knives")
