"""What a line means: its words, the commands' declarations, and the lines that all games share."""
