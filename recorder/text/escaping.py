"""Making a user's text safe to show, in letters that the reader's console has."""

import codecs
import unicodedata

from exports.text.direction import CLOSE, OPEN

_CONTROLS = (*range(0x20), *range(0x7F, 0xA0))
_REORDERING = (0x61C, 0x200E, 0x200F, *range(0x2028, 0x202F), *range(0x2066, 0x206A))
_ESCAPES = {code: ascii(chr(code))[1:-1] for code in (*_CONTROLS, *_REORDERING)}
_ESCAPES |= {ord("\n"): " ↵ ", ord("\t"): " "}
_PLAIN = {"→": "->", "·": "|", "■": "#", "□": ".", "●": "*", "○": ".", "−": "-", "–": "-"}
_PLAIN |= {"…": "...", "›": ">", "↵": "/", "─": "-", "✓": "x", "“": '"', "”": '"', "’": "'"}
_PLAIN |= {"‘": "'", "—": "--", "×": "x", "│": "|", OPEN: "", CLOSE: ""}


def harmless(text: str) -> str:
    """The text with control characters, and those that reorder text, spelled out."""
    return text if text.isprintable() else text.translate(_ESCAPES)


def encodable(text: str, encoding: str) -> str:
    """The text with a plain stand-in for each character that the encoding lacks."""
    return text if text.isascii() else text.encode(encoding, "crewlog-plain").decode(encoding)


def with_plain_signs(text: str) -> str:
    """The text with a stand-in for each of crewlog's own signs. Letters are left as they are."""
    return text if text.isascii() else text.translate(str.maketrans(_PLAIN))


def _in_plain_letters(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    chars = error.object[error.start : error.end]
    bare = (
        unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode() for char in chars
    )
    return "".join(_PLAIN.get(c, b or "?") for c, b in zip(chars, bare, strict=True)), error.end


codecs.register_error("crewlog-plain", _in_plain_letters)
