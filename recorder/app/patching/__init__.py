"""`amend` and `also`: laying new words over a stored line."""
