"""The names under which that system's actors keep their numbers."""

ATTRIBUTES = {
    "insight": ("doctor", "hack", "rig", "study"),
    "prowess": ("helm", "scramble", "scrap", "skulk"),
    "resolve": ("attune", "command", "consort", "sway"),
}
ATTRIBUTE_OF = {action: name for name, actions in ATTRIBUTES.items() for action in actions}
ACTIONS = tuple(ATTRIBUTE_OF)
SHIP_SYSTEMS = ("hull", "engines", "comms", "weapons")
