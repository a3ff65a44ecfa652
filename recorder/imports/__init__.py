"""Sheets from elsewhere: a roster in CSV or TOML, or actors from Foundry VTT."""
