"""The application: `execute` carries out a line for an actor, and returns what came of it."""
