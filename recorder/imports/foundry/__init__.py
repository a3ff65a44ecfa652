"""Actors of Foundry VTT's `scum-and-villainy` system."""
