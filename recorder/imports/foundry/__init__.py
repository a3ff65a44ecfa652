"""Reading Foundry VTT's actors out of a file. An engine places them on its sheets."""
