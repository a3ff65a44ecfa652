"""What the GM can tap in a pool game."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from recorder.games.fitd.inputs import (
    ENGAGEMENT,
    HARM_TEXT,
    complication_inputs,
    stakes_inputs,
)
from recorder.games.fitd.prompting import consequences_for
from recorder.games.fitd.seat_questions import answers_to
from recorder.games.offers import OfferedLine
from recorder.language.controls import (
    Control,
    Row,
    letting_go,
    question,
)
from recorder.language.names import written
from recorder.language.words import in_quotes
from rules.core.timeline import Beat
from rules.fitd.actions import StakedRoll
from rules.fitd.entanglements import EITHER, Entangled
from rules.fitd.jobs import EngagementRolled, JobStarted
from rules.fitd.state import FitdState
from rules.fitd.waiting import NextStakes, WaitingRoll
from rules.wording import capital, only_if


def gm_questions(state: FitdState, recent: Sequence[Beat]) -> Iterator[Row]:
    rows = [_for_a_roll(state, roll) for roll in state.rolls_waiting]
    for one in state.unanswered():
        if who := one.who or one.roller:
            named = (
                replace(row, label=f"{state.character(who).name} · {row.label}")
                for row in answers_to(state, who, one)
            )
            rows += named if one.who else (_with_letting_go(row) for row in named)
    yield from rows
    yield from (_for_stakes(state, agreed) for agreed in state.stakes)


def steps_due(state: FitdState, recent: Sequence[Beat]) -> Iterator[Row]:
    """The engagement of a job that has had no action yet, and an entanglement's open choice."""
    has_begun = False
    for beat in reversed(recent):
        headline = beat.events[0] if beat.events else None
        has_begun |= isinstance(headline, EngagementRolled | StakedRoll)
        if isinstance(headline, Entangled) and state.game.entanglements == "heat":
            yield from _choosing(headline.name.split(EITHER), beat.line_id)
        if isinstance(headline, JobStarted):
            if state.job.phase == "running" and not has_begun:
                yield Row("The engagement roll", [ENGAGEMENT])
            return


def _choosing(names: Sequence[str], line_id: int) -> Iterator[Row]:
    controls = [Control(name, f"also --on {line_id} --pick {in_quotes(name)}") for name in names]
    yield from only_if(names[1:], Row("Choose the entanglement", controls, line_id))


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
    label = "Done" if roll.dealt else "None"
    done = letting_go(
        label, roll.line_id, f"{label}: no more {offer.title.replace('For', 'for', 1)}"
    )
    return Row(offer.title, [*controls, done], roll.line_id, f"{roll.position} {roll.outcome}")


def _consequence(state: FitdState, option: OfferedLine, roll: WaitingRoll, about: str) -> Control:
    command, line = option.line.split()[0], option.line.strip()
    inputs = {"harm": [HARM_TEXT], "complication": complication_inputs(state)}.get(command, [])
    named = line if command == "also" else f"{line} --on {roll.line_id}"
    level = "Moderate harm" if option.label == "harm" else capital(option.label)
    title = f"{level}, for {state.character(roll.who).name}"
    return Control(capital(option.label), named, "", inputs, title, about=about)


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
