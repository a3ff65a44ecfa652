"""The kinds of parameter that the commands of pool games share."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated

from recorder.games.abilities import offered
from recorder.language.context import ParseContext
from recorder.language.kinds import (
    CHARACTER,
    CLOCK,
    term,
)
from recorder.language.parameters import Kind, Option, argument, counted, option, repeated, switch
from recorder.language.rewrite import Rewrite
from recorder.language.speller import Speller
from recorder.language.suggestions import (
    Cursor,
    Suggestion,
    named,
    plain,
)
from recorder.language.words import SortedWords
from rules import limits, names
from rules.amounts import plain_signs
from rules.core.base import CREW, Id
from rules.errors import NotUnderstood
from rules.fitd.character import FitdCharacter
from rules.fitd.crew import star_system
from rules.fitd.game import FitdGame
from rules.fitd.glossary import glossary
from rules.fitd.pools import PoolRoll
from rules.fitd.state import FitdState
from rules.fitd.terms import ACTIONS, EFFECTS, POSITIONS
from rules.wording import only_if

FitdContext = ParseContext[FitdState]
FitdCursor = Cursor[FitdState]
FitdSpeller = Speller[FitdState]

_BONUS = re.compile(r"[+-][0-9]{1,9}[dD]|[+-][0-9]+")


def is_bonus(word: str) -> bool:
    """`+2` counts too, so that its refusal can say what it lacks."""
    return bool(_BONUS.fullmatch(plain_signs(word)))


def read_bonus(words: Iterable[str]) -> int:
    """The sum of words like +1d."""
    total = 0
    for word in words:
        if word[-1] not in "dD":
            raise NotUnderstood(
                f'"{word}" is neither a die nor a bonus.', f"For dice, type {word}d."
            )
        dice = int(plain_signs(word[:-1]))
        total += limits.within("A bonus", dice, -limits.POOL_DICE, limits.POOL_DICE)
    return total


def bonus_word(dice: int) -> str:
    return f"{dice:+}d" if dice else ""


def track_named(game: FitdGame, typed: str) -> str:
    """An XP track, or an action for its attribute's."""
    return game.attribute_of(typed.lower()) or names.choose(typed, game.xp_tracks, "XP track")


def sheet_at(cursor: FitdCursor) -> FitdCharacter | None:
    return cursor.state.characters[cursor.who] if cursor.who else None


def actions(cursor: FitdCursor, *, rated: bool = True) -> Iterator[Suggestion]:
    sheet = sheet_at(cursor) if rated else None
    for name, action in cursor.state.game.actions.items():
        dice = only_if(sheet, f"{sheet and sheet.actions[name]}d")
        yield Suggestion(name, " · ".join(filter(None, (*dice, action.about))))


def ability_names(cursor: FitdCursor) -> Iterator[Suggestion]:
    """Those that the game's file has for the sheet, and that it lacks."""
    sheet = sheet_at(cursor) or cursor.state.crew
    held = (ability.name for ability in sheet.abilities)
    return offered(cursor.typed, cursor.state.game.abilities_for(sheet), held)


def ability_option(owners: Callable[[FitdContext], Iterable[Id]]) -> Option:
    """The abilities are those of the owners, and the crew's."""

    def read(context: FitdContext, typed: str) -> str:
        sheets = map(context.state.character, owners(context))
        held = [*(a for sheet in sheets for a in sheet.abilities), *context.state.crew.abilities]
        return names.choose(typed, (a.name for a in held), "ability", "`ability` gives one.")

    return repeated(
        "--with", Kind("ABILITY", read, _abilities, known=_ability_names), "Add an ability's dice."
    )


def _ability_names(state: FitdState) -> Iterator[list[str]]:
    held = (a for sheet in state.characters.values() for a in sheet.abilities)
    return ([ability.name] for ability in (*held, *state.crew.abilities))


def _spell_out_pool(rewrite: Rewrite) -> None:
    """`2d` gives the size of the whole pool, and so stands for whatever bonus makes it that."""
    sizes = [text for text in rewrite.texts if re.fullmatch(r"[0-9]{1,2}[dD]6?", text)]
    if len(sizes) != 1:
        return
    others = [word for word in rewrite.words.positional if word.text != sizes[0]]
    events = rewrite.rehearse(SortedWords(rewrite.words.flags, others))
    if roll := next((event for event in events if isinstance(event, PoolRoll)), None):
        bonus = int(sizes[0].lower().partition("d")[0]) - sum(part.dice for part in roll.pool)
        texts = (bonus_word(bonus) if text == sizes[0] else text for text in rewrite.texts)
        rewrite.put(list(filter(None, texts)))


def _abilities(cursor: FitdCursor) -> Iterator[Suggestion]:
    state, sheet = cursor.state, sheet_at(cursor)
    owners = [sheet] if sheet else state.cast().values()
    held = [*(ability for owner in owners for ability in owner.abilities), *state.crew.abilities]
    return (named(ability.name) for ability in held)


ACTION = term("ACTION", ACTIONS, actions)
POSITION = term(
    "POSITION", POSITIONS, lambda at: plain(POSITIONS, glossary(at.state.game)["positions"])
)
EFFECT = term("EFFECT", EFFECTS, lambda at: plain(EFFECTS, glossary(at.state.game)["effects"]))
BONUS = Kind(
    "+Nd",
    lambda _, words: read_bonus(words),
    extent="recognised",
    recognises=is_bonus,
    spell_out=_spell_out_pool,
)

_STAR_SYSTEM = Kind(
    "NAME",
    lambda context, typed: star_system(context.state, typed),
    lambda at: map(named, at.state.house.systems),
    known=lambda state: ([name] for name in state.house.systems),
)


def _payers(state: FitdState) -> list[str]:
    return [CREW, *only_if(state.game.has("rep"), "rep")]


_PAYER = Kind(
    "WHO",
    lambda context, typed: names.choose(typed, _payers(context.state), "payer"),
    lambda at: plain(_payers(at.state)),
)

Bonus = Annotated[int, argument(BONUS)]
ClockToTick = Annotated[
    Id | None, option("--clock", CLOCK, "Tick this clock by the result.", implied=True)
]
Assist = Annotated[Id | None, option("--assist", CHARACTER, "+1d; the helper takes 1 stress.")]
Abilities = Annotated[tuple[str, ...], ability_option(lambda context: [context.who])]
InFlashback = Annotated[bool, switch("--past", "It is part of a flashback.")]
StarSystem = Annotated[
    str,
    option("--system", _STAR_SYSTEM, "Not the one that the crew is in.", implied=True).only_with(
        "places"
    ),
]
Payer = Annotated[str, option("--from", _PAYER, "Who pays: crew; or rep, in a game with that.")]
Armor = Annotated[int, counted("--armor", "One level lower, for each use.", "--armour")]
