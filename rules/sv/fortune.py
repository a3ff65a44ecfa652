"""Fortune rolls: a bare pool, a ship's system, the crew's quality or a faction's tier."""

from rules.amounts import Amount
from rules.core.base import Id, Intent, Names
from rules.core.clocks import tick
from rules.sv.pools import Part, PoolRoll, ability_parts, bonus_parts, rated, throw_pool
from rules.sv.state import SvRuling
from rules.sv.terms import FORTUNES


class FortuneRolled(PoolRoll, frozen=True, tag="fortune.rolled/1"):
    """`who` is the faction whose tier was rolled, if any."""

    trait: str = ""
    past: bool = False

    def heading(self, names: Names) -> tuple[str, ...]:
        subject = names[self.who] if self.who else self.trait.title()
        return ("Fortune", subject) if subject else ("Fortune",)

    def verdict(self) -> str:
        return FORTUNES[self.outcome]


class RollFortune(Intent, frozen=True, tag="fortune/1"):
    dice: int | None = None
    trait: str = ""
    """A ship's system, or "quality"."""
    faction: Id | None = None
    bonus: int = 0
    abilities: tuple[str, ...] = ()
    clock: Id | None = None
    past: bool = False

    def decide(self, ruling: SvRuling) -> None:
        helps = ability_parts(ruling.state.crew.abilities, self.trait, self.abilities)
        pool = (*self._base(ruling), *helps, *bonus_parts(self.bonus))
        dice, outcome = throw_pool(ruling, "Fortune", pool)
        ruling.emit(FortuneRolled(self.faction, dice, outcome, pool, self.trait, self.past))
        if self.clock:
            tick(ruling, self.clock, Amount(ruling.state.house.ticks[outcome]), "fortune")

    def _base(self, ruling: SvRuling) -> list[Part]:
        crew = ruling.state.crew
        if self.faction:
            return [rated("tier", ruling.state.faction(self.faction).tier)]
        if self.trait == "quality":
            return [rated("quality", crew.quality)]
        if self.trait:
            lost = crew.systems[self.trait] - crew.working(self.trait)
            damage = [Part(f"damage −{lost}d", -lost)] if lost else []
            return [rated(self.trait, crew.systems[self.trait]), *damage]
        return [] if self.dice is None else [Part("the GM's call", self.dice)]
