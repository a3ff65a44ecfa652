"""The campaign in a Discord channel, as plain data. `recorder.bot` sends it and fetches taps."""
