"""Invented Foundry systems, in the shapes of the real ones, and ways to write them out."""

import json
import zipfile
from pathlib import Path

from tests.leveldb import database, records_of
from tests.recorder.imports.samples import item

ADD, OVERRIDE = 2, 5


def owned(kind, name, owner, description="", *changes, **body):
    return item(kind, name, *changes, description=description, **{"class": owner}, **body)


SCUM = {
    "classes": [
        item(
            "class",
            "Courier",
            ("attributes.prowess.skills.helm.min", ADD, "2"),
            ("attributes.resolve.skills.sway.min", ADD, "1"),
            description="<p>Carries what others will not</p><p>More advice.</p>",
            experience_clues="You got a parcel through.",
            def_abilities="(Co) Short Cut, Ibb, Oru",
        ),
        item("class", "Warden", ("attributes.prowess.skills.scrap.min", ADD, "2")),
    ],
    "abilities": [
        owned("ability", "(Co) Short Cut", "Courier", "<p>Knows a <b>way</b> .</p>", starting=True),
        owned("ability", "(Co) Light Feet", "Courier", "Gain +1d on a roof &amp; in rain."),
        owned("ability", "(Co) Oddity", "Courier", "An odd courier."),
        owned("ability", "(Co) Second Wind", "", "A box.", ("stress.max", ADD, "1")),
        owned("ability", "(Wa) Oddity", "Warden", "An odd warden."),
        owned("ability", "(Wa) Plated", "Warden", "Spend your special armor on a dent."),
    ],
    "items": [
        owned("item", "(Co) Fine Satchel", "Courier", "Leather.", load="2"),
        owned("item", "(Wa) Ring of Keys", "Warden", load="0"),
        owned("item", "(S) Crowbar", "Standard", load="3"),
    ],
    "crew_types": [
        item(
            "crew_type",
            "Tug",
            ("systems.hull.max", OVERRIDE, "3"),
            ("gambits.refresh", ADD, "3"),
            experience_clues="You towed something home.",
            def_abilities="(H) Winch, Freighter, Harbour Jo",
        )
    ],
    "crew_abilities": [owned("crew_ability", "(T) Salvors", "Tug", "Wrecks pay more.")],
    "crew_upgrades": [
        owned("crew_upgrade", "(H) Winch", "Hull", "It pulls."),
        owned("crew_upgrade", "(T) Calm", "Tug", "Each gets +1 stress box on board.", price="3"),
    ],
}
BLADES = {
    "classes": [
        item(
            "class",
            "Lamplighter",
            description="Sees the city at night",
            experience_clues="You lit the way.",
            base_skills={"survey": [2], "prowl": [1], "hunt": [0]},
        ),
        item("class", "Porter", base_skills={"wreck": [2]}),
    ],
    "abilities": [
        owned("ability", "(La) Long Pole", "Lamplighter", "Reach @UUID[Item.a]{any lamp}."),
        owned("ability", "(La) Wick", "Lamplighter", "Never in the dark.", class_default=True),
        owned("ability", "(P) Mule", "Porter", "Carries a lot."),
    ],
    "items": [
        owned("item", "(La) Oil flasks (2)", "Lamplighter", load="1"),
        owned("item", "Ladder", "", load="2"),
    ],
    "crew_types": [
        item(
            "crew_type",
            "Ferrymen",
            experience_clues="- Cross unseen.\n- Dare the tide.\n- Keep your word.",
            turfs={
                "1": {"name": "Toll Stairs", "value": False, "description": "Coin by the head."},
                "2": {"name": "BITD.Turf", "value": False, "description": ""},
                "3": {"name": "Infirmary", "value": False, "description": "Dry beds."},
            },
        )
    ],
    "crew_abilities": [owned("crew_ability", "(F) Slack Water", "Ferrymen", "The tide waits.")],
    "crew_upgrades": [
        item("crew_upgrade", "(F) Muffled Oars", description="Quiet.", crew_type="Ferrymen"),
        item("crew_upgrade", "Training: Insight", description="Books."),
    ],
}
SYSTEMS = {"sv": ("scum-and-villainy", SCUM), "blades": ("blades-in-the-dark", BLADES)}


def pack_files(path, documents, shape, kind="items"):
    """`shape` is "lines", or where in a LevelDB folder the documents are: "table" or "log"."""
    if shape == "lines":
        lines = (json.dumps({"_id": f"id{n}"} | one) for n, one in enumerate(documents))
        return {f"{path}.db": "\n".join(lines).encode()}
    records = records_of(documents, kind)
    files = database([records]) if shape == "table" else database(log=records)
    return {f"{path}/{name}": data for name, data in files.items()}


def system_files(game, shape="lines", **more):
    """A system's files by path. `more` adds documents to its packs."""
    key, packs = SYSTEMS[game]
    packs = {name: [*packs.get(name, ()), *more.get(name, ())] for name in packs | more}
    listed = [{"label": name, "path": f"./packs/{name}.db", "type": "Item"} for name in packs]
    listed += [
        {"label": "Weather", "path": "packs/weather", "type": "RollTable"},
        {"label": "Planets", "path": "packs/planets", "type": "Item"},
    ]
    files = {"system.json": json.dumps({"id": key, "packs": listed}).encode()}
    for name, documents in packs.items():
        # Each LevelDB folder takes a process to read, so only two packs are made as one.
        its_shape = shape if name in ("classes", "abilities") else "lines"
        files |= pack_files(f"packs/{name}", documents, its_shape)
    return files


def as_folder(files, name="system"):
    for path, data in files.items():
        Path(name, path).parent.mkdir(parents=True, exist_ok=True)
        Path(name, path).write_bytes(data)
    return name


def as_zip(files, top=""):
    with zipfile.ZipFile("system.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(top + path, data)
    return "system.zip"


def load(table, game, **more):
    return table.play(f"games load {as_folder(system_files(game, **more))}")
