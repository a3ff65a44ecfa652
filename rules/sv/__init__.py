"""Scum and Villainy. crewlog is unofficial, and holds only the numbers and short labels."""
