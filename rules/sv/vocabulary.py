"""The closed words in this game's stored records. See `rules.core.vocabulary`."""

from rules.core.vocabulary import LastKeys, Words
from rules.sv.aftermath import DAMAGE, FAULT
from rules.sv.downtime import DOINGS
from rules.sv.house import SHIP_NUMBERS
from rules.sv.terms import ACTIONS, ATTRIBUTES, HARM_LEVELS, PLANS, SHIP_SYSTEMS, XP_TRACKS

_TRACKS = (*XP_TRACKS, "crew")
_TRAITS = (*SHIP_SYSTEMS, "quality")

WORDS: Words = {
    "action.rolled": {"action": ACTIONS},
    "advance": {"action": ACTIONS},
    "advance.taken": {"action": ACTIONS},
    "damage": {"system": SHIP_SYSTEMS},
    "downtime.lay-low": {"action": ACTIONS},
    "downtime.project": {"action": ACTIONS},
    "downtime.repair": {"system": SHIP_SYSTEMS},
    "downtime.rolled": {"activity": DOINGS},
    "downtime.taken": {"activity": DOINGS},
    "downtime.train": {"track": _TRACKS},
    "fortune": {"trait": _TRAITS},
    "fortune.rolled": {"trait": _TRAITS},
    "group": {"action": ACTIONS},
    "group.rolled": {"action": ACTIONS},
    "harm": {"level": HARM_LEVELS},
    "harm.taken": {"level": HARM_LEVELS},
    "job.planned": {"plan": PLANS},
    "plan": {"plan": PLANS},
    "resist": {"attribute": ATTRIBUTES},
    "resistance.rolled": {"attribute": ATTRIBUTES},
    "roll": {"action": ACTIONS},
    "ship.damaged": {"system": SHIP_SYSTEMS},
    "upkeep.skipped": {"trouble": (FAULT, DAMAGE)},
    "xp": {"awards.*.track": _TRACKS},
    "xp.marked": {"track": _TRACKS},
}

LAST_KEYS: LastKeys = {"playbooks": ACTIONS, "ships": SHIP_NUMBERS}
