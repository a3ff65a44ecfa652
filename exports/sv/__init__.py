"""What is printed for Scum and Villainy."""
