"""What every game shares: sheets, sessions, clocks, and the fold."""
