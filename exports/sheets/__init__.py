"""The one model of a sheet, and its layout for each medium that needs more than a template."""
