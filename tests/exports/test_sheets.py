import re
from pathlib import Path

import pytest

from exports.games import blanks_of
from exports.live import LiveView
from rules.core.base_sheets import NOT_ON_A_SHEET
from rules.core.fields import Contents, Number, Text
from tests.effort import quick_run_takes
from tests.exports.campaigns import LONG_NAME, MARKUP, SCRIPTS, prose
from tests.exports.paper import Printed, written
from tests.exports.secrecy.outputs import players
from tests.table import starting


@quick_run_takes(2)
@pytest.mark.parametrize(("paper", "size"), [("a4", (842, 595)), ("letter", (792, 612))])
@pytest.mark.parametrize(("game", "pages"), [("sv", 6), ("squad", 5)])
def test_each_of_the_tables_sheets_is_one_landscape_page(demos, game, pages, paper, size):
    sheets = Printed(demos[game], "sheet", "--paper", paper)
    assert sheets.pages == len(sheets.bookmarks) == pages
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in sheets.pdf.pages} == {size}
    assert (sheets.faults(), sheets.errors) == ([], "")
    assert all(f"entry {demos[game].entry}" in text for text in sheets.texts)


@quick_run_takes(2)
@pytest.mark.parametrize(
    ("game", "kind", "paper"),
    [
        ("sv", "character", "letter"),
        ("sv", "crew", "a4"),
        ("sv", "clocks", "a4"),
        ("squad", "all", "a4"),
    ],
)
def test_a_blank_needs_no_campaign(open_table, game, kind, paper):
    blank = Printed(open_table(), "sheet", kind, "--blank", "--game", game, "--paper", paper)
    assert blank.pages == (3 if kind == "all" else 1)
    assert blank.faults() == []
    assert "entry" not in blank.texts[0]


def test_every_playbook_and_ship_has_a_blank():
    state = starting("sv")
    blanks = blanks_of(state)
    assert set(blanks) > {*state.house.playbooks, *state.house.ships}
    comms = blanks["cerberus"].widget("comms")
    assert (comms.value, comms.size) == (2, 4)


def test_a_playbooks_blank_has_its_dots_and_the_campaigns_house_rules(table):
    table.play("house stress_max=12")
    blank = Printed(table, "sheet", "pilot", "--blank")
    assert {"Helm: 2 of 3", "Rig: 1 of 3", "Stress: 0 of 12"} <= set(blank.alternatives)


@pytest.mark.parametrize("game", ["sv", "squad"])
def test_a_filled_sheet_has_every_field_in_every_medium(open_table, game):
    table, values = open_table(game), {}
    fields = table.state.fields_of(table.state.new_character())
    for index, box in enumerate(f for f in fields if f.name not in NOT_ON_A_SHEET):
        if isinstance(box, Text | Contents) and box.name != "harm.4":
            values[box.name] = f"Val{index}x"
        elif isinstance(box, Number) and game == "squad" and box.name not in ("ongoing", "wounds"):
            values[box.name] = str(index - 6 if box.path[0] == "stats" else 700 + index)
    assert len(values) > 15
    table.play("add Kira " + " ".join(f"{name}={value}" for name, value in values.items()))
    assert Printed(table, "sheet", "kira").lacks(*values.values()) == []
    table.play("vault pages")
    page = next(Path("pages").rglob("Kira.md")).read_text("utf-8")
    for text in (table.play("show kira"), LiveView(players(table)).board, page):
        assert [value for value in values.values() if value.lower() not in text.lower()] == []


def test_tracks_are_drawn_with_their_numbers_as_text_alternatives(table):
    table.play("add Kira hack=2 stress=4 cred=6 stash=11 healing=3 xp.insight=5 trauma=cold")
    sheet = Printed(table, "sheet", "kira")
    wanted = (
        "Stress: 4 of 9",
        "Cred: 6 of 4",
        "Stash: 11 of 40",
        "Healing: 3 of 6",
        "Hack: 2 of 3",
    )
    assert {*wanted, "Insight XP: 5 of 6", "Trauma: 1 of 4"} <= set(sheet.alternatives)
    assert None not in sheet.alternatives
    assert sheet.pdf.metadata.title == "Kira · Test"
    assert sheet.pdf.root_object["/Lang"] == "en"


def test_what_overflows_a_sheet_goes_on_to_further_pages(crowded):
    sheets = Printed(crowded["sv"], "sheet", "--paper", "letter")
    lists = [
        f"{word}{n}x"
        for word, most in (("Knack", 14), ("Thing", 30), ("Dial", 19))
        for n in range(most)
    ]
    long_texts = f"{prose(5000, 'note')} {prose(1500, 'able')} {prose(1500, 'log')}".split()
    assert sheets.lacks(LONG_NAME, MARKUP, *SCRIPTS.split()[:-2], *lists, *long_texts) == []
    assert (sheets.faults(), sheets.errors) == ([], "")
    assert "bonus dice" in sheets.texts[0].lower()


def test_what_overflows_the_squads_sheets_goes_on_to_further_pages(crowded):
    sheet, roster = (Printed(crowded["squad"], "sheet", who) for who in ("wolf", "crew"))
    assert sheet.lacks("Gun14x", "Thing29x", MARKUP, *prose(5000, "note").split()) == []
    assert roster.lacks(LONG_NAME, "Trooper13x") == []
    assert sheet.faults() == roster.faults() == []


def test_outsized_house_rules_stay_on_the_paper(table):
    rules = "stress_max=40 xp_attribute=30 xp_playbook=50 xp_crew=100 stash_room=200 trauma_max=30"
    table.play(f"house {rules} action_max=10 heat_max=30 wanted_max=10 harm_slots.1=10", "add Kira")
    assert Printed(table, "sheet").faults() == []


def test_a_sheet_can_be_printed_as_it_stood(table):
    table.play("add Kira", "session start", "stress kira 2", "session start", "stress kira 3")
    assert "Stress: 2 of 9" in Printed(table, "sheet", "kira", "--session", 1).alternatives
    then = Printed(table, "sheet", "kira", "--at", 3)
    assert "Stress: 0 of 9" in then.alternatives
    assert then.lacks("session 1 · entry 3") == []


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_blank_of_scum_and_villainy_can_be_played_alone(table, paper):
    blank = Printed(table, "sheet", "--blank", "--paper", paper)
    bands = ("6: success", "Two 6s: critical", "4–5: success, at a cost", "1–3: failure")
    items = ("Blaster pistol (1)", "Medkit (2)", "Communicator (0)", "Illicit drugs (0)")
    others = ("your playbook's own way", "vice or a trauma", "Each push costs 2 stress", "Stash")
    assert blank.lacks(*bands, *items, *others, "computers, drones", "3 dots and 4 more") == []
    assert (blank.pages, blank.faults()) == (1, [])


def test_a_common_item_that_a_character_owns_stands_once(table):
    table.play("add Kira items='medkit (2)'")
    assert Printed(table, "sheet", "kira").texts[0].lower().count("medkit") == 1


def test_the_ships_numbers_explain_themselves(table):
    ship = Printed(table, "sheet", "crew")
    assert ship.lacks("Per job", "gambits at its start", "upkeeps in a row") == []
    assert [len(re.findall(word, ship.texts[0])) for word in ("GAMBITS", "UPKEEP")] == [1, 1]


def test_the_squads_sheet_is_a_play_aid(squad):
    squad.play("add Ghost cool=1 wounds=2 weapons='Rifle, Ranged, Far, 2d6'", "add Anvil")
    squad.play("add Patch", "add Sniper --npc", "set ghost bond.patch=2", "jam ghost rifle")
    sheet = Printed(squad, "sheet", "ghost")
    assert sheet.lacks("Cool Act under Pressure Battlefield Medic", "Bond Help or Hinder") == []
    assert sheet.lacks("Anvil", "Patch", "Sniper") == ["Sniper"]
    wanted = {"Wounds: 2 of 12", "Weapons 1, jam: 1 of 1", "Weapons 1, empty: 0 of 1"}
    assert wanted <= set(sheet.alternatives)
    fields = Printed(squad, "sheet", "ghost", "--fillable").fields
    labels = ("Cool", "Chat", "Grit", "Weapons 1, range", "Bonds 1, bond", "Bonds 2, bond")
    assert [fields[f"Ghost: {label}"] for label in labels] == ["+1", "0", "0", "Far", "", "+2"]


@pytest.mark.parametrize(
    ("game", "boxes"), [("sv", ["Insight", "Resolve"]), ("squad", ["Cool", "Grit", "BitCreds"])]
)
def test_a_zero_prints_on_a_filled_sheet_and_not_on_a_blank_one(open_table, game, boxes):
    table = open_table(game)
    table.play("add Nil")
    for words, text in ((["nil"], "0"), (["character", "--blank"], "")):
        page = written(table, "sheet", *words, ending=".html")
        found = [re.search(f'data-field="{box}"[^>]*>([^<]*)<', page)[1] for box in boxes]
        assert {one.lstrip("+") for one in found} == {text}


def test_gm_notes_are_on_the_gms_sheet_alone(table):
    table.play("add Kira", "set kira gm_notes=Informant")
    assert "Informant" in written(table, "sheet", "kira", "--gm", ending=".html")
    assert "Informant" not in written(table, "sheet", "kira", ending=".html")


LAID_OUT = """
engine = "pbta"
stats = ["grit", "wits"]
fields = { oath = { type = "paragraph" } }
tracks = { oil = 3 }
[sheet]
sections = [{ column = 3, title = "Vows", about = "dry", fields = ["oath"], beside = ["oil"] }]
"""


def test_a_games_section_has_one_heading_and_a_mistyped_field_gets_a_guess(open_table):
    Path("bad.toml").write_text(LAID_OUT.replace('["oath"]', '["oth"]'))
    status, _, errors = open_table().shell("new", "T", "--game", "bad.toml")
    assert status == 1 and '"oath"' in errors
    Path("ours.toml").write_text(LAID_OUT)
    table = open_table()
    table.play("new T --game ours.toml", "add Jo")
    html = written(table, "sheet", "jo", ending=".html")
    assert "<h2>Vows · Oath</h2>" in html and "dry\u2003Oil" in html
