import pytest

from exports.text.mentions import Mentions

CAST = (
    *("npc Captain Orlo Vane", "npc Sol", "npc Sol Marr", "npc Will", "npc Zoë", "npc Zoe"),
    *("npc Dr. Ash", "npc 李明", "add Oré Lindqvist", "place The Quiet Carriage"),
    *("faction new Tollgate Combine", "npc Hob Tarrow", "rename hob Hobb Renner"),
)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Tells VANE's men, and ore lindqvist", "Captain Orlo Vane, Oré Lindqvist"),
        ("Captain Rusk checks the weather vane", ""),
        ("vane is here", "Captain Orlo Vane"),
        ("Sol Marr waves", "Sol Marr"),
        ("Ask Sol. Marr waves", "Sol, Sol Marr"),
        ("We will see the solution", ""),
        ("Will sees", "Will"),
        ("Zoë, not Zoe", "Zoë, Zoe"),
        ("Dr. Ash and Tollgate", "Dr. Ash, Tollgate Combine"),
        ("我看见李明了", "李明"),
        ("A quiet year on the quiet carriage", "The Quiet Carriage"),
        ("Hob Tarrow nods", "Hobb Renner"),
        ("See https://example.org/Vane", ""),
    ],
)
def test_what_counts_as_a_mention(table, text, named):
    table.play(*CAST)
    names = table.state.names()
    assert ", ".join(names[found.who] for found in Mentions(table.state).spans(text)) == named


def test_show_ends_with_where_they_appeared_through_a_rename(table):
    table.play("session start", "scene Customs", "note A man called Hob waves", "note Nobody")
    table.play("session start", "npc Hob", "rename hob Renner", "set renner look=Tall")
    assert table.play("note Renner runs --secret", "show renner").splitlines()[-6:] == [
        "Appeared:",
        "  Session 1, Customs",
        "    #4 A man called Hob waves",
        "  Session 2",
        "    #7 Renner enters the story",
        "    #10 Renner runs (secret)",
    ]


def test_a_long_list_of_appearances_keeps_the_first_and_the_latest(table):
    table.play("npc Hob", *(f"note Hob does thing{n}x" for n in range(30)))
    shown = table.play("show hob")
    assert "thing0x" in shown and "thing29x" in shown and "21 more lines" in shown
    assert table.play("show hob --all").count("thing") == 30


def test_an_npc_is_a_card_and_not_an_empty_sheet(table):
    table.play("npc Hob role=Dock master wants=Quiet hack=2")
    assert table.play("show hob").splitlines()[:3] == [
        "Hob · NPC · Dock master",
        "  wants        Quiet",
        "  in play      Hack 2 · Insight 1",
    ]
