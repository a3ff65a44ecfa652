"""What a command uses to understand its words: names into ids, numbers into dice."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Generic, Literal, TypeVar

from recorder.cli.command import argument
from rules import names
from rules.amounts import plain_signs, read_number
from rules.core.base import CREW, HOUSE, Id
from rules.core.fields import Edit
from rules.core.sheets import STATUSES
from rules.core.state import AnyState, by_name
from rules.dice import MAIN_SLOT, Throw
from rules.errors import NotUnderstood
from rules.wording import quoted

S_co = TypeVar("S_co", bound=AnyState, covariant=True)

Who = Annotated[str, argument("WHO")]
AmountWords = Annotated[list[str], argument("AMOUNT", '+2 or 2 adds, -2 takes away, "to 2" sets.')]
EditWords = Annotated[list[str], argument("FIELD=VALUE...", "A list also takes += and -=.")]

_DICE = re.compile(r",?[0-9]{1,9}(,[0-9]{1,9})*,?")
_CRITICAL = ("crit", "critical")
_SIGNS: dict[str, Literal["+=", "-="]] = {"+": "+=", "-": "-="}


class Line(Generic[S_co]):
    """One line being read against a state."""

    def __init__(self, state: S_co, *, secret: bool = False, revising: bool = False) -> None:
        self.state = state
        self.secret = secret
        self.revising = revising
        """Words have been added to an old line, so a later word replaces an earlier one."""
        self.dice: dict[str, Throw] = {}

    def character(self, typed: str) -> Id:
        hint = f"`add {quoted(typed)}` adds one, with --npc for an ally or an enemy."
        return find_in(self.state.characters, typed, "character", hint)

    def characters(self, typed: Iterable[str] | None) -> tuple[Id, ...]:
        return tuple(map(self.character, typed or ()))

    def are_secret(self, characters: Iterable[Id]) -> bool:
        return all(self.state.character(who).secret for who in characters)

    def maybe_character(self, typed: str | None) -> Id | None:
        return None if typed is None else self.character(typed)

    def character_or_crew(self, typed: str) -> Id:
        return find_in(self.state.characters, typed, "character", also=[(CREW, CREW)])

    def sheet(self, typed: str) -> Id:
        return sheet_named(self.state, typed)

    def clock(self, typed: str) -> Id:
        hint = f"`clock new {quoted(typed)} 6` makes one."
        return find_in(self.state.clocks, typed, "clock", hint)

    def maybe_clock(self, typed: str | None) -> Id | None:
        return None if typed is None else self.clock(typed)

    def take_dice(self, words: Iterable[str] | None, slot: str = MAIN_SLOT) -> list[str]:
        """Set aside the words that are dice, and return the others."""
        words = list(words or ())
        if throw := read_dice([word for word in words if is_dice(word)]):
            self.dice[slot] = throw
        return [word for word in words if not is_dice(word)]


AnyLine = Line[AnyState]


def find_in(
    things: Mapping[Id, Any],
    typed: str,
    kind: str,
    hint: str = "",
    also: Sequence[tuple[str, Id]] = (),
) -> Id:
    """By its name; or, if no name matches, by one that it has had."""
    named = [*by_name(things), *also]
    former = [(name, key) for key, thing in things.items() for name in thing.former_names]
    if former and not names.matches(typed, named) and names.matches(typed, former):
        named = former
    return names.find(typed, named, kind, hint)


def sheet_named(state: AnyState, typed: str) -> Id:
    """A character, the crew, or any other sheet but the house rules. Characters come first."""
    if names.matches(typed, [*by_name(state.characters), (CREW, CREW)]):
        exact = [w for w, s in state.sheets().items() if s.name.lower() == typed.lower() != ""]
        return exact[0] if exact and typed.lower() != CREW else Line(state).character_or_crew(typed)
    others = {who: sheet for who, sheet in state.sheets().items() if who != HOUSE and sheet.name}
    return find_in(others, typed, "character", also=[(CREW, CREW)])


def is_dice(word: str) -> bool:
    return bool(_DICE.fullmatch(word)) or word.lower() in _CRITICAL


def read_dice(words: Sequence[str]) -> Throw | None:
    """Several numbers are faces. A lone number, or `crit`, is a result called out."""
    if any(word.lower() in _CRITICAL for word in words):
        if len(words) > 1:
            raise NotUnderstood("`crit` stands for the whole roll.", "Give it, or the dice.")
        return Throw((6, 6), "called")
    faces = tuple(int(face) for word in words for face in word.split(",") if face)
    return Throw(faces, "called" if len(faces) == 1 else "typed") if faces else None


def read_edits(words: Iterable[str] | None) -> tuple[Edit, ...]:
    edits = []
    for word in words or ():
        field, equals, text = (f"status={word}" if word in STATUSES else word).partition("=")
        sign = _SIGNS.get(plain_signs(field[-1:]))
        field = field[:-1] if sign else field
        if not equals or not field:
            raise NotUnderstood(
                f'"{word}" is not FIELD=VALUE.',
                'A name or a value with spaces goes in quotes: look="Tall and tired".',
            )
        edits.append(Edit(field.strip(), text.strip(), sign or "="))
    return tuple(edits)


def entry_number(typed: str) -> int:
    return read_number(typed.removeprefix("#"), "An entry's number")


def some_text(text: str, what: str) -> str:
    if not text.strip():
        raise NotUnderstood(f"The {what} is empty.", "Type its text.")
    return text.strip()
