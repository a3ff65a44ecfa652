"""The engine for pools of d6, as in Scum and Villainy and Blades in the Dark."""
