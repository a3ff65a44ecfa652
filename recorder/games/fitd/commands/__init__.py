"""The lines of play of pool games, such as Scum and Villainy."""
