"""Reading Foundry VTT's systems for pool games: their playbooks, and their actors."""
