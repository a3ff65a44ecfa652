"""Reading text that is not Unicode, whose bytes do not say which code page they are in.

Detection libraries guess wrongly on a file as short as a roster. So a code page is taken only if
every word that it gives is spelled as a Western word could be, and any other file is refused.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice

TITLES = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}

_MOST_WORDS = 2000
_WORD = re.compile(rb"[A-Za-z]{0,30}+[\x80-\xff][A-Za-z\x80-\xff]{0,60}+")
_HIGH_BYTE = re.compile(rb"[\x80-\xff]")
_LETTERS = re.compile(r"[A-Za-zÀ-ÖØ-öø-ÿŒœŠšŽžŸ]+")
_LETTER = _LETTERS.pattern.removesuffix("+")
_ALPHABETS = (
    "àâæçéèêëîïôœùûüÿ",
    "áéíóúüñ",
    "áàâãçéêíóôõú",
    "àçèéìíïòóùú",
    "æøåéèêóòôü",
    "áéíóúýþæöð",
    "šžõäöü",
    "áéíóúýšž",
)
# Other European code pages put their own letters where Windows-1252 has these.
_STAND_INS = frozenset("øèìùòïðþýõûêæ")
_MISSPELT = re.compile(
    "|".join(
        (
            "[\ufffd¤¦¨¬¯¸ˆ˜ƒ≤≥∂∑∏π∫Ω√≈∆◊⁄ﬁﬂı˘˙˚˝˛ˇ\uf8ff]",
            rf"{_LETTER}[¡¿¢£¥§©«®±µ¶¹²³¼½¾ªº°•†‡‰‹›‚„™÷×]+[a-zß-ÿ]",
            rf"(?<!{_LETTER})[£¥¢¹³¼¾ª†‡]{_LETTER}{{2}}",
            rf"{_LETTER}{{2}}(?<!m)[¡¿£¥¹³¼¾‡‰‹‚„]",
            r"[¡-¿‚„†‡‰‹›](?<![¡¿«»·])[¡-¿‚„†‡‰‹›™•]",
            r"(?i:[b-df-hj-np-tv-xz][šž][b-df-hj-np-tv-xz])(?<![rR][šž][a-z])",
            r"[‘’“”][†‡‰ˆ‹›]",
            r"\Bþ(?![óræ])|õ\b|ý\w*ý|\bð",
        )
    )
)
# Mac Roman has ë, ì, í, ñ and ó where Windows-1252 has quotes and dashes.
_PUNCTUATION_FOR_A_LETTER = re.compile(
    r"[a-z][‘“]"
    r"|[A-Z][a-z]{2,}’(?!(?:s|t|d|m|ll|re|ve)\b)[a-z]"
    r"|\b[A-Z][a-z]{0,5}[–—](?!(?:an|and|as|but|he|if|in|is|it|no|not|of|or|she|so|the|to)\b)"
    r"[a-z]{1,3}\b"
)


def code_page_of(data: bytes) -> str | None:
    """None if the text would be garbled in each code page that is read."""
    windows, mac = ([*words(data, code_page)] for code_page in TITLES)
    could_be_windows = all(map(_is_well_spelt, windows))
    could_be_mac = b"\r\n" not in data and all(map(_is_well_spelt, mac))
    if could_be_windows and could_be_mac:
        could_be_windows = not any(map(_PUNCTUATION_FOR_A_LETTER.search, windows))
    if could_be_windows:
        return "cp1252"
    # DOS text can pass for Mac Roman, but only a Mac ends its lines with a bare CR.
    return "mac_roman" if could_be_mac and b"\r" in data else None


def fits_code_page(data: bytes, code_page: str) -> bool:
    """For a code page that is likely already. A wrong one gives signs, or mixes alphabets."""
    text = data.decode(code_page, "replace")
    found = (word[0] for word in re.finditer(r"[^\0-@\[-`{-\x7f¡¿«»£°]+", text))
    unusual = islice((word for word in found if not word.isascii()), _MOST_WORDS)
    return all(word.isalpha() and _is_well_spelt(word) and _is_unmixed(word) for word in unusual)


def title_of(code_page: str) -> str:
    return TITLES.get(code_page) or f"code page {code_page.removeprefix('cp')}"


def words(data: bytes, code_page: str) -> Iterator[str]:
    """The first words that are not ASCII, as that code page reads them."""
    return (word.decode(code_page, "replace") for word in islice(_raw_words(data), _MOST_WORDS))


def _raw_words(data: bytes) -> Iterator[bytes]:
    end = 0
    while high := _HIGH_BYTE.search(data, end):
        word = _WORD.search(data, max(end, high.start() - 30))
        assert word
        yield word[0]
        end = word.end()


def _is_unmixed(word: str) -> bool:
    is_latin = {unicodedata.name(letter, "").startswith("LATIN") for letter in word}
    return len(is_latin) == 1


def _is_well_spelt(word: str) -> bool:
    runs = (run for run in _LETTERS.findall(word) if not run.isascii())
    return not _MISSPELT.search(word) and all(map(_could_be_western, runs))


def _could_be_western(letters: str) -> bool:
    accented = [letter for letter in letters.lower() if not letter.isascii()]
    if len(accented) == len(letters) > 1:
        return letters.lower() == "çà"
    has_inner_capital = any(letter.isupper() and not letter.isascii() for letter in letters[1:])
    if has_inner_capital and not letters.replace("ß", "").isupper():
        return letters.startswith(("Mc", "Mac"))
    return _STAND_INS.isdisjoint(accented) or any(
        set(accented) <= set(alphabet) for alphabet in _ALPHABETS
    )
