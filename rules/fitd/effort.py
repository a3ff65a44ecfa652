"""What one roller puts into an action: the dice that it brings, and what it costs."""

from msgspec import Struct

from rules.amounts import Amount
from rules.core.base import CREW, Id
from rules.errors import Refusal
from rules.fitd.bargains import Price, strike_bargain
from rules.fitd.character import FitdCharacter
from rules.fitd.money import change_purse
from rules.fitd.pools import (
    OUTSIDE_ITS_TYPES,
    Part,
    Pool,
    ability_parts,
    bonus_parts,
    penalty,
    rated,
)
from rules.fitd.state import FitdRuling
from rules.fitd.stress import ASSIST, change_stress
from rules.fitd.terms import ASSIST_STRESS, COHORT_HARM, PUSH_STRESS
from rules.wording import only_if, series

_DOWN = 3
"""The level of harm from which nobody acts alone."""


class Effort(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    who: Id
    bonus: int = 0
    push: bool = False
    push_effect: bool = False
    push_act: bool = False
    gambit: bool = False
    helper: Id | None = None
    bargain: Price | None = None
    hurt: bool = False
    abilities: tuple[str, ...] = ()
    is_outside_its_types: bool = False
    """For a cohort, whose quality then counts for nothing."""

    @property
    def pushes(self) -> int:
        return self.push + self.push_effect + self.push_act


def check_can_roll(ruling: FitdRuling, who: Id) -> FitdCharacter:
    ruling.check_can_act(who)
    character = ruling.state.character(who)
    if character.retired:
        ruling.forbid(
            f"{character.name} has retired, and can no longer roll.",
            "To bring them back, set their retired=no.",
        )
    return character


def assist_parts(ruling: FitdRuling, who: Id, helper: Id | None) -> list[Part]:
    if helper is None:
        return []
    name = check_can_roll(ruling, helper).name
    if helper == who:
        ruling.forbid(f"{name} cannot assist their own roll.", "Name someone else, or push.")
    return [Part("assists", helper=helper)]


def pay_for_assist(ruling: FitdRuling, helper: Id | None) -> None:
    if helper:
        change_stress(ruling, helper, Amount(ASSIST_STRESS), ASSIST)


def hindering_harm(ruling: FitdRuling, effort: Effort) -> list[int]:
    """The levels of harm that count against this roll."""
    character = ruling.state.character(effort.who)
    house = ruling.state.house_of(character)
    applies = effort.hurt or house.hurt == "always" or character.cohort
    return house.as_felt(character.harm_levels()) if applies else []


def effect_steps(ruling: FitdRuling, effort: Effort) -> int:
    lost = ruling.state.house_for(effort.who).hurt_effect
    return effort.push_effect - (1 in hindering_harm(ruling, effort)) * lost


def pool_for(ruling: FitdRuling, effort: Effort, action: str, *kinds: str) -> Pool:
    """`kinds` are what else the roll is, to an ability that always adds its dice."""
    character = check_can_roll(ruling, effort.who)
    _check_allowed(ruling, effort, character)
    abilities = [*character.abilities, *ruling.state.benefits]
    parts = [rated(action, character.actions[action])] if action else []
    if effort.is_outside_its_types:
        parts = [Part(OUTSIDE_ITS_TYPES, 0)]
    elif character.cohort:
        parts = [rated("quality", ruling.state.quality_of(character))]
        kinds = (*kinds, *map(str.lower, character.types))
    parts += ability_parts(abilities, (action, *kinds), effort.abilities)
    parts += only_if(effort.push, Part("push"))
    parts += only_if(effort.bargain is not None, Part("bargain"))
    parts += only_if(effort.gambit, Part("gambit"))
    parts += assist_parts(ruling, effort.who, effort.helper)
    parts += bonus_parts(effort.bonus)
    if 2 in hindering_harm(ruling, effort):
        parts.append(penalty("harm", ruling.state.house_of(character).hurt_dice))
    return tuple(parts)


def pay_for(ruling: FitdRuling, effort: Effort) -> None:
    if effort.pushes:
        change_stress(ruling, effort.who, Amount(PUSH_STRESS * effort.pushes), "push")
    pay_for_assist(ruling, effort.helper)
    if effort.gambit:
        change_purse(ruling, CREW, "gambits", Amount(-1), "gambit spent")
    if effort.bargain:
        strike_bargain(ruling, effort.who, effort.bargain)


def remind_of_harm(ruling: FitdRuling, effort: Effort) -> None:
    character = ruling.state.character(effort.who)
    house = ruling.state.house_of(character)
    felt = [level for level in character.harm_levels() if house.as_felt([level])]
    penalties = [text for level, text in house.harm_penalties().items() if level in felt]
    if penalties and not hindering_harm(ruling, effort):
        ruling.remark(f"{character.name} is hurt ({series(penalties)}): --hurt applies that.")


def _check_allowed(ruling: FitdRuling, effort: Effort, character: FitdCharacter) -> None:
    if effort.push and effort.bargain:
        ruling.forbid(
            "A roll gets +1d from a push or from a devil's bargain, never both.",
            "Drop one, or push for effect with --push-effect.",
        )
    if effort.is_outside_its_types and not character.cohort:
        raise Refusal(f"{character.name} is no cohort, and has no types.", "Drop --outside-type.")
    if effort.pushes > 1 and ruling.state.house_of(character).one_push:
        ruling.forbid("This table allows one push on a roll.", "Drop the others.")
    worst = max(hindering_harm(ruling, effort), default=0)
    if character.cohort and worst >= _DOWN:
        ruling.forbid(
            f"{character.name} is {COHORT_HARM[worst]}, and can do nothing.",
            "A cohort heals a level in each downtime; `heal` takes harm off sooner.",
        )
    elif worst >= _DOWN and not (effort.helper or effort.push_act):
        ruling.forbid(
            f"{character.name} is too badly hurt to act alone.", "Add --assist WHO or --push-act."
        )
