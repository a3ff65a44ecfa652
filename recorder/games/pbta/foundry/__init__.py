"""Placing the actors of Foundry's PbtA system on a 2d6 game's sheets."""
