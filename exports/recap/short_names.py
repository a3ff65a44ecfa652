"""What a character is called once the recap has given their whole name."""

from collections import Counter
from collections.abc import Mapping

from rules.core.base import Id
from rules.core.base_sheets import Character
from rules.names import RANKS, TITLES, unaccented, words_in


def short_names(characters: Mapping[Id, Character], names: Mapping[Id, str]) -> dict[Id, str]:
    """Only those that are no other character's too."""
    words = Counter(word for who in characters for word in set(words_in(names[who])))
    short = {who: _short(names[who], sheet.npc) for who, sheet in characters.items()}
    return {who: name for who, name in short.items() if words[unaccented(name)] == 1}


def _short(name: str, is_npc: bool) -> str:
    """An NPC's name may be a description, as Dock Guard is, so only a title shortens it."""
    first, last = name.split()[0], name.split()[-1]
    if not (first[0].isupper() and last.isalpha() and last[0].isupper()):
        return name
    if unaccented(first).rstrip(".") in RANKS:
        return last
    return name if is_npc or unaccented(first) in TITLES else first
