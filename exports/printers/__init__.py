"""Turning a document's HTML into a PDF, or into one file that a browser can print."""
