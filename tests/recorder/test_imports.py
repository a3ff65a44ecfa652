"""Rosters and Foundry actors. The actors are written here from the format's description."""

import copy
import json
import unicodedata
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recorder.imports.actors import actors_in
from recorder.imports.foundry import place_actors
from recorder.imports.placing import Placer
from recorder.imports.roster import place_csv
from rules.core.ruling import Ruling
from rules.dice import Cup
from rules.errors import Problem
from rules.games import game_named
from tests.mangling import mangle

ROSTER = """\
name,playbook,hack,stress,insight_xp,items,npc
Oré,pilot,1,3,2,"Rope, Rifle (2)",
Guard,,,,,,yes
"""
TYPED = [
    'add Oré playbook=pilot hack=1 stress=3 xp.insight=2 items="Rope, Rifle (2)"',
    "add Guard --npc",
]

CHARACTER = {
    "name": "Kira Voss",
    "type": "character",
    "system": {
        "alias": "Skip",
        "description": "<p>Owes &amp; is owed.</p><p>Flies <b>well</b>.</p>",
        "attributes": {
            "insight": {"exp": ["2"], "skills": {"hack": {"value": "1"}, "rig": {"value": [0]}}},
            "prowess": {"exp": 0, "skills": {"helm": {"value": [3]}}},
        },
        "experience": "5",
        "stress": [4],
        "trauma": {"list": {"cold": True, "soft": False}},
        "harm": {"light": {"one": "Winded", "two": ""}, "heavy": {"one": "Shot"}},
        "healing-clock": ["2"],
        "armor-uses": {"armor": 1, "heavy": 0, "special": True},
        "coins": [3],
        "coins_stashed": "12",
        "loadout": {"planned": 5},
    },
    "items": [
        {"name": "Pilot", "type": "class"},
        {
            "name": "(Pi) Steady",
            "type": "ability",
            "system": {"description": "<p>Never shakes.</p>"},
        },
        {"name": "Spacer", "type": "heritage"},
        {"name": "Rifle", "type": "item", "data": {"load": "2"}},
        {"name": "Ibb", "type": "friend", "system": {"status": {"value": [0]}}},
        {"name": "Vane", "type": "friend", "system": {"status": {"value": "2"}}},
        {"name": "Odd", "type": "planet"},
    ],
}
SHIP = {
    "name": "Second Opinion",
    "type": "ship",
    "data": {
        "systems": {
            "crew": {"value": [1]},
            "engines": {"value": "3", "damage": 1},
            "comms": {"value": 2},
            "upkeep": {"damage": ["1"]},
        },
        "gambits": {"value": 1, "refresh": 2},
        "coins": [2],
        "vault": "5",
        "debt": 4,
        "crew_experience": [3],
    },
    "items": [
        {"name": "Cerberus (E3)", "type": "crew_type"},
        {"name": "Brig", "type": "crew_upgrade"},
    ],
}
UNIVERSE = {
    "name": "Sector",
    "type": "universe",
    "items": [
        {
            "name": "Holt",
            "type": "star_system",
            "system": {"heat": {"value": [5]}, "wanted": {"value": "1"}},
        },
        {"name": "Nova", "type": "star_system", "system": {"heat": {"value": 2}}},
        {
            "name": "Guild",
            "type": "faction",
            "system": {
                "tier": [3],
                "status": {"value": 2},
                "goal_clock": {"value": [3], "max": "8"},
            },
        },
        {"name": "Choir", "type": "faction", "system": {"status": {"value": [0]}}},
    ],
}


def imported(table, name, content, options=""):
    content = content if isinstance(content, str | bytes) else json.dumps(content)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return table.play(f"import {name} {options}")


AS_KEPT = {
    "clean.csv": ROSTER,
    "semicolons.csv": "sep=;\r\n"
    + ROSTER.replace(",", ";").replace("Rope;", "Rope,").replace("\n", "\r\n"),
    "excel.txt": ROSTER.replace(",", "\t").replace("Rope\t", "Rope,").encode("utf-16"),
    "windows.csv": ROSTER.encode("cp1252"),
    "titled.csv": "Our crew,,\n,,\n" + ROSTER.replace("\nG", "\n,,,\n\nG") + "Total,,1,3,2,,\n",
    "headings.csv": ROSTER.replace("name,playbook", " Name , PLAYBOOK").replace(
        "insight_xp", "Insight XP"
    ),
    "decimals.csv": unicodedata.normalize("NFD", ROSTER.replace("1,3,2", '1.0,"3,00",+2')),
    "tables.toml": '["Oré"]\nplaybook="pilot"\nactions.hack=1\nstress=3\nxp.insight=2\n'
    'items=["Rope", "Rifle (2)"]\n[Guard]\nnpc=true\n',
    "array.toml": '[[character]]\nName=“Oré”\nplaybook="pilot"\nhack="1"\nstress=3\ninsight_xp=2\n'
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
    ("name", "content", "cause"),
    [
        ("a.csv", "who,hack\nKira,1\n", "no column headed Name"),
        ("a.csv", "name,hack\n", "no sheet in it"),
        ("a.csv", 'name,look\nKira,"tall\nDex,short\n', "line 2: a quote is never closed"),
        ("a.csv", "name,secret\nMole,maybe\n", "yes or no"),
        ("a.csv", "name\n" + "".join(f"N{n}\n" for n in range(501)), "500 sheets"),
        ("a.xlsx", "PK\x03\x04", "Excel"),
        ("a.toml", "a" + ".a" * 50 + " = 1", "nested too deeply"),
        ("a.toml", "[[move]]\nname='x'", "moves load"),
        ("a.json", "[" * 100_000, "nested too deeply"),
        ("a.json", '{"name": "Kira"}', "not a Foundry VTT actor"),
    ],
    ids=range(10),
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(table, name, content, cause):
    Path(name).write_text(content)
    assert cause in table.refuse(f"import {name}")


def test_a_foundry_character_comes_with_everything_that_has_a_box(open_table, table):
    typed = open_table("sv", "typed.crewlog")
    typed.play(
        'add "Kira Voss" playbook=pilot alias=Skip hack=1 helm=3 xp.insight=2 xp.playbook=5',
        'set kira stress=4 items="Rifle (2)"',
        "set kira traumas=cold harm.1=Winded harm.3=Shot healing=2 armor_left=0 cred=3 stash=12",
        "set kira special_armor=1 special_armor_left=0 load=normal heritage=Spacer",
        'set kira friends=Ibb rivals=Vane abilities="Steady: Never shakes."',
    )
    assert '"Odd" is of type planet' in imported(table, "kira.json", CHARACTER)
    expected = typed.shown["characters"]["kira-voss"] | {"notes": "Owes & is owed.\nFlies well."}
    assert table.shown["characters"]["kira-voss"] == expected


def test_a_foundry_ship_and_universe_come_in_together(table):
    Path("ship.json").write_text(json.dumps(SHIP))
    imported(table, "sector.json", UNIVERSE, "ship.json")
    shown = table.shown
    wanted = {
        "name": "Second Opinion",
        "ship": "cerberus",
        "quality": 1,
        "engines": 3,
        "weapons": 1,
        "upkeep_skipped": 1,
        "gambits": 1,
        "cred": 7,
        "debt": 4,
        "xp": 3,
        "upgrades": ["Brig"],
    }
    assert {key: shown["crew"][key] for key in wanted} == wanted
    assert (
        shown["crew"]["heat"]["holt"],
        shown["crew"]["heat"]["nova"],
        shown["crew"]["wanted"]["holt"],
    ) == (5, 2, 1)
    assert [(f["tier"], f["status"]) for f in shown["factions"].values()] == [(3, -2), (0, 0)]
    assert (table.ticks("guild: goal"), table.entry, table.findings) == (3, 2, [])


def test_foundry_actors_are_not_for_the_squad_game(squad):
    Path("kira.json").write_text(json.dumps(CHARACTER))
    assert "roster" in squad.refuse("import kira.json")


def always_fits(state, intent):
    ruling = Ruling(state, 2, Cup({}))
    intent.decide(ruling)
    ruling.state.copy()
    return bool(ruling.events) == bool(intent.steps())


JSON_VALUES = st.recursive(
    st.one_of(
        st.none(),
        st.integers(),
        st.floats(),
        st.booleans(),
        st.sampled_from(["", "x", "<![x", "\ud800", "-3"]),
    ),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["value", "type", "\ud800"]), inner, max_size=2)
    ),
    max_leaves=3,
)
BLANK = game_named("sv").default_state()


@given(st.data())
@settings(max_examples=300)
def test_any_mangled_actor_is_placed_or_refused(data):
    actors = [copy.deepcopy(data.draw(st.sampled_from([CHARACTER, SHIP, UNIVERSE])))]
    mangle(data, actors, JSON_VALUES, depth=5)
    with suppress(Problem):
        read = [("a.json", actor) for actor in actors_in(json.dumps(actors), "a.json")]
        intent = place_actors(Placer(BLANK), read)
        assert always_fits(BLANK, intent)


@given(
    st.lists(
        st.sampled_from(
            [",", ";", "\n", '"', "name", "hack", "crew", "heat.", "1", "x", " ", "\t"]
        ),
        max_size=25,
    )
)
@settings(max_examples=300)
def test_any_mangled_roster_is_placed_or_refused(pieces):
    with suppress(Problem):
        place_csv(
            placer := Placer(BLANK), "name,hack\n" * (len(pieces) % 2) + "".join(pieces), "a.csv"
        )
        assert always_fits(BLANK, placer.intent())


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
