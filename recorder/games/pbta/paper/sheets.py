"""The character sheet and the roster."""

from recorder.games.pbta.paper.lists import Bonds, Contacts, Weapons
from recorder.imports.paper.filling import tidied
from recorder.imports.paper.lists import PaperList, ProseList, merge_list
from recorder.imports.paper.merging import Merge, edit
from recorder.imports.paper.own import merge_own, merge_ticked
from recorder.imports.paper.shared import character_of, rows_of
from rules.amounts import Amount
from rules.core.base import CREW
from rules.core.sheets import AddCharacter
from rules.pbta.modifiers import ChangeHold
from rules.pbta.state import PbtaState
from rules.wording import only_if


def merge_character(merge: Merge[PbtaState]) -> None:
    who, game = character_of(merge), merge.state.game
    if merge.filled.has("Playbook"):
        merge.value(
            "Playbook",
            who,
            lambda sheet: sheet.text("Playbook"),
            lambda state: tidied(state.playbook_of(state.character(who))),
            lambda playbook: merge.keeping(who, game.stats, edit(who, "playbook", playbook)),
        )
    for field in ("player", "look", "notes"):
        merge.text(field.title(), who, field)
    for stat in game.stats:
        merge.number(game.stat_label(stat), who, stat)
    for field in ("forward", "ongoing", *only_if(game.has("weapons"), "damage_bonus")):
        merge.number(field.replace("_", " ").capitalize(), who, field)
    merge.value(
        "Hold",
        who,
        lambda sheet: sheet.number("Hold"),
        lambda state: state.character(who).hold,
        lambda hold: [ChangeHold(who, Amount(hold, sets=True))],
    )
    merge_own(merge, who)
    merge_ticked(merge, "Conditions", who, "conditions", by_lead=True)
    merge_list(merge, PaperList("Gear", who, "gear"))
    merge_list(merge, ProseList("Moves", who, "moves"))
    merge_ticked(merge, "Moves to choose", who, "moves", by_lead=True)
    if game.bond:
        merge_list(merge, Bonds(merge, who))
    if game.has("weapons"):
        merge_list(merge, Weapons("Weapons", who, "weapons"))
    if game.has("contacts"):
        merge_list(merge, Contacts(merge, who))


def merge_roster(merge: Merge[PbtaState]) -> None:
    game = merge.state.game
    merge.text("Name", CREW, "name")
    merge.text("Notes", CREW, "notes")
    for label, member in rows_of(merge, "Member", "members"):
        with merge.listing_problems(label):
            if member:
                merge.text(label, member, "name")
            elif name := merge.filled.text(label):
                member = merge.add(label, AddCharacter(name))
                roles = (box.name for box in game.character.boxes if box.kind == "role")
                merge.text(f"{label}, position", member, next(roles, "playbook"))
            else:
                continue
            for stat in game.stats:
                merge.number(f"{label}, {game.stat_label(stat)}", member, stat)
            for track in ("forward", *(track.name for track in game.character.tracks)):
                merge.number(f"{label}, {track}", member, track)
    merge.value(
        "Leader",
        CREW,
        lambda sheet: sheet.text("Leader"),
        lambda state: tidied(state.leader),
        lambda leader: [edit(CREW, "leader", leader)],
    )
    merge_own(merge, CREW)
