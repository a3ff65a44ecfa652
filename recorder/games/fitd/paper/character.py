"""The character sheet."""

from collections.abc import Iterable

from recorder.games.fitd.paper.lists import Abilities, Gear, Harm, Traumas
from recorder.imports.paper.filling import tidied
from recorder.imports.paper.lists import PaperList, merge_list
from recorder.imports.paper.merging import Merge, edit
from recorder.imports.paper.own import merge_own, merge_ticked
from recorder.imports.paper.shared import character_of
from rules.core.base import Id, Intent
from rules.errors import Refusal
from rules.fitd.character import LOADS
from rules.fitd.load import Carry
from rules.fitd.state import FitdState
from rules.names import comparable
from rules.wording import count, only_if

_TEXTS = ("alias", "player", "heritage", "background", "look", "vice", "vice_source", "notes")


def merge_character(merge: Merge[FitdState]) -> None:
    who, game = character_of(merge), merge.state.game
    merge.value(
        "Playbook",
        who,
        lambda sheet: sheet.text("Playbook"),
        lambda state: tidied(state.house.as_shown(state.character(who).playbook)),
        lambda playbook: merge.keeping(who, game.actions, edit(who, "playbook", playbook)),
    )
    for field in _TEXTS:
        merge.text(field.replace("_", " ").capitalize(), who, field)
    for field in (*game.actions, "stress", "healing", game.money, "stash"):
        merge.number(field.title(), who, field)
    for track in game.xp_tracks:
        merge.number(f"{track.title()} XP", who, f"xp.{track}")
    _merge_armor(merge, who, ("Armor used", "Heavy used"), "armor", "armor_left")
    _merge_armor(merge, who, ("Special used",), "special", "special_armor_left")
    _merge_load(merge, who)
    for items in (
        Traumas("Trauma", who, "traumas"),
        Harm("Harm", who, "harm"),
        Abilities(who, game),
        *(PaperList[FitdState](field.title(), who, field) for field in ("friends", "rivals")),
        Gear("Load", who, "items"),
    ):
        merge_list(merge, items)
    for name, load in game.items.items():
        _merge_common_item(merge, who, name, load)
    merge_own(merge, who)
    merge_ticked(merge, "Abilities to choose", who, "abilities", by_lead=True)
    _check_what_is_worked_out(merge, who)


def _merge_armor(
    merge: Merge[FitdState], who: Id, labels: tuple[str, ...], kind: str, field: str
) -> None:
    def uses(state: FitdState) -> tuple[int, int]:
        """Those that are spent, and those that are left."""
        character = state.character(who)
        return getattr(character, f"{kind}_used"), getattr(character, f"{kind}_left")

    def write(spent: int) -> Iterable[Intent]:
        most = sum(uses(merge.state))
        if spent > most:
            raise Refusal(f"{spent} is more than they have, which is {count(most, 'use')}.")
        return [edit(who, field, str(most - spent))]

    merge.value(
        labels[0],
        who,
        lambda sheet: sum(map(sheet.number, labels)),
        lambda state: uses(state)[0],
        write,
    )


def _merge_load(merge: Merge[FitdState], who: Id) -> None:
    def chosen(ticked: list[str]) -> str:
        """A new tick counts, even if the old one was not rubbed out."""
        printed = [load for load in LOADS if merge.printed.ticks(f"{load.title()} load")]
        if len(set(ticked) - set(printed)) > 1:
            raise Refusal("more than one is ticked.")
        return min(ticked, key=printed.__contains__, default="")

    def write(load: str) -> Iterable[Intent]:
        if not load:
            raise Refusal("a load can be changed, but not rubbed out.")
        return [edit(who, "load", load)]

    merge.value(
        "Load",
        who,
        lambda sheet: chosen([load for load in LOADS if sheet.ticks(f"{load.title()} load")]),
        lambda state: state.character(who).load,
        write,
    )


def _merge_common_item(merge: Merge[FitdState], who: Id, name: str, load: int) -> None:
    def ticks(state: FitdState) -> list[bool]:
        items = state.character(who).items
        return [item.carried for item in items if comparable(item.name) == comparable(name)]

    def write(_: bool) -> Iterable[Intent]:
        listed = edit(who, "items", f"{name} ({load})", "+=")
        return [*only_if(not ticks(merge.state), listed), Carry(who, name)]

    merge.value(
        name,
        who,
        lambda sheet: bool(sheet.ticks(f"Common item: {name}")),
        lambda state: any(ticks(state)),
        write,
    )


def _check_what_is_worked_out(merge: Merge[FitdState], who: Id) -> None:
    character = merge.state.character(who)
    for name, rating in merge.state.attributes(character).items():
        merge.worked_out(name.title(), rating, "it counts the actions that have a dot")
    merge.worked_out("Trauma", len(character.traumas), "it counts the traumas that are ringed")
    merge.worked_out("Crew", tidied(merge.state.crew.name), "it is the name on the crew's sheet")
