"""The names of a vault's pages, and the links between them."""

import json
import re
import unicodedata
from collections.abc import Mapping
from datetime import date

from exports.templating.markdown import escaped
from exports.text.mentions import Mentions
from exports.text.typed_text import printable
from exports.writing.output import DEVICES
from rules.core.base import Id
from rules.names import comparable

_PLAIN_IN_A_LINK = re.compile(r"(?:[^\W_]|[ .,'’-])+")
_NOT_IN_FRONT_MATTER = re.compile("[][<\x7f-\x9f\u2028\u2029\ufffe\uffff]")


_UNSAFE = re.compile(r"""[<>:"/\\|?*#^\[\]`$%=~.]""")
"""Windows refuses the first nine, and Obsidian's sync to Android a second full stop. The others
mean something to Obsidian, even inside a link."""
_EMOJI = re.compile("[\u200d\u20e3\ufe0e\ufe0f\U0001f000-\U0001faff]")
_MOST_CHARACTERS, _MOST_BYTES = 60, 150


class PageNames:
    """Gives each page a name that is unique in any letter case, since a link names no folder."""

    def __init__(self, held: Mapping[str, str]) -> None:
        """`held` are the names of edited pages, each with its subject. No other may take one."""
        self._held = {comparable(name): subject for name, subject in held.items()}
        self._taken: set[str] = set()

    def new(self, title: str, subject: str) -> str:
        name = stem = _as_file_name(title)
        number = 1
        while (key := comparable(name)) in self._taken or self._held.get(key, subject) != subject:
            number += 1
            name = f"{stem} ({number})"
        self._taken.add(key)
        return name


def _as_file_name(title: str) -> str:
    text = _UNSAFE.sub(" ", unicodedata.normalize("NFC", title).replace('"', "'"))
    text = " ".join("".join(char if _syncs(char) else " " for char in text).split())
    short = text[:_MOST_CHARACTERS].encode()[:_MOST_BYTES].decode(errors="ignore")
    if short != text and " " in short[_MOST_CHARACTERS // 2 :]:
        short = short.rpartition(" ")[0]
    name = short.strip() or "Untitled"
    return f"{name}_" if name.lower() in DEVICES else name


def _syncs(char: str) -> bool:
    return char.isprintable() and unicodedata.category(char) != "So" and not _EMOJI.match(char)


class Linker:
    def __init__(self, mentions: Mentions, pages: Mapping[Id, str]) -> None:
        self._mentions = mentions
        self.pages = pages

    def text(self, text: str, *, but: Id | None = None) -> str:
        """Escape the text, and link the first mention of each thing by its typed words."""
        text = " ".join(printable(text).split())
        parts, done, linked = [], 0, {but}
        for start, end, who in self._mentions.spans(text):
            if who not in linked:
                linked.add(who)
                before = escaped(text[done:start])
                # With the link's bracket, an exclamation mark would embed the page.
                parts += [re.sub(r"!$", r"\\!", before), link(self.pages[who], text[start:end])]
                done = end
        return "".join([*parts, escaped(text[done:])])


def link(page: str, shown: str = "") -> str:
    is_plain = shown != page and _PLAIN_IN_A_LINK.fullmatch(shown)
    return f"[[{page}|{shown}]]" if is_plain else f"[[{page}]]"


def plain(text: str) -> str:
    return escaped(" ".join(printable(text).split()))


def front_matter(values: Mapping[str, object]) -> str:
    """YAML front matter, with JSON values. Brackets in text are escaped, or they would link."""

    def written(value: object) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(written, value))}]"
        if isinstance(value, date):
            return value.isoformat()
        text = json.dumps(value, ensure_ascii=False)
        return _NOT_IN_FRONT_MATTER.sub(lambda char: f"\\u{ord(char[0]):04x}", text)

    kept = {key: value for key, value in values.items() if value not in ("", [], None)}
    return "".join(f"{key}: {written(value)}\n" for key, value in kept.items())
