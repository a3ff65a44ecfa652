"""The text of some HTML that a player would see.

The standard library's parser is quadratic on unclosed tags, so tags are found here, by a pattern
that never goes back. Where the nesting is in doubt, the text counts as hidden.
"""

import html
import re
from collections import Counter

from msgspec import Struct

_TAG = re.compile(
    r"<!--(?P<comment>.*?)(?:-->|\Z)"
    r"|<(?P<raw>script|style|textarea|template)\b.*?(?:</(?P=raw)\s*+>|\Z)"
    r"|<(?P<closes>/?)(?P<name>[a-z][^\s/>]*+)"
    r"""(?P<attributes>(?:=\s*+"[^"]*+"?|=\s*+'[^']*+'?|[^>=]++|=)*+)(?P<ends>>?)"""
    r"|<[!?/][^>]*+>?",
    re.DOTALL | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""([^\s=/]++)(?:\s*+=\s*+("[^"]*+"?|'[^']*+'?|\S*+))?""")
_SIGN_OF_MARKUP = re.compile(r"</[a-z]|<!--|<(?:p|br|div|section|span|secret\S{0,9})[\s/>]", re.I)
_SIGN_OF_ATTRIBUTE = re.compile(r"<[a-z][\w-]{0,30}+\s[^<>=]*+=", re.IGNORECASE)
_HIDING_WORD = re.compile(r"secret|hidden|spoiler|(?<![a-z])(?:gm|dm)(?:only|notes?)?(?![a-z])")
_HIDING_STEMS = ("secret", "hidden", "spoiler", "gm", "dm")
_HIDING_STYLE = re.compile(r"display\s*+:\s*+none|visibility\s*+:\s*+hidden")
_LONG_REFERENCE = re.compile(r"&#[0-9]{9,}")
_LINK = re.compile(r"@([A-Za-z]{1,30})\[([^\[\]]*+)\](?:\{([^{}]*+)\})?")
_BLOCKS = frozenset(
    ("p", "div", "br", "hr", "li", "tr", "section", "blockquote", *(f"h{n}" for n in range(1, 7)))
)
_CONTAINERS = ("div", "section", "table")
_EMPTY_TAGS = ("br", "hr", "img", "input", "wbr")
_WORDS_TO_A_MARK = 5
_LONGEST_NAME = 50
_LONGEST_ATTRIBUTES = 2000

HIDDEN = "text that players cannot see"


class Visible(Struct, frozen=True):
    text: str
    left_out: tuple[str, ...] = ()


def marks_in(text: str) -> int:
    """How much work `visible_text` would have."""
    marks = sum(map(text.count, "<&@="))
    return marks + sum(map(text.count, " /\n\t")) // _WORDS_TO_A_MARK if marks else 0


def has_markup(text: str) -> bool:
    return bool(_SIGN_OF_MARKUP.search(text) or _SIGN_OF_ATTRIBUTE.search(text))


def visible_text(source: str, *, is_html: bool) -> Visible:
    """Foundry's links read as their labels, in plain text too."""
    left_out: dict[str, None] = {}

    def label(link: re.Match[str]) -> str:
        kind, target, shown = link.groups()
        if shown or (kind not in ("UUID", "Embed") and not _is_id(target)):
            return shown or target
        left_out["a link with no label"] = None
        return "…"

    text = _without_tags(source, left_out) if is_html else source
    return Visible(_LINK.sub(label, text), tuple(left_out))


def _is_id(target: str) -> bool:
    return bool(re.fullmatch(r"[A-Za-z0-9]{16}", target)) or "." in target.partition(" ")[0][:-1]


def _without_tags(source: str, left_out: dict[str, None]) -> str:
    parts: list[str] = []
    hiding = ""
    open_inside: Counter[str] = Counter()
    at = 0
    for tag in _TAG.finditer(source):
        if not hiding:
            parts.append(_unescaped(source[at : tag.start()]))
        at, name = tag.end(), (tag["name"] or "").lower()
        if not name:
            if tag["raw"] or (tag["comment"] or "").strip():
                left_out[HIDDEN] = None
        elif not tag["ends"]:
            left_out["the text after a < that is never closed"] = None
        elif hiding:
            if name == hiding or name in _CONTAINERS:
                open_inside[name] = max(0, open_inside[name] + (-1 if tag["closes"] else 1))
            if name == hiding and not open_inside.total():
                hiding = ""
        else:
            if name in _BLOCKS:
                parts.append("\n")
            elif name in ("td", "th"):
                parts.append(" ")
            elif name == "img":
                left_out["a picture"] = None
            if not tag["closes"] and name not in _EMPTY_TAGS and _hides(name, tag["attributes"]):
                hiding, open_inside = name, Counter([name])
                left_out[HIDDEN] = None
    if not hiding:
        parts.append(_unescaped(source[at:]))
    return "".join(parts)


def _unescaped(text: str) -> str:
    return html.unescape(_LONG_REFERENCE.sub("\ufffd", text)) if "&" in text else text


def _hides(name: str, attributes: str) -> bool:
    attributes = _unescaped(attributes).lower()
    if _HIDING_WORD.search(name[:_LONGEST_NAME]) or _HIDING_STYLE.search(attributes):
        return True
    if not any(stem in attributes for stem in _HIDING_STEMS):
        return False
    if len(attributes) > _LONGEST_ATTRIBUTES:
        return True
    marks: list[str] = []
    classes: list[str] = []
    for key, value in _ATTRIBUTE.findall(attributes):
        if key == "class":
            classes += value.strip("\"'").split()
        elif key == "id" or key.startswith("data-visib"):
            marks.append(value)
        elif key != "aria-hidden":
            marks.append(key)
    if "revealed" in classes:  # Foundry shows a revealed secret to everyone.
        return any(_HIDING_WORD.search(word) for word in classes if word != "secret")
    return any(map(_HIDING_WORD.search, (*classes, *marks)))
