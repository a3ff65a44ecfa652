"""A character's own moves, which can carry a standing bonus or another stat."""

from typing import Any, ClassVar

from msgspec.structs import replace

from rules import limits, names
from rules.core.base import Id, Intent, Names
from rules.core.fields import Draft, Edit, Items, Path, SheetEvent
from rules.core.listed import abilities_named, remark_on_a_typo
from rules.core.ruling import AnyRuling
from rules.pbta.game import Ability, PbtaGame
from rules.pbta.moves import STORED_STATS
from rules.pbta.tops import within_tops

MOST_BONUS = 20


def name_of(move: str | Ability) -> str:
    """The move's name. A move that is only text is written "Name: what it does"."""
    return move.partition(":")[0].strip() if isinstance(move, str) else move.name


class AbilityGained(SheetEvent, frozen=True, tag="own-move.gained/1"):
    """A character gains a move, which replaces any of the same name."""

    is_an_edit = True
    path: ClassVar[Path] = ("moves",)
    may_copy = ("name", "rolls")
    ability: Ability
    rewords: bool = False
    """If set, a held move of this name keeps its bonus, and its text if the new one has none."""

    @property
    def name(self) -> str:
        return self.ability.name

    @property
    def rolls(self) -> tuple[str, ...]:
        return self.ability.rolls

    def write_on(self, sheet: Any) -> None:
        held = [names.comparable(name_of(move)) for move in sheet.moves]
        if (name := names.comparable(self.name)) in held:
            old, new = sheet.moves[held.index(name)], self.ability
            if self.rewords and isinstance(old, Ability):
                new = replace(old, name=new.name, text=new.text or old.text)
            elif self.rewords and not new.text:
                new = replace(new, text=old.partition(":")[2].strip())
            elif isinstance(old, Ability) and not new.raises:
                new = replace(new, raises=old.raises)  # A line has no way to say them again.
            sheet.moves[held.index(name)] = new
        else:
            sheet.moves.append(self.ability)

    def tell(self, names: Names) -> str:
        return f"{names[self.who]} gains {self.name}"


def listed_ability(game: PbtaGame, playbook: str, typed: str) -> Ability | None:
    lists = ([(one.name, one) for one in some] for some in game.abilities_for(playbook))
    return names.listed_as(typed, lists)


class OwnMoves(Items, frozen=True):
    def edit(self, draft: Draft, edit: Edit) -> None:
        with within_tops(draft):
            super().edit(draft, edit)

    def add(self, draft: Draft, text: str) -> None:
        game = draft.ruling.state.game
        for name in abilities_named(game, text):
            if ability := listed_ability(game, draft.sheet.playbook, name):
                draft.emit(AbilityGained(draft.who, ability))
            elif draft.ruling.revision > 3 and _is_held(draft.sheet, name_of(name)):
                reworded = Ability(name_of(name), name.partition(":")[2].strip())
                draft.emit(AbilityGained(draft.who, reworded, rewords=True))
            else:
                super().add(draft, name)


def _is_held(sheet: Any, name: str) -> bool:
    """Whether the sheet has this move as an `Ability`. A move that is only text does not count."""
    held = (move.name for move in sheet.moves if isinstance(move, Ability))
    return names.comparable(name) in map(names.comparable, held)


def give_ability(ruling: Any, who: Id, ability: Ability, *, has_no_bonus: bool = False) -> None:
    """Give a move.

    If no bonus is typed, it keeps the bonus on the sheet, or else the one in the game's file.
    """
    state = ruling.state
    names.new_name(ability.name, (), "move")
    limits.within("A bonus", ability.bonus, -MOST_BONUS, MOST_BONUS)
    listed = listed_ability(state.game, state.character(who).playbook, ability.name)
    if not listed:
        remark_on_a_typo(ruling, ability.name, ability.text)
    new = (ability == Ability(ability.name) and not has_no_bonus and listed) or ability
    is_only_words = ability == Ability(ability.name, ability.text)
    rewords = is_only_words and not has_no_bonus and ruling.revision > 3
    if rewords and listed and names.comparable(listed.name) == names.comparable(new.name):
        new = replace(listed, text=new.text)
    ruling.emit(AbilityGained(who, new, rewords))


class GiveAbility(Intent, frozen=True, tag="own-move/1"):
    closed_words = {"ability.stat": STORED_STATS}
    who: Id
    ability: Ability
    has_no_bonus: bool = False
    """Whether the line said that the move has no bonus, which removes any that it had."""

    def decide(self, ruling: AnyRuling) -> None:
        give_ability(ruling, self.who, self.ability, has_no_bonus=self.has_no_bonus)


KINDS = (AbilityGained, GiveAbility)
