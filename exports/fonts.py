"""The bundled fonts, and what to install for a script that they lack."""

import re
import unicodedata
from base64 import b64encode
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import templates

FOLDER = Path(templates.__file__).resolve().parent / "fonts"

Ranges = tuple[tuple[int, int], ...]
"""First and last code points, in order."""

_LAST_CODE_POINT = 0x10FFFF


class Face(NamedTuple):
    family: str
    stem: str
    weight: int = 400
    style: str = "normal"
    withheld: Ranges = ()
    """Characters that this face draws wrongly or should not draw. The next font draws them."""

    @property
    def file(self) -> str:
        """The font file for a browser. Only the `TEXT_FACES` have one."""
        return f"{self.stem}.woff"

    @property
    def print_file(self) -> Path:
        """The font file for a PDF.

        Pango cannot read WOFF, and unpacking needs a temporary folder.
        """
        return FOLDER / f"{self.stem}.ttf"


def _all_but(ranges: Ranges) -> Ranges:
    firsts = (0, *(last + 1 for _, last in ranges))
    lasts = (*(first - 1 for first, _ in ranges), _LAST_CODE_POINT)
    return tuple((first, last) for first, last in zip(firsts, lasts, strict=True) if first <= last)


# Plex Sans puts these on top of the letter before them, so that Ta`ren reads as "Tà ren".
_SPACING_ACCENTS = tuple((ord(accent), ord(accent)) for accent in "`¨¯´¸ʻʼˆˇ˘˙˚˛˜˝΄΅")
# Oxanium cannot stack accents, and cannot put one on a letter from another font.
_COMBINING_ACCENTS = ((0x300, 0x36F),)
_NOT_HEBREW = _all_but(((0x590, 0x5FF), (0xFB1D, 0xFB4F)))
_NOT_ARABIC = _all_but(((0x600, 0x6FF), (0x750, 0x77F), (0xFB50, 0xFDFF), (0xFE70, 0xFEFC)))

TEXT_FAMILY, DISPLAY_FAMILY, EMOJI_FAMILY = "IBM Plex Sans", "Oxanium", "Noto Emoji"
TEXT_FACES = (
    Face(TEXT_FAMILY, "IBMPlexSans-Regular", withheld=_SPACING_ACCENTS),
    Face(TEXT_FAMILY, "IBMPlexSans-Italic", style="italic", withheld=_SPACING_ACCENTS),
    Face(TEXT_FAMILY, "IBMPlexSans-SemiBold", 700, withheld=_SPACING_ACCENTS),
    Face(DISPLAY_FAMILY, "oxanium-latin-700-normal", 700, withheld=_COMBINING_ACCENTS),
    Face("Oxanium Extended", "oxanium-latin-ext-700-normal", 700, withheld=_COMBINING_ACCENTS),
)
FALLBACK_FACES = (
    Face("IBM Plex Sans Hebrew", "IBMPlexSansHebrew-Regular", withheld=_NOT_HEBREW),
    Face("IBM Plex Sans Hebrew", "IBMPlexSansHebrew-SemiBold", 700, withheld=_NOT_HEBREW),
    Face("IBM Plex Sans Arabic", "IBMPlexSansArabic-Regular", withheld=_NOT_ARABIC),
    Face("IBM Plex Sans Arabic", "IBMPlexSansArabic-SemiBold", 700, withheld=_NOT_ARABIC),
    Face(EMOJI_FAMILY, "noto-emoji-emoji-400-normal"),
    # Renamed, or it would hide the bold and italic DejaVu that a table's CSS may use.
    Face("Crewlog Fallback", "DejaVuSans"),
)
"""What a PDF tries, in order, for a character that the text's own font lacks."""
FACES = (*TEXT_FACES, *FALLBACK_FACES)

_BEYOND_TEXT_FACES = re.compile("[^\n -_a-~\xa0·À-ž–—‘’“”…→−±]")
_EAST_ASIAN = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH", "BOPOMOFO")


def needs_only_text_faces(text: str) -> bool:
    return not _BEYOND_TEXT_FACES.search(text)


def font_css(faces: Iterable[Face], url_of: Callable[[Path], str]) -> str:
    """The `@font-face` rules for a browser."""

    def drawn(face: Face) -> str:
        return ",".join(f"U+{first:X}-{last:X}" for first, last in _all_but(face.withheld))

    return "".join(
        f'@font-face{{font-family:"{face.family}";font-weight:{face.weight};'
        f"font-style:{face.style};unicode-range:{drawn(face)};"
        f'src:url("{url_of(FOLDER / face.file)}")}}\n'
        for face in faces
    )


def embedded(path: Path) -> str:
    return f"data:font/woff;base64,{b64encode(path.read_bytes()).decode()}"


def lost_files() -> list[str]:
    """The bundled font files that this installation lacks."""
    paths = [*(face.print_file for face in FACES), *(FOLDER / face.file for face in TEXT_FACES)]
    return [path.name for path in paths if not path.is_file()]


def font_for(character: str) -> str:
    """The Noto family likely to have the character. Noto's names follow Unicode's scripts."""
    script = unicodedata.name(character, "").partition(" ")[0]
    if script.startswith(_EAST_ASIAN):
        return "Noto Sans CJK"
    if script in ("LATIN", "GREEK", "CYRILLIC", "COMBINING", "MODIFIER"):
        return "Noto Sans"
    if script and unicodedata.category(character)[0] in "LMN":
        return f"Noto Sans {script.title()}"
    return "Noto Sans Symbols 2"


def missing_glyph_warnings(characters: Iterable[str]) -> list[str]:
    """One warning for each font that the user needs to install."""
    by_font: dict[str, list[str]] = {}
    for character in dict.fromkeys(characters):
        by_font.setdefault(font_for(character), []).append(character)
    return [
        f"No font here has {first} (U+{ord(first):04X})"
        + (f" or {len(others)} more like it" if others else "")
        + f", so a box is printed instead. Install {font}: `crewlog doctor` says how."
        for font, (first, *others) in by_font.items()
    ]
