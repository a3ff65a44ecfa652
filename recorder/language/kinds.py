"""The kinds of parameter that every game has, and the declarations that many commands share."""

from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Annotated, Any

from recorder.files.locating import expanded
from recorder.language import suggestions
from recorder.language.context import AnyContext, ParseContext
from recorder.language.dice_words import is_dice
from recorder.language.parameters import Kind, argument, option
from recorder.language.suggestions import AnyCursor, Suggestion, plain
from rules import limits, names
from rules.amounts import Amount, read_amount, read_number
from rules.core.base import CREW, Id
from rules.dice import Throw
from rules.errors import NotUnderstood
from rules.titles import TITLES


def number(what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> Kind:
    """`what` starts the sentence of a refusal: "The size"."""
    return Kind("N", lambda _, typed: limits.within(what, read_number(typed, what), low, high))


def required_text(label: str, noun: str) -> Kind:
    def read(context: AnyContext, typed: str) -> str:
        if not typed.strip():
            raise NotUnderstood(f"The {noun} is empty.", "Type its text.")
        return typed.strip()

    return Kind(label, read)


def one_of(noun: str, options: Collection[str], label: str = "") -> Kind:
    """A word of a fixed list, which can be cut short. With no label, help shows the list."""
    return Kind(
        label or "|".join(options),
        lambda _, typed: names.choose(typed, options, noun),
        lambda _: plain(options),
    )


def term(
    label: str, terms: Collection[str], suggest: Callable[[Any], Iterable[Suggestion]] | None = None
) -> Kind:
    """As `one_of`, but it may stand anywhere among the line's last words."""

    def suggest_once(cursor: AnyCursor) -> list[Suggestion]:
        return cursor.once(suggest(cursor) if suggest else plain(terms))

    return Kind(label, suggest=suggest_once, extent="term", terms=lambda _: terms)


def entry_number(typed: str) -> int:
    return read_number(typed.removeprefix("#"), "An entry's number")


def _characters_and_crew(cursor: AnyCursor) -> Iterable[Suggestion]:
    return (*suggestions.characters(cursor.state), Suggestion(CREW))


TEXT = Kind("TEXT")
NAME = Kind("NAME")
CHARACTER = Kind("WHO", ParseContext.character, lambda at: suggestions.characters(at.state))
CHARACTER_OR_CREW = Kind("WHO|crew", ParseContext.character_or_crew, _characters_and_crew)
SHEET = Kind("WHO", ParseContext.sheet, lambda at: suggestions.sheets(at.state))
CLOCK = Kind("CLOCK", ParseContext.clock, lambda at: at.once(suggestions.clocks(at.state)))
ENTRY = Kind("N", lambda _, typed: entry_number(typed))
SESSION = number("The session")
AMOUNT = Kind("AMOUNT", lambda _, words: read_amount(words), extent="words")
DICE = Kind("DICE", ParseContext.set_dice, extent="recognised", recognises=is_dice)
GAME = Kind("GAME", suggest=lambda _: plain(TITLES, TITLES))
FILE_NAME = Kind("FILE", suggest=lambda at: suggestions.paths(at.typed))
"""As it was typed, since `-` may stand for standard input."""
PATH = Kind("FILE", lambda _, typed: expanded(Path(typed)), FILE_NAME.suggest)
LINE_OF_PLAY = Kind("LINE...", extent="line")
ADDED_WORDS = Kind("WORDS...", extent="line")
"""Words for the command of an earlier line."""

Who = Annotated[Id, argument(CHARACTER)]
WhoOrCrew = Annotated[Id, argument(CHARACTER_OR_CREW)]
By = Annotated[Amount, argument(AMOUNT, '+2 or 2 adds, -2 takes away, "to 2" sets.')]
Dice = Annotated[Throw | None, argument(DICE)]
Message = Annotated[str, option("--message", TEXT, "The story of this line.", "-m")]
