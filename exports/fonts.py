"""The bundled fonts, and what to install for a script that they lack."""

import re
import unicodedata
from base64 import b64encode
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import templates

FOLDER = Path(templates.__file__).resolve().parent / "fonts"


class Face(NamedTuple):
    family: str
    file: str
    weight: int = 400
    style: str = "normal"


# WOFF, because WOFF2 takes twenty times as long to unpack, and that is paid on every run.
_COMMON_FACES = (
    Face("IBM Plex Sans", "IBMPlexSans-Regular.woff"),
    Face("IBM Plex Sans", "IBMPlexSans-Italic.woff", style="italic"),
    Face("IBM Plex Sans", "IBMPlexSans-SemiBold.woff", 700),
    Face("Oxanium", "oxanium-latin-700-normal.woff", 700),
)
EXTENDED_FACE = Face("Oxanium Extended", "oxanium-latin-ext-700-normal.woff", 700)
TEXT_FACES = (*_COMMON_FACES, EXTENDED_FACE)
EMOJI_FACE = Face("Noto Emoji", "noto-emoji-emoji-400-normal.woff")

_MAYBE_EMOJI = re.compile(
    "[\u203c\u2049\u20e3\u2139\u2194-\u2bff\u3030-\u3299\U0001f000-\U0001faff]"
)
_EXTENDED_LATIN = re.compile("[\u0100-\u036f\u1e00-\u1eff]")
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH", "BOPOMOFO")


def font_css(faces: Iterable[Face], url_of: Callable[[Path], str]) -> str:
    return "".join(
        f'@font-face{{font-family:"{face.family}";font-weight:{face.weight};'
        f'font-style:{face.style};src:url("{url_of(FOLDER / face.file)}")}}\n'
        for face in faces
    )


def embedded(path: Path) -> str:
    return f"data:font/woff;base64,{b64encode(path.read_bytes()).decode()}"


def faces_for(text: str) -> list[Face]:
    """Loading a font takes time, so the rarer ones wait for a text that may need them."""
    rarer = {EXTENDED_FACE: _EXTENDED_LATIN, EMOJI_FACE: _MAYBE_EMOJI}
    return [*_COMMON_FACES, *(face for face, letters in rarer.items() if letters.search(text))]


def font_for(character: str) -> str:
    """The Noto family that is likely to have it. They are named after Unicode's scripts."""
    script = unicodedata.name(character, "").partition(" ")[0]
    if script.startswith(_EAST_ASIAN):
        return "Noto Sans CJK"
    if script in ("LATIN", "GREEK", "CYRILLIC", "COMBINING", "MODIFIER"):
        return "Noto Sans"
    if script and unicodedata.category(character)[0] in "LMN":
        return f"Noto Sans {script.title()}"
    return "Noto Sans Symbols 2"


def missing_glyph_warnings(characters: Iterable[str]) -> list[str]:
    """One for each font to install."""
    by_font: dict[str, list[str]] = {}
    for character in dict.fromkeys(characters):
        by_font.setdefault(font_for(character), []).append(character)
    return [
        f"No font here has {first} (U+{ord(first):04X})"
        + (f" or {len(others)} more like it" if others else "")
        + f", so a box is printed instead. Install {font}: `crewlog doctor` says how."
        for font, (first, *others) in by_font.items()
    ]
