"""A sheet is printed, filled in and imported, while play goes on."""

import io

import pytest
from pypdf import PdfWriter
from pypdf.generic import NameObject, TextStringObject

from tests.effort import quick_run_takes
from tests.exports.forms import filled_in, form_of, ticks
from tests.exports.paper import Pdf, table_of

KIRA = (
    "add Kira playbook=pilot alias=Ace stress=2 cred=6 friends=Ibb,Oru items='Rope, Rifle (2)'"
    " notes='Owes the Guild' trauma=soft"
)


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    """Kira's form, and the campaign as it was then."""
    lines = [KIRA, "ability kira Needle Flies through gaps --for helm", "harm kira 1 Bruised"]
    with table_of(tmp_path_factory.mktemp("printed"), "sv", lines) as table:
        form = form_of(table, "kira")
    return form, table.path.read_bytes()


@pytest.fixture
def kira(printed, open_table, tmp_path):
    """A table at which Kira's form was printed, and a way to send it back."""
    (tmp_path / "test.crewlog").write_bytes(printed[1])
    table = open_table()
    table.send_back = lambda values, flags="": table.play(
        f"import {filled_in(printed[0], values)} {flags}"
    )
    return table


def sheet_of(table, name="kira"):
    return table.shown["characters"][name]


def test_only_what_was_changed_is_recorded_as_one_entry_that_can_be_undone(kira):
    kira.play("cred kira -2", "set kira alias=Deuce")
    before, entry = sheet_of(kira), kira.entry
    answer = kira.send_back({"Stress 3": True, "Heritage": "Ωμέγα <b>", "Hack 1": True})
    changes = {"stress": 3, "heritage": "Ωμέγα <b>", "actions": before["actions"] | {"hack": 1}}
    after = sheet_of(kira)
    assert after == before | changes | {"attributes": after["attributes"]}
    assert kira.entry == entry + 1 and "stress 2 → 3" in answer and kira.json("audit")["ok"]
    kira.play("undo")
    assert sheet_of(kira) == before


def test_a_form_finds_its_character_after_a_merge_has_renumbered_them(table, open_table):
    table.play("backup -o other.db", "add Kira", "clock new Debt 4 --owner kira")
    form = form_of(table, "kira")
    other = open_table(name="other.db")
    other.play("add Dex", f"merge {table.path}")
    table.play("merge other.db", f"import {filled_in(form, {'Stress 1': True})}")
    assert (sheet_of(table)["stress"], sheet_of(table, "dex")["stress"]) == (1, 0)


def test_a_field_that_was_changed_in_both_places_is_listed_and_left_alone(kira):
    kira.play("stress kira 3", "set kira alias=Deuce", "set kira look=Tall")
    answer = kira.send_back({"Stress 3": True, "Alias": "Trey", "Look": "Tall", "Player": "Sam"})
    sheet = sheet_of(kira)
    assert (sheet["stress"], sheet["alias"], sheet["player"]) == (5, "Deuce", "Sam")
    assert "Kira · Stress: 2 became 3 on the sheet, and 5 in play." in answer
    assert "“Ace” became “Trey” on the sheet, and “Deuce” in play" in answer
    assert "Look" not in answer


@pytest.mark.parametrize(
    ("values", "said"),
    [({}, "Nothing on it has changed"), ({"Alias": " Ace\r"}, "Nothing on it has changed")],
)
def test_a_sheet_with_no_change_records_nothing(kira, values, said):
    entry = kira.entry
    assert said in kira.send_back(values) and kira.entry == entry


def test_importing_a_sheet_twice_records_it_once(kira):
    values = {"Stress 3": True, "Friends 1": "", "Rivals 1": "Vane", "Load 2, ticked": True}
    kira.send_back(values)
    entry = kira.entry
    answer = kira.send_back(values)
    assert "nothing new" in answer and "left alone" not in answer and kira.entry == entry


def test_a_sheet_that_is_sent_again_does_not_undo_the_play_between(kira):
    values = {"Stress 3": True, "Rivals 1": "Vane", "Harm 2, slot 1": "Burned"}
    kira.send_back(values)
    kira.play("stress kira -1", "set kira rivals-=Vane harm.2-=Burned")
    kira.send_back(values | {"Player": "Sam"})
    sheet = kira.character("kira")
    assert (sheet.stress, sheet.rivals, sheet.harm["2"], sheet.player) == (2, [], [], "Sam")
    assert kira.json("audit")["ok"]


def test_what_was_undone_or_left_out_is_taken_when_it_is_sent_again(kira):
    kira.send_back({"Player": "Sam"})
    kira.play("undo", "stress kira 3")
    values = {"Player": "Sam", "Stress 3": True}
    kira.send_back(values)
    kira.play("stress kira to 2")
    kira.send_back(values)
    assert (sheet_of(kira)["player"], sheet_of(kira)["stress"]) == ("Sam", 3)


def test_a_blank_that_is_sent_again_changes_the_character_that_it_added(table):
    blank = form_of(table, "pilot", "--blank")
    table.play(f"import {filled_in(blank, {'Name': 'Sol', 'Stress 1': True})}", "stress sol -1")
    table.play("set sol helm=3")
    table.play(f"import {filled_in(blank, {'Name': 'Sol', 'Stress 1': True, 'Vice': 'Dice'})}")
    table.play(f"import {filled_in(blank, {'Name': 'Ibb', 'Stress 1': True})}")
    sol = table.character("sol")
    assert (sol.stress, sol.vice, sol.actions["helm"]) == (0, "Dice", 3)
    assert table.character("ibb").stress == 1


def test_another_playbook_keeps_the_dots_that_the_sheet_shows(kira):
    dots = sheet_of(kira)["actions"]
    kira.send_back({"Playbook": "Muscle"})
    assert (sheet_of(kira)["playbook"], sheet_of(kira)["actions"]) == ("muscle", dots)


def test_harm_that_was_healed_does_not_return_by_being_moved(kira):
    kira.play("set kira harm.1-=Bruised")
    kira.send_back({"Harm 1, slot 1": "", "Harm 2, slot 1": "Bruised"})
    assert kira.character("kira").harm_levels() == []


@quick_run_takes(1)
@pytest.mark.parametrize("box", ["Harm 2, slot 1", "Look", "Rivals 1"])
def test_a_secret_cannot_be_moved_to_another_box_of_the_gms_copy(table, box):
    table.play("add Kira", "harm kira 1 Poisoned --secret")
    form = filled_in(form_of(table, "kira", "--gm"), {box: "Badly poisoned", "Alias": "Ace"})
    assert "--secret" in table.play(f"import {form}")
    assert "oisoned" not in str(Pdf(form_of(table, "kira")).fields)


def test_a_squad_sheet_is_read_as_people_write(squad):
    squad.play("add Ghost", "add Anvil", "set ghost bond.anvil=1")
    form = form_of(squad, "ghost")
    squad.play("set anvil name=Hammer")
    values = {"Bonds 1, bond": "2", "Careers": "Cook, Spy", "BitCreds": "1,200"}
    values |= {"Weapons 1": "Knife", "Weapons 1, damage": "sharp"}
    assert "Weapons, Knife" in squad.play(f"import {filled_in(form, values)}")
    ghost = squad.character("ghost")
    assert (ghost.named_bonds(squad.state), ghost.careers) == ({"Hammer": 2}, ["Cook", "Spy"])
    assert (ghost.bitcreds, [weapon.name for weapon in ghost.weapons]) == (1200, ["Knife"])


def test_a_dry_run_shows_the_changes_and_records_nothing(kira):
    entry = kira.entry
    assert "stress 2 → 3" in kira.send_back({"Stress 3": True}, "--dry-run")
    assert (kira.entry, sheet_of(kira)["stress"]) == (entry, 2)


@pytest.mark.parametrize(
    ("played", "values", "friends", "is_a_conflict"),
    [
        ("friends+=Vex", {"Friends 3": "Sol"}, ["Ibb", "Oru", "Vex", "Sol"], False),
        ("friends+=Sol", {"Friends 3": "Sol"}, ["Ibb", "Oru", "Sol"], False),
        ("friends-=Oru", {"Friends 3": "Sol"}, ["Ibb", "Sol"], False),
        ("friends-=Ibb", {"Friends 1": ""}, ["Oru"], False),
        ("friends+=Vex", {"Friends 1": "Oru", "Friends 2": "Ibb"}, ["Ibb", "Oru", "Vex"], False),
        ("friends+=Vex", {"Friends 1": "Oru", "Friends 2": ""}, ["Oru", "Vex"], False),
        ("friends+=Vex", {"Friends 1": "Old Ibb"}, ["Oru", "Vex", "Old Ibb"], False),
        ("friends=Oru,Ibbs", {"Friends 1": "Old Ibb"}, ["Oru", "Ibbs"], True),
    ],
)
def test_a_list_is_merged_item_by_item(kira, played, values, friends, is_a_conflict):
    kira.play(f"set kira {played}")
    answer = kira.send_back(values)
    assert (sheet_of(kira)["friends"], "left alone" in answer) == (friends, is_a_conflict)


def test_an_ability_keeps_its_dice_when_its_text_is_changed(kira):
    two_new = "Calm\rNever blinks\rSharp (+2d to Hack and insight): Sees it"
    kira.send_back({"Abilities 1": "Needle (+1d to helm): Any gap", "Abilities 2": two_new})
    assert list(map(str, kira.character("kira").abilities)) == [
        "Needle (+1d to helm): Any gap",
        "Calm: Never blinks",
        "Sharp (+2d to hack and insight): Sees it",
    ]


def test_ticks_rings_and_slots_reach_the_sheet(kira):
    kira.send_back(
        {"Cold": True, "Soft": False, "Harm 1, slot 1": "", "Harm 2, slot 2": "Burned"}
        | {"Armor used": True, "Cred, more": "+1", "Healing 4": True, "Normal load": True}
        | {"Load 2, ticked": True, "Common item: Medkit": True, "Insight XP 1": True}
    )
    sheet = kira.character("kira")
    assert (sheet.traumas, sheet.harm["1"], sheet.harm["2"]) == (["cold"], [], ["Burned"])
    assert (sheet.armor_left, sheet.cred, sheet.healing, sheet.xp["insight"]) == (0, 5, 1, 1)
    assert [str(item) for item in sheet.items if item.carried] == ["Rifle (2)", "Medkit (2)"]
    assert sheet.load == "normal"


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"Cred, more": "lots"}, "whole number"),
        ({"Insight": "4"}, "counts the actions"),
        ({"Name": ""}, "needs a name"),
        ({"Special used": True}, "more than they have"),
        ({"Light load": True, "Load 2, ticked": True, "Common item: Armor": True}, "light load"),
        ({"Light load": True, "Heavy load": True}, "more than one"),
        ({"Load 3, ticked": True}, "Load 3: that line has no name"),
        ({"Notes 1": "a " * 30_000}, "over 50,000"),
    ],
)
def test_what_the_rules_refuse_is_listed_and_the_rest_is_taken(kira, values, reason):
    answer = kira.send_back(values | {"Player": "Sam"})
    assert reason in answer.partition("Could not place:")[2]
    assert sheet_of(kira)["player"] == "Sam" and kira.json("audit")["ok"]


def test_a_sheet_follows_its_character_through_a_rename(kira):
    kira.play("set kira name=Kay")
    kira.send_back({"Stress 3": True})
    assert sheet_of(kira, "kay")["stress"] == 3


def test_the_players_copy_does_not_overwrite_what_a_secret_line_did(table):
    table.play("add Kira notes=Loyal", "set kira notes=Traitor --secret", "stress kira 2 --secret")
    form = filled_in(form_of(table, "kira"), {"Notes 1": "Very loyal", "Stress 1": True})
    assert table.play(f"import {form}").count("on the sheet, and") == 2
    assert (sheet_of(table)["notes"], sheet_of(table)["stress"]) == ("Traitor", 2)


def test_an_edit_of_the_gms_copy_does_not_publish_a_secret(table):
    table.play("add Kira", "set kira notes=Traitor friends+=Spymaster --secret", "session start")
    values = {"Notes 1": "Traitor, twice", "Friends 1": "Spymaster Oru", "Alias": "Ace"}
    answer = table.play(f"import {filled_in(form_of(table, 'kira', '--gm'), values)}")
    assert answer.count("--secret") == 2 and sheet_of(table)["alias"] == "Ace"
    players_copy = str(Pdf(form_of(table, "kira")).fields)
    assert "Traitor" not in players_copy and "Spymaster" not in players_copy


def test_a_filled_blank_adds_a_character(table):
    values = {"Name": "Sol Marr", "Hack 1": True, "Rig 1": False, "Insight": "1", "Vice": "Dice"}
    values |= {"Load 1": "Knife", "Load 1, ticked": True, "Abilities 1": "Luck: It holds"}
    answer = table.play(f"import {filled_in(form_of(table, 'pilot', '--blank'), values)}")
    sol = table.character("Sol Marr")
    assert {a: dots for a, dots in sol.actions.items() if dots} == {"hack": 1, "helm": 2}
    assert (sol.playbook, sol.vice, sol.load_carried) == ("pilot", "Dice", 1)
    assert "Could not" not in answer and table.json("audit")["ok"]
    assert "nothing new" in table.play("import filled.pdf")
    filled_in(form_of(table, "--blank"), {"Playbook": "Muscle"})
    assert "needs a name" in table.refuse("import filled.pdf")


def test_the_ship_the_clocks_and_the_factions_come_back(table):
    table.play("set crew ship=cerberus cred=3", "clock new Vault 6", "faction new Guild tier=2")
    values = {"Cred": "7", "Hull damage 1": True, "Engines 1 #2": "Burner"}
    values |= ticks("Heat in Holt", 2) | ticks("Vault", 3) | {"Faction 1, status": "−2"}
    values |= {"Clock 2": "Alarm", "Clock 2 1": True, "Faction 2": "Choir", "Faction 2, tier": "3"}
    answer = table.play(f"import {filled_in(form_of(table), values)}")
    crew, factions = table.crew, table.shown["factions"]
    assert (crew.cred, crew.damage["hull"], crew.heat) == (7, 1, {"holt": 2})
    assert (crew.modules["engines"], table.ticks("Vault"), table.ticks("Alarm")) == (
        ["Burner"],
        3,
        1,
    )
    assert (factions["guild"]["status"], factions["choir"]["tier"]) == (-2, 3)
    assert "Could not" not in answer and table.json("audit")["ok"]


def test_the_squads_sheet_and_roster_come_back(squad):
    squad.play("add Ghost cool=1 weapons='Rifle, Ranged, Far, 2d6' contacts=Ibb", "add Anvil")
    form = form_of(squad)
    squad.play("jam ghost rifle", "wound anvil 1")
    values = {"Cool": "", "Move": "-1", "Weapons 1, damage": "2d8", "Weapons 2": "Knife"}
    values |= ticks("Wounds", 2) | {"Weapons 2, empty": True, "Bonds 1, bond": "+2"}
    values |= {"Contacts 1, away, lost or owed": "Away 2, owed a favour", "Careers": "Cook; Spy"}
    values |= {
        "Member 2, Tough": "2",
        "Member 3": "Patch",
        "Member 3, Cool": "1",
        "Leader": "Patch",
    }
    answer = squad.play(f"import {filled_in(form, values)}")
    ghost, anvil = squad.character("ghost"), squad.character("anvil")
    assert (ghost.stats["cool"], ghost.stats["move"], ghost.wounds) == (0, -1, 2)
    assert [(str(weapon), weapon.trouble) for weapon in ghost.weapons] == [
        ("Rifle (Ranged, Far, 2d8)", "jammed"),
        ("Knife", "out of ammo"),
    ]
    assert [c.standing() for c in ghost.contacts.values()] == [
        "away for 2 more sessions, owed 1 favour"
    ]
    assert (ghost.named_bonds(squad.state), ghost.careers) == ({"Anvil": 2}, ["Cook", "Spy"])
    assert (anvil.stats["tough"], anvil.wounds, squad.state.leader) == (2, 1, "Patch")
    assert "Could not" not in answer and squad.json("audit")["ok"]


def test_a_text_that_was_printed_in_pieces_comes_back_whole(table):
    notes = (
        "\n".join(" ".join(f"w{line}x{n}" for n in range(150)) for line in range(4)) + "星" * 900
    )
    table.play("add Kira")
    table.shell("set", "kira", f"notes={notes}")
    form = form_of(table, "kira")
    first = Pdf(form).fields["Kira: Notes 1"]
    assert len(first) < len(notes) / 2
    table.play(f"import {filled_in(form, {'Notes 1': f'Now {first}'})}")
    assert table.character("kira").notes == f"Now {notes}"


@quick_run_takes(2)
@pytest.mark.parametrize(
    ("game", "sheet"),
    [("sv", "juno"), ("sv", "crew"), ("sv", "clocks"), ("squad", "ghost"), ("squad", "crew")],
)
def test_every_box_is_read_as_it_was_printed(demos, open_table, tmp_path, game, sheet):
    """If one were misread, changing it would be a conflict, though nothing was played."""
    (tmp_path / "test.crewlog").write_bytes(demos[game].path.read_bytes())
    table = open_table()
    writer = PdfWriter(clone_from=io.BytesIO(form_of(table, sheet)))
    for widget in (widget.get_object() for widget in writer.pages[0]["/Annots"]):
        widget[NameObject("/V")] = changed(widget["/V"])
    writer.write("changed.pdf")
    answer = table.play("import changed.pdf")
    assert "#" in answer and "left alone" not in answer and table.json("audit")["ok"]


def changed(value):
    if isinstance(value, NameObject):
        return NameObject("/Yes" if value == "/Off" else "/Off")
    return TextStringObject("2" if value.lstrip("+−").isdigit() else value and f"{value} too")
