"""The Discord bot. It carries messages and taps, and decides nothing about rules or secrets."""
