"""Users' text as Markdown that shows as it was typed, in CommonMark, Discord and Obsidian."""

import re

from exports.text.direction import CLOSE, OPEN

_MARKUP = re.compile(
    r"""[\\`*_~|\[\]<>\#$^@]     # emphasis, code, spoilers, links, HTML, tags, maths, mentions
    | =(?==) | (?<==)= | %(?=%) | (?<=%)%   # Obsidian's highlights and comments
    | &(?=\#?\w+;)               # entities
    | :(?=\w+:)                  # Discord's emoji
    """,
    re.VERBOSE,
)
_BREAK = re.compile(r"(?<![ \t])[ \t]*[\n\r\x85\u2028\u2029]\s*")
_LIST_OR_UNDERLINE = re.compile(r"^ {0,3}(?:(?=[-+=])|\d+(?=[.)](?:\s|$)))")
_ADDRESS = re.compile(rf"\b(?:https?://|www\.)[^\s<>\"`\\{OPEN}{CLOSE}]+", re.IGNORECASE)
# What a reader that does not look for addresses would take for markup, even inside one.
_MARKUP_IN_ADDRESS = re.compile(r"[*|\[\]$^]|(?<![^\W_])_|_(?![^\W_])|~.*~|==|%%|&#?\w+;")
_SENTENCE_PUNCTUATION = ".,:;!?'’”…"
_OPENERS = {")": "(", "]": "["}


def escaped(text: str) -> str:
    """Escape the text and put it on one line, so that it cannot leave its quote or list item."""
    line, parts, done = _BREAK.sub(" ", text), [], 0
    for found in _ADDRESS.finditer(line):
        address = _without_punctuation(found[0])
        end = found.start() + len(address)
        before, link = _as_text(line[done : found.start()]), _as_link(address, line[end : end + 3])
        if before.endswith("!") and link.startswith("["):  # "![" would start an image.
            before = f"{before[:-1]}\\!"
        parts += [before, link]
        done = end
    return _LIST_OR_UNDERLINE.sub(r"\g<0>\\", "".join([*parts, _as_text(line[done:])]))


def _as_text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", text)


def _as_link(address: str, following: str) -> str:
    """A backslash would become part of the address, so angle brackets protect it instead."""
    attached = following.partition(" ")[0]
    runs_on = attached != _as_text(attached) or OPEN in attached or CLOSE in attached
    if not runs_on and not _MARKUP_IN_ADDRESS.search(address + attached):
        return address
    if address.lower().startswith("www."):  # Angle brackets need a scheme.
        return f"[{_as_text(address)}](<https://{address}>)"
    return f"<{address}>"


def _without_punctuation(address: str) -> str:
    """The address without the full stop or the closing bracket of the sentence around it."""
    address = address.rstrip(_SENTENCE_PUNCTUATION)
    closer = address[-1]
    if closer in _OPENERS and address.count(closer) > address.count(_OPENERS[closer]):
        return address[:-1].rstrip(_SENTENCE_PUNCTUATION)
    return address
