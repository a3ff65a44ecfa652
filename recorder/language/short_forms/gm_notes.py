"""GM notes without quotes. No colon or field's name ends them, or the rest would be public."""

import re
from collections.abc import Sequence

from recorder.language.words import Word, as_free_text, as_line

_OPENING = re.compile(r"gm[ _-]notes?(?:(\+?=)(.*)|:?)|gm:", re.IGNORECASE | re.DOTALL)
_ANOTHER_FIELD = re.compile(r"[a-z][\w.]*[+-]?=.")


def with_gm_notes_whole(words: Sequence[Word]) -> Sequence[Word]:
    """They run to the next FIELD= or dashed flag. With no sign, they add to those there are."""
    for at, word in enumerate(words[1:], 1):
        start = at + 2 if word.text.lower() == "gm" else at + 1
        opening = words[at:start]
        found = None if word.quoted else _OPENING.fullmatch(" ".join(w.text for w in opening))
        if word.text.endswith(":") and not found:
            break  # They would be part of a story.
        if found:
            is_closed = opening[-1].typed not in ("", opening[-1].text) or " " in opening[-1].text
            ends = (n for n in range(start, len(words)) if _ends_them(words[n]))
            end = start if is_closed else next(ends, len(words))
            text = f"{found[2] or ''} {as_free_text(words[start:end])}".strip()
            edit = f"gm_notes{found[1] or '+='}"
            whole = Word(edit + text, typed=edit + as_line([Word(text, quoted=True)]))
            return [*words[:at], whole, *words[end:]]
    return words


def _ends_them(word: Word) -> bool:
    return bool(word.flag or (not word.quoted and _ANOTHER_FIELD.match(word.text)))
