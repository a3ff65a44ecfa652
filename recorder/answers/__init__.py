"""An outcome in words, or as JSON, for whichever front end shows it."""
