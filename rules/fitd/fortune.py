"""Fortune rolls: a bare pool, a ship's system, or someone's quality or tier."""

from collections.abc import Iterator

from rules.amounts import Amount
from rules.core.base import Id, Intent, Names
from rules.core.clocks import tick
from rules.fitd.game import LIFESTYLE
from rules.fitd.pools import Part, PoolRoll, ability_parts, bonus_parts, penalty, rated, throw_pool
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.terms import FORTUNE_TRAITS, FORTUNES


def _rating(state: FitdState, faction: Id | None, trait: str) -> list[Part]:
    crew = state.crew
    if faction in state.characters and trait == LIFESTYLE:
        return [rated(LIFESTYLE, state.characters[faction].lifestyle)]
    if faction in state.characters:
        return [rated("quality", state.quality_of(state.characters[faction]))]
    if faction:
        return [rated("tier", state.faction(faction).tier)]
    if trait == "quality":
        return [rated(state.game.quality, crew.quality)]
    if trait not in crew.systems:
        return []
    lost = crew.systems[trait] - crew.working(trait)
    return [rated(trait, crew.systems[trait]), *([penalty("damage", lost)] if lost else [])]


class FortuneRolled(PoolRoll, frozen=True, tag="fortune.rolled/1"):
    """`who` is the faction, the cohort or the character that was rolled for, if any."""

    closed_words = {"trait": FORTUNE_TRAITS}
    serves_its_clock = True

    trait: str = ""
    past: bool = False

    def heading(self, names: Names) -> tuple[str, ...]:
        subject = names[self.who] if self.who else names.game.label(self.trait).title()
        return ("Fortune", subject) if subject else ("Fortune",)

    def verdict(self) -> str:
        return FORTUNES[self.outcome]

    def parts_in(self, state: FitdState) -> Iterator[Part]:
        yield from super().parts_in(state)
        yield from _rating(state, self.who, self.trait)


class RollFortune(Intent, frozen=True, tag="fortune/1"):
    closed_words = {"trait": FORTUNE_TRAITS}

    dice: int | None = None
    trait: str = ""
    """A ship's system, or "quality"."""
    faction: Id | None = None
    """The faction or the cohort to roll for, or the character whose lifestyle it is."""
    bonus: int = 0
    abilities: tuple[str, ...] = ()
    clock: Id | None = None
    past: bool = False

    def decide(self, ruling: FitdRuling) -> None:
        cohort = ruling.state.characters.get(self.faction) if self.faction else None
        kinds = (self.trait, *map(str.lower, cohort.types if cohort else ()))
        helps = ability_parts(ruling.state.benefits, kinds, self.abilities)
        base = _rating(ruling.state, self.faction, self.trait)
        if not base and self.dice is not None:
            base = [Part("the GM's call", self.dice)]
        pool = (*base, *helps, *bonus_parts(self.bonus))
        dice, outcome = throw_pool(ruling, "Fortune", pool)
        ruling.emit(FortuneRolled(self.faction, dice, outcome, pool, self.trait, self.past))
        if self.clock:
            tick(ruling, self.clock, Amount(ruling.state.house.ticks[outcome]), "fortune")


KINDS = (FortuneRolled, RollFortune)
