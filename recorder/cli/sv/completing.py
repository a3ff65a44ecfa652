"""The words of Scum and Villainy that Tab knows."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from recorder.cli.completion.suggestions import Spot, Suggestion, characters, clocks, named, plain
from rules import names
from rules.core.base import CREW
from rules.core.game import game_data
from rules.sv.character import LOADS, SvCharacter
from rules.sv.downtime import DOINGS
from rules.sv.state import SvState
from rules.sv.terms import (
    ACTIONS,
    ATTRIBUTES,
    EFFECTS,
    HARM_LEVELS,
    PLANS,
    POSITIONS,
    SHIP_SYSTEMS,
    XP_TRACKS,
)

OFTEN_ADDED_TO = ("roll", "harm", "resist", "complication")


@cache
def glossary() -> dict[str, Any]:
    return game_data("sv", "glossary")


def suggest(spot: Spot[SvState], wanted: str, typed: str) -> Iterable[Suggestion] | None:
    """For a flag, or for an argument by its metavar. None leaves it to what all games share."""
    state = spot.state
    sheet = state.characters[spot.who] if spot.who else None
    match spot.command, wanted.split():
        case "roll", ["ACTION", *_]:
            return _terms(spot, sheet)
        case "group", ["ACTION", *_]:
            rollers = (one._replace(text=f"{one.text}=") for one in characters(state))
            return [*_terms(spot, None), *(rollers if spot.within else ())]
        case "resist", ["ATTRIBUTE", *_]:
            return spot.once(_attributes(sheet))
        case "advance", ["ACTION"]:
            return _actions(sheet)
        case "harm", ["LEVEL"]:
            return plain(HARM_LEVELS.values(), glossary()["harm"])
        case "heal", ["HARM"] if sheet:
            return (named(harm) for slots in sheet.harm.values() for harm in slots)
        case "trauma", ["CONDITION"]:
            free = (t for t in state.house.traumas if not sheet or t not in sheet.traumas)
            return plain(free, glossary()["traumas"])
        case "carry", ["ITEM"] if sheet:
            return (Suggestion(item.name) for item in sheet.items)
        case "load", ["WHO", *_]:
            return plain(LOADS) if len(spot.within) % 2 else characters(state)
        case "xp", ["WHO", *_]:
            return [*characters(state), *plain((CREW, *(XP_TRACKS if spot.within else ())))]
        case "heat", ["AMOUNT"]:
            return spot.once(Suggestion(k, f"{n} heat") for k, n in state.house.job_heat.items())
        case "fortune", [_, "SYSTEM", *_]:
            return spot.once([*plain((*SHIP_SYSTEMS, "quality")), *_factions(state)])
        case "downtime", ["ACTIVITY"]:
            return plain((*DOINGS, "skip-vice"))
        case "downtime", ["ACTION", *_]:
            return spot.once(_for_activity(spot, sheet))
        case _, ["PLAN"]:
            return plain(PLANS)
        case _, ["SYSTEM"]:
            return plain(SHIP_SYSTEMS)
        case _, ["FACTION"]:
            return _factions(state)
        case _, ["--system"]:
            return map(named, state.house.systems)
        case _, ["--with"]:
            owners = [sheet] if sheet else state.cast().values()
            held = [*(a for owner in owners for a in owner.abilities), *state.crew.abilities]
            return (named(ability.name) for ability in held)
        case _, ["--for"]:
            return plain((*ACTIONS, *ATTRIBUTES, *SHIP_SYSTEMS))
        case _, ["--from"]:
            return [Suggestion(CREW), *(characters(state) if spot.command == "cred" else ())]
        case _, ["--bargain"]:
            ticks = (one._replace(text=f"tick:{one.text}") for one in clocks(state))
            return [*plain(("heat", "cred")), *ticks]
    return None


def values_of(state: SvState, field: str) -> Iterable[str]:
    house = state.house
    known: dict[str, Iterable[str]] = {
        "playbook": house.playbooks,
        "ship": house.ships,
        "system": house.systems,
        "traumas": house.traumas,
    }
    return known.get(field, ())


def _terms(spot: Spot[SvState], sheet: SvCharacter | None) -> Iterator[Suggestion]:
    yield from spot.once(_actions(sheet))
    yield from spot.once(plain(POSITIONS, glossary()["positions"]))
    yield from spot.once(plain(EFFECTS, glossary()["effects"]))


def _actions(sheet: SvCharacter | None) -> Iterator[Suggestion]:
    for action, about in glossary()["actions"].items():
        yield Suggestion(action, f"{sheet.actions[action]}d · {about}" if sheet else about)


def _attributes(sheet: SvCharacter | None) -> Iterator[Suggestion]:
    for name, about in glossary()["attributes"].items():
        yield Suggestion(name, f"{sheet.attribute(name)}d · {about}" if sheet else about)


def _factions(state: SvState) -> Iterator[Suggestion]:
    return (named(faction.name) for faction in state.factions.values())


def _for_activity(spot: Spot[SvState], sheet: SvCharacter | None) -> Iterable[Suggestion]:
    match names.matches(spot.before[1], ((doing, doing) for doing in DOINGS)):
        case [("project" | "craft" | "lay-low", _)]:
            return _actions(sheet)
        case [("train", _)]:
            return plain(XP_TRACKS)
        case [("repair", _)]:
            return plain(SHIP_SYSTEMS)
        case [("recover", _)]:
            return characters(spot.state)
    return ()
