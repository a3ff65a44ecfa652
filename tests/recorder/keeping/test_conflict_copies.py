"""A sync tool's copy beside the campaign."""

import shutil
from pathlib import Path

import pytest

NAMES = [
    "test.sync-conflict-20261231-101500-ABCDEFG.crewlog",
    "test (conflicted copy 2026-12-31).crewlog",
    "test-LAPTOP.crewlog",
    "test 2.crewlog",
    "Copy of test.crewlog",
    "a.crewlog",
    "test.crewlog.conflict1",
]


@pytest.fixture
def here(evening, open_table):
    """A table whose commands name no campaign."""
    table = open_table()
    table.path = None
    return table


@pytest.mark.parametrize("name", NAMES)
def test_it_is_told_of_once_and_bare_merge_takes_it_in(evening, copy_of, here, name):
    laptop = copy_of(evening)
    laptop.play("stress kira 2", "note Theirs")
    content = Path(shutil.copy(laptop.path, name)).read_bytes()
    status, _, errors = here.shell("note", "Ours")
    assert status == 0 and f"{name} is a copy" in errors and "2 entries" in errors
    assert here.shell("note", "Again")[::2] == (0, "")
    assert here.shell("merge")[::2] == (0, "")
    assert (evening.character("kira").stress, evening.entry) == (2, 10)
    assert Path(name).read_bytes() == content


@pytest.mark.parametrize("name", NAMES)
def test_one_with_nothing_new_is_not_in_the_way(evening, here, name):
    shutil.copy(evening.path, name)
    for line in (["note", "Ours"], ["restore"], ["backup"]):
        assert here.shell(*line)[::2] == (0, "")
    assert evening.entry == 7


def test_nor_is_one_that_has_not_come_in_whole(evening, here):
    Path(NAMES[0]).write_bytes(evening.path.read_bytes()[:5000])
    assert here.shell("note", "Ours")[::2] == (0, "")
    assert "Left out: " in here.shell("merge")[1]


def test_another_campaign_is_no_copy_whatever_its_name(evening, open_table, here):
    open_table("sv", "test 2.crewlog")
    assert "several campaigns" in here.shell("show")[2]
    assert evening.shell("merge")[::2] == (0, "") and evening.entry == 6
