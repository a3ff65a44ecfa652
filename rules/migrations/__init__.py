"""How what earlier releases stored is read today. No stored byte is ever rewritten."""
