"""Reading a filled-in sheet back: what was changed on it since it was printed."""
