"""Finding a line's command, and calling it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

from recorder.app.commands_table import CATALOG, GRAMMAR
from recorder.app.handle import CampaignHandle
from recorder.app.outcome import MEANT, Outcome
from recorder.app.recording import outcome_of
from recorder.app.request import Request
from recorder.campaign.parsed_line import ParsedLine
from recorder.language.calls import Bound
from recorder.language.command import Channel, ReferenceCommand
from recorder.language.flags import asks_for_help
from recorder.language.understanding import parser_of, understand, understand_at
from recorder.language.words import Word, as_line
from rules.core.state import AnyState
from rules.errors import AgainstTheRules, NotUnderstood, Problem, Refusal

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
    try:
        _check_first_word(request, words)
        meaning, parsed_on = _understood(request.handle, words)
        if isinstance(meaning, Bound):
            return _call(request, meaning)
        return _record(request, words, meaning, parsed_on)
    except (NotUnderstood, Refusal) as problem:
        _offer_meant_line(request.handle, words, problem)
        raise


def _check_first_word(request: Request, words: Sequence[Word]) -> None:
    """So that a forbidden command is refused as that, whatever else is wrong with its line."""
    if request.actor.check_command:
        with suppress(NotUnderstood, Refusal):
            request.actor.check_command(GRAMMAR.call_of(words, request.handle.state_if_any).name)


def _understood(
    handle: CampaignHandle, words: Sequence[Word]
) -> tuple[ParsedLine | Bound, AnyState | None]:
    """With the state that a line of play was parsed against."""
    if handle.opened and handle.opened.last_seen[0].number:
        # A line of play is tried on the state last seen, which spares a look at the file.
        state = handle.opened.last_seen[1]
        with suppress(NotUnderstood, Refusal):
            if isinstance(meaning := understand_at(GRAMMAR, words, state), ParsedLine):
                return meaning, state
    seen = cache(lambda: handle.file.state)
    # With no campaign, a word that no shared command starts with is refused for that reason.
    is_shared = any(name.startswith(words[0].text.lower()) for name in CATALOG.first_words(None))
    meaning = understand(GRAMMAR, words, handle.state_if_any if is_shared else seen, seen)
    return meaning, seen() if isinstance(meaning, ParsedLine) else None


def _call(request: Request, bound: Bound) -> Outcome:
    command, channel = bound.command, request.actor.channel
    if request.actor.check_command:
        request.actor.check_command(bound.name)
    if channel not in command.channels:
        raise Refusal(
            f"`{bound.name}` cannot be used inside `{_ENTERED_BY[channel]}`.",
            "Type it in the shell.",
        )
    if isinstance(command, ReferenceCommand):
        from recorder.app.reports import Reference

        return Outcome([Reference(tuple(command.function(bound.context, **bound.context.values)))])
    outcome: Outcome = command.function(request, **bound.context.values)
    return outcome


def _record(
    request: Request, words: Sequence[Word], parsed: ParsedLine, parsed_on: AnyState | None
) -> Outcome:
    def parse(state: AnyState) -> ParsedLine:
        return parsed if state is parsed_on else parser_of(GRAMMAR, words)(state)

    campaign = request.campaign
    return outcome_of(campaign, campaign.record(parse, request.line))


def _offer_meant_line(handle: CampaignHandle, words: Sequence[Word], problem: Problem) -> None:
    if problem.where or not (handle.opened and handle.opened.last_seen[0].number):
        return
    from recorder.language.repairs import meant_line

    if line := meant_line(GRAMMAR, words, handle.opened.last_seen[1], problem):
        # A list of choices gives way to the line, and a rule's way out stays.
        stays = isinstance(problem, AgainstTheRules)
        problem.meant = line
        problem.hint = f"{problem.hint if stays else ''} {MEANT}{line}".lstrip()
