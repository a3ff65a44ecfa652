"""Whole campaigns, copied: restoring a backup, salvage, export and import of a log."""
