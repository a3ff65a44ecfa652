"""Users' text as Markdown that shows as it was typed, in CommonMark, Discord and Obsidian."""

import re

_MARKUP = re.compile(
    r"""[\\`*_~|\[\]<>\#$^@]     # emphasis, code, spoilers, links, HTML, tags, maths, mentions
    | =(?==) | (?<==)= | %(?=%) | (?<=%)%   # Obsidian's highlights and comments
    | &(?=\#?\w+;)               # entities
    | :(?=\w+:)                  # Discord's emoji
    | ^[-+=]                     # lists and underlined headings
    """,
    re.VERBOSE,
)
_BREAK = re.compile(r"[ \t]*[\n\r\x85\u2028\u2029]\s*")
_NUMBERED = re.compile(r"^(\d+)([.)])(?=\s|$)")


def escaped(text: str) -> str:
    """On one line, so that it cannot leave the quote or the list item that it is in."""
    line = _BREAK.sub(" ", text)
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
