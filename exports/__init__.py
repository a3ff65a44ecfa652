"""Plain view data made from the timeline, and the documents rendered from it."""
