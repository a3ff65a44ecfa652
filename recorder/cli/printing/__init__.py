"""What the printing commands need beyond their options."""
