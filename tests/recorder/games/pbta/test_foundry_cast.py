"""Actors of Foundry's PbtA system. They are invented, in the shapes that its source gives them."""

import json
from pathlib import Path

import pytest

from tests.recorder.imports.samples import CHARACTER, actor, imported, item, unplaced

SHEET = """rollFormula = "2d6"
statToggle = { label = "Scar", modifier = -1 }
[character.stats]
grit = "Grit"
quick_wits = "Wits"
[character.attributes]
harm = { type = "Clock", max = 4 }
ammo = { type = "Resource", max = 3 }
fame = { type = "Track" }
blast = { type = "Roll" }
wary = { type = "Checkbox" }
heroName = { type = "Text" }
look = { type = "LongText" }
home = { type = "ListOne", options = ["Roofs", "Cellars"] }
gains = { type = "ListMany", options = ["Raise|2", "CUTS|0", "|3", "[Text]"] }
ills = { type = "ListMany", condition = true, options = ["Grave (-2)|2", "Sore"] }
[team.attributes]
pool = { type = "Clock", max = 6 }
"""
PBTA = {"_stats": {"systemId": "pbta"}}


def boxes(label, *ticks):
    return {"label": label, "values": {str(n): {"value": on} for n, on in enumerate(ticks)}}


def options(*listed):
    return {str(n): option for n, option in enumerate(listed)}


ATTRIBUTES = {
    "harm": {"type": "Clock", "label": "Harm", "value": 2, "max": 4, "steps": [True, True]},
    "ammo": {"type": "Resource", "value": 5, "max": 6},
    "fame": {"type": "Track", "value": -2, "negative": {"value": 0, "steps": 3, "max": 3}},
    "blast": {"type": "Roll", "value": "d8"},
    "wary": {"type": "Checkbox", "value": True},
    "heroName": {"type": "Text", "value": "Moth"},
    "look": {"type": "LongText", "value": "<p>Sooty</p>"},
    "home": {
        "type": "ListOne",
        "value": "1",
        "options": options(*({"label": text, "value": text} for text in ("Roofs", "Cellars"))),
    },
    "gains": {
        "type": "ListMany",
        "options": options(
            boxes("Raise", True, True),
            boxes("CUTS"),
            boxes("", True, False, False),
            {"label": "[Text]", "userLabel": "A boat", "value": True},
        ),
    },
    "ills": {
        "type": "ListMany",
        "condition": True,
        "options": options(boxes("Grave (-2)", True, False), {"label": "Sore", "value": False}),
    },
}
LEAP = {"rollType": "grit", "moveResults": {"success": {"label": "Yes", "value": "<p>Over.</p>"}}}
WREN = actor(
    items=[
        item("move", "Leap", moveType="basic", **LEAP),
        item("move", "Sly", rollType="quickwits", rollMod=1, description="<p>You lie.</p>"),
        item("move", "Tall", description="You reach."),
        item("equipment", "Knife", quantity=2, tags='[{"value":"hand"}]', description="Blunt."),
    ],
    extra=PBTA,
    stats={"grit": {"label": "Grit", "value": 1, "toggle": True}, "quickwits": {"value": -1}},
    attributes=ATTRIBUTES,
    details={"biography": {"value": '<p>Born.</p><section class="secret">ZZMOLE</section>'}},
    playbook={"name": "The Sweep", "slug": "the-sweep"},
    resources={"ongoing": {"value": -1}, "hold": {"value": 2}},
)


@pytest.fixture
def roofs(open_table):
    Path("roofs.toml").write_text(SHEET)
    table = open_table()
    table.play("new Roofs --game roofs.toml")
    return table


def npc(permission, kind="npc", **body):
    extra = PBTA | {"ownership": {"default": permission}}
    drive = {"drive": {"type": "LongText", "label": "Drive", "value": "ZZGOLD"}}
    return actor(kind, "Hob", [item("npcMove", "Bite")], extra, attrLeft=drive, **body)


def test_a_character_comes_with_every_type_of_attribute(roofs):
    [left] = unplaced(imported(roofs, "wren.json", WREN))
    assert "players cannot see" in left and b"ZZMOLE" not in roofs.path.read_bytes()
    wren = roofs.character("wren")
    assert wren.own == {
        **{"harm": 2, "ammo": 5, "fame": -2, "blast": "d8", "wary": True, "heroname": "Moth"},
        **{"home": "Cellars", "gains": ["Raise", "Raise", "CUTS", "A boat"]},
    }
    assert roofs.shown["characters"]["wren"]["own_rules"] == {"ammo_max": 6}
    assert (wren.stats, wren.conditions) == ({"grit": 1, "quick_wits": -1}, ["scar_grit", "grave"])
    assert (wren.playbook, wren.look, wren.notes) == ("The Sweep", "Sooty", "Born.")
    assert (wren.gear, wren.ongoing, wren.hold) == (["Knife (×2, hand): Blunt."], -1, 2)
    assert roofs.findings == []


def test_a_basic_move_is_everyones_and_another_is_its_owners(roofs):
    imported(roofs, "wren.json", WREN)
    assert "Over." in roofs.play("add Bo", "bo leap 5 5")
    assert "does not have the move" in roofs.refuse("bo sly 5 5")
    assert "Sly +1" in roofs.play("wren sly 5 5")
    imported(roofs, "twin.json", WREN | {"name": "Twin"})
    assert [move.name for move in roofs.state.house.moves.values()] == ["Leap", "Sly"]


def test_one_undo_takes_back_the_moves_too(roofs):
    imported(roofs, "wren.json", WREN)
    roofs.play("undo")
    assert (roofs.state.characters, roofs.state.house.moves) == ({}, {})


def test_a_hidden_characters_moves_stay_on_their_sheet(roofs):
    imported(roofs, "wren.json", WREN | {"flags": {"mod": {"hidden": True}}})
    assert (roofs.character("wren").secret, roofs.state.house.moves) == (True, {})
    assert roofs.character("wren").moves[0] == "Leap: Roll Grit. On a success: Over."


@pytest.mark.parametrize(
    ("permission", "secret", "notes"),
    [(0, True, "Drive: ZZGOLD"), (1, False, ""), (2, False, "Drive: ZZGOLD")],
)
@pytest.mark.parametrize("kind", ["npc", "other"])
def test_an_npc_is_as_visible_as_it_was(roofs, kind, permission, secret, notes):
    imported(roofs, "hob.json", npc(permission, kind))
    hob = roofs.character("hob")
    assert (hob.npc, hob.secret, hob.notes) == (True, secret, notes)
    assert hob.moves == (["Bite"] if notes else [])


def test_the_gms_texts_are_left_out(roofs):
    texts = {key: {"type": "Text", "value": "ZZMOLE"} for key in ("gmNotes", "darkSecret")}
    told = imported(roofs, "hob.json", npc(2, attributes=texts))
    assert "gmNotes" in told and "darkSecret" in told
    assert b"ZZMOLE" not in roofs.path.read_bytes()


def test_an_actor_of_the_groups_type_is_the_group(roofs):
    pool = {"pool": {"type": "Clock", "value": 4, "max": 6}}
    team = actor("other", "Sweeps", extra=PBTA, customType="team", attributes=pool)
    assert unplaced(imported(roofs, "team.json", team)) == []
    assert (roofs.crew.name, roofs.crew.own["pool"]) == ("Sweeps", 4)


def test_what_has_no_place_is_listed(roofs):
    odd = {"luck": {"type": "Number", "value": 3}, "harm": {"type": "Clock", "value": 9, "max": 4}}
    told = imported(roofs, "wren.json", actor(extra=PBTA, attributes=odd, advancements=2))
    assert all(words in told for words in ("attributes.luck (3)", "advancements (2)", "harm"))


@pytest.mark.parametrize(
    "other",
    [
        CHARACTER,
        actor(extra={"_stats": {"systemId": "dnd5e"}}),
        actor(extra=PBTA, stats={"hot": {"value": 1}, "weird": {"value": 0}}),
    ],
)
def test_another_games_actor_is_refused(roofs, other):
    Path("other.json").write_text(json.dumps(other))
    assert "an actor of another game" in roofs.refuse("import other.json")


@pytest.mark.parametrize("junk", [None, 5, "[1]", "", [], [[1]], {"a.b": {}}, {"value": {}}, 1e99])
def test_values_of_any_shape_are_taken_or_listed(roofs, junk):
    def spoiled(value):
        if isinstance(value, dict):
            return {k: v if k == "type" else spoiled(v) for k, v in value.items()}
        return junk

    items = [one | {"system": spoiled(one["system"])} for one in WREN["items"]]
    body = spoiled(WREN["system"]) | {"stats": junk}
    imported(roofs, "wren.json", WREN | {"system": body, "items": items})
    assert roofs.findings == []
