"""A session told as a story. `exports.recaps.recaps` is the way in."""
