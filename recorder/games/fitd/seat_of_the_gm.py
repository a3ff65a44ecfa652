"""What the GM can tap in a pool game."""

from collections.abc import Iterator

from msgspec.structs import replace

from recorder.games.controls import (
    Control,
    Row,
    letting_go,
    question,
)
from recorder.games.fitd.inputs import (
    HARM_TEXT,
    complication_inputs,
    stakes_inputs,
)
from recorder.games.fitd.prompting import consequences_for
from recorder.games.fitd.seat_questions import answers_to
from recorder.games.offers import OfferedLine
from recorder.language.names import written
from rules.fitd.state import FitdState
from rules.fitd.waiting import NextStakes, WaitingRoll
from rules.wording import capital


def gm_questions(state: FitdState) -> Iterator[Row]:
    rows = [_for_a_roll(state, roll) for roll in state.rolls_waiting]
    for one in state.unanswered():
        if who := one.who or one.roller:
            named = (
                replace(row, label=f"{state.character(who).name} · {row.label}")
                for row in answers_to(state, who, one)
            )
            rows += named if one.who else (_with_letting_go(row) for row in named)
    yield from sorted(rows, key=lambda row: -row.line_id)
    yield from (_for_stakes(state, agreed) for agreed in state.stakes)


def _with_letting_go(row: Row) -> Row:
    """Add "Let it go" to a complication's row. It has no owner, so no player's seat can do that."""
    done = letting_go("Let it go", row.line_id, f"Let it go: {row.label}")
    return replace(row, controls=[*row.controls, done])


def _for_a_roll(state: FitdState, roll: WaitingRoll) -> Row:
    offer, about = (
        consequences_for(state, roll),
        question(roll.line_id, roll.position, roll.outcome),
    )
    controls = [_consequence(state, option, roll, about) for option in offer.options]
    done = letting_go(
        "Done" if roll.dealt else "None", roll.line_id, f"No more for #{roll.line_id}"
    )
    return Row(offer.title, [*controls, done], roll.line_id)


def _consequence(state: FitdState, option: OfferedLine, roll: WaitingRoll, about: str) -> Control:
    command, line = option.line.split()[0], option.line.strip()
    inputs = {"harm": [HARM_TEXT], "complication": complication_inputs(state)}.get(command, [])
    named = line if command == "also" else f"{line} --on {roll.line_id}"
    level = "Moderate harm" if option.label == "harm" else capital(option.label)
    title = f"{level}, for {state.character(roll.who).name}’s #{roll.line_id}"
    return Control(capital(option.label), named, inputs=inputs, title=title, about=about)


def _for_stakes(state: FitdState, agreed: NextStakes) -> Row:
    names = state.names()
    clock = names[agreed.clock] if agreed.clock in state.clocks else ""
    told = ", ".join(filter(None, (agreed.position, agreed.effect, clock)))
    whose = f"{names[agreed.who]}’s" if agreed.who else "The"
    line = f"stakes --for {written(state, agreed.who)}" if agreed.who else "stakes"
    inputs, title = stakes_inputs(state, agreed), f"{whose} next roll"
    change = Control("Change", line, inputs=inputs, title=title)
    clear = Control("Clear", line if agreed.who else "stakes --anyone", title=f"Clear: {title}")
    return Row(f"{title}: {told}", [change, clear])
