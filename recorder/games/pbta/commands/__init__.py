"""The lines of play of 2d6 games."""
