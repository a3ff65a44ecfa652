"""Limits on stress, trauma and load. Foundry has them on sheets; here they are house rules."""

from collections.abc import Iterator
from typing import NamedTuple

from recorder.imports.foundry.actors import Actor
from rules.core.fields import Edit, value_at
from rules.fitd.house import House


class _Limit(NamedTuple):
    rule: str
    on_a_character: str
    raised_by_a_ship: str
    usual: int

    def in_force(self, house: House) -> int:
        return int(value_at(house, tuple(self.rule.split("."))))


_LIMITS = (
    _Limit("stress_max", "stress.max", "installs.stress_max_up", 9),
    _Limit("trauma_max", "trauma.max", "installs.trauma_max_up", 4),
    _Limit("load.light", "loadout.light", "installs.loaded_inst", 3),
    _Limit("load.normal", "loadout.normal", "installs.loaded_inst", 5),
    _Limit("load.heavy", "loadout.heavy", "installs.loaded_inst", 8),
)


def raised_limits(ship: Actor, house: House) -> Iterator[Edit]:
    """Edits for the limits that a ship raises.

    Each is set to one above the usual, so importing the ship again does not raise it again.
    """
    for limit in _LIMITS:
        if ship.number(limit.raised_by_a_ship) and limit.in_force(house) <= limit.usual:
            yield Edit(limit.rule, str(limit.usual + 1))


def list_own_limits(character: Actor, house: House) -> None:
    """Report a character's own limits. They are not applied, since a house rule covers everyone."""
    for limit in _LIMITS:
        own = character.number(limit.on_a_character)
        if own and own not in (limit.usual, limit.in_force(house)):
            character.report.leave_out(
                character.where,
                f"{limit.on_a_character} is {own}; `house {limit.rule}={own}` sets that for all.",
            )
