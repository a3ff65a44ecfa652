"""Printing with WeasyPrint. Call `require_pango` before importing this package's modules."""
