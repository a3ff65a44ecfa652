"""Every text in an event is classed, so that a new one cannot leak by being forgotten."""

from typing import get_args, get_origin

import pytest
from msgspec import Struct, structs

from rules.core.base import Event
from rules.core.rolls import Thrown
from rules.engines import ENGINES

# Text that the line's own words gave, or one of the game's fixed words.
NOT_FROM_A_SHEET = {
    "ability.gained": "ability",
    "bargain.struck": "text",
    "campaign.created": "game name house definition",
    "game.loaded": "title house definition",
    "table.rolled": "table result",
    "track.changed": "track",
    "own-move.gained": "ability",
    "condition.changed": "condition",
    "ongoing.changed": "stat",
    "campaign.renamed": "name",
    "character.added": "name",
    "clock.changed": "name",
    "clock.made": "name",
    "clock.ticked": "cause",
    "contact.made": "name",
    "downtime.taken": "activity detail",
    "faction.added": "name",
    "flashback.told": "text",
    "harm.taken": "text",
    "heat.changed": "cause",
    "job.planned": "plan detail",
    "job.started": "title",
    "list.added": "path",
    "move.added": "rules",
    "move.rewritten": "rules",
    "note.made": "text",
    "place.added": "name",
    "text.added": "path text",
    "thread.opened": "text",
    "tie.renamed": "name",
    "purse.changed": "cause",
    "scene.started": "title",
    "session.started": "title date",
    "session.summarised": "text",
    "sheet.renamed": "name",
    "ship.damaged": "system cause",
    "stress.changed": "cause",
    "wanted.changed": "cause",
    "weapon.listed": "type range damage",
    "xp.marked": "track cause",
    "advance.taken": "action stat",
    "action.rolled": "action",
    "group.rolled": "action",
    "downtime.rolled": "activity money",
    "fortune.rolled": "trait",
    "information.gathered": "action",
    "move.rolled": "stat called",
    "field.rolled": "field",
    "resistance.rolled": "attribute",
    "upkeep.skipped": "trouble",
}
# `copied_texts` reads these by their path, and `as_known` a throw's working.
READ_BY_SECRECY = {"field.set": "path value", "list.removed": "path item"}
WORKING = {"pool", "modifiers", "target", "weapon", "expression"}


def holds_text(hint):
    if isinstance(hint, type) and issubclass(hint, Struct):
        inner = (holds_text(field.type) for field in structs.fields(hint))
        return not issubclass(hint, Event) and any(inner)
    return hint is str or (get_origin(hint) is not None and any(map(holds_text, get_args(hint))))


@pytest.mark.parametrize("game", ENGINES)
def test_each_text_of_each_event_is_typed_or_is_declared_as_copied(game):
    unclassed = []
    for kind in ENGINES[game]().events():
        name = kind.__struct_config__.tag.partition("/")[0]
        classed = {*kind.copies, *kind.may_copy}
        classed.update(
            NOT_FROM_A_SHEET.get(name, "").split(), READ_BY_SECRECY.get(name, "").split()
        )
        if issubclass(kind, Thrown) and kind.as_known is not Thrown.as_known:
            classed |= WORKING
        texts = (field.name for field in structs.fields(kind) if holds_text(field.type))
        unclassed += [f"{name}: {field}" for field in texts if field not in classed]
    assert unclassed == []
