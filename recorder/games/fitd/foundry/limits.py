"""Limits such as the boxes of stress: those that a crew raises for all, and a character's own."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from recorder.imports.foundry.actors import Actor
from rules.core.fields import Edit, value_at
from rules.fitd.character import FitdCharacter
from rules.fitd.state import FitdState


class _Limit(NamedTuple):
    rule: str
    on_a_character: str
    usual: int
    """What a new sheet has in Foundry."""
    raised_by_a_crew: tuple[str, ...] = ()

    def under(self, house: Any) -> int:
        return int(value_at(house, tuple(self.rule.split("."))))


_LOADED = ("installs.loaded_inst",)
_LIMITS = (
    _Limit("stress_max", "stress.max", 9, ("installs.stress_max_up", "scoundrel.add_stress")),
    _Limit("trauma_max", "trauma.max", 4, ("installs.trauma_max_up", "scoundrel.add_trauma")),
    _Limit("load.light", "loadout.light", 3, _LOADED),
    _Limit("load.normal", "loadout.normal", 5, _LOADED),
    _Limit("load.heavy", "loadout.heavy", 8, _LOADED),
    _Limit("xp_playbook", "experience_max", 8),
    _Limit("xp_attribute", "attributes.insight.exp_max", 6),
)


def raised_limits(crew: Actor, state: Any) -> Iterator[Edit]:
    """House rules for the limits that the crew raises, unless its upgrades here do that already.

    Each is set to one above the usual, so importing the crew again does not raise it again.
    """
    in_force = state.house_of(state.new_character())
    for limit in _LIMITS:
        is_raised = [crew.number(path) for path in limit.raised_by_a_crew]
        if any(is_raised) and limit.under(in_force) <= limit.usual:
            yield Edit(limit.rule, str(limit.usual + 1))


def own_limits(actor: Actor, state: FitdState, sheet: FitdCharacter) -> Iterator[Edit]:
    """Edits that give the sheet the actor's limits, given what its abilities add already."""
    in_force = state.house_of(sheet)
    wanted = {one: n for one in _LIMITS if (n := actor.number(one.on_a_character))}
    wanted = {limit: n for limit, n in wanted.items() if n != limit.usual}
    if more := actor.number("base_max_load"):
        loads = (limit for limit in _LIMITS if limit.raised_by_a_crew == _LOADED)
        wanted |= {limit: limit.under(state.house) + more for limit in loads}
    for limit, number in wanted.items():
        if short := number - limit.under(in_force):
            yield Edit(limit.rule, str(limit.under(state.house) + short))
