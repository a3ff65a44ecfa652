"""Actors of Foundry's `blades-in-the-dark` system. They are invented."""

import json
from pathlib import Path

import pytest

from tests.exports.secrecy.outputs import documents, known_to, players
from tests.foundry_systems import as_folder, as_zip, load, pack_files
from tests.recorder.imports.samples import CHARACTER, SHIP, actor, imported, item, unplaced

SEEN, LIMITED, UNSEEN = ({"ownership": {"default": level}} for level in (2, 1, 0))
ASH = actor(
    name="Ash Verrin",
    items=[
        item("class", "Lamplighter"),
        item("ability", "(La) Mule", ("base_max_load", 2, "2"), description="<p>Strong.</p>"),
        item("heritage", "Islander"),
        item("item", "Ladder", load="2", equipped=True),
        item("item", "(La) Oil flasks (2)", load="1", equipped=False),
    ],
    alias="Wick",
    attributes={"insight": {"exp": 2, "skills": {"survey": {"value": "2"}, "hunt": {"value": 1}}}},
    stress={"value": 10, "max": 10},
    trauma={"list": {"cold": True}, "max": 4},
    coins=[3],
    coins_stashed=[21],
    healing_clock={"value": 1},
    harm={"light": {"one": "Singed"}},
    selected_load_level="BITD.Light",
    acquaintances=[{"name": "Ibb", "standing": "friend"}, {"name": "Oru", "standing": "rival"}],
)
TURFS = {
    "1": {"name": "Toll Stairs", "value": True},
    "2": {"name": "BITD.Turf", "value": True},
    "3": {"name": "Infirmary", "value": False},
    "4": {"name": "BITD.Lair", "value": True},
}
CREW = actor(
    "crew",
    "The Tallow Club",
    [
        item("crew_type", "Ferrymen", turfs=TURFS),
        item("crew_ability", "(F) Slack Water", description="The tide waits."),
        item("crew_upgrade", "Training: Insight"),
        item(
            "cohort",
            "Rats",
            cohort="Gang",
            gang_type=["Thugs"],
            harm=["Impaired"],
            edges_list={"Loyal": {"selected": True}, "Fearsome": {"selected": False}},
        ),
        item("cohort", "Doc", cohort="Expert", expert_type="Surgeon", gang_type=["Adepts"]),
    ],
    lair="A cistern",
    tier=[2],
    hold=["weak"],
    reputation=[5],
    heat=[3],
    wanted=[1],
    coins={"value": [2]},
    vault={"value": [4]},
)
TOLLS = item("faction", "Tolls", tier="III", status={"value": [2]}, goal_1_clock_max=8)
TOLLS["system"] |= {"goal_1_clock_value": 3, "goal_2_clock_max": 4, "goal_2_clock_value": 1}


@pytest.fixture
def blades(open_table):
    return open_table("blades")


def having(shown, **wanted):
    return {key: shown[key] for key in wanted} == wanted


@pytest.mark.parametrize("has_the_system", [False, True])
def test_a_character_comes_whole_and_an_abilitys_load_counts_once(blades, has_the_system):
    if has_the_system:
        load(blades, "blades")
    assert unplaced(imported(blades, "ash.json", ASH)) == []
    ash = blades.character("ash verrin")
    assert (ash.alias, ash.heritage, ash.stress, ash.traumas) == ("Wick", "Islander", 10, ["cold"])
    assert (ash.actions["survey"], ash.xp["insight"], ash.cred, ash.lifestyle) == (2, 2, 3, 2)
    assert (ash.friends, ash.rivals, ash.harm["1"], ash.healing) == (
        ["Ibb"],
        ["Oru"],
        ["Singed"],
        1,
    )
    assert (ash.load, ash.load_carried, len(ash.items)) == ("light", 2, 2)
    assert blades.state.house_of(ash.sheet).load == {"light": 5, "normal": 7, "heavy": 8}
    assert blades.findings == []


def test_a_crew_comes_with_its_claims_and_cohorts(blades):
    assert unplaced(imported(blades, "crew.json", CREW)) == []
    crew, people = blades.shown["crew"], blades.shown["characters"]
    assert having(crew, name="The Tallow Club", tier=2, hold="weak", rep=5, heat=3, wanted=1)
    assert having(crew, coin=6, turf=1, claims=["Toll Stairs"], upgrades=["Insight Training"])
    assert having(people["rats"], types=["Thugs"], edges=["Loyal"], quality=2, scale=2)
    assert having(people["doc"], types=["Surgeon"], quality=3, scale=0)
    assert blades.character("rats").harm_levels() == [2]


def test_a_faction_comes_with_both_of_its_clocks(blades):
    imported(blades, "a.json", actor("factions", "City", [TOLLS], SEEN))
    assert having(blades.shown["factions"]["tolls"], tier=3, status=-2, secret=False)
    assert [(one.ticks, one.size) for one in blades.state.clocks.values()] == [(3, 8), (1, 4)]


def test_what_foundry_hides_never_reaches_the_players(blades):
    hidden = [
        actor("npc", "Zzvex", extra=UNSEEN, description_short="zzspy"),
        actor("npc", "Pim", extra=LIMITED, description_short="zzferry", description="zzlong"),
        actor("npc", "Oru", extra=SEEN, notes="zznote"),
        actor("factions", "City", [TOLLS | {"name": "Zztolls"}], UNSEEN),
        actor("🕛 clock", "Zzdoom", extra=UNSEEN, type=6, value=2),
        actor("crew", "Club", [item("cohort", "Zzmoles", cohort="Gang", hidden=True)]),
    ]
    imported(blades, "a.json", hidden)
    assert blades.character("zzvex").role == "zzspy"
    assert len(blades.state.clocks) == 3
    edition = players(blades)
    assert [one.name for one in edition.state.characters.values()] == ["Pim", "Oru"]
    assert "zz" not in known_to(edition).lower().replace("dizz", "")
    assert "Zz" not in documents(edition)


def world(shape, system="blades-in-the-dark"):
    files = {"world.json": json.dumps({"system": system}).encode()}
    files |= pack_files("data/actors", [ASH, CREW], shape, "actors")
    return files | pack_files("data/items", [TOLLS | UNSEEN, item("item", "Rope")], "lines")


@pytest.mark.parametrize(("shape", "packed"), [("log", as_folder), ("table", as_zip)])
def test_a_world_gives_the_same_as_its_exports(open_table, blades, shape, packed):
    exported = open_table("blades", "exported.crewlog")
    imported(exported, "a.json", [ASH, CREW, TOLLS | UNSEEN])
    blades.play(f"import {packed(world(shape))}")
    assert blades.shown == exported.shown
    assert blades.shown["factions"]["tolls"]["secret"]


@pytest.mark.parametrize("shape", ["table", "lines"])
def test_a_pack_gives_its_actors(blades, shape):
    as_folder(pack_files("people", [actor("npc", "Pim")], shape, "actors"), "packs")
    blades.play("import packs/people" + ".db" * (shape == "lines"))
    assert blades.character("pim").npc


def test_a_folder_with_no_actors_or_with_another_games_is_refused(blades):
    assert "has no actors" in blades.refuse(f"import {as_folder({'debug.log': b'x'}, 'other')}")
    assert '"dungeons"' in blades.refuse(f"import {as_folder(world('lines', 'dungeons'))}")


@pytest.mark.parametrize("other", [CHARACTER, SHIP, actor(abilities={"str": {"value": 10}})])
def test_another_games_actor_is_refused(blades, other):
    Path("a.json").write_text(json.dumps(other))
    assert "Nothing could be imported" in blades.refuse("import a.json")


def test_blades_actors_are_refused_by_scum_and_villainy(table):
    Path("a.json").write_text(json.dumps([ASH, CREW]))
    assert "another game" in table.refuse("import a.json")
