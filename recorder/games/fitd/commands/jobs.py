"""A job, from its plan to its end."""

from collections.abc import Iterator
from typing import Annotated

from recorder.games.fitd.inputs import ENGAGEMENT
from recorder.games.fitd.kinds import Abilities, Bonus, FitdContext, FitdScan, Pool, sized
from recorder.language.command import Button, play_command
from recorder.language.controls import (
    Row,
)
from recorder.language.kinds import TEXT, Dice, phrase, term, text
from recorder.language.known import Fit
from recorder.language.lines.sessions import check_has_a_title
from recorder.language.parameters import argument, repeated
from recorder.language.words import in_quotes
from rules.core.base import Id
from rules.fitd.jobs import EndJob, Engage, Plan, StartJob
from rules.fitd.state import FitdState
from rules.fitd.terms import PLANS

_PLAN = term("PLAN", "plan", PLANS)
_REASON = phrase("TEXT", "reason")


def _is_on(state: FitdState) -> bool:
    return state.job.phase == "running"


@play_command(
    "{job} start Lift crate 9",
    name="{job} start",
    other_names=("job start",),
    gives_way=True,
    button=Button(
        "job phase", "Start {job}", {"title": "Its title"}, lambda state: not _is_on(state)
    ),
)
def job_start(
    context: FitdContext, title: Annotated[str, argument(text("TITLE", "title"))]
) -> StartJob:
    """Start {a_job}. It refills armor, and whatever else comes back for each."""
    return StartJob(title)


@job_start.checks
def _check_title(scan: FitdScan) -> None:
    """Refuse a title that includes a plan, since a plan takes a line of its own."""
    check_has_a_title(scan)
    assert _PLAN.match and scan.reading
    for title in scan.filled.get("title", ()):
        first = _PLAN.match(scan, title.start)
        if (
            first
            and first.fit == Fit.WHOLE
            and scan.tokens[first.end - 1].pause
            and first.end < title.end
        ):
            planned = f"plan {first.value} {in_quotes(scan.line.cut(first.end, title.end))}"
            scan.either(title.start, "That could be a plan, or a title.", planned, scan.reading)
        for at in range(title.start + 1, min(title.end, title.start + 40)):
            start = at + (scan.words.key(at) == "plan")
            plan = (
                _PLAN.match(scan, start)
                if start < title.end and not scan.words.goes_on(at)
                else None
            )
            if plan and plan.fit == Fit.WHOLE:
                short = scan.reading.with_values(title=scan.line.cut(title.start, at))
                message = (
                    f'"{scan.typed(start)}" is a plan, which `plan` records on a line of its own.'
                )
                scan.either(start, message, short, scan.reading)


@play_command(
    "{job} end",
    name="{job} end",
    other_names=("job end",),
    gives_way=True,
    button=Button("job phase", "End {job}", {}, _is_on),
)
def job_end(context: FitdContext) -> EndJob:
    """End the {job}. Downtime begins."""
    return EndJob()


@play_command(
    "plan infiltration The cargo lift",
    button=Button("job", "Plan", {"plan": "Plan", "detail": "Its detail"}),
)
def plan(
    context: FitdContext,
    plan: Annotated[str, argument(_PLAN, "One of the game's, such as assault.")],
    detail: Annotated[str, argument(TEXT.called("DETAIL"))] = "",
) -> Plan:
    """Record the {job}'s plan and its detail."""
    return Plan(plan, detail)


@play_command("engagement +1d 5 2", 'engagement --edge "Inside help" --drawback "Alert guards"')
def engagement(
    context: FitdContext,
    bonus: Bonus = 0,
    dice: Dice = None,
    edges: Annotated[
        tuple[str, ...], repeated("--edge", _REASON, "+1d, with its reason.").adding_dice()
    ] = (),
    drawbacks: Annotated[tuple[str, ...], repeated("--drawback", _REASON, "-1d.")] = (),
    abilities: Abilities = (),
    size: Pool = None,
) -> Engage:
    """Roll for how the {job} opens. It sets the position of the first action."""
    return sized(context, lambda n: Engage(n, edges, drawbacks, abilities), bonus, size)


@engagement.on_seats("job")
def _engagement_control(state: FitdState, _: Id) -> Iterator[Row]:
    yield Row("", [ENGAGEMENT])
