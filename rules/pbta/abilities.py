"""A character's own moves, which can carry a standing bonus or another stat."""

from typing import Any

from rules import limits, names
from rules.core.base import Id, Intent, Names
from rules.core.fields import Draft, Items, SheetEvent
from rules.core.listed import abilities_named, remark_on_a_typo
from rules.core.ruling import AnyRuling
from rules.pbta.game import Ability, PbtaGame
from rules.pbta.moves import STORED_STATS

MOST_BONUS = 20


def name_of(move: str | Ability) -> str:
    """One that is only text is written "Name: what it does"."""
    return move.partition(":")[0].strip() if isinstance(move, str) else move.name


class AbilityGained(SheetEvent, frozen=True, tag="own-move.gained/1"):
    """It replaces one of the same name."""

    may_copy = ("name", "rolls")
    ability: Ability

    @property
    def name(self) -> str:
        return self.ability.name

    @property
    def rolls(self) -> tuple[str, ...]:
        return self.ability.rolls

    def write_on(self, sheet: Any) -> None:
        held = [names.comparable(name_of(move)) for move in sheet.moves]
        if (name := names.comparable(self.name)) in held:
            sheet.moves[held.index(name)] = self.ability
        else:
            sheet.moves.append(self.ability)

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} gains {self.name}"


def listed_ability(game: PbtaGame, playbook: str, typed: str) -> Ability | None:
    lists = ([(one.name, one) for one in some] for some in game.abilities_for(playbook))
    return names.listed_as(typed, lists)


class OwnMoves(Items, frozen=True):
    def add(self, draft: Draft, text: str) -> None:
        game = draft.ruling.state.game
        for name in abilities_named(game, text):
            if ability := listed_ability(game, draft.sheet.playbook, name):
                draft.emit(AbilityGained(draft.who, ability))
            else:
                super().add(draft, name)


def give_ability(ruling: Any, who: Id, ability: Ability) -> None:
    """A bare name gets what the game's file has for it."""
    state = ruling.state
    names.new_name(ability.name, (), "move")
    limits.within("A bonus", ability.bonus, -MOST_BONUS, MOST_BONUS)
    listed = listed_ability(state.game, state.character(who).playbook, ability.name)
    if not listed:
        remark_on_a_typo(ruling, ability.name, ability.text)
    ruling.emit(AbilityGained(who, (ability == Ability(ability.name) and listed) or ability))


class GiveAbility(Intent, frozen=True, tag="own-move/1"):
    closed_words = {"ability.stat": STORED_STATS}
    who: Id
    ability: Ability

    def decide(self, ruling: AnyRuling) -> None:
        give_ability(ruling, self.who, self.ability)


KINDS = (AbilityGained, GiveAbility)
