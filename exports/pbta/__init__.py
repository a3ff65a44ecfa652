"""What is printed for a 2d6 game."""
