"""The actors in a folder: a world's, or one compendium pack."""

from collections.abc import Iterator

from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import as_text, table_at
from recorder.imports.foundry.package import opened
from recorder.imports.report import Report
from rules.errors import Refusal


def actors_in_folder(typed: str, report: Report) -> Iterator[Actor]:
    with opened(typed, report) as package:
        if package.has("system.json"):
            raise Refusal(f"{typed} is a game system.", "`games load` takes its playbooks.")
        system = as_text(package.json("world.json").get("system"))
        found = (package.documents(path) for path in ("data/actors", "actors", "."))
        if (raws := next((some for some in found if some is not None), None)) is None:
            hint = "Name a Foundry world, its folder data/actors, or a pack's folder."
            raise Refusal(f"{typed} has no actors in it.", hint)
        # A world keeps its factions among its items.
        raws += (
            one for one in package.documents("data/items") or () if one.get("type") == "faction"
        )
    for raw in raws:
        stats = table_at(raw, "_stats")
        raw["_stats"] = stats | {"systemId": stats.get("systemId") or system}
        yield Actor(raw, report, package.root.name)
