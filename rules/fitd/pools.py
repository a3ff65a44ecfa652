"""Building a pool of d6, reading it, and its exact odds."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Self

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.core.base import Id, Names
from rules.core.rolls import Roll
from rules.core.state import LastRoll
from rules.dice import MAIN_SLOT, RollOutcome, Throw, check_faces
from rules.errors import Refusal
from rules.fitd.abilities import Ability
from rules.fitd.character import FitdCharacter
from rules.fitd.state import FitdRuling, FitdState
from rules.wording import count

if TYPE_CHECKING:
    from fractions import Fraction


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Some of a pool's dice, and their source. With no label, the source is not shown."""

    label: str
    dice: int = 1
    helper: Id | None = None


Pool = tuple[Part, ...]

HEALER, UNTREATED = "a healer's quality", "no treatment"
OUTSIDE_ITS_TYPES = "outside its types"
_ASKED_FOR = (
    *("push", "bargain", "gambit", "assists", "as given", "the GM's call", "a contact"),
    *(HEALER, UNTREATED, OUTSIDE_ITS_TYPES),
)
"""The labels of the parts that a line asks for explicitly."""


def rated(name: str, rating: int) -> Part:
    return Part(f"{name.title()} {rating}", rating)


def bonus_parts(dice: int) -> list[Part]:
    return [Part(f"{dice:+}d", dice)] if dice else []


def penalty(cause: str, dice: int) -> Part:
    return Part(f"{cause} −{dice}d", -dice)


def ability_part(ability: Ability) -> Part:
    return Part(f"{ability.name} {ability.dice:+}d" if ability.dice else ability.name, ability.dice)


def ability_parts(
    held: Iterable[Ability], rolling: Collection[str], named: tuple[str, ...]
) -> list[Part]:
    """The abilities that always help one of these kinds of roll, and those that the line names."""
    abilities = list(held)
    for name in set(named) - {ability.name for ability in abilities}:
        raise Refusal(f'Nobody in this roll has the ability "{name}".', "`ability` gives one.")
    return [
        ability_part(ability)
        for ability in abilities
        if ability.name in named
        or (ability.dice and any(kind in rolling for kind in ability.always_on))
    ]


def size_of(pool: Pool) -> int:
    size = 0
    for part in pool:  # Twice as fast as sum(), and every roll of a replay comes here.
        size += part.dice
    return size if size > 0 else 0


def dice_to_roll(size: int) -> int:
    return size or 2


def sources(pool: Pool, names: Names) -> str:
    told = (part for part in pool if part.label)
    return ", ".join(f"{names[p.helper]} {p.label}" if p.helper else p.label for p in told)


def keeps_lower(size: int, throw: Throw) -> bool:
    return size == 0 and len(throw.faces) == 2 and throw.source != "called"


def kept_face(size: int, throw: Throw) -> int:
    return min(throw.faces) if keeps_lower(size, throw) else max(throw.faces)


def outcome_of(size: int, throw: Throw) -> RollOutcome:
    kept = kept_face(size, throw)
    if kept == 6:
        critical = throw.faces.count(6) > 1 and not keeps_lower(size, throw)
        return "critical" if critical else "success"
    return "partial" if kept >= 4 else "failure"


def pool_chances(size: int) -> dict[RollOutcome, "Fraction"]:
    from fractions import Fraction

    if size <= 0:
        success, failure = Fraction(1, 36), 1 - Fraction(1, 4)
        critical = Fraction(0)
    else:
        no_six, failure = Fraction(5, 6) ** size, Fraction(1, 2) ** size
        success = size * Fraction(1, 6) * Fraction(5, 6) ** (size - 1)
        critical = 1 - no_six - success
    partial = 1 - failure - success - critical
    return {"failure": failure, "partial": partial, "success": success, "critical": critical}


def kept_chances(size: int) -> dict[int, "Fraction"]:
    """The chance that each face is the one kept."""
    from fractions import Fraction

    if size <= 0:
        return {face: Fraction((7 - face) ** 2 - (6 - face) ** 2, 36) for face in range(1, 7)}
    return {face: Fraction(face**size - (face - 1) ** size, 6**size) for face in range(1, 7)}


def throw_pool(
    ruling: FitdRuling,
    roller: FitdCharacter | str,
    pool: Pool,
    slot: str = MAIN_SLOT,
    *,
    assists: tuple[str, ...] = (),
) -> tuple[Throw, RollOutcome]:
    """Take the pool's dice from the cup, and read them. `assists` may explain one die too many."""
    size = limits.within("A pool", size_of(pool), 0, limits.POOL_DICE)
    throw = ruling.cup.throw(dice_to_roll(size), slot)
    check_faces(throw)
    if throw.source == "called" and len(throw.faces) == size == 1:
        throw = Throw(throw.faces, "typed")
    if misfit := _misfit(size, throw):
        rolls = count(size, "die", "dice") if size else "2 dice and keeps the lower"
        name = roller if isinstance(roller, str) else roller.name
        message = f"{name} rolls {rolls} here ({sources(pool, ruling.state.names())}), {misfit}."
        house = ruling.state.house if isinstance(roller, str) else ruling.state.house_of(roller)
        if house.dice == "loose":
            ruling.remark(f"{message} Recorded as given.")
        else:
            # A larger difference is more likely the wrong pool than a forgotten bonus.
            spare = len(throw.faces) - size
            is_near = throw.source != "called" and abs(spare) <= 2
            bonuses = (*(assists if spare == 1 else ()), f"{spare:+}d") if is_near else ()
            ruling.forbid(message, _way_out(size, throw), fits_with=bonuses)
    return throw, outcome_of(size, throw)


def _misfit(size: int, throw: Throw) -> str:
    if throw.source == "called":
        return "which cannot be a critical" if len(throw.faces) > 1 and size < 2 else ""
    return "" if len(throw.faces) == dice_to_roll(size) else f"but you gave {len(throw.faces)}"


def _way_out(size: int, throw: Throw) -> str:
    difference = len(throw.faces) - size
    if difference > 0:
        return f"If a bonus applies, add {difference:+}d."
    return f"Give every die, or only the one kept; if a penalty applies, add {difference:+}d."


class PoolRoll(Roll, frozen=True):
    pool: Pool

    @property
    def size(self) -> int:
        return size_of(self.pool)

    @property
    def kept_face(self) -> int:
        return kept_face(self.size, self.dice)

    def dice_due(self) -> int:
        return dice_to_roll(self.size)

    def kept(self) -> tuple[int, ...]:
        places = [i for i, face in enumerate(self.dice.faces) if face == self.kept_face]
        return tuple(places if self.outcome == "critical" else places[:1])

    def working(self, names: Names) -> str:
        dice = count(self.size, "die", "dice") if self.size else "no dice, so the lower of two"
        misfit = _misfit(self.size, self.dice)
        told = ": ".join(filter(None, (dice, sources(self.pool, names))))
        return told + (f" ({misfit})" if misfit else "")

    def parts_in(self, state: FitdState) -> Iterator[Part]:
        """Every part that the sheets could give this roll, as they stand in `state`."""
        yield from map(ability_part, state.benefits)
        if self.who in state.characters:
            character = state.characters[self.who]
            ratings = character.actions | state.attributes(character)
            if character.cohort:
                ratings["quality"] = state.quality_of(character)
            yield from (rated(name, rating) for name, rating in ratings.items())
            yield from map(ability_part, character.abilities)
            house = state.house_of(character)
            if 2 in house.as_felt(character.harm_levels()):
                yield penalty("harm", house.hurt_dice)

    def was_typed(self, part: Part, is_secret: Callable[[str], bool]) -> bool:
        """Whether the line's own words gave this part."""
        return part.label in _ASKED_FOR or [part] == bonus_parts(part.dice)

    def as_known(
        self, state: FitdState, is_secret: Callable[[str], bool]
    ) -> tuple[Self, list[str]]:
        """Blank the labels of unknown parts.

        Their dice stay, since the pool's size decides which die is kept.
        """
        known = set(self.parts_in(state))
        unknown = [p for p in self.pool if p not in known and not self.was_typed(p, is_secret)]
        pool = tuple(replace(part, label="") if part in unknown else part for part in self.pool)
        return replace(self, pool=pool), [part.label for part in unknown]

    def chances(self, better_by: int = 0) -> dict[RollOutcome, "Fraction"]:
        return pool_chances(sum(part.dice for part in self.pool) + better_by)

    def bonus_name(self) -> str:
        return "+1d"

    def apply(self, state: FitdState) -> None:
        self.note_as_last(state, self.outcome)

    def note_as_last(
        self,
        state: FitdState,
        outcome: RollOutcome,
        position: str | None = None,
        effect: str | None = None,
    ) -> None:
        state.flashback = None
        state.last_roll = LastRoll(
            entry=state.line_id,
            who=self.who,
            dice=self.dice.faces,
            outcome=outcome,
            pool=size_of(self.pool),
            position=position,
            effect=effect,
        )
