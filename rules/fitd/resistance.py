"""Resisting a consequence, and taking one for an ally. Both change the entry that dealt it."""

from collections.abc import Sequence
from itertools import chain
from typing import Literal

from msgspec.structs import replace

from rules.amounts import Amount
from rules.core.base import Event, Id, Intent, Names, ReachBack
from rules.core.clocks import ClockTicked
from rules.errors import Refusal
from rules.fitd.consequences import (
    Complicated,
    EffectReduced,
    EffectReducedNow,
    OpportunityLost,
    PositionWorsened,
)
from rules.fitd.effort import assist_parts, check_can_roll, pay_for_assist
from rules.fitd.harm import ArmorUsed, HarmTaken, level_with_room, use_armor
from rules.fitd.heat import HeatChanged
from rules.fitd.pools import (
    PoolRoll,
    ability_parts,
    bonus_parts,
    kept_chances,
    rated,
    throw_pool,
)
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.stress import change_stress
from rules.fitd.terms import ATTRIBUTES, COMPLICATION_HEAT, COMPLICATION_TICKS, GRADES, stepped
from rules.fitd.waiting import Consequence
from rules.wording import series

Aim = Literal["reduce", "avoid", "cost-only"]

_SETBACKS = (EffectReduced, EffectReducedNow, PositionWorsened, OpportunityLost)
_CONSEQUENCES = (HarmTaken, Complicated, *_SETBACKS)


class ResistanceRolled(PoolRoll, frozen=True, tag="resistance.rolled/1"):
    closed_words = {"attribute": ATTRIBUTES}
    follows = "effect"

    who: Id
    attribute: str

    @property
    def cost(self) -> int:
        """Stress paid to resist. A critical clears one instead."""
        return -1 if self.outcome == "critical" else 6 - self.kept_face

    def heading(self, names: Names) -> tuple[str, ...]:
        return f"{names[self.who]} resists", self.attribute.title()

    def verdict(self) -> str:
        return "critical: clears 1" if self.cost < 0 else f"{self.cost} stress"

    def forecast(self, state: FitdState, better_by: int = 0) -> dict[str, str]:
        from fractions import Fraction

        size = sum(part.dice for part in self.pool) + better_by
        costs = {6 - face: chance for face, chance in kept_chances(size).items()}
        costs[-1] = self.chances(better_by)["critical"]
        costs[0] -= costs[-1]
        room = state.house_for(self.who).stress_max - state.character(self.who).stress
        expected = sum(cost * chance for cost, chance in costs.items())
        trauma = sum((chance for cost, chance in costs.items() if cost >= room), Fraction(0))
        return {"expected stress": f"{float(expected):.2f}", "trauma": f"{float(trauma):.1%}"}


class Resisted(ReachBack, frozen=True, tag="consequence.resisted/1"):
    aim: Aim = "reduce"

    def apply(self, state: FitdState) -> None:
        if consequence := _dealt_in(state, self.on):
            consequence.resisted = True

    def settle_unseen(self, state: FitdState, line_id: int) -> None:
        state.let_go(self.on)

    def revise(self, events: Sequence[Event]) -> Sequence[Event]:
        if self.aim == "cost-only" or not events or not isinstance(events[0], _CONSEQUENCES):
            return events
        match events[0]:
            case HarmTaken(level=level) as harm if self.aim == "reduce" and level > 1:
                return [replace(harm, level=level - 1), *events[1:]]
            case Complicated(grade=grade) if self.aim == "reduce" and grade != "minor":
                return _one_grade_lower(events)
        return [event for event in events if isinstance(event, ArmorUsed)]


class ComplicationSoftened(ReachBack, frozen=True, tag="complication.softened/1"):
    """Armor lowers a complication by one grade, and it can still be resisted."""

    def revise(self, events: Sequence[Event]) -> Sequence[Event]:
        if not events or not isinstance(events[0], Complicated):
            return events
        return [] if events[0].grade == "minor" else _one_grade_lower(events)


def _dealt_in(state: FitdState, line_id: int) -> Consequence | None:
    latest_first = chain(reversed(state.consequences), reversed(state.lapsed))
    return next((one for one in latest_first if one.line_id == line_id), None)


def _one_grade_lower(events: Sequence[Event]) -> list[Event]:
    assert isinstance(events[0], Complicated)
    grade = stepped(GRADES, events[0].grade, -1)
    lowered: list[Event] = [replace(events[0], grade=grade)]
    for event in events[1:]:
        if isinstance(event, ClockTicked):
            lowered.append(replace(event, amount=Amount(COMPLICATION_TICKS[grade])))
        elif isinstance(event, HeatChanged):
            lowered.append(replace(event, amount=Amount(COMPLICATION_HEAT[grade])))
    return lowered


class Protected(Event, frozen=True, tag="ally.protected/1"):
    follows = "effect"

    who: Id
    ally: Id

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} protects {names[self.ally]}"


class TakenOver(ReachBack, frozen=True, tag="consequence.taken-over/1"):
    who: Id
    armor: int = 0

    def settle_unseen(self, state: FitdState, line_id: int) -> None:
        if (consequence := _dealt_in(state, self.on)) and consequence.who != self.who:
            state.let_go(self.on)

    def revise(self, events: Sequence[Event]) -> Sequence[Event]:
        match events:
            case [HarmTaken() as harm, *rest]:
                return [replace(harm, who=self.who, armor=harm.armor + self.armor), *rest]
            case [setback, *rest] if isinstance(setback, _SETBACKS):
                return [replace(setback, who=self.who), *rest]
        return events


def first_to_resist(resistible: Sequence[Consequence]) -> Consequence | None:
    """The resister's own latest consequence, else the latest complication."""
    return _latest([c for c in resistible if c.who] or resistible)


def _latest(consequences: Sequence[Consequence]) -> Consequence | None:
    return consequences[-1] if consequences else None


def _listed(consequences: Sequence[Consequence]) -> str:
    return series(f"the {c.label} of #{c.line_id}" for c in consequences)


def _why_softening_is_idle(state: FitdState, consequence: Consequence) -> str:
    """Why one level or grade less comes to the same thing, if it does."""
    if consequence.as_heat and consequence.grade in GRADES[1:]:
        heat = COMPLICATION_HEAT[consequence.grade]
        lower = stepped(GRADES, consequence.grade, -1)
        return f"a {lower} one is {heat} heat too" if COMPLICATION_HEAT[lower] == heat else ""
    if consequence.who in state.characters and consequence.level > 1:
        level = consequence.level - 1
        if level_with_room(state.characters[consequence.who], level, state.house) > level:
            return f"there is no room at level {level}"
    return ""


class Resist(Intent, frozen=True, tag="resist/1"):
    closed_words = {"attribute": ATTRIBUTES}

    who: Id
    attribute: str
    aim: Aim = "reduce"
    on: int | None = None
    """The line id of the consequence. With 0, the roll resists nothing, whatever is open."""
    bonus: int = 0
    helper: Id | None = None
    abilities: tuple[str, ...] = ()

    def answered(self, state: FitdState) -> int | None:
        first = first_to_resist(self._open(state)) if self.on is None else None
        return self.on or (first.line_id if first else None)

    def decide(self, ruling: FitdRuling) -> None:
        character = check_can_roll(ruling, self.who)
        consequence = self._consequence(ruling)
        abilities = [*character.abilities, *ruling.state.benefits]
        pool = (
            rated(self.attribute, ruling.state.attributes(character)[self.attribute]),
            *ability_parts(abilities, (self.attribute,), self.abilities),
            *assist_parts(ruling, self.who, self.helper),
            *bonus_parts(self.bonus),
        )
        dice, outcome = throw_pool(ruling, character, pool)
        roll = ResistanceRolled(self.who, dice, outcome, pool, self.attribute)
        ruling.emit(roll)
        if roll.cost:
            change_stress(ruling, self.who, Amount(roll.cost), "resistance")
        pay_for_assist(ruling, self.helper)
        if consequence is None:
            ruling.remark("No consequence was open, so only the stress is taken.")
            if self.on is None and (late := first_to_resist(ruling.state.resistible_by(self.who))):
                ruling.remark(
                    f"`also on {late.line_id}` resists {_listed([late])}, which still waits."
                )
            return
        verb = {"reduce": "Softens", "avoid": "Cancels", "cost-only": "Leaves"}[self.aim]
        ruling.remark(f"{verb} the {consequence.label} of #{consequence.line_id}.")
        if self.aim == "reduce" and (why := _why_softening_is_idle(ruling.state, consequence)):
            ruling.remark(f"That gains nothing: {why}. `also avoid` cancels it instead.")
        if others := [c for c in self._open(ruling.state) if c is not consequence]:
            ruling.remark(f"Still open: {_listed(others)}. `also on N` resists that one instead.")
        ruling.emit(Resisted(consequence.line_id, self.aim))

    def _open(self, state: FitdState) -> list[Consequence]:
        return [c for c in state.open_consequences() if c.who in (self.who, None)]

    def _consequence(self, ruling: FitdRuling) -> Consequence | None:
        state = ruling.state
        if self.on is None:
            return first_to_resist(self._open(state))
        if not self.on:
            return None
        consequence = _dealt_in(state, self.on)
        if consequence is None:
            raise Refusal(
                f"Entry {self.on} is not a standing consequence of this session.",
                "`log` shows the numbers; for an earlier session, use `insert`.",
            )
        if consequence.resisted:
            ruling.forbid(f"Entry {self.on} has been resisted already.", "Undo that roll first.")
        if consequence.who not in (self.who, None):
            ruling.forbid(
                f"Entry {self.on} is someone else's {consequence.label}.",
                "Take it over with `protect` first.",
            )
        return consequence


class Protect(Intent, frozen=True, tag="protect/1"):
    who: Id
    ally: Id
    armor: int = 0
    on: int | None = None

    def answered(self, state: FitdState) -> int | None:
        theirs = _latest([c for c in state.open_consequences() if c.who == self.ally])
        return self.on or (theirs.line_id if theirs else None)

    def decide(self, ruling: FitdRuling) -> None:
        ruling.check_can_act(self.who)
        ally = ruling.state.character(self.ally)
        if self.who == self.ally:
            raise Refusal(f"{ally.name} cannot be their own protector.", "Use `resist` instead.")
        ruling.emit(Protected(self.who, self.ally))
        theirs = [c for c in ruling.state.open_consequences() if c.who == self.ally]
        if self.on is not None:
            named = _still_open(ruling.state, self.ally, self.on)
            theirs = [*(other for other in theirs if other is not named), named]
        if theirs:
            ruling.remark(f"Takes over the {theirs[-1].label} of #{theirs[-1].line_id}.")
            if theirs[:-1]:
                ruling.remark(f"{ally.name} still has {_listed(theirs[:-1])}.")
            if self.armor and not theirs[-1].level:
                ruling.remark("Armor softens only harm, so it is spent for nothing.")
            ruling.emit(TakenOver(theirs[-1].line_id, self.who, self.armor))
        else:
            ruling.remark(f"{ally.name} has no open consequence, so this is only recorded.")
            if late := _latest([c for c in ruling.state.resistible_by(self.ally) if c.who]):
                ruling.remark(
                    f"`also on {late.line_id}` takes {_listed([late])}, which still waits."
                )
        use_armor(ruling, self.who, self.armor)


class Soften(Intent, frozen=True, tag="armor.soften/1"):
    """Armor against the harm or the complication that an earlier entry dealt."""

    who: Id
    on: int
    special: bool = False

    def answered(self, state: FitdState) -> int:
        return self.on

    def decide(self, ruling: FitdRuling) -> None:
        if (dealt := _dealt_in(ruling.state, self.on)) and dealt.grade:
            use_armor(ruling, self.who, 1, special=self.special)
            ruling.emit(ComplicationSoftened(self.on))
            does = "stops" if dealt.grade == "minor" else "softens"
            ruling.remark(f"Armor {does} the {dealt.label}.")
            return
        theirs = ruling.state.harm_for_armor(self.who)
        lowerable = (one for one in theirs if one.line_id == self.on)
        harm = next(lowerable, None) or _still_open(ruling.state, self.who, self.on)
        if not harm.level:
            message = f"Armor softens only harm or a complication, and #{self.on} is neither."
            raise Refusal(message, "Resist it instead.")
        use_armor(ruling, self.who, 1, special=self.special)
        ruling.emit(TakenOver(self.on, self.who, 1))
        ruling.remark(f"Armor {'softens' if harm.level > 1 else 'stops'} the {harm.label}.")


def _still_open(state: FitdState, who: Id, line_id: int) -> Consequence:
    """The character's unresisted consequence from that line, whatever has been rolled since."""
    consequence = _dealt_in(state, line_id)
    if consequence and consequence.who == who and not consequence.resisted:
        return consequence
    name = state.character(who).name
    raise Refusal(f"#{line_id} is no open consequence of {name}'s.", "`show` lists those that are.")


KINDS = (
    ResistanceRolled,
    Resisted,
    ComplicationSoftened,
    Protected,
    TakenOver,
    Resist,
    Protect,
    Soften,
)
