"""Help with typing: offers, the read-back, Tab and `help`."""
