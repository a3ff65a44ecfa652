"""Writing a file whole, or not at all."""
