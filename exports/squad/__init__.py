"""What is printed for the squad game."""
