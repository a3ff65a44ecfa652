"""Adjusting a document's text, and its laid-out lines, where WeasyPrint would draw them wrongly."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Any
from xml.etree.ElementTree import Element

from weasyprint.formatting_structure import boxes

from exports.printers.weasy.font_choice import ACCENTED_LANGUAGE
from exports.text import direction
from exports.text.trimming import Trimmer

CSS = (
    f'[data-accented]{{font-language-override:"{ACCENTED_LANGUAGE}"}}'
    "[data-joined]{letter-spacing:0!important}"
)
"""The styles for the attributes that `prepare` sets."""

_UNCOMPOSED = re.compile("[^\u0300-\u036f][\u0300-\u036f]+")
_LONG_WORD = re.compile(r"(?<![!-~À-ɏ])[!-~À-ɏ]{100,}")
_PIECE = 10
_MARKED = {
    # Vietnamese, and accents that no one character holds. The headings' font has neither.
    "data-accented": re.compile("[ơƠưƯ\u0300-\u036f\u1e00-\u1e7f\u1ea0-\u1ef1\u1ef4-\u1ef9]"),
    # Spacing these scripts' letters apart would break the strokes that join them.
    "data-joined": re.compile("[\u0600-\u07ff\u0900-\u09ff\ufb50-\ufdff\ufe70-\ufefc]"),
}
_PRINTED_ATTRIBUTES = ("data-foot", "data-title")


def prepare(root: Element, trimmer: Trimmer) -> None:
    """Adjust the tree's text so that WeasyPrint draws it properly. Call this before layout."""

    def drawable(text: str | None) -> str | None:
        whole = text and _UNCOMPOSED.sub(_composed, trimmer.trimmed(text))
        return whole and _LONG_WORD.sub(_in_pieces, whole)

    for element in root.iter():
        if element.tag in ("style", "script"):
            continue
        element.text = drawable(element.text)
        for child in element:
            child.tail = drawable(child.tail)
        for name in _PRINTED_ATTRIBUTES:
            if value := drawable(element.get(name)):
                element.set(name, value)
        own_text = "".join([element.text or "", *(child.tail or "" for child in element)])
        for name, letters in _MARKED.items():
            if letters.search(own_text):
                element.set(name, "")
    for title in root.iterfind("head/title"):  # A viewer's title bar may show isolates as boxes.
        title.text = direction.without_isolates(title.text or "")


def isolate_each_line(part: Any) -> None:
    """WeasyPrint draws each line as a paragraph, and so forgets an isolate that wraps."""
    inside: dict[Any, bool] = {}
    for page in part.pages:
        for box in text_boxes(page._page_box):
            line, inside[box.element] = direction.balanced(
                box.text, inside=inside.get(box.element, False)
            )
            if line != box.text:
                box.text = box.pango_layout.text = line


def text_boxes(box: Any) -> Iterator[Any]:
    """The text boxes inside a box, in the order of the text."""
    box = getattr(box, "_box", box)
    if isinstance(box, boxes.TextBox):
        yield box
    for child in box.all_children():
        yield from text_boxes(child)


def _in_pieces(word: re.Match[str]) -> str:
    """Add break points to a long word, or each of its lines costs a layout of all the rest."""
    return "\u200b".join(word[0][at : at + _PIECE] for at in range(0, len(word[0]), _PIECE))


def _composed(letter: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", letter[0])
