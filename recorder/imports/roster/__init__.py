"""A roster: a character to a row, a column or a TOML table, with the field names of `add`."""
