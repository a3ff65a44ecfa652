"""Scum and Villainy, as the rest of crewlog sees it."""

from rules.core.game import Game, game_data
from rules.sv import (
    abilities,
    actions,
    activities,
    aftermath,
    bargains,
    character,
    consequences,
    downtime,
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
    resistance,
    stakes,
    stress,
    vice,
)
from rules.sv.dues import dues
from rules.sv.state import blank_state
from rules.titles import TITLES

KINDS = (
    *abilities.KINDS,
    *actions.KINDS,
    *activities.KINDS,
    *aftermath.KINDS,
    *bargains.KINDS,
    *character.KINDS,
    *consequences.KINDS,
    *downtime.KINDS,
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
    *resistance.KINDS,
    *stakes.KINDS,
    *stress.KINDS,
    *vice.KINDS,
)

GAME = Game("sv", TITLES["sv"], KINDS, blank_state, dues, lambda: game_data("sv", "house"))
