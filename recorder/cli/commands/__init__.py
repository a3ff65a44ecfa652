"""The commands that both games share."""
