"""The short ways to give a sheet's fields: `hack 2`, a bare `pilot`, and values without quotes."""

from collections.abc import Container, Sequence
from contextlib import suppress
from difflib import get_close_matches
from itertools import takewhile

from recorder.language.english import LINKS, ends_a_noun_phrase
from recorder.language.rewrite import Rewrite
from recorder.language.words import Word
from rules.amounts import is_number
from rules.core.base_sheets import Character, Sheet
from rules.core.fields import Choice, Contents, Field, Number, Switch, is_yes
from rules.core.prose import Prose
from rules.core.state import AnyState
from rules.errors import Problem
from rules.names import comparable

_SIGNS = ("=", "+=", "-=")
_CHANGES = {"add": "+=", "+": "+=", "remove": "-=", "drop": "-=", "lose": "-=", "-": "-="}
_DASHES = ("-", "–", "—")
_DESCRIBING = ("role", "kind", "notes")
_ENDS_OF_NAMES = ("jr", "jr.", "sr", "sr.", "inc", "inc.", "ltd", "ltd.")
_TYPO = 0.8
_LONGEST_NAME, _LONGEST_VALUE = 12, 5


def spell_out_fields(rewrite: Rewrite, sheet: Sheet, *, is_new: bool) -> None:
    quoted = {word.text for word in rewrite.own if word.quoted or word.typed not in ("", word.text)}
    fields = _Fields(sheet, rewrite.state, quoted)
    texts = fields.with_values_joined(_with_signs_joined(rewrite.texts))
    if is_new:
        is_player = isinstance(sheet, Character) and not sheet.npc
        is_npc = "--npc" in dict(rewrite.words.flags) or not is_player
        texts = _with_description_as_field(rewrite, sheet, texts) if is_npc else texts
        within = range(min(len(texts), _LONGEST_NAME))
        count = len(list(takewhile(lambda at: fields.goes_on_a_name(texts, at, is_npc), within)))
        if not is_npc and rewrite.words.positional[rewrite.start - 1].text[:1].isupper():
            # A small word stands inside a player character's name, and never ends it.
            while count and _ends_in_a_small_word(texts[:count]):
                count -= 1
        rewrite.extend_name(texts[:count])
        texts = texts[count:]
    edits, at = [], 0
    while at < len(texts):
        edit, at = fields.edit_at(texts, at)
        is_parted = at < len(texts) and edit.endswith(",") and texts[at - 1] not in quoted
        edits.append(edit[:-1] if is_parted else edit)
    rewrite.put(edits)


def _with_description_as_field(rewrite: Rewrite, sheet: Sheet, texts: list[str]) -> list[str]:
    """In `Mama Oru, the bartender` and `Tam - a scavenger`, the name ends at the mark."""
    name = rewrite.words.positional[rewrite.start - 1]
    own = [name.text, *takewhile(lambda text: "=" not in text, texts)]
    marked = (at for at, text in enumerate(own[:-1]) if text.endswith(",") or text in _DASHES)
    if (at := next(marked, None)) is None or own[at + 1].lower() in _ENDS_OF_NAMES:
        return texts
    field = next(field for field in _DESCRIBING if field in sheet.__struct_fields__)
    named = " ".join(own[: at + (own[at] not in _DASHES)]).rstrip(",")
    rewrite.words.positional[rewrite.start - 1] = Word.of(named)
    return [f"{field}={own[at + 1]}", *texts[at + 1 :]]


def _with_signs_joined(texts: Sequence[str]) -> list[str]:
    """`hack = 2` as `hack=2`."""
    joined: list[str] = []
    after_a_sign = False
    for text in texts:
        if joined and (after_a_sign or (text.startswith(_SIGNS) and "=" not in joined[-1])):
            joined[-1] += text
            after_a_sign = not after_a_sign and text in _SIGNS
        else:
            joined.append(text)
    return joined


def _ends_in_a_small_word(texts: Sequence[str]) -> bool:
    lettered = [text for text in texts if not text.isdigit()]
    return bool(lettered) and lettered[-1].islower()


def list_edit(field: str, texts: Sequence[str], sign: str = "=") -> str:
    """`gear -Rope` and `gear drop Rope` take away, and `gear +Rope` adds."""
    value = " ".join(texts)
    if texts[1:] and texts[0] in _CHANGES:
        return f"{field}{_CHANGES[texts[0]]}{' '.join(texts[1:])}"
    # A plus and a digit may start an item's name, as in "+1 sword".
    if value[:1] in "+-" and (value[1:2].isalpha() or (value[:1] == "-" and texts[1:])):
        return f"{field}{value[0]}={value[1:]}"
    return f"{field}{sign}{value}"


class _Fields:
    def __init__(self, sheet: Sheet, state: AnyState, quoted: Container[str]) -> None:
        self._sheet, self._state, self._quoted = sheet, state, quoted
        self._named = {
            comparable(name): field
            for field in state.fields_of(sheet)
            for name in (field.name, *field.aliases)
        }
        # An earlier field keeps a value that two of them have.
        self._of_value = {
            spelling: field
            for field in reversed(state.fields_of(sheet))
            for value in map(comparable, self._values(field))
            for spelling in (value, value.removeprefix("the-"))
        }

    def with_values_joined(self, texts: Sequence[str]) -> list[str]:
        """A playbook or a choice of several words becomes one, also after its `field=`."""
        joined, at = [], 0
        while at < len(texts):
            ends = range(min(len(texts), at + _LONGEST_VALUE), at + 1, -1)
            values = ((end, " ".join(texts[at:end]).rpartition("=")[2]) for end in ends)
            end = next(
                (end for end, value in values if self._is_one_value(texts[at + 1 : end], value)),
                at + 1,
            )
            joined.append(" ".join(texts[at:end]))
            at = end
        return joined

    def _is_one_value(self, more: Sequence[str], value: str) -> bool:
        return comparable(value) in self._of_value and not any("=" in text for text in more)

    def goes_on_a_name(self, texts: Sequence[str], at: int, is_npc: bool) -> bool:
        """A mistyped field or playbook does not, or it would pass in silence."""
        text = texts[at]
        key = comparable(text)
        if "=" in text or (key in self._named and texts[at + 1 :] and not text[:1].isupper()):
            return False
        if text[:1].isupper() or text.isdigit():
            return is_npc or key not in self._of_value
        return not get_close_matches(key, [*self._named, *self._of_value], 1, _TYPO)

    def edit_at(self, texts: Sequence[str], at: int) -> tuple[str, int]:
        """One FIELD=VALUE, and where the next starts. A word that is none stays as it is."""
        text, following = texts[at], texts[at + 1 : at + 2]
        name, equals, _ = text.partition("=")
        field = self._field(name.rstrip("+-"))
        if field and equals:
            end = self._end_of_text(texts, at + 1, 1) if self._is_text(field) else at + 1
            return " ".join(texts[at:end]), end
        if isinstance(field, Switch) and not (following and is_yes(following[0]) is not None):
            return f"{text}=yes", at + 1
        if field and following and self._takes(field, following[0]):
            latest = 1 if isinstance(field, Prose) else field.release
            end = self._end_of_text(texts, at + 2, latest) if self._is_text(field) else at + 2
            if isinstance(field, Contents):
                return list_edit(text, texts[at + 1 : end]), end
            return f"{text}={' '.join(texts[at + 1 : end])}", end
        if owner := self._of_value.get(comparable(text)):
            return f"{owner.name}={text}", at + 1
        return text, at + 1

    def _field(self, name: str) -> Field | None:
        known = self._named.get(comparable(name))
        return known or (self._special(name) if "." in name else None)

    def _special(self, name: str) -> Field | None:
        with suppress(Problem):
            return self._sheet.special_field(name, self._state)
        return None

    def _values(self, field: Field) -> Sequence[str]:
        if isinstance(field, Choice):
            return field.options
        return list(self._state.known_values(field.name)) if field.goes_first else ()

    def _is_text(self, field: Field) -> bool:
        return not (isinstance(field, Number | Switch | Choice) or field.goes_first)

    def _takes(self, field: Field, value: str) -> bool:
        """`stress +2` would set it to 2, which nobody means, so that is not taken."""
        if not isinstance(field, Number):
            return "=" not in value
        return is_number(value) and (value[0].isdigit() or field.signed or field.low < 0)

    def _end_of_text(self, texts: Sequence[str], start: int, latest: int) -> int:
        """A text runs to the next field that has a value, unless it is in quotes.

        The name of a field of a release after `latest`, such as `wants`, is more of the text.
        """
        if texts[start - 1] in self._quoted:
            return start
        starts = (at for at in range(start, len(texts)) if self._starts_an_edit(texts, at, latest))
        return next(starts, len(texts))

    def _starts_an_edit(self, texts: Sequence[str], at: int, latest: int) -> bool:
        if "=" in texts[at]:
            return True
        field = self._field(texts[at])
        if field is None or field.release > latest or at + 1 == len(texts):
            return False
        if isinstance(field, Number):
            return is_number(texts[at + 1])
        if not self._is_text(field):
            return self._of_value.get(comparable(texts[at + 1])) is field
        before = [Word(text) for text in texts[max(at - 2, 0) : at]]
        is_a_value = texts[at + 1] not in LINKS and texts[at + 1] not in ("in", "of", "is")
        return texts[at].islower() and is_a_value and not ends_a_noun_phrase(before)
