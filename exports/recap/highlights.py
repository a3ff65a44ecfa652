"""The few things that a session will be remembered for, chosen by rule."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from exports.recap.model import Highlight
from exports.recap.teller import Step, Teller
from exports.secrecy.secrets import Secrets
from rules.core.base import Names
from rules.core.fields import SheetEvent
from rules.core.state import AnyState

MOST = 6
_LONGEST_NOTE = 140


def highlights(steps: list[Step[Any]], teller: Teller[Any], secrets: Secrets) -> list[Highlight]:
    """The weightiest, in the order in which they happened."""
    found: list[tuple[Highlight, bool]] = []
    for step in steps:
        beat, before, after, names = step.beat, step.before, step.after, step.names
        secret = beat.place in secrets.places
        # Resisting takes a turning point back, and so does correcting the sheet by hand.
        if beat.reaches() or isinstance(beat.events[0], SheetEvent):
            undone = set(_turning_points(teller, after, before, names, secrets))
            found = [pair for pair in found if pair[0] not in undone]
        turns = _turning_points(teller, before, after, names, secrets)
        found += [(highlight, secret) for highlight in (*teller.highlights(step), *turns)]
    marked = list(dict.fromkeys(replace(h, secret=h.secret or secret) for h, secret in found))
    # Each repeat of a kind weighs less, so that six criticals do not hide a trauma or a clock.
    weights = {
        h: h.weight - 2 * sum(other.label == h.label for other in marked[:index])
        for index, h in enumerate(marked)
    }
    kept = sorted(marked, key=lambda h: -weights[h])[:MOST]
    return [highlight for highlight in marked if highlight in kept]


def deed(who: str, note: str, otherwise: str) -> str:
    """In the table's own words, if they are short enough to be read at a glance."""
    return f"{who}: {note}" if 0 < len(note) <= _LONGEST_NOTE else f"{who} {otherwise}"


def _turning_points(
    teller: Teller[Any], before: AnyState, after: AnyState, names: Names, secrets: Secrets
) -> Iterator[Highlight]:
    yield from teller.turning_points(before, after, names)
    for key, clock in after.clocks.items():
        if clock.full and key in before.clocks and not before.clocks[key].full:
            yield Highlight(
                "Clock filled", names[key], 6, key in secrets.hidden | secrets.name_only
            )
    for who, character in after.characters.items():
        was = before.characters.get(who)
        if was and was.status != "dead" and character.status == "dead":
            yield Highlight("Death", f"{names[who]} is dead.", 4 if character.npc else 10, who=who)
