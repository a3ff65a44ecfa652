"""Placing the actors of Foundry VTT's `scum-and-villainy` system on the sheets."""
