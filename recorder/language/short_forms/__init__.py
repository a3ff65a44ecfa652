"""The short ways to type a line. Each is spelled out into the long form, which is then parsed.

stories     where the story starts and ends
openings    which command a line means, when a name or an inflected verb comes first
field_lines a field's name in the place of `set`
arguments   names without quotes, and flags without dashes
several     one line for several names
readings    the order in which all of those are tried
"""
