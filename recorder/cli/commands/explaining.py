"""Why a number is what it is, and what a roll's chances are."""

from fractions import Fraction
from typing import Annotated

from recorder.campaign import why as tracing
from recorder.campaign.history import History
from recorder.cli.command import argument, tool
from recorder.cli.commands.showing import AsJson
from recorder.cli.desk import Desk
from recorder.cli.grammar import reader_of
from recorder.cli.line import sheet_named
from recorder.cli.terminal import Span, padded
from rules import names
from rules.core.base import CREW, HOUSE
from rules.core.changes import Change
from rules.core.rolls import Roll
from rules.core.ruling import Ruling
from rules.core.state import by_name
from rules.dice import OUTCOMES, Cup, RollOutcome
from rules.errors import NotUnderstood, Refusal, UnknownName


@tool("why kira stress", "why crew heat", "why vault", "why house stress_max")
def why(
    desk: Desk, words: Annotated[list[str], argument("WHO FIELD | CLOCK")], as_json: AsJson = False
) -> None:
    """List each entry behind a number, with the running value."""
    history = desk.campaign.history()
    title, gauge = _gauge(history, words)
    steps = list(tracing.trail(history, gauge))
    if as_json:
        desk.out.say_json(
            [
                {"entry": s.entry.place, "line": s.entry.said, "before": s.before, "after": s.after}
                for s in steps
            ]
        )
        return
    for step in steps:
        moved = Change(CREW, "", "", step.before, step.after).difference()
        place = Span(f"{step.entry.place:>5}  ", "quiet")
        desk.out.say(place, Span(padded(f"{moved}  ", 10), "strong"), step.entry.said, hang=17)
    now = steps[-1].after if steps else gauge(history.state)
    shown = ", ".join(now) if isinstance(now, tuple) else now
    unchanged = "" if steps else ", and no entry has changed it"
    desk.out.say(f"{title}: {'none' if shown in (None, '') else shown}{unchanged}.")


def _gauge(history: History, words: list[str]) -> tuple[str, tracing.Gauge]:
    state = history.state
    clocks = [(name, key) for key, name in history.names.items() if key[0] == "c" and key != CREW]
    clock_words = words[1:] if words[0].lower() == "clock" and words[1:] else words
    if len(clock_words) > 1 and clock_words[-1].lower() == "ticks":
        clock_words = clock_words[:-1]
    typed = " ".join(clock_words)
    if len(words) > 1 and clock_words == words and not names.matches(typed, clocks):
        who = HOUSE if words[0].lower() == HOUSE else sheet_named(state, words[0])
        labels = tracing.labels_of(state, who, " ".join(words[1:]))
        owner = "" if who in (CREW, HOUSE) else f"{history.names[who]}'s "
        label = words[1] if labels[1:] else labels[0]
        return f"{owner}{label}", tracing.sheet_gauge(history, who, labels)
    open_ones = list(by_name(state.clocks))
    try:
        clock = names.find(typed, open_ones if names.matches(typed, open_ones) else clocks, "clock")
    except UnknownName as error:
        raise NotUnderstood(error.message, f"For a sheet, add the field. {why.hint}") from None
    return history.names[clock], tracing.clock_gauge(clock)


@tool("odds kira hack push", "odds resist dex prowess", "odds ghost stealth +1", line_from=0)
def odds(desk: Desk, line: Annotated[list[str], argument("LINE...", "A line that rolls.")]) -> None:
    """Give a roll's exact chances before it is made, and what a bonus would buy."""
    last, state = desk.campaign.present()
    order = reader_of(desk.inner_line)(state)
    # The pool does not depend on how the dice fall, so any faces serve to build it.
    ruling = Ruling(state, last + 1, Cup({}, lambda sides: 1), forced=order.forced)
    order.intent.decide(ruling)
    roll = next((event for event in ruling.events if isinstance(event, Roll)), None)
    if roll is None:
        raise Refusal("That line has no roll with outcomes.", odds.hint)
    known = state.names()
    desk.out.say(Span(ruling.events[0].tell(known), "strong"))
    if makeup := roll.makeup(known):
        desk.out.say(Span(makeup, "quiet"), indent=2)
    columns = [_column(roll.chances(bonus)) | roll.forecast(state, bonus) for bonus in (0, 1)]
    desk.out.say(Span(f"{'':18}{'now':>7}   with {roll.bonus_name()}", "quiet"), indent=2)
    for label, figure in columns[0].items():
        desk.out.say(f"{label:18}{figure:>7}   {columns[1][label]:>7}", indent=2)


def _column(chances: dict[RollOutcome, Fraction]) -> dict[str, str]:
    return {o: f"{float(chances[o]):.1%}" for o in reversed(OUTCOMES) if o in chances}
