"""Foundry actors. They are invented, in the shapes that the system's source gives them."""

import json
from pathlib import Path

import pytest

from tests.recorder.imports.samples import (
    CHARACTER,
    SHIP,
    UNIVERSE,
    actor,
    imported,
    item,
    unplaced,
)

ADD, UPGRADE, OVERRIDE = 2, 4, 5
CERBERUS = item("crew_type", "Cerberus", ("gambits.refresh", ADD, "1"))
LUCKY = item("crew_upgrade", "(Ce) Lucky", ("gambits.refresh", ADD, "1"))


def test_a_foundry_character_comes_with_everything_that_has_a_box(open_table, table):
    typed = open_table("sv", "typed.crewlog")
    typed.play(
        'add "Kira Voss" playbook=pilot alias=Skip hack=1 helm=3 xp.insight=2 xp.playbook=5',
        'set kira stress=4 items="Rifle (2)"',
        "set kira traumas=cold harm.1=Winded harm.3=Shot healing=2 armor_left=0 cred=3 stash=12",
        "set kira special_armor=1 special_armor_left=0 load=normal heritage=Spacer",
        'set kira friends=Ibb rivals=Vane abilities="Steady: Never shakes."',
        "carry kira rifle",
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


def test_a_pool_games_actors_are_not_for_the_squad_game(squad):
    Path("kira.json").write_text(json.dumps(CHARACTER))
    assert "another game" in squad.refuse("import kira.json")


@pytest.mark.parametrize(
    ("ship", "gambits"),
    [
        (actor("ship", items=[CERBERUS]), 1),
        (actor("ship", items=[CERBERUS, LUCKY]), 2),
        (actor("ship", items=[item("crew_type", "Barge", ("gambits.refresh", ADD, 4))]), 4),
        (actor("ship", items=[item("crew_type", "Cerberus")], gambits={"refresh": 0}), 1),
        (
            actor(
                "ship",
                items=[CERBERUS, LUCKY | {"effects": [LUCKY["effects"][0] | {"disabled": True}]}],
            ),
            1,
        ),
        (
            actor(
                "ship",
                items=[CERBERUS | {"_id": "c1"}],
                extra={"effects": [CERBERUS["effects"][0] | {"origin": "Actor.a1.Item.c1"}]},
            ),
            1,
        ),
    ],
    ids=["its type", "an upgrade", "a new type", "no effects", "disabled", "copied to the actor"],
)
def test_a_ships_gambits_come_from_its_effects_and_a_scoundrel_still_adds_one(table, ship, gambits):
    imported(table, "a.json", ship)
    table.play("add Dex playbook=scoundrel", "job start Heist")
    assert (table.crew.gambits, table.findings) == (gambits + 1, [])


def test_a_ship_raises_the_limits_once_and_before_any_character(table):
    tough = item("crew_upgrade", "Tough", ("installs.stress_max_up", UPGRADE, "1"))
    ship = actor("ship", items=[tough])
    imported(table, "a.json", [actor(stress={"value": 10, "max": 10}), ship])
    imported(table, "a.json", ship)
    assert (table.state.house.stress_max, table.character("wren").stress) == (10, 10)


def test_one_characters_own_limit_is_set_on_their_sheet(table):
    imported(table, "a.json", actor(trauma={"max": 5}))
    assert table.shown["characters"]["wren"]["own_rules"] == {"trauma_max": 5}


def test_a_ships_own_system_limit_lets_its_rating_in(table):
    kind = item("crew_type", "Cerberus", ("systems.hull.max", OVERRIDE, "3"))
    imported(table, "a.json", actor("ship", items=[kind], systems={"hull": {"value": 3}}))
    assert table.crew.systems["hull"] == 3


def test_upgrades_go_under_their_systems(table):
    names = ["(H) Hold", "(W) Lance", "(A) Galley", "(Ce) Tracers"]
    items = [item("crew_upgrade", name) for name in names]
    items.append(item("crew_upgrade", "Dish", **{"class": "Comms"}))
    imported(table, "a.json", actor("ship", items=items))
    modules = {"hull": ["Hold"], "weapons": ["Lance"], "comms": ["Dish"], "other": ["Galley"]}
    assert (table.crew.modules, table.crew.upgrades) == (modules | {"engines": []}, ["Tracers"])


def test_items_are_carried_unless_they_are_put_away(table):
    items = [item("item", "Rifle", load=2), item("item", "Rope", load=1, equipped=False)]
    table.play("add Dex")
    imported(table, "a.json", [actor(name="Dex"), actor(name="Bex"), actor(items=items)])
    assert (table.character("wren").load_carried, table.findings) == (2, [])


def test_two_vices_are_both_kept(table):
    imported(table, "a.json", actor(items=[item("vice", "Dice"), item("vice", "Gin")]))
    assert table.character("wren").vice == "Dice, Gin"


def test_an_untouched_sheet_has_nothing_to_list(table):
    new = actor(
        stress={"value": [0], "max": 9, "max_default": 9, "name": "BITD.Stress"},
        trauma={"value": [0], "max": 4, "list": [0]},
        loadout={"current": 0, "planned": [0], "heavy": 8, "heavy_default": 8, "load_level": ""},
        special_abilities=[],
        extra={"img": "icons/svg/man.svg", "_stats": {"systemId": "scum-and-villainy"}, "sort": 9},
    )
    assert unplaced(imported(table, "a.json", new)) == []


@pytest.mark.parametrize(
    ("sheet", "named"),
    [
        (actor(stress=1, pet={"name": "Biscuit"}), "pet.name"),
        (actor(stress={"value": [1, 2]}), "no box for stress"),
        (actor(stress="lots"), 'not "lots"'),
        (actor(harm={"light": {"three": "Cut"}}), "harm.light.three"),
        (actor(extra={"img": "worlds/ours/wren.png"}), "picture"),
        (actor(items=[item("item", "Crate", load=12)]), "load of Crate (12)"),
        (actor(items=[item("friend", "Ibb", description="Owes us.")]), "description of Ibb"),
        (actor(items=[item("class", "Pilot"), item("class", "Muscle")]), '"Muscle"'),
        (actor(items=[item("ability", "Odd", ("luck", ADD, "2"))]), "luck (2)"),
        (actor(items=[item("ability", "Odd", ("stress", 0, "x"))]), "effect on stress"),
        (actor(items=["a1b2"]), "items are not in the file"),
        (actor("ship", systems={"shields": {"value": 1}}), "systems.shields (1)"),
        (actor("ship", coins="some"), "coins"),
        ([actor("ship"), actor("ship", "Tug")], "Tug: a campaign has one ship"),
        (actor("universe", items=[item("faction", "Guild", jobs={"value": 2})]), "jobs of Guild"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_whatever_is_not_taken_is_listed(table, sheet, named):
    assert named in " ".join(unplaced(imported(table, "a.json", sheet)))


@pytest.mark.parametrize(
    "sheet",
    [
        actor(abilities={"str": {"value": 10}}, attributes={"hp": {"value": 9}}),
        actor("npc", details={"cr": 2}, description="A goblin."),
        actor(stress=[2], attributes={"insight": {"skills": {"hunt": 1, "study": 1}}}),
        actor(extra={"_stats": {"systemId": "pbta"}}),
        actor(extra={"flags": {"exportSource": {"system": "blades-in-the-dark"}}}),
    ],
)
def test_another_games_actor_is_refused_as_that(table, sheet):
    Path("a.json").write_text(json.dumps(sheet))
    assert "another game" in table.refuse("import a.json")


@pytest.mark.parametrize("name", ["actors.db", "actors.jsonl"])
def test_a_world_database_gives_each_actor_as_it_last_was(table, name):
    lines = [
        actor(stress=1, extra={"_id": "a"}),
        actor(name="Gone", extra={"_id": "b"}),
        actor(stress=2, extra={"_id": "a"}),
        {"$$deleted": True, "_id": "b"},
    ]
    imported(table, name, "\n".join(map(json.dumps, lines)))
    assert [(c.name, c.stress) for c in table.state.characters.values()] == [("Wren", 2)]


def test_a_clock_alone_is_an_import(table):
    imported(table, "a.json", actor("🕛 clock", "Alarm", type=8, value="3"))
    assert (table.ticks("alarm"), table.findings) == (3, [])


@pytest.mark.parametrize(
    ("description", "notes"),
    [
        ("Owes @Actor[Old Pim] and @Compendium[a.b.c]{the Guild}.", "Owes Old Pim and the Guild."),
        ("See @UUID[Actor.aaaabbbbccccdddd].", "See …."),
        ("<table><tr><td>a</td><td>b</td></tr></table>1 < 2", "a b\n1 < 2"),
        ('<section class="secret revealed"><p>Known now.</p></section>', "Known now."),
        ('<p title="no secret here">Plain.</p>', "Plain."),
    ],
)
def test_a_description_reads_as_the_players_saw_it(table, description, notes):
    imported(table, "a.json", actor(description=description))
    assert table.character("wren").notes == notes
