"""Pool games."""
