"""Fields that hold dice, such as a damage die, and rolling them."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import Any, Self

from msgspec.structs import asdict, replace

from rules.core.base import Id, Intent, Names
from rules.core.dues import handle
from rules.core.fields import Draft, Field, Text
from rules.core.rolls import Thrown
from rules.core.ruling import AnyRuling
from rules.errors import Refusal
from rules.pbta.expressions import read_expression, tidy
from rules.pbta.game import PbtaGame
from rules.pbta.throwing import throw_expression
from rules.wording import capital

_DICE_FIELDS = attrgetter("dice_fields")


class Dice(Text, frozen=True):
    def value_of(self, text: str, draft: Draft) -> str:
        if text:
            read_expression(text)
        return tidy(text)


def with_dice(fields: Iterable[Field], game: PbtaGame) -> Iterator[Field]:
    return (Dice(**asdict(field)) if field.name in game.dice_fields else field for field in fields)


class FieldRolled(Thrown, frozen=True, tag="field.rolled/1"):
    closed_words = {"field": _DICE_FIELDS}

    who: Id
    field: str
    expression: str
    total: int
    modifier: int = 0

    def sides(self) -> tuple[int, ...]:
        """The sides of each die, or 0 for each if the expression is not known."""
        if not self.expression:
            return (0,) * len(self.dice.faces)
        return read_expression(self.expression).sides

    def as_known(self, state: Any, is_secret: Callable[[str], bool]) -> tuple[Self, list[str]]:
        if state.character(self.who).own.get(self.field) == self.expression:
            return self, []
        return replace(self, expression=""), [self.expression]

    def heading(self, names: Names) -> tuple[str, ...]:
        return names[self.who], capital(names.game.label(self.field))

    def verdict(self) -> str:
        return f"{self.total} in all"

    def working(self, names: Names) -> str:
        modifier = f"{self.modifier:+}" if self.modifier else ""
        return ", ".join(filter(None, (self.expression, modifier)))


class RollField(Intent, frozen=True, tag="field.roll/1"):
    closed_words = {"field": _DICE_FIELDS}

    who: Id
    field: str
    modifier: int = 0

    def decide(self, ruling: AnyRuling) -> None:
        ruling.check_can_act(self.who)
        state = ruling.state
        character, label = state.character(self.who), state.game.label(self.field)
        if not (text := character.own.get(self.field)):
            raise Refusal(
                f"{character.name} has no dice for {label}.",
                f"Give some: `set {handle(state, character)} {self.field}=d6`.",
            )
        dice, total = throw_expression(ruling, text, capital(label), self.modifier)
        ruling.emit(FieldRolled(self.who, dice, self.field, text, total, self.modifier))


KINDS = (FieldRolled, RollField)
