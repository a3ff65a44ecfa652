"""The crew's sheet, and the page of clocks and factions."""

from recorder.games.fitd.paper.lists import Abilities
from recorder.imports.paper.filling import tidied
from recorder.imports.paper.lists import PaperList, merge_list
from recorder.imports.paper.merging import Merge, edit
from recorder.imports.paper.own import merge_choice, merge_own, merge_ticked
from recorder.imports.paper.shared import merge_clocks, rows_of
from rules.core.base import CREW
from rules.core.factions import AddFaction
from rules.fitd.crew import HOLDS
from rules.fitd.game import FitdGame
from rules.fitd.state import FitdState
from rules.wording import capital


def _numbers(game: FitdGame) -> dict[str, str]:
    """Each field by its label."""
    systems, has_ship = game.ship_systems, game.has("ship")
    purse = game.say("in the ship’s hold") if has_ship else "held by the crew"
    return {
        f"Crew {game.quality}": game.quality,
        "Crew XP": "xp",
        **({"Turf": "turf", "Rep": "rep"} if game.has("rep") else {}),
        **({"Gambits, left in the pool": "gambits"} if game.has("gambits") else {}),
        f"{capital(game.money)}, {purse}": game.money,
        **({f"Debt, in {game.money} owed": "debt"} if game.has("debt") else {}),
        **({"Upkeep, skipped in a row": "upkeep_skipped"} if has_ship else {}),
        **{system.title(): system for system in systems},
        **{f"{system.title()} damage": f"damage.{system}" for system in systems},
    }


def _lists(game: FitdGame) -> dict[str, str]:
    return {
        **{system.title(): f"modules.{system}" for system in game.ship_systems},
        **({"Other modules": "modules"} if game.has("ship") else {}),
        **({"Claims": "claims"} if game.has("rep") else {}),
        **({"Prison claims": "prison_claims"} if game.has("prison") else {}),
        **{"Upgrades": "upgrades", "Contacts": "contacts"},
    }


def merge_crew(merge: Merge[FitdState]) -> None:
    game = merge.state.game
    merge.value(
        "Type",
        CREW,
        lambda sheet: sheet.text("Type"),
        lambda state: tidied(state.house.as_shown(state.crew.ship)),
        lambda ship: merge.keeping(CREW, game.ship_systems, edit(CREW, game.type_field, ship)),
    )
    for field in ("name", "reputation", "look", "notes"):
        merge.text(field.title(), CREW, field)
    for label, field in _numbers(game).items():
        merge.number(label, CREW, field)
    for system in merge.state.star_systems().values():
        for track in ("heat", "wanted"):
            label = f"{track.title()} in {tidied(system)}" if system else track.title()
            merge.number(label, CREW, f"{track}.{system}" if system else track)
    for label, field in _lists(game).items():
        merge_list(merge, PaperList(label, CREW, field))
    merge_list(merge, Abilities(CREW, game))
    merge_own(merge, CREW)
    merge_ticked(merge, "Abilities to choose", CREW, "abilities", by_lead=True)
    if game.has("rep"):
        merge_choice(merge, "Hold", CREW, "hold", {f"Hold: {hold}": hold for hold in HOLDS})
    if game.has("gambits"):
        _merge_gambits_per_job(merge, game.say("Gambits, when a job starts"))
    if game.has("ship"):
        why = "it follows from the systems and the crew's quality"
        merge.worked_out(game.say("Upkeep, to pay after a job"), merge.state.upkeep, why)


def _merge_gambits_per_job(merge: Merge[FitdState], label: str) -> None:
    """The rules work this one out until the table sets it, so a blank's own figure is not kept."""
    if merge.filled.text(label) != merge.printed.text(label):
        merge.value(
            label,
            CREW,
            lambda sheet: sheet.number(label),
            lambda state: (
                max(0, state.crew.gambits_per_job) if merge.is_blank else state.gambits_per_job
            ),
            lambda gambits: [edit(CREW, f"gambits_per_{merge.state.game.job}", str(gambits))],
        )


def merge_clocks_and_factions(merge: Merge[FitdState]) -> None:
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
