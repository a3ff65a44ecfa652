"""A job, from its plan to its end."""

from typing import Annotated

from recorder.games.fitd.kinds import (
    Bonus,
    FitdContext,
    FitdSpeller,
    ability_option,
    bonus_word,
)
from recorder.language.command import play_command
from recorder.language.kinds import TEXT, Dice, of_the_game, required_text
from recorder.language.parameters import argument, repeated
from recorder.language.speller import spelled
from recorder.language.words import SortedWords
from rules.core.base import Intent
from rules.fitd.jobs import EndJob, Engage, Plan, StartJob
from rules.fitd.terms import PLANS


@play_command('job start "Lift crate 9"')
def job_start(
    context: FitdContext, title: Annotated[str, argument(required_text("TITLE", "title").as_text())]
) -> Intent:
    """Start a job. It refills armor, and whatever else comes back for each."""
    return StartJob(title)


@job_start.spells(StartJob)
def _spell_start(speller: FitdSpeller, intent: StartJob) -> SortedWords:
    return spelled(intent.title)


@play_command("job end")
def job_end(context: FitdContext) -> Intent:
    """End the job. Downtime begins."""
    return EndJob()


@job_end.spells(EndJob)
def _spell_end(speller: FitdSpeller, intent: EndJob) -> SortedWords:
    return spelled()


@play_command("plan infiltration The cargo lift")
def plan(
    context: FitdContext,
    kind: Annotated[
        str, argument(of_the_game("plan", PLANS, "PLAN"), "One of the game's, such as assault.")
    ],
    detail: Annotated[str, argument(TEXT.called("DETAIL").as_text())] = "",
) -> Intent:
    """Record the job's plan and its detail."""
    rest_of_its_name = " ".join(kind.split("_")[1:])
    if rest_of_its_name and f"{detail} ".lower().startswith(f"{rest_of_its_name} "):
        detail = detail[len(rest_of_its_name) :].strip()
    return Plan(kind, detail)


@plan.spells(Plan)
def _spell_plan(speller: FitdSpeller, intent: Plan) -> SortedWords:
    return spelled(intent.plan, intent.detail)


@play_command("engagement +1d 5 2", 'engagement --edge "Inside help" --drawback "Alert guards"')
def engagement(
    context: FitdContext,
    bonus: Bonus = 0,
    dice: Dice = None,
    edges: Annotated[tuple[str, ...], repeated("--edge", TEXT, "+1d, with its reason.")] = (),
    drawbacks: Annotated[tuple[str, ...], repeated("--drawback", TEXT, "-1d.")] = (),
    abilities: Annotated[
        tuple[str, ...], ability_option(lambda context: context.state.cast())
    ] = (),
) -> Intent:
    """Roll for how the job opens. It sets the position of the first action."""
    return Engage(bonus, edges, drawbacks, abilities)


@engagement.spells(Engage)
def _spell_engagement(speller: FitdSpeller, intent: Engage) -> SortedWords:
    bonus = bonus_word(intent.bonus)
    return spelled(bonus, edge=intent.edges, drawback=intent.drawbacks, with_=intent.abilities)
