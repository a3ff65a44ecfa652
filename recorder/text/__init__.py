"""Styled text that any front end can show, and laying it out for a screen or a program."""
