"""Page names that are file names on every system, and targets of a [[link]]."""

import re
import unicodedata
from collections.abc import Mapping

from exports.output import DEVICES
from rules.names import comparable

_UNSAFE = re.compile(r"""[<>:"/\\|?*#^\[\]`$%=~]""")
"""Windows refuses the first nine. The others mean something to Obsidian, even inside a link."""
_MOST_CHARACTERS, _MOST_BYTES = 60, 150


class PageNames:
    """A link gives no folder, so no two pages share a name, in any case."""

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
    text = " ".join("".join(char if char.isprintable() else " " for char in text).split())
    short = text[:_MOST_CHARACTERS].encode()[:_MOST_BYTES].decode(errors="ignore")
    if short != text and " " in short[_MOST_CHARACTERS // 2 :]:
        short = short.rpartition(" ")[0]
    name = short.strip(". ") or "Untitled"
    device, dot, rest = name.partition(".")
    if device.rstrip().lower() in DEVICES:
        return f"{device}_{dot}{rest}"
    return f"{name}_" if name.lower().endswith(".md") else name
