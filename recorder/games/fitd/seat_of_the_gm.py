"""What the GM can tap in a pool game."""

from collections.abc import Iterator, Sequence

from recorder.games.controls import (
    STORY,
    Control,
    Input,
    Panel,
    Row,
    choice,
    needed_text,
    optional,
    question,
    stepper,
    switch,
    track_rows,
)
from recorder.games.fitd.prompting import consequences_offered
from recorder.games.fitd.seat_questions import questions
from recorder.games.offers import OfferedLine
from recorder.language.names import written
from recorder.language.words import in_quotes
from rules.core.base import CREW, Event, Id
from rules.fitd.state import FitdState, NextStakes
from rules.fitd.terms import EFFECTS, GRADES, HARM_LEVELS, POSITIONS
from rules.wording import capital

_SECRET = switch("Keep it secret", "--secret", is_rare=True)
_HARM = needed_text("What harm")


def gm_questions(state: FitdState, newest: Sequence[Event]) -> Iterator[Row]:
    for offer in consequences_offered(state, newest):
        about = question(offer.key, state.last_roll)
        yield Row(offer.title, [_consequence(state, option, about) for option in offer.options])
    for who in dict.fromkeys(one.who for one in state.open_consequences() if one.who):
        name = state.character(who).name
        for row in questions(state, who):
            if row.controls and row.controls[0].line.startswith("resist"):
                yield Row(f"{name} · {row.label}", row.controls)
    if (agreed := state.next_stakes) != NextStakes():
        names = state.names()
        aim = agreed.who and names[agreed.who], agreed.clock and names[agreed.clock]
        told = ", ".join(filter(None, (agreed.position, agreed.effect, *aim)))
        yield Row(f"The next roll: {told}", [Control("Clear", "stakes", title="Clear the stakes")])


def _consequence(state: FitdState, option: OfferedLine, about: str) -> Control:
    command, label = option.line.split()[0], capital(option.label)
    inputs = {"harm": [_HARM], "complication": _complication(state)}.get(command, [])
    return Control(label, option.line.strip(), inputs=inputs, about=about)


def _complication(state: FitdState) -> list[Input]:
    return [
        *_clocks(state, "Tick a clock"),
        switch("As heat", "--heat"),
        STORY,
    ]


def _clocks(state: FitdState, label: str) -> list[Input]:
    options = [
        (c.name + f" ({c.visibility})" * (c.visibility != "public"), f"--clock {in_quotes(c.name)}")
        for c in state.clocks.values()
    ]
    return [choice(label, [("None", ""), *options])] if options else []


def gm_panels(state: FitdState) -> Iterator[Panel]:
    stakes = [
        choice("Position", ((one.title(), one) for one in (POSITIONS[1], *POSITIONS[::2]))),
        choice("Effect", ((one.title(), one) for one in ("standard", *EFFECTS[1:4:2], EFFECTS[0]))),
        *optional("Only for", "--for", (sheet.name for sheet in state.cast().values())),
        *_clocks(state, "Clock"),
    ]
    grade = choice("How bad", ((one.title(), one) for one in (GRADES[1], *GRADES[::2])))
    controls = [
        Control("Set the stakes", "stakes", inputs=stakes, title="The stakes of the next roll"),
        Control("Complication", "complication", inputs=[grade, *_complication(state), _SECRET]),
    ]
    yield Panel("rolls", "The next roll", [Row("", controls)], is_open=True)
    rows = [stepper("Heat", state.heat, "heat")]
    if state.game.has("gambits"):
        rows.append(stepper("Gambits", state.crew.gambits, "gambit"))
    if state.game.has("rep"):
        rows.append(stepper("Rep", state.crew.rep, "rep"))
    rows.append(
        stepper(capital(state.game.money), state.crew.cred, f"mark crew {state.game.money}")
    )
    yield Panel("numbers", "The crew’s numbers", [*rows, *track_rows(state, CREW)])


def gm_rows(state: FitdState, who: Id) -> Iterator[Row]:
    sheet, name = state.character(who), written(state, who)
    yield stepper("Stress", sheet.stress, f"stress {name}")
    yield from track_rows(state, who)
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
