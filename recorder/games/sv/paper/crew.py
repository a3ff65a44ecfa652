"""The ship's sheet, and the page of clocks and factions."""

from recorder.games.sv.paper.lists import Abilities
from recorder.imports.paper.filling import tidied
from recorder.imports.paper.lists import PaperList, merge_list
from recorder.imports.paper.merging import Merge, edit
from recorder.imports.paper.shared import merge_clocks, rows_of
from rules.core.base import CREW
from rules.core.factions import AddFaction
from rules.sv.state import SvState
from rules.sv.terms import SHIP_SYSTEMS

_NUMBERS = {
    "Crew quality": "quality",
    "Crew XP": "xp",
    "Gambits, left in the pool": "gambits",
    "Cred, in the ship’s hold": "cred",
    "Debt, in cred owed": "debt",
    "Upkeep, skipped in a row": "upkeep_skipped",
    **{system.title(): system for system in SHIP_SYSTEMS},
    **{f"{system.title()} damage": f"damage.{system}" for system in SHIP_SYSTEMS},
}
_LISTS = {
    **{system.title(): f"modules.{system}" for system in SHIP_SYSTEMS},
    **{"Other modules": "modules", "Upgrades": "upgrades", "Contacts": "contacts"},
}
_GAMBITS_PER_JOB = "Gambits, when a job starts"


def merge_crew(merge: Merge[SvState]) -> None:
    merge.value(
        "Type",
        CREW,
        lambda sheet: sheet.text("Type"),
        lambda state: tidied(state.house.as_shown(state.crew.ship)),
        lambda ship: merge.keeping(CREW, SHIP_SYSTEMS, edit(CREW, "ship", ship)),
    )
    for field in ("name", "reputation", "look", "notes"):
        merge.text(field.title(), CREW, field)
    for label, field in _NUMBERS.items():
        merge.number(label, CREW, field)
    for system in merge.state.star_systems().values():
        for track in ("heat", "wanted"):
            merge.number(f"{track.title()} in {tidied(system)}", CREW, f"{track}.{system}")
    for label, field in _LISTS.items():
        merge_list(merge, PaperList(label, CREW, field))
    merge_list(merge, Abilities("Abilities", CREW, "abilities"))
    # The rules work this one out until the table sets it, so a blank's own figure is not kept.
    if merge.filled.text(_GAMBITS_PER_JOB) != merge.printed.text(_GAMBITS_PER_JOB):
        merge.value(
            _GAMBITS_PER_JOB,
            CREW,
            lambda sheet: sheet.number(_GAMBITS_PER_JOB),
            lambda state: (
                max(0, state.crew.gambits_per_job) if merge.is_blank else state.gambits_per_job
            ),
            lambda gambits: [edit(CREW, "gambits_per_job", str(gambits))],
        )
    why = "it follows from the systems and the crew's quality"
    merge.worked_out("Upkeep, to pay after a job", merge.state.upkeep, why)


def merge_clocks_and_factions(merge: Merge[SvState]) -> None:
    merge_clocks(merge)
    for label, faction in rows_of(merge, "Faction", "factions"):
        with merge.listing_problems(label):
            if faction:
                merge.text(label, faction, "name")
            elif name := merge.filled.text(label):
                faction = merge.add(label, AddFaction(name))
            else:
                continue
            merge.number(f"{label} tier", faction, "tier")
            merge.number(f"{label} status", faction, "status")
            merge.text(f"{label} notes", faction, "notes")
