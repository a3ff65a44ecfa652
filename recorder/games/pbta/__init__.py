"""2d6 games."""
