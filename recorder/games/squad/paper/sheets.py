"""The character sheet and the roster."""

from recorder.games.squad.paper.lists import Bonds, Contacts, Weapons
from recorder.imports.paper.filling import tidied
from recorder.imports.paper.lists import JoinedList, PaperList, ProseList, merge_list
from recorder.imports.paper.merging import Merge, edit
from recorder.imports.paper.shared import character_of, rows_of
from rules.core.base import CREW
from rules.core.sheets import AddCharacter
from rules.squad.moves import STATS
from rules.squad.state import SquadState

_TEXTS = (
    *("player", "callsign", "position", "why", "punishment", "birthplace"),
    *("look", "scars", "features", "armour_worn", "notes"),
)
_NUMBERS = (
    *STATS,
    *("wounds", "armour", "grit", "damage_bonus", "forward", "shield", "points", "threshold"),
)
_TRACKS_ON_THE_ROSTER = ("wounds", "armour", "forward", "bitcreds")


def merge_character(merge: Merge[SquadState]) -> None:
    who = character_of(merge)
    merge.text("Committed", who, "crime")
    for field in _TEXTS:
        merge.text(_label(field), who, field)
    for field in _NUMBERS:
        merge.number(_label(field), who, field)
    merge.number("BitCreds", who, "bitcreds")
    has_commas = any("," in career for career in merge.state.character(who).careers)
    merge_list(merge, JoinedList("Careers", who, "careers", prose=has_commas))
    merge_list(merge, JoinedList("Events", who, "events", prose=True))
    for field in ("cybernetics", "tags", "gear"):
        merge_list(merge, PaperList(_label(field), who, field))
    merge_list(merge, ProseList("Moves", who, "moves"))
    merge_list(merge, Bonds(merge, who))
    merge_list(merge, Weapons("Weapons", who, "weapons"))
    merge_list(merge, Contacts(merge, who))


def merge_roster(merge: Merge[SquadState]) -> None:
    merge.text("Name", CREW, "name")
    merge.text("Notes", CREW, "notes")
    for label, member in rows_of(merge, "Member", "members"):
        with merge.listing_problems(label):
            if member:
                merge.text(label, member, "name")
            elif name := merge.filled.text(label):
                member = merge.add(label, AddCharacter(name))
                merge.text(f"{label}, position", member, "position")
            else:
                continue
            for stat in STATS:
                merge.number(f"{label}, {stat.title()}", member, stat)
            for track in _TRACKS_ON_THE_ROSTER:
                merge.number(f"{label}, {track}", member, track)
    merge.value(
        "Leader",
        CREW,
        lambda sheet: sheet.text("Leader"),
        lambda state: tidied(state.leader),
        lambda leader: [edit(CREW, "leader", leader)],
    )


def _label(field: str) -> str:
    return field.replace("_", " ").capitalize()
