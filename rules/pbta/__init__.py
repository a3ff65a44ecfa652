"""The engine for moves that roll 2d6 plus a stat, as in the squad game."""
