"""Each invented file in tests/inputs gives the result that its .expected file describes."""

import shutil
from contextlib import suppress
from pathlib import Path

from rules.errors import Problem
from tests.exports.forms import filled_in
from tests.needs import needs_pango
from tests.recorder.imports.samples import unplaced

INPUTS = Path(__file__).parents[2] / "inputs"


def import_line(name):
    shutil.copy(INPUTS / name, name)
    return f"import {name}"


def test_every_input_has_a_test():
    source = Path(__file__).read_text("utf-8")
    names = [path.name for path in INPUTS.iterdir() if path.suffix != ".expected"]
    assert names
    assert [name for name in names if f'"{name}"' not in source] == []


def test_a_ship_keeps_its_look_notes_and_modules(table):
    listed = " ".join(unplaced(table.play(import_line("foundry-modules.json"))))
    assert (table.crew.look, table.crew.notes) == ("Rust and brass", "Left airlock sticks.")
    assert table.crew.modules["engines"] == ["Skip Coil"]
    assert table.crew.upgrades == ["Insight Training"]
    assert "designation" in listed
    assert "is_damaged of Skip Coil" in listed


def test_factions_clocks_and_npcs_come_in(table):
    table.play(import_line("foundry-other-actors.json"))
    faction = table.shown["factions"]["tollgate-combine"]
    assert (faction["tier"], faction["status"], faction["secret"]) == (3, -2, False)
    assert [(c.name, c.ticks, c.size) for c in table.state.clocks.values()] == [
        ("Tollgate Combine: goal", 3, 8),
        ("Alarm", 2, 6),
    ]
    assert (table.character("old pim").npc, table.findings) == (True, [])


def test_a_ships_raised_limits_become_house_rules(table):
    table.play(import_line("foundry-raised-limits.json"))
    house, bex = table.state.house, table.character("bex orrin")
    assert (house.trauma_max, house.stress_max, house.load["light"]) == (5, 10, 4)
    assert (bex.retired, len(bex.traumas), bex.load, table.findings) == (False, 4, "light", [])


def test_a_secret_section_is_left_out_and_a_link_reads_as_its_label(table):
    assert "players cannot see" in table.play(import_line("foundry-secret-notes.json"))
    assert table.character("wren tallow").notes == "Grew up on a tug.\nOwes Old Pim a favour."
    assert b"ZZMOLE" not in table.path.read_bytes()


def test_a_ship_has_its_types_gambits(table):
    table.play(import_line("foundry-ship-gambits.json"))
    assert "gambits 0 → 2" in table.play("job start J")


def test_a_world_database_gives_every_actor(table):
    table.play(import_line("foundry-world-actors.db"))
    stress = {c.name: c.stress for c in table.state.characters.values()}
    assert stress == {"Wren Tallow": 2, "Bex Orrin": 4}


def test_a_roll20_export_is_named(table):
    assert "is a Roll20 export" in table.refuse(import_line("roll20-character.json"))


def test_a_markdown_tables_rule_is_passed_over(table):
    assert unplaced(table.play(import_line("roster-markdown-table.md"))) == []
    assert [(c.name, c.playbook) for c in table.state.characters.values()] == [("Wren", "pilot")]


def test_a_longer_name_heading_is_found(table):
    table.play(import_line("roster-name-heading.csv"))
    assert table.character("wren").actions["hack"] == 1


def started(open_table, name, *lines):
    table = open_table()
    shutil.copy(INPUTS / name, name)
    table.play(f"new T --game {name}", *lines)
    return table


def test_an_option_has_several_boxes(open_table):
    table = started(open_table, "several-boxes.toml", "add Al", *["set al gains+=Raise"] * 3)
    assert table.character("al").gains == ["Raise a stat"] * 2
    assert "Raise a stat (2 of 2)" in table.play("show al")
    bruises = table.state.game.character.boxes[0].option("BRUISES")
    assert (bruises.heading, bruises.boxes) == ("BRUISES", 4)


def test_a_stats_toggle_is_a_condition(open_table):
    table = started(open_table, "stat-toggle.toml", "add Al grit=1", "condition al scar")
    table.play("al grit 4 4")
    assert table.last_roll.total == 7
    Path("dis.toml").write_text(Path("stat-toggle.toml").read_text().replace('"-2"', '"dis"'))
    table.play("games load dis.toml", "al grit 6 4 4")
    assert table.last_roll.total == 9


def test_a_number_can_be_negative(open_table):
    table = started(open_table, "negative-number.toml", "add Al", "standing al -2")
    assert table.character("al").standing == -2


def test_a_move_adds_a_track(open_table):
    table = started(open_table, "roll-a-track.toml", "add Al", "harm al 2")
    assert "Harm +2" in table.play("al reel 3 3")
    assert table.last_roll.total == 8


def test_a_pbta_actor_comes_in(open_table):
    table = started(open_table, "negative-number.toml")
    assert unplaced(table.play(import_line("pbta-actor.json"))) == []
    al = table.character("al")
    assert (al.stats["grit"], al.standing, al.forward, al.hold) == (2, 1, 1, 2)
    assert al.moves == ["Dig In: You stay put."]
    table.play("al dig in 3 3")
    assert (table.last_roll.total, table.findings) == (9, [])


def test_a_blades_npc_comes_in(open_table):
    table = open_table("blades")
    table.play(import_line("blades-npc.json"))
    assert (table.character("old pim").npc, table.character("old pim").role) == (True, "a ferryman")


def played(open_table, name):
    """A table at which the file's lines have been played."""
    table = open_table()
    table.play(*(INPUTS / name).read_text("utf-8").splitlines())
    return table


@needs_pango
def test_a_cohort_written_on_the_crews_form_is_added(open_table):
    table = played(open_table, "crew-form-cohorts.txt")
    form = filled_in(Path("crew.pdf").read_bytes(), {"Cohorts 2": "Doc: expert · Surgeon"})
    table.play(f"import {form}")
    assert (table.character("doc").cohort, table.character("doc").role) == ("expert", "Surgeon")


def test_new_words_for_an_ability_keep_its_bonus(open_table):
    table = started(open_table, "reword-ability.toml", "add Al brute", "ability al Hide")
    table.play('ability al Hide "New words."', "al grit 3 3")
    assert table.last_roll.total == 7


def test_rolling_an_attribute_of_dice_leaves_it_as_it_is(open_table):
    table = started(open_table, "roll-attribute.toml", "add Al")
    for line in ("al damage 5", "damage al 2d6 4 3"):
        with suppress(Problem):
            table.play(line)
    assert table.character("al").damage == "d8"


def test_a_column_of_secret_npcs_makes_them_secret(table):
    table.play(import_line("secret-npc-column.csv"))
    assert (table.character("vex").npc, table.character("vex").secret) == (True, True)


def test_a_workbook_is_a_roster(table):
    table.play(import_line("crew.xlsx"))
    assert table.character("marn").playbook == "pilot"


def test_the_vault_has_a_portrait(table):
    shutil.copy(INPUTS / "vault-portrait.png", "ash.png")
    table.play("add Ash", "portrait ash ash.png", "vault v")
    (picture,) = Path("v").rglob("*.jpg")
    assert picture.name in next(Path("v").rglob("Ash.md")).read_text("utf-8")
