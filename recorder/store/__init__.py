"""The campaign file: one SQLite database, append-only and hash-chained."""
