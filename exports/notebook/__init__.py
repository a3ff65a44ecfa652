"""The GM's notebook: who and what there is, where it came up, and what to say next time."""
