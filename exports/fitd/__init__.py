"""What is printed for a pool game."""
