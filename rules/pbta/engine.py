"""The rules of 2d6 games, as the rest of crewlog sees them."""

from rules.core.engine import EngineRules
from rules.pbta import (
    abilities,
    advances,
    choosing,
    contacts,
    damage,
    dice_fields,
    importing,
    kit,
    modifiers,
    movebook,
    rolling,
    turning,
    weapons,
)
from rules.pbta.dues import dues, urgent_dues
from rules.pbta.state import blank_state

KINDS = (
    *abilities.KINDS,
    *advances.KINDS,
    *choosing.KINDS,
    *contacts.KINDS,
    *damage.KINDS,
    *dice_fields.KINDS,
    *importing.KINDS,
    *kit.KINDS,
    *modifiers.KINDS,
    *movebook.KINDS,
    *rolling.KINDS,
    *turning.KINDS,
    *weapons.KINDS,
)
RULES = EngineRules("pbta", KINDS, blank_state, dues, urgent_dues)
