"""A field's name in the place of `set`: `ghost gear Rope`, `look kira Tall`, `ghost loses Rope`."""

import re
from collections.abc import Container, Sequence
from itertools import takewhile

from recorder.language.context import sheet_named
from recorder.language.english import stem_in
from recorder.language.field_words import list_edit
from recorder.language.kinds import CHARACTER, SHEET
from recorder.language.short_forms.gm_notes import with_gm_notes_whole
from recorder.language.short_forms.known_names import KnownNames
from recorder.language.short_forms.stories import COLON
from recorder.language.words import Word
from rules import names
from rules.core.base_sheets import Sheet
from rules.core.fields import Contents, Items, Text
from rules.core.links import Link
from rules.core.own_fields import OptionalChoice
from rules.core.prose import GM_NOTES
from rules.core.state import AnyState

_COUNTED = re.compile(r"^[0-9]+x? | [x×] ?[0-9]+$")
_POINTING = {
    **dict.fromkeys([("is", "at"), ("is", "in"), ("moves", "to"), ("goes", "to")], "where"),
    **dict.fromkeys([("works", "for"), ("belongs", "to")], "faction"),
}


def field_line(words: Sequence[Word], state: AnyState, verbs: Container[str]) -> list[Word]:
    """The words for `set`, if the line is one of these. A list is added to, and not replaced."""
    known, characters = KnownNames([SHEET], state), KnownNames([CHARACTER], state)
    for at in range(2 if words[2:] else 0):
        name, end = known.word_at(words, at)
        found = characters.matching(name.text) or known.matching(name.text)
        said = [*words[:at], *words[end:]]
        typed = said[0].text.lower() if said[1:] else ""
        if len(found) == 1 and typed and (typed not in verbs or (typed, said[1].text) in _POINTING):
            sheet = state.sheet(sheet_named(state, found[0]))
            if edit := _edit(state, sheet, typed, said[1:]):
                return [name, *edit]
    return []


def _edit(state: AnyState, sheet: Sheet, typed: str, rest: list[Word]) -> list[Word]:
    value = list(takewhile(lambda word: word is not COLON and word.text[:2] != "--", rest))
    texts, after = [word.text for word in value], rest[len(value) :]
    if not value or any(word.flag == "m" for word in value):
        return []
    if (pointing := _POINTING.get((typed, texts[0]))) and texts[1:]:
        return [Word.of(f"{pointing}={' '.join(texts[1:])}"), *after]
    if typed == GM_NOTES.name:
        return list(with_gm_notes_whole([Word("set"), Word(typed), *rest])[1:])
    for field in state.fields_of(sheet):
        if field.name == typed and isinstance(field, Text | Link | OptionalChoice):
            return [Word(typed), *rest]
        if field.name == typed and isinstance(field, Contents):
            change, _, listed = list_edit(typed, texts, "+=").partition("=")
            has_commas = isinstance(field, Items) and not field.prose
            parts = (
                field.items_in(listed)
                if isinstance(field, Items) and has_commas
                else listed.split(";")
            )
            items = filter(None, map(str.strip, parts))
            return [*(Word.of(f"{change}={item}") for item in items), *after]
    if stem_in(typed, ("lose", "drop")) and (holding := _lists_with(state, sheet, " ".join(texts))):
        return [Word.of(list_edit(holding[0], texts, "-=")), *after] if not holding[1:] else []
    return []


def _lists_with(state: AnyState, sheet: Sheet, item: str) -> list[str]:
    held = ((field.name, field.read(sheet)) for field in state.fields_of(sheet))
    return [
        name
        for name, items in held
        if isinstance(items, tuple) and names.matches(item, _named_by(item, items))
    ]


def _named_by(typed: str, items: Sequence[str]) -> list[tuple[str, str]]:
    """`loses stim` may mean one of "3 stims", so a counted item goes only by its whole name."""
    return [(one, one) for one in items if not _COUNTED.search(one) or one.lower() == typed.lower()]
