"""Each game's key and title, which help and refusals name without loading its rules."""

TITLES = {"sv": "Scum and Villainy", "squad": "the squad game"}
