"""Tab completion, for the prompt and for shells."""
