"""The games that come with crewlog, which help and refusals name without loading any rules."""

TITLES = {"sv": "Scum and Villainy", "squad": "the squad game", "blades": "Blades in the Dark"}
