"""The rules of pool games, as the rest of crewlog sees them."""

from rules.core.engine import EngineRules
from rules.fitd import (
    abilities,
    actions,
    activities,
    aftermath,
    bargains,
    character,
    consequences,
    downtime,
    entanglements,
    experience,
    flashbacks,
    fortune,
    groups,
    harm,
    heat,
    importing,
    information,
    jobs,
    load,
    money,
    next_roll,
    resistance,
    stakes,
    standing,
    stress,
    vice,
)
from rules.fitd.dues import dues, urgent_dues
from rules.fitd.state import blank_state

KINDS = (
    *abilities.KINDS,
    *actions.KINDS,
    *activities.KINDS,
    *aftermath.KINDS,
    *bargains.KINDS,
    *character.KINDS,
    *consequences.KINDS,
    *downtime.KINDS,
    *entanglements.KINDS,
    *experience.KINDS,
    *flashbacks.KINDS,
    *fortune.KINDS,
    *groups.KINDS,
    *harm.KINDS,
    *heat.KINDS,
    *importing.KINDS,
    *information.KINDS,
    *jobs.KINDS,
    *load.KINDS,
    *money.KINDS,
    *next_roll.KINDS,
    *resistance.KINDS,
    *stakes.KINDS,
    *standing.KINDS,
    *stress.KINDS,
    *vice.KINDS,
)

RULES = EngineRules("fitd", KINDS, blank_state, dues, urgent_dues)
