"""Scum and Villainy, as the rest of crewlog sees it."""

from rules.core.game import Game, game_data
from rules.games import TITLES
from rules.sv import (
    activities,
    flashbacks,
    fortune,
    groups,
    importing,
    jobs,
    load,
    resistance,
    vice,
)
from rules.sv.dues import dues
from rules.sv.state import blank_state

MODULES = (activities, flashbacks, fortune, groups, importing, jobs, load, resistance, vice)
"""Between them these import every module that defines a stored kind."""

GAME = Game("sv", TITLES["sv"], blank_state, dues, lambda: game_data("sv", "house"))
