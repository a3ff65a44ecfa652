"""A session told as a story. `recaps.recaps` is the way in."""
