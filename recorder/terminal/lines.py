"""Handing a line to the application, and showing its answer."""

from recorder.app.execute import Sent, execute
from recorder.app.handle import CampaignHandle
from recorder.app.outcome import Actor, Interrupted, Outcome
from recorder.language.command import Channel
from recorder.terminal.console import Console
from rules.errors import Problem


def play_line(console: Console, campaign: CampaignHandle, line: Sent, channel: Channel) -> Outcome:
    """Carry out a line and show its answer. Any problem is left for the caller to show."""
    try:
        outcome = execute(campaign, line, Actor(channel, console.progress_bar))
    except Interrupted as interruption:
        console.answer(interruption.outcome)
        raise
    try:
        with campaign.blaming_damage():
            console.answer(outcome)
    except Problem as problem:
        outcome.problem = problem
    if outcome.link_to_scan:
        from recorder.terminal.page_links import say_code

        say_code(console.out, outcome.link_to_scan)
    return outcome
