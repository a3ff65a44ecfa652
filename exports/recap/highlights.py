"""The few things that a session will be remembered for, chosen by rule."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from exports.recap.model import Highlight, Scene
from exports.recap.teller import Step, Teller
from exports.recap.weights import moments_of
from exports.secrecy.secrets import Secrets
from rules.core.base import Names
from rules.core.fields import SheetEvent
from rules.core.sessions import SceneStarted
from rules.core.state import AnyState
from rules.wording import only_if, shortened

MOST = 6
_LONGEST = 200


def highlights(
    steps: list[Step[Any]], teller: Teller[Any], secrets: Secrets
) -> dict[Highlight, int]:
    """Every highlight of the session, in order, each with its line id."""
    found: list[tuple[Highlight, int, str]] = []
    scene = ""
    for step in steps:
        beat, before, after, names = step.beat, step.before, step.after, step.names
        if isinstance(headline := beat.events[0], SceneStarted):
            scene = "" if beat.line_id in secrets.line_ids else headline.title
        # Resisting takes a turning point back, and so does correcting the sheet by hand.
        if beat.reaches() or isinstance(headline, SheetEvent):
            undone = set(_turning_points(teller, after, before, names, secrets))
            found = [one for one in found if one[0] not in undone]
        rolled = [
            (replace(h, is_of_the_dice=True, place=beat.line_id), beat.line_id, scene)
            for h in teller.highlights(step)
        ]
        turns = _turning_points(teller, before, after, names, secrets)
        found += [*rolled, *((highlight, beat.line_id, "") for highlight in turns)]
    return {
        replace(one, secret=one.secret or line_id in secrets.line_ids, scene=scene): line_id
        for one, line_id, scene in found
    }


def weightiest(marked: Sequence[Highlight]) -> list[Highlight]:
    """The weightiest few highlights, still in the order in which they happened."""
    # Each repeat of a kind weighs less, so that six criticals do not hide a trauma or a clock.
    weights = {
        h: h.weight - 2 * sum(other.label == h.label for other in marked[:index])
        for index, h in enumerate(marked)
    }
    kept = sorted(marked, key=lambda h: -weights[h])[:MOST]
    return [highlight for highlight in marked if highlight in kept]


def with_their_prose(found: Mapping[Highlight, int], scenes: Sequence[Scene]) -> list[Highlight]:
    """Give a roll's highlight, or a death's, the words of its moment."""
    parts = (part for moment in moments_of(scenes) for part in (moment, *moment.follows))
    by_line_id = {part.line_id: part for part in parts}
    told = []
    for highlight, line_id in found.items():
        moment = by_line_id.get(line_id)
        is_its_own = not highlight.text or highlight.label == "Death"
        text = moment.own_prose.replace(" (secret)", "") if moment and is_its_own else ""
        text = shortened(text, _LONGEST) if text else highlight.text
        told += only_if(text, replace(highlight, text=text))
    return told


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
            weight = 4 if character.npc else 10
            yield Highlight("Death", f"{names[who]} is dead.", weight, who=who, is_a_cost=True)
