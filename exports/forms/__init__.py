"""Making a printed sheet a PDF form, whichever printer printed it."""
