"""How many rows a text takes in the sheets' type, and where to cut it."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice

from PIL import ImageFont

from exports import fonts
from exports.text.trimming import KEPT_OF_A_WORD, LONGEST_WORD

EM = 3.0
"""The size of a sheet's type."""

_UNITS = 1000
_SAFETY = 1.015
_LAST_OF_OUR_LETTERS = "\u052f"
_OUR_PUNCTUATION = "‘’“”–—…−"
_EMS_OF_OTHER_LETTERS, _EMS_OF_WIDE_ONES = 0.7, 1.3
_WORD = re.compile(r"\n|[^ \t\n]+")


def rows_of(text: str, width: float, em: float = EM, bold: int = 0) -> int:
    """How many rows the text takes, broken between words. Its first `bold` letters are bold."""
    return _rows_of(str(text), width, em, bold)


@lru_cache(maxsize=4096)
def _rows_of(text: str, width: float, em: float, bold: int) -> int:
    return 1 + sum(1 for _ in _breaks(text, width / em, bold))


def end_of_rows(text: str, rows: int, width: float, em: float, bold: int = 0) -> int:
    """The index at which the text continues after this many rows."""
    return next(islice(_breaks(text, width / em, bold), rows - 1, None), len(text))


def _breaks(text: str, ems: float, bold: int) -> Iterator[int]:
    """The index at which each row but the first starts."""
    used = 0.0
    for word in _WORD.finditer(text):
        if word[0] == "\n":
            used = 0.0
            yield word.end()
            continue
        is_bold = word.start() < bold
        printed = word[0][:KEPT_OF_A_WORD] if len(word[0]) > LONGEST_WORD else word[0]
        widths = [_ems_of(letter, is_bold) for letter in printed]
        if used and used + sum(widths) > ems:
            used = 0.0
            yield word.start()
        for index, width in enumerate(widths):
            if used and used + width > ems:
                used = 0.0
                yield word.start() + index
            used += width
        used += _ems_of(" ", is_bold) * (2 if word.end() == bold else 1)


@cache
def _ems_of(letter: str, is_bold: bool) -> float:
    if unicodedata.category(letter) in ("Mn", "Me", "Cf"):
        return 0
    if letter <= _LAST_OF_OUR_LETTERS or letter in _OUR_PUNCTUATION:
        return _font(is_bold).getlength(letter) / _UNITS * _SAFETY
    return _EMS_OF_OTHER_LETTERS if letter < "\u2000" else _EMS_OF_WIDE_ONES


@cache
def _font(is_bold: bool) -> ImageFont.FreeTypeFont:
    weight = 700 if is_bold else 400
    face = next(face for face in fonts.TEXT_FACES if face.weight == weight)
    with face.print_file.open("rb") as file:
        return ImageFont.truetype(file, _UNITS, layout_engine=ImageFont.Layout.BASIC)
