"""The whole campaign in one document."""
