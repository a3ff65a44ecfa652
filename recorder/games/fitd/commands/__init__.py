"""The lines of play of Scum and Villainy."""
