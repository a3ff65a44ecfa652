"""Printing with an installed Edge, Chrome or Chromium."""
