"""Users' text: its direction, its length and the names in it."""
