"""Taking the entries of one copy of a campaign into another."""
