"""The text of some HTML that a player would see.

Where the nesting is in doubt, all that follows a hidden element counts as hidden.
"""

import re
from xml.etree.ElementTree import Element

from msgspec import Struct
from tinyhtml5.parser import HTMLParser

_SIGN_OF_MARKUP = re.compile(r"</[a-z]|<!--|<(?:p|br|div|section|span|secret\S{0,9})[\s/>]", re.I)
_SIGN_OF_ATTRIBUTE = re.compile(r"<[a-z][\w-]{0,30}+\s[^<>=]*+=", re.IGNORECASE)
_HIDING_WORD = re.compile(r"secret|hidden|spoiler|(?<![a-z])(?:gm|dm)(?:only|notes?)?(?![a-z])")
_HIDING_STYLE = re.compile(r"display\s*+:\s*+none|visibility\s*+:\s*+hidden")
_LONG_REFERENCE = re.compile(r"&#[0-9]{9,}")
_LINK = re.compile(r"@([A-Za-z]{1,30})\[([^\[\]]*+)\](?:\{([^{}]*+)\})?")
_BLOCKS = frozenset(
    ("p", "div", "br", "hr", "li", "tr", "section", "blockquote", *(f"h{n}" for n in range(1, 7)))
)
_NEVER_SHOWN = ("script", "style", "textarea", "template")
_PASTED_PICTURE = re.compile(r";base64,[\w+/]++")
# The parser's time grows with the square of the nesting, and of a tag's number of attributes.
_MOST_MARKS = 1000
_LONG_TAG = re.compile(r"""<[a-z](?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>]){300}+""", re.IGNORECASE)
_CHARACTERS_TO_A_MARK = 200

HIDDEN = "text that players cannot see"


class Visible(Struct, frozen=True):
    text: str
    left_out: tuple[str, ...] = ()


def marks_in(text: str) -> int:
    """An estimate of the work that `visible_text` would do on this text."""
    if not (marks := sum(map(text.count, "<&@"))):
        return 0
    return marks + len(_PASTED_PICTURE.sub("", text)) // _CHARACTERS_TO_A_MARK


def has_markup(text: str) -> bool:
    return bool(_SIGN_OF_MARKUP.search(text) or _SIGN_OF_ATTRIBUTE.search(text))


def visible_text(source: str, *, is_html: bool) -> Visible:
    """The text that a player would see. Foundry's links become their labels, even in plain text."""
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
    source = _PASTED_PICTURE.sub("", source)
    if marks_in(source) > _MOST_MARKS:
        left_out[f"a text that is too long, or has over {_MOST_MARKS:,} tags"] = None
        return ""
    if long_tag := _LONG_TAG.search(source):
        left_out["the text after a < that is never closed"] = None
        source = source[: long_tag.start()]
    parser = HTMLParser(namespace_html_elements=False)
    waiting: list[Element | str] = [parser.parse_fragment(_LONG_REFERENCE.sub("\ufffd", source))]
    faults = {code for _, code, _ in parser.errors}
    if any("eof" in code and "closing-tag" not in code for code in faults):
        left_out["the text after a < that is never closed"] = None
    is_in_doubt = any(
        re.search("end-tag|start-tag|adoption|table|solidus", code) for code in faults
    )
    parts: list[str] = []
    while waiting:
        if isinstance(element := waiting.pop(), str):
            parts.append(element)
            continue
        waiting.append(element.tail or "")
        if not isinstance(element.tag, str):  # The element is an HTML comment.
            left_out.update({HIDDEN: None} if (element.text or "").strip() else {})
        elif _hides(element):
            left_out[HIDDEN] = None
            if is_in_doubt:
                return "" if any("table" in code for code in faults) else "".join(parts)
        else:
            left_out.update({"a picture": None} if element.tag == "img" else {})
            gap = "\n" if element.tag in _BLOCKS else " " * (element.tag in ("td", "th"))
            waiting += [gap, *reversed(element), element.text or "", gap]
    return "".join(parts)


def _hides(element: Element) -> bool:
    name = element.tag.rpartition("}")[2]
    attributes = {key.lower(): value.lower() for key, value in element.attrib.items()}
    if name in _NEVER_SHOWN or _HIDING_WORD.search(name):
        return True
    if _HIDING_STYLE.search(attributes.get("style", "")):
        return True
    classes = attributes.pop("class", "").split()
    if "revealed" in classes:  # Foundry shows a revealed secret to everyone.
        return any(_HIDING_WORD.search(word) for word in classes if word != "secret")
    marks = (
        value if key == "id" or key.startswith("data-visib") else key
        for key, value in attributes.items()
        if key != "aria-hidden"
    )
    return any(map(_HIDING_WORD.search, (*classes, *marks)))
