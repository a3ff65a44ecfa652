"""The lines of play of the squad game."""
