"""The squad game: convicts in a science-fiction squad, rolling 2d6 plus a stat."""
