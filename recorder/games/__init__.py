"""For each engine: its commands, its sheets as text, its part of the prompt, and its imports."""
