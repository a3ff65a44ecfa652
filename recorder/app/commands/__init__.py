"""The commands that are not lines of play. Each returns an Outcome."""
