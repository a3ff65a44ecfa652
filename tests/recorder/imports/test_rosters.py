import unicodedata
from pathlib import Path

import pytest

from tests.recorder.imports.samples import ROSTER, TYPED, imported, unplaced

AS_KEPT = {
    "clean.csv": ROSTER,
    "semicolons.csv": "sep=;\r\n"
    + ROSTER.replace(",", ";").replace("Rope;", "Rope,").replace("\n", "\r\n"),
    "excel.txt": ROSTER.replace(",", "\t").replace("Rope\t", "Rope,"),
    "windows.csv": ROSTER.encode("utf-8-sig"),
    "titled.csv": "Our crew,,\n,,\n" + ROSTER.replace("\nG", "\n,,,\n\nG") + "Total,,1,3,2,,\n",
    "headings.csv": ROSTER.replace("name,playbook", " Name , PLAYBOOK").replace(
        "insight_xp", "Insight XP"
    ),
    "decimals.csv": unicodedata.normalize("NFD", ROSTER.replace("1,3,2", '1.0,"3,00",+2')),
    "coloured.csv": ROSTER.replace("Oré", "\x1b[32mOré\x1b[0m"),
    "sideways.csv": "Name,Oré,Guard\nPlaybook,pilot,\nHack,1,\nStress,3,\nInsight XP,2,\n"
    'Items,"Rope, Rifle (2)",\nNPC,,yes\n',
    "corner.csv": "Our crew\n;Oré;Guard\nPlaybook;pilot;\nHack;1;\nStress;3;\nInsight XP;2;\n"
    "Items;Rope, Rifle (2);\nNPC;;yes\n",
    "page.md": "# Our crew\n\nSome words, first.\n\n"
    "| **Name** | Playbook | Hack | Stress | Insight XP | Items |\n|:--|---|--:|:-:|-|-|\n"
    "| [[Oré]] | *pilot* | 1 | `3` | 2 | [Rope](rope.md)<br>Rifle (2) |\n\nMore words.\n\n"
    "## NPCs\n\nName | Look\n--- | ---\nGuard |  |\n",
    "sections.csv": ROSTER.replace("Guard,,,,,,yes", "NPCs,,,,,,\nLook,Name,,,,,\n,Guard,,,,,"),
    "groups.toml": '[characters."Oré"]\nplaybook="pilot"\nhack=1\nstress=3\nxp.insight=2\n'
    'items=["Rope", {name="Rifle (2)"}]\n[[npcs]]\nname="Guard"\n',
    "tables.toml": '["Oré"]\nplaybook="pilot"\nactions.hack=1\nstress=3\nxp.insight=2\n'
    'items=["Rope", "Rifle (2)"]\n[Guard]\nnpc=true\n',
    "array.toml": '[[character]]\nName="Oré"\nplaybook="pilot"\nhack="1"\nstress=3\ninsight_xp=2\n'
    'items="Rope, Rifle (2)"\n[[character]]\nname="Guard"\nnpc="yes"\n',
}


@pytest.mark.parametrize("name", AS_KEPT)
def test_a_roster_however_it_is_kept_gives_the_sheets_that_typing_would(open_table, table, name):
    typed = open_table("sv", "typed.crewlog")
    typed.play(*TYPED)
    imported(table, name, AS_KEPT[name])
    assert (table.shown["characters"], table.entry, table.findings) == (
        typed.shown["characters"],
        2,
        [],
    )


def test_an_import_is_previewed_and_undone_as_one_entry(table):
    assert "Oré joins the crew" in imported(table, "a.csv", ROSTER, "--dry-run")
    assert table.entry == 1
    table.play("import a.csv", 'also -m "From the old sheets"', "undo 2")
    assert table.state.characters == {}


def test_whatever_has_no_place_is_listed_and_the_rest_is_taken(table):
    table.play("add Dex")
    told = imported(
        table, "a.csv", "name,hack,helm,st,pet\nKira,7,2,1,cat\nDex,1,,,\n,1,,,\nZed,1,2,3,4,5\n"
    )
    assert told.partition("Could not place:\n")[2].splitlines() == [
        '  a.csv: there is no field called "st".',
        '  a.csv: there is no field called "pet".',
        "  a.csv, Kira: hack cannot be 7.",
        '  a.csv, Dex: The name "Dex" is taken.',
        "  a.csv, line 4: it names no character.",
        "  a.csv, line 5: Zed has more cells than the header; quote any with commas.",
    ]
    assert [(c.name, sum(c.actions.values())) for c in table.state.characters.values()] == [
        ("Dex", 0),
        ("Kira", 2),
    ]


def test_a_squad_roster_has_negative_stats_weapons_and_bonds(squad):
    imported(
        squad,
        "a.csv",
        "Name;Chat;Damage Bonus;bond.Patch;Weapons\n"
        'Ghost;−1;(2);2;"Rifle, ranged, far, 2d6"\nPatch;;;;\n',
    )
    ghost = squad.shown["characters"]["ghost"]
    assert (ghost["stats"]["chat"], ghost["damage_bonus"], ghost["bonds"]) == (-1, -2, {"patch": 2})
    assert ghost["weapons"][0]["damage"] == "2d6"


@pytest.mark.parametrize(
    ("heading", "mark"), [("", "keep hidden until session 3"), ("Who knows", "only me")]
)
def test_a_mark_in_the_gms_own_words_hides_its_row(table, heading, mark):
    imported(table, "a.csv", f"Name,Role,{heading}\nMole,Spy,{mark}\nHob,Cook,\n")
    assert [one.secret for one in table.state.characters.values()] == [True, False]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "who,hack\nKira,1\n", "no column headed Name"),
        ("a.csv", "name,hack\n", "no sheet in it"),
        ("a.csv", 'name,look\nKira,"tall\nDex,short\n', "line 2: a quote is never closed"),
        ("a.csv", "name,secret\nMole,maybe\n", "yes or no"),
        ("a.csv", "name\n" + "".join(f"N{n}\n" for n in range(501)), "500 sheets"),
        ("a.docx", "PK\x03\x04", "Word"),
        ("a.toml", "a" + ".a" * 50 + " = 1", "nested too deeply"),
        ("a.toml", "[[move]]\nname='x'", "moves load"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{"name": "Kira"}', "not a Foundry VTT actor"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(table, name, content, cause):
    Path(name).write_text(content)
    assert cause in table.refuse(f"import {name}")


@pytest.mark.parametrize(
    ("shown", "value"),
    [
        ("1,200", 1200),
        ("1.200", 1200),
        ("1\u00a0200", 1200),
        ("1.2E+03", 1200),
        ("１２", 12),
        ("1,200.00", 1200),
        ("2.000", None),
        ("1.5", None),
        ("NaN", None),
    ],
)
def test_a_spreadsheets_whole_number_is_read_and_a_doubtful_one_is_listed(squad, shown, value):
    told = imported(squad, "a.csv", f"```csv\nname;bitcreds\nGhost;{shown}\n```\n")
    assert squad.character("ghost").bitcreds == (value or 0)
    assert (f'not "{shown}"' in told) == (value is None)


@pytest.mark.parametrize(
    "heading", ["Character Name", "Party Member Name", "PC", "Name:", "Name (required)"]
)
def test_the_name_is_found_under_any_heading_that_means_it(table, heading):
    imported(table, "a.csv", f"Player Name,{heading},Hack\nSam,Wren,1\n")
    assert (table.character("wren").player, table.character("wren").actions["hack"]) == ("Sam", 1)


@pytest.mark.parametrize(
    "content",
    [
        "Field,Value\nName,Wren\nHack,1\n",
        "Hack,1\nName,Wren\n",
        "| Stat | Wren |\n|---|---|\n| Hack | 1 |\n",
        "+------+------+\n| Name | Hack |\n+======+======+\n| Wren | 1    |\n+------+------+\n",
    ],
)
def test_no_heading_or_rule_becomes_a_character(table, content):
    imported(table, "a.txt", content)
    assert [(c.name, c.actions["hack"]) for c in table.state.characters.values()] == [("Wren", 1)]


@pytest.mark.parametrize(
    "content", ["Name,Hack\nDoctor,1\nRig,2\nWren,3\n", "Name,Pet\nDoctor,cat\nBex,\nWren,\n"]
)
def test_a_character_named_like_a_field_does_not_turn_the_table(table, content):
    imported(table, "a.csv", content)
    assert {"doctor", "wren"} < set(table.shown["characters"])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.toml", '[[character]]\nname="Wren"\n[[faction]]\nname="Knives"\n'),
        ("a.md", "|Name|\n|-|\n|Wren|\n## Factions\n|Name|Tier|\n|-|-|\n|Knives|2|\n"),
        ("a.csv", "Name,Hack\nWren,\nFactions,\nKnives,\n"),
    ],
)
def test_a_faction_is_listed_and_not_made_a_character(table, name, content):
    assert unplaced(imported(table, name, content))
    assert list(table.shown["characters"]) == ["wren"]


def test_a_bar_in_a_markdown_cell_is_kept(table):
    imported(table, "a.md", "|Name|Look|\n|-|-|\n|Wren|tall \\| 5*3 snake_case_|\n")
    assert table.character("wren").look == "tall | 5*3 snake_case_"


def test_the_crews_row_can_name_a_character_below_it(squad):
    imported(squad, "a.csv", "name,leader\ncrew,Anvil\nAnvil,\n")
    assert (squad.shown["crew"]["leader"], squad.findings) == ("Anvil", [])


@pytest.mark.parametrize(
    ("title", "wanted"),
    [
        ("**NPCs**", [(True, False)]),
        ("## Non-player characters", [(True, False)]),
        ("## 🔒 Secret NPCs (do not show players)", [(True, True)]),
        ("## The Secret of Warren: player characters", [(False, False)]),
        ("**GM only**\n\nSome prose.\n\n**Player characters**", [(False, False)]),
        ("Zed has a secret.", [(False, False)]),
        ("## Loot", []),
    ],
)
def test_the_title_over_a_markdown_table_says_who_is_in_it(table, title, wanted):
    imported(table, "a.md", f"|Name|\n|-|\n|Wren|\n\n{title}\n\n|Name|\n|-|\n|Zed|\n")
    assert [(c.npc, c.secret) for c in table.state.characters.values()][1:] == wanted


@pytest.mark.parametrize(
    ("heading", "text"),
    [
        ("Secret NPC", "yes"),
        ("Hide from players?", "x"),
        ("Players know", "no"),
        ("Tags", "secret"),
        ("Type", "Secret NPC"),
        ("Flags", "🔒"),
    ],
)
def test_a_column_or_a_mark_that_may_mean_secret_hides_the_row(table, heading, text):
    Path("roster.csv").write_text(f"name,npc,{heading}\nVex,yes,{text}\n", "utf-8")
    table.play("import roster.csv")
    assert table.character("vex").secret


@pytest.mark.parametrize("row", ["Vex (secret),Fence", "Vex,Fence [GM only]", "Vex,hidden"])
def test_a_mark_in_a_name_or_a_field_stops_the_import(table, row):
    Path("roster.csv").write_text(f"name,role\n{row}\n", "utf-8")
    assert 'a column headed "Secret"' in table.refuse("import roster.csv")
