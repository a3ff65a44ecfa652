"""Rolling a field that holds dice."""

from collections.abc import Iterator
from typing import Annotated

from recorder.games.pbta.kinds import MODIFIER, PbtaContext, PbtaScan
from recorder.games.rolling import check_is_dice_or_a_total
from recorder.language.command import play_command
from recorder.language.controls import STORY_INPUT, SUMMED_DICE, Control, Row
from recorder.language.kinds import Who, dice, terms_of
from recorder.language.known import Thing
from recorder.language.names import written
from recorder.language.ownership import own
from recorder.language.parameters import argument
from rules.core.base import Id
from rules.dice import Throw
from rules.pbta.dice_fields import RollField
from rules.pbta.expressions import is_expression, read_expression
from rules.pbta.state import PbtaState
from rules.wording import capital, only_if


def _fields(state: PbtaState) -> Iterator[Thing]:
    for box in (box for box in state.game.character.boxes if box.kind == "dice"):
        yield from ((box.name, (word,)) for word in (box.name, box.label, *box.aliases) if word)


@play_command(
    "toss ghost blast",
    "toss ghost blast +1 5",
    implied_by=("field",),
    needs="dice fields",
    unnamed="always",
    players={RollField: own},
)
def toss(
    context: PbtaContext,
    who: Who,
    field: Annotated[str, argument(terms_of("FIELD", "field of dice", _fields))],
    modifier: Annotated[int, argument(MODIFIER)] = 0,
    dice: Annotated[Throw | None, argument(dice(lambda scan, digits: False))] = None,
) -> RollField:
    """Roll the dice that a field holds. It changes no sheet."""
    return RollField(who, field, modifier)


@toss.checks
def _check_is_a_roll(scan: PbtaScan) -> None:
    """Refuse `ghost blast d8`, which may as well set the field as roll it."""
    for run in (run for run in scan.told() if is_expression(scan.typed(run.start))):
        hint = "`set WHO FIELD=DICE` changes the dice. A roll takes their faces, or nothing."
        scan.refuse(run.start, "The dice are on the sheet.", hint)
    sheet = scan.state.characters.get(scan.who) if scan.who else None
    if sheet and is_expression(text := str(sheet.own.get(scan.value("field"), ""))):
        check_is_dice_or_a_total(scan, read_expression(text).sides)


@toss.on_seats("rolls")
def _controls(state: PbtaState, who: Id) -> Iterator[Row]:
    held = state.character(who).own
    controls = [
        Control(
            capital(state.game.label(name)),
            f"toss {written(state, who)} {name}",
            str(held[name]),
            [SUMMED_DICE, STORY_INPUT],
            submit="Roll",
            preview="pool",
        )
        for name in state.game.dice_fields
        if held[name]
    ]
    yield from only_if(controls, Row("Dice", controls))
