"""Fortune rolls."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.games.claims import Result, check_result
from recorder.games.fitd.inputs import clock_inputs
from recorder.games.fitd.kinds import (
    POOL,
    Abilities,
    Bonus,
    ClockToTick,
    FitdContext,
    FitdScan,
    InFlashback,
    PoolSize,
    sized,
)
from recorder.language.command import Values, play_command
from recorder.language.controls import (
    POOL_DICE,
    STORY_INPUT,
    Control,
    Row,
    choice,
)
from recorder.language.kinds import CHARACTER, Dice, terms_of, thing
from recorder.language.known import Fit, Match, Thing
from recorder.language.names import spellings_of
from recorder.language.parameters import argument
from recorder.language.suggestions import named
from rules.core.base import Id
from rules.fitd.fortune import RollFortune
from rules.fitd.game import LIFESTYLE
from rules.fitd.state import FitdState

_HIGHEST_RATING = 4


def _traits(state: FitdState) -> Iterator[Thing]:
    game = state.game
    return ((trait, (game.label(trait),)) for trait in game.fortune_traits)


def _rated(state: FitdState) -> Iterator[Thing]:
    return spellings_of({**state.factions, **state.cohorts()})


def _whose_lifestyle_at(scan: FitdScan, at: int) -> Match | None:
    """In any other fortune roll, a character's name belongs to the story."""
    assert CHARACTER.match
    is_asked = any(token.key == LIFESTYLE for token in scan.tokens) and scan.state.game.has("rep")
    return CHARACTER.match(scan, at) if is_asked else None


_WITH_A_LIFESTYLE = replace(CHARACTER, match=_whose_lifestyle_at)
_TRAIT = terms_of("RATING", "rating", _traits)
_RATED = thing(
    "FACTION", "faction", _rated, suggest=lambda at: (named(s[0]) for _, s in _rated(at.state))
)


@play_command(
    "fortune 2d 4 1: Is the cargo intact?",
    "fortune engines --clock escape",
    implied_by=("trait",),
    unnamed="always",
)
def fortune(
    context: FitdContext,
    size: Annotated[PoolSize | None, argument(POOL)] = None,
    trait: Annotated[str, argument(_TRAIT)] = "",
    faction: Annotated[Id | None, argument(_RATED)] = None,
    who: Annotated[Id | None, argument(_WITH_A_LIFESTYLE, "Whose lifestyle is rolled.")] = None,
    bonus: Bonus = 0,
    dice: Dice = None,
    clock: ClockToTick = None,
    abilities: Abilities = (),
    past: InFlashback = False,
    result: Result = "",
) -> RollFortune:
    """Make a fortune roll: so many dice, one of the crew's ratings, or a faction's tier."""
    if (trait == LIFESTYLE) != bool(who):
        raise context.misread("Say whose lifestyle it is, as in `fortune WHO lifestyle`.")
    trait = "" if faction and trait == "quality" else trait  # As in `fortune tollgate tier`.
    if (trait and faction) or not (size or trait or faction or bonus):
        raise context.misread("Say how many dice it has, such as 2d, or what to roll.")
    count = size.dice if size and not (trait or faction) else None

    def made(bonus: int) -> RollFortune:
        return RollFortune(count, trait, who or faction, bonus, abilities, clock, past)

    intent = sized(context, made, bonus, size if count is None else None)
    check_result(context, intent, result)
    return intent


@fortune.checks
def _check_is_a_roll(scan: FitdScan) -> None:
    """Refuse a line with no verb that may set a rating, such as `hull 2` or `tollgate tier 3`."""
    is_rolled = scan.verb or any(scan.words.key(at).startswith(("roll", "r")) for at in range(3))
    if is_rolled or scan.old is not None or not (traits := scan.filled.get("trait")):
        return
    dice, at = scan.value("dice"), traits[0].start
    is_stated = any(scan.words.is_one_of(piece.start, "copulas") for piece in scan.pieces)
    if (
        is_stated
        or scan.value("faction")
        or scan.told()
        or dice is None
        or traits[0].fit < Fit.WHOLE
    ):
        scan.refuse(at, f'"{scan.typed(at)}" means nothing here.', "`fortune` rolls it.")
    if scan.reading and len(dice.faces) == 1 and dice.faces[0] <= _HIGHEST_RATING:
        rating = f"set crew {scan.state.game.label(traits[0].value)}={dice.faces[0]}"
        scan.either(at, "That could be a roll, or a new rating.", scan.reading, rating)


@fortune.recalls(RollFortune)
def _recall_size(state: FitdState, intent: RollFortune) -> Values:
    whose = {"who": intent.faction, "faction": None} if intent.trait == LIFESTYLE else {}
    return {"size": None if intent.dice is None else PoolSize(intent.dice), **whose}


@fortune.on_seats("dice")
def _fortune_control(state: FitdState, _: Id) -> Iterator[Row]:
    size = choice("Dice", ((f"{n}d", f"{n}d") for n in range(6)), chosen="2d")
    inputs = [size, *clock_inputs(state, "Tick a clock"), POOL_DICE, STORY_INPUT]
    yield Row(
        "", [Control("Fortune roll", "fortune", inputs=inputs, submit="Roll", preview="pool")]
    )
