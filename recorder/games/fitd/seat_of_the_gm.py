"""What the GM can tap in a pool game."""

from collections.abc import Iterator

from msgspec.structs import replace

from recorder.games.controls import (
    STORY,
    Control,
    Input,
    Panel,
    Row,
    choice,
    letting_go,
    needed_text,
    question,
    sheet_rows,
    switch,
)
from recorder.games.fitd.prompting import consequences_for
from recorder.games.fitd.seat_questions import answers_to
from recorder.games.offers import OfferedLine
from recorder.language.names import written
from recorder.language.words import in_quotes
from rules.core.base import CREW, Id
from rules.fitd.state import FitdState
from rules.fitd.terms import EFFECTS, GRADES, HARM_LEVELS, POSITIONS
from rules.fitd.waiting import NextStakes, WaitingRoll
from rules.wording import capital

_SECRET = switch("Keep it secret", "--secret", is_rare=True)
_HARM = needed_text("What harm")


def gm_questions(state: FitdState) -> Iterator[Row]:
    rows = [_for_a_roll(state, roll) for roll in state.rolls_waiting]
    for one in state.unanswered():
        if who := one.who or one.roller:
            named = (
                replace(row, label=f"{state.character(who).name} · {row.label}")
                for row in answers_to(state, who, one)
            )
            rows += named if one.who else (_with_letting_go(row) for row in named)
    yield from sorted(rows, key=lambda row: -row.place)
    yield from (_for_stakes(state, agreed) for agreed in state.stakes)


def _with_letting_go(row: Row) -> Row:
    """A complication is nobody's own, so no player's seat can let it go."""
    done = letting_go("Let it go", row.place, f"Let it go: {row.label}")
    return replace(row, controls=[*row.controls, done])


def _for_a_roll(state: FitdState, roll: WaitingRoll) -> Row:
    offer, about = (
        consequences_for(state, roll),
        question(roll.place, roll.position, roll.outcome),
    )
    controls = [_consequence(state, option, roll, about) for option in offer.options]
    done = letting_go("Done" if roll.dealt else "None", roll.place, f"No more for #{roll.place}")
    return Row(offer.title, [*controls, done], roll.place)


def _consequence(state: FitdState, option: OfferedLine, roll: WaitingRoll, about: str) -> Control:
    command, line = option.line.split()[0], option.line.strip()
    inputs = {"harm": [_HARM], "complication": _complication(state)}.get(command, [])
    named = line if command == "also" else f"{line} --on {roll.place}"
    level = "Moderate harm" if option.label == "harm" else capital(option.label)
    title = f"{level}, for {state.character(roll.who).name}’s #{roll.place}"
    return Control(capital(option.label), named, inputs=inputs, title=title, about=about)


def _for_stakes(state: FitdState, agreed: NextStakes) -> Row:
    names = state.names()
    clock = names[agreed.clock] if agreed.clock in state.clocks else ""
    told = ", ".join(filter(None, (agreed.position, agreed.effect, clock)))
    whose = f"{names[agreed.who]}’s" if agreed.who else "The"
    line = f"stakes --for {written(state, agreed.who)}" if agreed.who else "stakes"
    inputs, title = _stakes(state, agreed), f"{whose} next roll"
    change = Control("Change", line, inputs=inputs, title=title)
    clear = Control("Clear", line if agreed.who else "stakes --anyone", title=f"Clear: {title}")
    return Row(f"{title}: {told}", [change, clear])


def _stakes(state: FitdState, agreed: NextStakes) -> list[Input]:
    """The form opens on what is set."""
    positions = ((one.title(), one) for one in (POSITIONS[1], *POSITIONS[::2]))
    effects = ((one.title(), one) for one in ("standard", *EFFECTS[1:4:2], EFFECTS[0]))
    clock = state.clocks.get(agreed.clock) if agreed.clock else None
    return [
        choice("Position", positions, chosen=agreed.position or ""),
        choice("Effect", effects, chosen=agreed.effect or ""),
        *_clocks(state, "Clock", f"--clock {in_quotes(clock.name)}" if clock else ""),
    ]


def repair_cost(state: FitdState) -> Input:
    return choice(
        "Cost to the crew", ((f"{n} {state.game.money}", f"--cost {n}") for n in range(4))
    )


def _complication(state: FitdState) -> list[Input]:
    return [
        *_clocks(state, "Tick a clock"),
        switch("As heat", "--heat"),
        STORY,
    ]


def _clocks(state: FitdState, label: str, chosen: str = "") -> list[Input]:
    options = [
        (c.name + f" ({c.visibility})" * (c.visibility != "public"), f"--clock {in_quotes(c.name)}")
        for c in state.clocks.values()
    ]
    return [choice(label, [("None", ""), *options], chosen=chosen)] if options else []


def gm_panels(state: FitdState) -> Iterator[Panel]:
    latest = state.stakes[-1] if state.stakes else NextStakes()
    cast = [(sheet.name, f"--for {in_quotes(sheet.name)}") for sheet in state.cast().values()]
    whose = f"--for {in_quotes(state.character(latest.who).name)}" if latest.who else ""
    stakes = [*_stakes(state, latest), choice("For", [("Whoever rolls", ""), *cast], chosen=whose)]
    grade = choice("How bad", ((one.title(), one) for one in (GRADES[1], *GRADES[::2])))
    controls = [
        Control("Set the stakes", "stakes", inputs=stakes, title="The stakes of the next roll"),
        Control("Complication", "complication", inputs=[grade, *_complication(state), _SECRET]),
    ]
    yield Panel("rolls", "The next roll", [Row("", controls)], is_open=True)
    yield Panel("numbers", "The crew’s numbers", list(sheet_rows(state, CREW)))


def gm_rows(state: FitdState, who: Id) -> Iterator[Row]:
    sheet, name = state.character(who), written(state, who)
    yield from sheet_rows(state, who)
    level = choice("Level", ((f"{n} · {what}", str(n)) for n, what in HARM_LEVELS.items()))
    setbacks = ("reduced-effect", "worse-position", "lost-opportunity")
    setback = choice("Which", ((capital(one.replace("-", " ")), one) for one in setbacks))
    yield Row(
        "",
        [
            Control(
                "Harm", f"harm {name}", inputs=[level, _HARM, _SECRET], title=f"Harm {sheet.name}"
            ),
            Control(
                "Setback",
                f"consequence {name}",
                inputs=[setback, STORY],
                title=f"A setback for {sheet.name}",
            ),
        ],
    )
    damaged = [(system.title(), system) for system, damage in state.crew.damage.items() if damage]
    if damaged and state.job.phase == "downtime":
        inputs, title = [choice("System", damaged), repair_cost(state)], f"{sheet.name} repairs"
        yield Row("", [Control("Repair", f"downtime {name} repair", inputs=inputs, title=title)])
