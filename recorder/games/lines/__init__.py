"""The lines of play that every game has, and that ask its engine."""
