"""Reading users' files: rosters, Foundry VTT actors, notes, exported logs and pictures."""
