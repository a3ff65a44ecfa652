"""The words of the squad game that Tab knows."""

from collections.abc import Iterable, Iterator
from typing import get_args

from recorder.cli.completion.suggestions import (
    Spot,
    Suggestion,
    characters,
    fitting,
    named,
    plain,
    short_name,
)
from rules.squad.character import SquadCharacter
from rules.squad.contacts import Standing
from rules.squad.moves import STATS
from rules.squad.state import SquadState

OFTEN_ADDED_TO = ("roll", "choose")


def suggest(spot: Spot[SquadState], wanted: str, typed: str) -> Iterable[Suggestion] | None:
    """For a flag, or for an argument by its metavar. None leaves it to what all games share."""
    state = spot.state
    sheet = state.characters[spot.who] if spot.who else None
    owners = [sheet] if sheet else list(state.characters.values())
    contacts = [named(c.name, c.standing()) for owner in owners for c in owner.contacts.values()]
    match spot.command, wanted.split():
        case "roll", ["MOVE", *_]:
            stats = (Suggestion(s, f"{sheet.stats[s]:+}" if sheet else "") for s in STATS)
            others = (one for one in characters(state) if not sheet or one.name != sheet.name)
            return spot.once([*_moves(state, sheet), *stats]) or spot.once([*others, *contacts])
        case "moves", ["MOVE"]:
            return _moves(state, None)
        case "choose", ["WHO", *_]:
            return _picks(spot, typed)
        case ("contact", ["NAME"]) | (_, ["--contact"]):
            return contacts
        case ("weapon", ["NAME"]) | (_, ["--weapon"] | ["WEAPON", *_]):
            return spot.once(named(weapon.name) for owner in owners for weapon in owner.weapons)
        case _, ["--item"]:
            return (named(item) for owner in owners for item in owner.gear)
        case _, ["--status"]:
            return plain(get_args(Standing))
    return None


def values_of(state: SquadState, field: str) -> Iterable[str]:
    return [sheet.name for sheet in state.cast().values()] if field == "leader" else ()


def _moves(state: SquadState, sheet: SquadCharacter | None) -> Iterator[Suggestion]:
    for move in state.house.moves.values():
        stat = f"{move.stat.title()} {sheet.stats[move.stat]:+}" if sheet else move.stat.title()
        yield Suggestion(move.short, f"{stat} · {move.name}", move.name)


def _picks(spot: Spot[SquadState], typed: str) -> Iterator[Suggestion]:
    state = spot.state
    number, equals, aimed = typed.partition("=")
    if equals:
        for one in fitting(aimed, characters(state)):
            yield one._replace(text=f"{number}={one.text}")
        return
    if not state.choosing:
        return
    latest = state.characters[spot.who if spot.who in state.choosing else state.choosing[-1]].latest
    assert latest and latest.move
    for index, choice in enumerate(state.move(latest.move).choices_on(latest.outcome), 1):
        yield Suggestion(str(index), choice.text)
    yield Suggestion("none")
    if not spot.within:
        yield from plain(short_name(state, state.characters[who]) for who in state.choosing)
