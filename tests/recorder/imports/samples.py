"""Invented rosters and actors, and a way to import them."""

import json
from pathlib import Path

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


def actor(kind="character", name="Wren", items=(), extra=None, **body):
    return {"name": name, "type": kind, "system": body, "items": list(items), **(extra or {})}


def item(kind, name, *changes, **body):
    """Each change is an effect's path, mode and value."""
    listed = [{"key": f"system.{path}", "mode": mode, "value": v} for path, mode, v in changes]
    return {"name": name, "type": kind, "system": body, "effects": [{"changes": listed}]}


def unplaced(told):
    return [line.strip() for line in told.partition("Could not place:\n")[2].splitlines()]
