"""What a character's sheet adds to a roll."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from rules.core.base import Id
from rules.names import comparable
from rules.pbta.game import Condition
from rules.pbta.moves import Move
from rules.pbta.scale import Edge
from rules.pbta.state import PbtaState


class Modifier(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    value: int

    def __str__(self) -> str:
        return f"{self.label} {self.value:+}".strip()


def stat_for(state: PbtaState, who: Id, move: Move) -> str:
    """The move's stat, unless one of the roller's own moves allows a better one."""
    character = state.character(who)
    allowed = [
        ability.stat
        for ability in character.abilities()
        if ability.stat in character.stats and _counts(ability.rolls, move, move.stat)
    ]
    return max([move.stat, *allowed], key=lambda stat: character.rating(stat) or 0)


def from_the_sheet(
    state: PbtaState,
    who: Id,
    key: Id | None,
    stat: str,
    target: Id | None,
) -> Iterator[Modifier]:
    """The modifiers that the roller's sheet gives this roll. `key` is the move's id."""
    game, character = state.game, state.character(who)
    move = state.house.moves.get(key) if key else None
    rating = character.rating(stat)
    if stat and stat == game.bond and target:
        other = state.character(target)
        bond = character.bond_with(target, [other.name, *other.former_names])
        rating = rating if bond is None else bond
    if rating is not None:
        yield Modifier(game.stat_label(stat), rating)
    ongoing = character.ongoing + sum(character.ongoing_for.get(k, 0) for k in (key, stat) if k)
    others = (
        Modifier("forward", character.forward),
        Modifier("ongoing", ongoing),
        *(Modifier(a.name, a.bonus) for a in character.abilities() if _counts(a.rolls, move, stat)),
        *(Modifier(c.label, c.modifier) for c in conditions_on(state, who, key, stat)),
    )
    yield from (modifier for modifier in others if modifier.value)


def conditions_on(state: PbtaState, who: Id, key: Id | None, stat: str) -> list[Condition]:
    """The roller's conditions that count for this roll."""
    move = state.house.moves.get(key) if key else None
    marked = state.conditions_of(state.character(who)).values()
    return [condition for condition in marked if _counts(condition.rolls, move, stat)]


def edge_with(conditions: Sequence[Condition], typed: Edge = "") -> Edge:
    """Any advantage and any disadvantage cancel, however many there are of each."""
    edges = {typed, *(condition.edge for condition in conditions)} - {""}
    return edges.pop() if len(edges) == 1 else ""


def limit_on(state: PbtaState, modifiers: Sequence[Modifier]) -> Iterator[Modifier]:
    """The modifier, if any, that brings the sum of `modifiers` back within the game's range."""
    least, most = state.game.least_modifier, state.game.most_modifier
    total = sum(modifier.value for modifier in modifiers)
    if most is not None and total > most:
        yield Modifier(f"limit of {most:+}:", most - total)
    elif least is not None and total < least:
        yield Modifier(f"limit of {least:+}:", least - total)


def _counts(rolls: Sequence[str], move: Move | None, stat: str) -> bool:
    words = {comparable(stat), *([comparable(move.short)] if move else [])}
    return not rolls or not words.isdisjoint(map(comparable, rolls))
