"""The one way into the application."""

from collections.abc import Sequence

from msgspec import Struct

from recorder.app.dispatch import carry_out
from recorder.app.handle import CampaignHandle
from recorder.app.other_copies import add_news_of_copies
from recorder.app.outcome import Actor, Interrupted, Outcome, Request
from recorder.language.words import Word, words_of
from recorder.store.failures import SALVAGE
from rules.errors import Problem


class Lines(Struct, frozen=True):
    """Text to play as `run` plays a file: all of its lines, or none."""

    text: str
    name: str
    """What to call the text in a refusal."""


Sent = str | Sequence[Word] | Lines
"""A line as text, or as a shell's words; or many lines."""


def execute(campaign: CampaignHandle, line: Sent, actor: Actor) -> Outcome:
    """Carry out a line. A refusal is returned as the outcome's problem, and is not raised."""
    request, outcome = Request(campaign, actor), Outcome()
    try:
        with campaign.blaming_damage():
            outcome = _first_step(request, line)
            _follow_up(request, outcome)
    except Problem as problem:
        outcome.problem = problem
    else:
        # A failed audit has already reported the damage.
        if (entry := campaign.newly_found_damage()) and not outcome.check_failed:
            outcome.warnings.append(f"Entry {entry} is not as it was written. {SALVAGE}")
    add_news_of_copies(campaign, outcome)
    return outcome


def _first_step(request: Request, line: Sent) -> Outcome:
    if isinstance(line, Lines):
        from recorder.app.batches import run_text

        return run_text(request, line.text, line.name)
    return carry_out(request, words_of(line) if isinstance(line, str) else line)


def _follow_up(request: Request, outcome: Outcome) -> None:
    """Run every follow-up, even after one fails.

    The first failure is raised, and later ones become warnings.
    """
    problems: list[Problem] = []
    while outcome.follow_ups:
        try:
            outcome.add(outcome.follow_ups.pop(0)(request))
        except Problem as problem:
            problems.append(problem)
        except KeyboardInterrupt:
            raise Interrupted(outcome) from None
    outcome.warnings += map(str, problems[1:])
    if problems:
        raise problems[0]
