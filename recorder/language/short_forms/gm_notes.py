"""GM notes without quotes. No colon or field's name ends them, or the rest would be public."""

import re
from collections.abc import Sequence

from recorder.language.words import Word, as_free_text, as_line

_OPENING = re.compile(r"gm[_-]notes?(?:(\+?=)(.*)|:?)", re.IGNORECASE | re.DOTALL)
_ANOTHER_FIELD = re.compile(r"[a-z][\w.]*[+-]?=.")


def with_gm_notes_whole(words: Sequence[Word]) -> Sequence[Word]:
    """They run to the next FIELD= or dashed flag. With no sign, they add to those there are."""
    for at, word in enumerate(words[1:], 1):
        found = None if word.quoted else _OPENING.fullmatch(word.text)
        if word.text.endswith(":") and not found:
            break  # They would be part of a story.
        if found and word.typed in ("", word.text) and " " not in word.text:
            later = range(at + 1, len(words))
            end = next((n for n in later if _ends_them(words[n])), len(words))
            text = f"{found[2] or ''} {as_free_text(words[at + 1 : end])}".strip()
            edit = f"gm_notes{found[1] or '+='}"
            whole = Word(edit + text, typed=edit + as_line([Word(text, quoted=True)]))
            return [*words[:at], whole, *words[end:]]
    return words


def _ends_them(word: Word) -> bool:
    return bool(word.flag or (not word.quoted and _ANOTHER_FIELD.match(word.text)))
