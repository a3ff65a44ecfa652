"""Users' text as Markdown, with a [[link]] for each known name."""

import json
import re
from collections.abc import Mapping

from exports.markdown import escaped
from exports.mentions import Mentions
from exports.typed_text import printable
from rules.core.base import Id

_PLAIN_IN_A_LINK = re.compile(r"(?:[^\W_]|[ .,'’-])+")
_NOT_IN_FRONT_MATTER = re.compile("[][<\x7f-\x9f\u2028\u2029\ufffe\uffff]")


class Linker:
    def __init__(self, mentions: Mentions, pages: Mapping[Id, str]) -> None:
        self._mentions = mentions
        self.pages = pages

    def text(self, text: str, *, but: Id | None = None) -> str:
        """The first mention of each is a link, which shows the words as they were typed."""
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
    """Each value is JSON, which is also YAML. A text's brackets would make it a link."""

    def written(value: object) -> str:
        if isinstance(value, list):
            return f"[{', '.join(map(written, value))}]"
        text = json.dumps(value, ensure_ascii=False)
        return _NOT_IN_FRONT_MATTER.sub(lambda char: f"\\u{ord(char[0]):04x}", text)

    kept = {key: value for key, value in values.items() if value not in ("", [], None)}
    return "".join(f"{key}: {written(value)}\n" for key, value in kept.items())
