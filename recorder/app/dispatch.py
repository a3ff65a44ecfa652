"""Finding a line's command, and calling it."""

from collections.abc import Sequence
from contextlib import suppress

from recorder.app.commands_table import CATALOG, GRAMMAR
from recorder.app.handle import CampaignHandle
from recorder.app.outcome import Outcome
from recorder.app.recording import outcome_of
from recorder.app.request import Request
from recorder.campaign.parsed_line import ParsedLine
from recorder.language.calls import Call
from recorder.language.command import Channel, PlayCommand, ReferenceCommand
from recorder.language.flags import asks_for_help
from recorder.language.words import Word, as_line, from_line
from rules.core.state import AnyState
from rules.errors import Problem, Refusal

_ENTERED_BY: dict[Channel, str] = {"prompt": "play", "file": "run", "api": "Campaign.play"}


def carry_out(request: Request, words: Sequence[Word]) -> Outcome:
    """Raises Problem, having recorded nothing. The outcome's follow-ups are still to be done."""
    if not words or words[0].typed.startswith("#"):
        return Outcome()
    handle = request.handle
    try:
        return _dispatch(Request(handle, request.actor, as_line(words)), words)
    finally:
        if handle.opened:
            handle.opened.log.newly_replaced = False


def _dispatch(request: Request, words: Sequence[Word]) -> Outcome:
    if asks_for_help(words) or (words[0].text.lower() == "help" and not words[0].quoted):
        from recorder.app.help import help_for

        return help_for(request, words)
    handle, channel = request.handle, request.actor.channel
    call, found_on = _likely_play(handle, words) or (_call_of(handle, words), None)
    command = call.command
    if channel not in command.channels:
        raise Refusal(
            f"`{call.name}` cannot be used inside `{_ENTERED_BY[channel]}`.",
            "Type it in the shell.",
        )
    if isinstance(command, PlayCommand):
        if command.when_bare and not call.words:
            return _dispatch(request, from_line(command.when_bare))
        return _record(request, words, call, found_on)
    context = call.bound(lambda: request.campaign.state)
    if isinstance(command, ReferenceCommand):
        from recorder.app.reports import Reference

        return Outcome([Reference(tuple(command.function(context, **context.values)))])
    outcome: Outcome = command.function(request, **context.values)
    return outcome


def _record(
    request: Request, words: Sequence[Word], call: Call, found_on: AnyState | None
) -> Outcome:
    def parse(state: AnyState) -> ParsedLine:
        is_stale = found_on is not None and state is not found_on
        current = GRAMMAR.play_call(words, state) if is_stale else call
        try:
            return current.parsed(state, request.line)
        except Problem as problem:
            problem.hint = GRAMMAR.meant_command(current, state) or problem.hint
            raise

    campaign = request.campaign
    return outcome_of(campaign, campaign.record(parse, request.line))


def _likely_play(handle: CampaignHandle, words: Sequence[Word]) -> tuple[Call, AnyState] | None:
    """A line of play by the state last seen, which spares a look at the file."""
    if handle.opened:
        head, state = handle.opened.last_seen
        with suppress(Problem):
            if head.number and (call := GRAMMAR.call_of(words, lambda: state)).is_play:
                return call, state
    return None


def _call_of(handle: CampaignHandle, words: Sequence[Word]) -> Call:
    """With no campaign, a word that no shared command starts with is refused for that reason."""
    first = words[0].text.lower()
    if any(name.startswith(first) for name in CATALOG.first_words(None)):
        return GRAMMAR.call_of(words, handle.state_if_any)
    return GRAMMAR.call_of(words, lambda: handle.file.state)
