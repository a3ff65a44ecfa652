"""Plain view data made from the story, and the documents rendered from it."""
