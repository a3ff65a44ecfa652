"""The kinds of parameter that every game has, and the declarations that many commands share."""

from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import Annotated, Any

from recorder.files.locating import expanded
from recorder.language import suggestions
from recorder.language.context import AnyContext, ParseContext, spellings_of
from recorder.language.dice_words import faces_in, is_dice
from recorder.language.parameters import Kind, argument, option
from recorder.language.rewrite import Rewrite
from recorder.language.suggestions import AnyCursor, Suggestion, plain
from rules import limits, names
from rules.amounts import Amount, read_amount, read_number
from rules.core.base import CREW, Id
from rules.core.state import AnyState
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

    return Kind(label, read, is_prose=True)


def one_of(noun: str, options: Collection[str], label: str = "") -> Kind:
    """A word of a fixed list, which can be cut short. With no label, help shows the list."""
    return Kind(
        label or "|".join(options),
        lambda _, typed: names.choose(typed, options, noun),
        lambda _: plain(options),
    )


def of_the_game(noun: str, options: Callable[[Any], Collection[str]], label: str) -> Kind:
    """As `one_of`, with a list that is a function of the game."""
    return Kind(
        label,
        lambda context, typed: names.choose(typed, options(context.state.game), noun),
        lambda at: plain(options(at.state.game)),
        known=lambda state: (
            [name.replace("_", " ")] for name in options(state.game) if "_" in name
        ),
    )


def term(
    label: str,
    terms: Collection[str] | Callable[[Any], Collection[str]],
    suggest: Callable[[Any], Iterable[Suggestion]] | None = None,
) -> Kind:
    """As `one_of`, but it may stand anywhere among the line's last words."""

    def terms_in(state: AnyState) -> Collection[str]:
        return terms(state.game) if callable(terms) else terms

    def suggest_once(cursor: AnyCursor) -> list[Suggestion]:
        return cursor.once(suggest(cursor) if suggest else plain(terms_in(cursor.state)))

    return Kind(label, suggest=suggest_once, extent="term", terms=terms_in)


def handed_over(amount: Amount, other_payer: Id | None) -> Amount:
    """What the receiver of --to gains. The giver's amount needs no minus."""
    if amount.sets or other_payer:
        raise NotUnderstood(
            "--to hands over an amount from whoever is named first.", "Give only that."
        )
    return Amount(abs(amount.value))


def entry_number(typed: str) -> int:
    return read_number(typed.removeprefix("#"), "An entry's number")


def _read_entry(context: AnyContext, typed: str) -> int:
    return context.state.place if typed.lower() == "last" else entry_number(typed)


def _characters_and_crew(cursor: AnyCursor) -> Iterable[Suggestion]:
    return (*suggestions.characters(cursor.state), Suggestion(CREW))


def _characters(state: AnyState) -> Iterable[Sequence[str]]:
    return spellings_of(state.characters.values())


def _cast(state: AnyState) -> Iterable[str]:
    return (sheet.name for sheet in state.cast().values())


def _game_files(typed: str) -> Iterable[Suggestion]:
    found = suggestions.paths(typed) if typed else ()
    return (one for one in found if one.goes_on or one.text.lower().endswith(".toml"))


def _spell_out_dice(rewrite: Rewrite) -> None:
    split = rewrite.splits_digits
    faces = (faces_in(word.text, splits_digits=split) for word in rewrite.own)
    rewrite.put([face for some in faces for face in some])


TEXT = Kind("TEXT", is_prose=True)
NAME = Kind("NAME")
CHARACTER = Kind(
    "WHO",
    ParseContext.character,
    lambda at: suggestions.characters(at.state),
    known=_characters,
    everyone=_cast,
)
CHARACTER_OR_CREW = Kind(
    "WHO|crew",
    ParseContext.character_or_crew,
    _characters_and_crew,
    known=lambda state: (*_characters(state), [CREW]),
    everyone=_cast,
)
SHEET = Kind(
    "WHO",
    ParseContext.sheet,
    lambda at: suggestions.sheets(at.state),
    known=lambda state: (*spellings_of(state.named_sheets().values()), [CREW]),
    everyone=_cast,
)
CLOCK = Kind(
    "CLOCK",
    ParseContext.clock,
    lambda at: at.once(suggestions.clocks(at.state)),
    known=lambda state: spellings_of(state.clocks.values()),
)
ENTRY = Kind("N", _read_entry)
SESSION = number("The session")
AMOUNT = Kind("AMOUNT", lambda _, words: read_amount(words), extent="words")
DICE = Kind(
    "DICE",
    ParseContext.set_dice,
    extent="recognised",
    recognises=is_dice,
    spell_out=_spell_out_dice,
)
GAME = Kind("GAME", suggest=lambda at: [*plain(TITLES, TITLES), *_game_files(at.typed)])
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
