"""Printing with WeasyPrint. Call `require_pango` before importing any of it."""
