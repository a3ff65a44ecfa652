"""For each engine: its commands, its part of the prompt and the seats, and its imports."""
