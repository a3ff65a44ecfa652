"""The kinds of slot that the commands of pool games share."""

import re
from collections.abc import Callable, Iterable, Iterator
from operator import add
from typing import Annotated, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from recorder.campaign.parsed_line import rehearse
from recorder.games.abilities import offered
from recorder.language import numbers
from recorder.language.context import Context
from recorder.language.kinds import CHARACTER, CLOCK, term, terms_of
from recorder.language.known import Known, Match, known
from recorder.language.names import crew_at, listed
from recorder.language.parameters import Kind, argument, claim, counted, option, repeated, switch
from recorder.language.scan import Scan
from recorder.language.suggestions import Cursor, Suggestion, named, plain
from rules import limits
from rules.core.base import CREW, Id, Intent
from rules.errors import TwoReadings
from rules.fitd.character import FitdCharacter
from rules.fitd.glossary import glossary
from rules.fitd.pools import PoolRoll
from rules.fitd.state import FitdState
from rules.fitd.terms import ACTIONS, EFFECTS, POSITIONS
from rules.wording import only_if

FitdContext = Context[FitdState]
FitdCursor = Cursor[FitdState]
FitdScan = Scan[FitdState]
IntentT = TypeVar("IntentT", bound=Intent)

_BONUS = re.compile(r"([+-][0-9]{1,9})d6?")
_POOL = re.compile(r"([0-9]{0,9})d(6?)(k[hl]?1?)?")


def bonus_at(scan: FitdScan, at: int) -> Match | None:
    words = scan.words
    if found := _BONUS.fullmatch(words.key(at)):
        return Match(at + 1, int(found[1]))
    for tag in words.tags(at):
        if tag.role == "bonus":
            return Match(tag.end, int(tag.of))
    if (signed := numbers.signed_at(scan, at)) is None:
        return None
    if end := words.end_of(signed.end, "dice"):
        return Match(end, signed.value)
    # A bare +1 is a bonus die only before the faces, whose count can then confirm it.
    has_faces = words.key(signed.end)[:1].isdigit() and (
        words.key(signed.end + 1).isdigit() or "," in words.key(signed.end)
    )
    return signed if has_faces and words.key(at) != "-" else None


class PoolSize(Struct, frozen=True):
    dice: int
    may_be_none: bool = False
    """Whether it was typed as two thrown dice, which could also be a pool of zero dice."""


def pool_at(scan: FitdScan, at: int) -> Match | None:
    words = scan.words
    if (found := _POOL.fullmatch(words.key(at))) and (found[1] or found[2]):
        size = 0 if (found[3] or "").startswith("kl") else int(found[1] or 1)
        return Match(at + 1, PoolSize(size, size == 2 and bool(found[2]) and not found[3]))
    if end := words.end_of(at, "no_dice"):
        return Match(end, PoolSize(0))
    count = numbers.count_at(scan, at)
    end = words.end_of(count.end, "dice") if count and words.goes_on(count.end) else 0
    return Match(end, PoolSize(count.value, count.value == 2)) if count and end else None


def _checked_pool(scan: object, size: PoolSize) -> PoolSize:
    limits.within("A pool", size.dice, 0, limits.POOL_DICE)
    return size


def sized(
    context: FitdContext, make: Callable[[int], IntentT], bonus: int, size: PoolSize | None
) -> IntentT:
    """Build the intent with `make(bonus)`.

    If the line gave the whole pool's size, the bonus is adjusted to reach that size.
    """
    intent = make(bonus)
    events = rehearse(intent, context.state, forced=True).events if size else ()
    roll = next((event for event in events if isinstance(event, PoolRoll)), None)
    if not (size and roll):
        return intent
    held = sum(part.dice for part in roll.pool)
    if size.may_be_none and held <= 0:
        raise TwoReadings("Two dice may be a pool of none, which is what this is. Type 0d or 2d.")
    return intent if size.dice == max(held, 0) else make(bonus + size.dice - held)


def sheet_at(cursor: FitdCursor) -> FitdCharacter | None:
    return cursor.state.characters[cursor.who] if cursor.who else None


def actions(cursor: FitdCursor) -> Iterator[Suggestion]:
    """Suggest the actions, with the character's best first."""
    sheet, every = sheet_at(cursor), cursor.state.game.actions
    for name in sorted(every, key=lambda name: -sheet.actions[name] if sheet else 0):
        dice = only_if(sheet, f"{sheet and sheet.actions[name]}d")
        yield Suggestion(name, " · ".join(filter(None, (*dice, every[name].about))))


def ability_names(cursor: FitdCursor) -> Iterator[Suggestion]:
    """Suggest the abilities that the game's file has for the sheet, and that the sheet lacks."""
    sheet = sheet_at(cursor) or cursor.state.crew
    held = (ability.name for ability in sheet.abilities)
    return offered(cursor.typed, cursor.state.game.abilities_for(sheet), held)


def _held(state: FitdState, who: Id | None) -> list[str]:
    """The abilities of the crew and of `who`, or of every player character if `who` is None."""
    owners = [state.characters[who]] if who else state.cast().values()
    held = [*(one for sheet in owners for one in sheet.abilities), *state.crew.abilities]
    return [one.name for one in (*held, *(b for b in state.benefits if b.dice and b not in held))]


def _abilities(scan: FitdScan) -> Known:
    healers = (piece.value for piece in scan.filled.get("doctor", ()))
    held = (name for who in (scan.who, *healers) for name in _held(scan.state, who))
    return known(tuple(listed(dict.fromkeys(held))), False)


def _payers(state: FitdState) -> list[str]:
    return [CREW, *only_if(state.game.has("rep"), "rep")]


def _payer_at(scan: FitdScan, at: int) -> Match | None:
    is_rep = scan.words.key(at) == "rep" and scan.state.game.has("rep")
    return Match(at + 1, "rep") if is_rep else crew_at(scan, at)


def _star_systems(state: FitdState) -> Iterable[tuple[str, tuple[str]]]:
    return ((name, (name,)) for name in state.house.systems)


ACTION = term("ACTION", "action", ACTIONS, suggest=actions)
POSITION = term(
    "POSITION",
    "position",
    POSITIONS,
    suggest=lambda at: plain(POSITIONS, glossary(at.state.game)["positions"]),
)
EFFECT = term(
    "EFFECT",
    "effect",
    EFFECTS,
    suggest=lambda at: plain(EFFECTS, glossary(at.state.game)["effects"]),
)
BONUS = Kind(
    "+Nd",
    "number",
    bonus_at,
    read=lambda _, dice: limits.within("A bonus", dice, -limits.POOL_DICE, limits.POOL_DICE),
    write=lambda _, dice: f"{dice:+}d",
    noun="bonus",
    join=add,
)
POOL = Kind(
    "Nd",
    "number",
    pool_at,
    read=_checked_pool,
    write=lambda _, size: f"{size.dice}d{'6' * size.may_be_none}",
    noun="pool",
)
_ABILITY = Kind(
    "ABILITY",
    "thing",
    lambda scan, at: _abilities(scan).match(scan.tokens, at),
    suggest=lambda at: map(named, _held(at.state, at.who)),
    known=_abilities,
    noun="ability",
    adding="`ability` gives one.",
)
_STAR_SYSTEM = terms_of("NAME", "star system", _star_systems)
_PAYER = Kind(
    "WHO",
    "thing",
    _payer_at,
    write=lambda _, payer: str(payer),
    suggest=lambda at: plain(_payers(at.state)),
    noun="payer",
)

Bonus = Annotated[int, argument(BONUS).adding_dice()]
Pool = Annotated[PoolSize | None, claim("--pool", POOL)]
ClockToTick = Annotated[
    Id | None,
    replace(option("--clock", CLOCK, "Tick this clock by the result.", implied=True), is_wary=True),
]
Assist = Annotated[
    Id | None, option("--assist", CHARACTER, "+1d; the helper takes 1 stress.").adding_dice()
]
Abilities = Annotated[
    tuple[str, ...], repeated("--with", _ABILITY, "Add an ability's dice.").adding_dice()
]
InFlashback = Annotated[bool, switch("--past", "It is part of a flashback.")]
StarSystem = Annotated[
    str,
    option("--system", _STAR_SYSTEM, "Not the one that the crew is in.", implied=True).only_with(
        "places"
    ),
]
Payer = Annotated[str, option("--from", _PAYER, "Who pays: crew; or rep, in a game with that.")]
Armor = Annotated[int, counted("--armor", "One level lower, for each use.", "--armour")]


def payer_of(crew_pays: bool, rep_pays: bool) -> str:
    return "rep" if rep_pays else CREW if crew_pays else ""
