import pytest

from exports.fitting import field, listing, pack
from exports.games import views_of
from rules.core.fields import Items, Number, Text
from rules.games import game_named
from rules.squad.character import SquadCharacter
from rules.sv.character import SvCharacter
from tests.exports.campaigns import LONG_NAME, MARKUP, SCRIPTS, prose
from tests.exports.paper import Printed


@pytest.mark.parametrize(("paper", "size"), [("a4", (842, 595)), ("letter", (792, 612))])
@pytest.mark.parametrize(("game", "pages"), [("sv", 6), ("squad", 5)])
def test_each_of_the_tables_sheets_is_one_landscape_page(demos, game, pages, paper, size):
    sheets = Printed(demos[game], "sheet", "--paper", paper)
    assert sheets.pages == len(sheets.bookmarks) == pages
    assert {(round(p.mediabox.width), round(p.mediabox.height)) for p in sheets.pdf.pages} == {size}
    assert (sheets.faults(), sheets.errors) == ([], "")
    assert all(f"entry {demos[game].entry}" in text for text in sheets.texts)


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
    state = game_named("sv").default_state()
    blanks = views_of("sv").blanks(state)
    assert set(blanks) > {*state.house.playbooks, *state.house.ships}
    assert [s["rating"] for s in blanks["cerberus"]["systems"]][2] == {"filled": 2, "size": 4}


def test_a_playbooks_blank_has_its_dots_and_the_campaigns_house_rules(table):
    table.play("house stress_max=12")
    blank = Printed(table, "sheet", "pilot", "--blank")
    assert {"Helm: 2 of 3", "Rig: 1 of 3", "Stress: 0 of 12"} <= set(blank.alternatives)


@pytest.mark.parametrize(("game", "kind"), [("sv", SvCharacter), ("squad", SquadCharacter)])
def test_a_filled_sheet_prints_every_field(open_table, game, kind):
    table, values = open_table(game), {}
    for index, box in enumerate(kind.FIELDS):
        if isinstance(box, Text | Items) or box.name == "contacts":
            values[box.name] = f"Val{index}x"
        elif isinstance(box, Number) and game == "squad":
            values[box.name] = str(index - 6 if box.path[0] == "stats" else 700 + index)
    table.play("add Kira " + " ".join(f"{name}={value}" for name, value in values.items()))
    assert Printed(table, "sheet", "kira").lacks(*values.values()) == []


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


def test_a_column_keeps_a_pencil_line_in_every_list_and_hands_back_what_has_no_room():
    long, short, label = pack(
        80,
        60,
        [
            listing("Long", [f"item {n}" for n in range(40)]),
            listing("Short", ["one"]),
            field("A", "b"),
        ],
    )
    assert [line["text"] for line in long["shown"] + long["rest"]] == [
        f"item {n}" for n in range(40)
    ]
    assert long["rest"] and not short["rest"] and not label["rest"]
    assert long["spare"] == short["spare"] == 1


def test_a_fillable_sheet_holds_its_values_in_fields_that_can_be_edited(table):
    table.play(
        "add Kira playbook=pilot alias=Ωμέγα stress=2 trauma=soft",
        "carry kira Rope",
        "harm kira 2 Cut",
    )
    sheet = Printed(table, "sheet", "kira", "--fillable")
    wanted = {
        "Name": "Kira",
        "Alias": "Ωμέγα",
        "Harm 2, slot 1": "Cut",
        "Load 1": "Rope",
        "Notes 1": "",
    }
    wanted |= dict.fromkeys(("Stress 2", "Helm 2", "Soft", "Load 1, ticked"), "/Yes")
    wanted |= dict.fromkeys(("Stress 3", "Helm 3", "Cold", "Healing 1"), "/Off")
    assert {name: sheet.fields[f"Kira: {name}"] for name in wanted} == wanted
    widgets = [widget.get_object() for widget in sheet.pdf.pages[0]["/Annots"]]
    assert len(widgets) == len(sheet.fields)
    assert all("/AP" in widget and not widget.get("/Ff", 0) & 1 for widget in widgets)
    assert sheet.lacks("Ωμέγα", "Rope") == ["Ωμέγα", "Rope"], (
        "an edit would leave the old text behind"
    )


def test_a_fillable_sheet_loses_nothing_that_overflows(crowded):
    fields = Printed(crowded["squad"], "sheet", "wolf", "--fillable").fields
    words = {word for value in fields.values() for word in value.split()}
    assert words > {*prose(5000, "note").split(), "Thing29x", "1000000000"}


def test_a_fillable_set_names_each_sheets_fields_apart(demos):
    fields = Printed(demos["squad"], "sheet", "--fillable").fields
    assert (fields["Ghost: Move"], fields["Anvil: Move"]) == ("+2", "−1")
    assert (fields["Clocks: Dawn 5"], fields["Clocks: Dawn 6"]) == ("/Yes", "/Off")
