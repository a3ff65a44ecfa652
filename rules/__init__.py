"""Both engines as pure code: intents are decided into events, and events fold into state."""
