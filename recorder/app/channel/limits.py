"""Discord's limits, from its developer documentation. Lengths are in characters."""

MESSAGE = 2000
BUTTONS, BUTTON_LABEL = 25, 80
CHOICES, CHOICE = 25, 100
"""Of a command's completions, and of a list in a form."""
EMBED, EMBED_TITLE, EMBED_FIELDS, EMBED_FIELD = 6000, 256, 25, 1024
FORM_FIELDS, FORM_LABEL, FORM_TEXT = 5, 45, 4000
FILE_BYTES = 10 * 2**20
SECONDS_TO_ANSWER = 3
