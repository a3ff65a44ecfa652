"""A session told as a story. `build.recaps` is the way in."""
