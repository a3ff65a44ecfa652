from pathlib import Path

import pytest

from tests.recorder.imports.samples import TYPED, imported
from tests.workbooks import ods, xlsx

CREW = [
    ["Our crew"],
    [],
    ["Name", "PLAYBOOK", "Hack", "Stress", "Insight XP", "Items", "NPC"],
    ["Oré", "pilot", 1, 3.0, 2, "Rope, Rifle (2)", False],
    ["Guard", "", "", "", "", "", True],
]


@pytest.fixture(params=[xlsx, ods])
def saved(request):
    """Gives the name and the bytes of a workbook."""
    return lambda *sheets, **more: (f"a.{request.param.__name__}", request.param(*sheets, **more))


def test_a_workbook_gives_the_sheets_that_typing_would(table, open_table, saved):
    typed = open_table("sv", "typed.db")
    typed.play(*TYPED)
    imported(table, *saved({"Sheet1": CREW}))
    assert table.shown["characters"] == typed.shown["characters"]


def test_a_sheets_name_is_its_title_and_a_hidden_one_is_secret(table, saved):
    names = {"Crew": "Kira", "NPCs": "Hob", "GM only": "Vex", "Later!": "Zed", "Loot": "Rope"}
    sheets = {title: [["Name", "Look"], [name, "Tall"]] for title, name in names.items()}
    answer = imported(table, *saved(sheets | {"Sums": [[1, 2]]}))
    found = {c.name: (c.npc, c.secret) for c in table.state.characters.values()}
    assert found == {"Kira": (0, 0), "Hob": (1, 0), "Vex": (0, 1), "Zed": (0, 1)}
    assert "Sums: it has no Name column" in answer and "Rope" in answer


def test_hidden_rows_are_refused(table, saved):
    name, content = saved({"Crew": CREW}, hides_a_row=True)
    Path(name).write_bytes(content)
    assert "hidden rows or columns" in table.refuse(f"import {name}")


def test_a_damaged_workbook_and_one_with_no_roster_are_refused(table, saved):
    name, content = saved({"Sums": [[1, 2]]})
    Path(name).write_bytes(content)
    assert "no column headed Name" in table.refuse(f"import {name}")
    Path(name).write_bytes(content[:-40])
    assert "damaged" in table.refuse(f"import {name}")
