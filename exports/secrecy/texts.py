"""The text of a line, as the players would read it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from rules.core.base import Event
from rules.core.fields import FieldSet
from rules.core.prose import TextAdded
from rules.core.timeline import Beat
from rules.names import unaccented

_PROSE_FIELDS = ("text", "texts", "title", "detail", "item", "value", "name", "ability")
_WORD = re.compile(r"[a-z0-9]+|\w")


def text_of(beat: Beat) -> str:
    """All the words of a line that the players would read as they were typed."""
    return "\n".join(filter(None, [beat.note, *(t for e in beat.events for t in _texts(e))]))


def prose_of(beat: Beat) -> str:
    """Like `text_of`, but without list items, since a public one may share a secret one's name."""
    told = (text for event in beat.events if not _lists(event) for text in _texts(event))
    return "\n".join(filter(None, [beat.note, *told]))


def _lists(event: Event) -> bool:
    if isinstance(event, FieldSet):
        return isinstance(event.value, tuple)
    made = event.makes()
    return (
        made[0].startswith("k") if made else event.is_an_edit and not isinstance(event, TextAdded)
    )


def _texts(event: Event) -> Iterator[str]:
    for value in (getattr(event, name, None) for name in _PROSE_FIELDS):
        if value and not isinstance(value, int):
            yield from map(str, value if isinstance(value, tuple) else [value])


@lru_cache(maxsize=4096)
def plain_words(text: str) -> frozenset[str]:
    """A text's words, without case or accents. Outside the Latin script, each letter is one."""
    return frozenset(_WORD.findall(unaccented(text)))
