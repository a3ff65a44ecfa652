"""The squad game."""
