"""Places, threads, factions, notes and owned clocks, in every game."""

import pytest

from rules.titles import TITLES


@pytest.fixture(params=[*TITLES, "salt-road"])
def gm(request, open_table):
    table = open_table(request.param)
    table.play("add Kira", "faction new Tollgate Combine tier 3 status -1", "place Lock Nine")
    return table


def threads(table):
    return [(thread["name"], thread["closed"]) for thread in table.shown["threads"]]


@pytest.mark.parametrize("who", ["kira", "crew", "tollgate", "lock", "paid"])
def test_every_kind_of_sheet_has_gm_notes_that_can_be_added_to(gm, who):
    gm.play("thread Who paid?", f"set {who} gm_notes=One", f"set {who} gm_notes+=Two")
    assert "One. Two" in gm.play(f"show {who}")
    gm.play(f"undo {gm.entry - 1}")
    assert "GM notes     Two" in gm.play(f"show {who}")


@pytest.mark.parametrize(
    "line",
    [
        "npc Vex role=Fixer gm_notes=Truth: she wants the secret look of it",
        "npc Vex role=Fixer gm notes=Truth: she wants the secret look of it",
        "npc Vex, Fixer role=Fixer GM: Truth: she wants the secret look of it",
        "add Vex --npc gm_notes Truth: she wants the secret look of it role=Fixer",
    ],
)
def test_gm_notes_without_quotes_run_through_colons_and_the_names_of_fields(gm, line):
    gm.play(line)
    vex = gm.character("Vex")
    assert (vex.role, vex.gm_notes) == ("Fixer", "Truth: she wants the secret look of it")
    assert (gm.outcome.entry.note, gm.outcome.entry.secret) == ("", False)


def test_a_fields_name_inside_notes_is_more_of_their_text(gm):
    gm.play("npc Vex notes=Nobody knows where Vex lives or who wants her")
    assert gm.character("Vex").notes == "Nobody knows where Vex lives or who wants her"


@pytest.mark.parametrize("line", ["npc Mama Oru, the bartender", "npc Mama Oru - the bartender"])
def test_a_comma_or_a_dash_ends_an_npcs_name(gm, line):
    gm.play(line)
    assert gm.character("Mama Oru").role == "the bartender"


def test_where_and_faction_follow_a_rename_and_a_text_waits_for_its_place(gm):
    gm.play("npc Hob", "hob is at lock", "hob works for tollgate", "npc Vex where=The Warren")
    gm.play("rename lock Lock Ten", "place the warren")
    hob = gm.shown["characters"]["hob"]
    assert (hob["where"], hob["faction"]) == ("Lock Ten", "Tollgate Combine")
    assert {p["name"]: p["facts"]["here"] for p in gm.json("places")} == {
        "Lock Ten": "Hob",
        "the warren": "Vex",
    }


def test_a_thread_is_closed_by_its_words_in_any_order(gm):
    gm.play("thread Who paid Oré?", "thread Who stole the crate?", "thread close ORE pai: Vex did")
    assert threads(gm) == [("Who paid Oré?", True), ("Who stole the crate?", False)]
    assert "closed already" in gm.refuse("thread close paid")
    assert "No thread has" in gm.refuse("thread close the gate")
    assert "paid" not in gm.play("threads") and "paid" in gm.play("threads --all")
    gm.play("set paid closed=no")
    assert 'or "Who stole the crate?"' in gm.refuse("thread close who")
    assert "open already" in gm.refuse("thread who paid oré?")


def test_a_threads_gm_notes_are_no_part_of_its_text(gm):
    gm.play('thread Who paid? gm_notes="Vex did"', "also --secret")
    (thread,) = gm.shown["threads"]
    assert (thread["name"], thread["gm_notes"]) == ("Who paid?", "Vex did")
    assert not gm.outcome.warnings


def test_another_word_for_close_closes_it(gm):
    gm.play("thread Who paid?", "thread done paid")
    assert threads(gm) == [("Who paid?", True)]


def test_clocks_are_listed_under_their_owners(gm):
    gm.play("clock new Alarm 4", "clock new Oath 6 for kira", "clock new Flood 4 --owner lock")
    gm.play("faction clock tollgate Audit 8", "clock owner flood crew", "clock owner audit")
    owners = {clock["name"]: clock["owner"] for clock in gm.json("clocks")}
    assert owners == {"Alarm": None, "Oath": "kira", "Flood": "crew", "Audit": None}
    assert [line.split()[0] for line in gm.play("clocks").splitlines()] == [
        *("Alarm", "Audit", "Kira:", "Oath", "The", "Flood")
    ]


def test_a_clocks_name_is_not_taken_for_a_command(gm, tmp_path):
    gm.play("clock new Vault door 8", "vault 2", "clock new Find the key 4", "find +1")
    assert (gm.ticks("Vault door"), gm.ticks("Find the key")) == (2, 1)
    assert not (tmp_path / "2").exists()


@pytest.mark.parametrize(
    ("game", "field"), [("blades", "friends"), ("sv", "friends"), ("squad", "contacts")]
)
def test_a_friend_or_a_contact_follows_the_npcs_rename(open_table, game, field):
    gm = open_table(game)
    gm.play("add Kira")
    gm.play(f"set kira {field}=Marl Deene, Sable", "npc Marl Deene", "rename marl Mara Voss")
    assert [name for _, name in gm.character("Kira").ties()] == ["Mara Voss", "Sable"]
    listed = gm.play("npcs")
    assert f"Mara Voss · {field[:-1]} of Kira" in listed and "no card yet: Sable" in listed
    assert gm.findings == []


def test_a_taken_name_gets_no_suggestion(gm):
    assert "Did you mean" not in gm.refuse("place Kira")


def test_next_lists_what_a_new_character_lacks_until_their_first_session_ends(table):
    table.play("add Kira pilot heritage=Spacer friends=Marl", "add Guard --npc", "session start")
    (due,) = table.json("next")
    assert due["text"].endswith("4 action dots, a background, a vice, an ability and a rival")
    table.play("set kira hack=3 sway=2 background=A vice=B abilities=C rivals=D")
    assert [due["text"] for due in table.json("next")] == [
        "Kira has 8 action dots, and a new character has 7",
        "Kira has Hack 3, and a new character has no more than 2 dots in an action",
    ]
    assert table.play("house creation_dots=8 creation_max=3", "next") == "Nothing is owed.\n"
    assert "Kira" not in table.play("undo", "session end", "next")
