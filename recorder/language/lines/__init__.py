"""The lines of play that all games share."""
