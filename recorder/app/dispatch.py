"""Finding a line's command, and calling it."""

from collections.abc import Sequence
from functools import cache

from recorder.app.commands_table import PARSER, parser_of
from recorder.app.handle import CampaignHandle
from recorder.app.outcome import Outcome, Request
from recorder.app.recording import outcome_of
from recorder.campaign.naming_secrets import NamesASecret, check_tells_no_secret
from recorder.campaign.parsed_line import ParsedLine
from recorder.language.attempts import Attempt
from recorder.language.command import Channel, FileCommand, ReferenceCommand
from recorder.language.context import Context
from recorder.language.intents import parsed_line
from recorder.language.reading import Reading
from recorder.language.scan import AnyScan
from recorder.language.signature import STORY
from recorder.language.words import Word, as_line, asks_for_help
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem, Refusal

_MARKS = ("#secret", "#hidden", "#private", "#gm")
_CORRECTIONS = ("undo", "amend", "also", "hide", "reveal")
_ENTERED_BY: dict[Channel, str] = {"prompt": "play", "file": "run", "api": "Campaign.play"}


def carry_out(request: Request, words: Sequence[Word]) -> Outcome:
    """Carry out one line, and leave the outcome's follow-ups to the caller.

    If this raises Problem, nothing was recorded.
    """
    if not words or _is_a_comment(words):
        return Outcome()
    handle = request.handle
    try:
        return _dispatch(Request(handle, request.actor, as_line(words)), words)
    finally:
        if handle.opened:
            handle.opened.log.newly_replaced = False


def _is_a_comment(words: Sequence[Word]) -> bool:
    """Whether the line is a comment. One that starts with a mark such as `#secret` is not."""
    first = words[0].typed.lower()
    return first.startswith("#") and not (words[1:] and first.rstrip(":,") in _MARKS)


def _dispatch(request: Request, words: Sequence[Word]) -> Outcome:
    if asks_for_help(words) or (words[0].text.lower() in ("help", "?") and not words[0].quoted):
        from recorder.app.hints.help import help_for

        return help_for(request, words)
    is_refused_play = False
    try:
        best = _best(request.handle, words)
        is_refused_play = best.scan.is_play and request.actor.channel in ("prompt", "seat")
        if request.actor.check_command and best.scan.has_its_verb:
            # Check permission first, so that a forbidden command gets no other refusal.
            request.actor.check_command(best.scan.name)
        if best.problem:
            raise best.problem
        assert best.reading
        if best.reading.is_play:
            outcome = _record(request, words, best.reading, best.scan)
            is_refused_play = False
            return outcome
        _check_whose_is_last(request, best.scan)
        return _call(request, best.reading, best.scan)
    except (NotUnderstood, Refusal) as problem:
        _add_offers(request, words, problem)
        raise
    finally:
        request.handle.was_refused = is_refused_play


def _best(handle: CampaignHandle, words: Sequence[Word]) -> Attempt:
    if handle.opened and handle.opened.last_seen[0].number:
        # Try a line of play on the state last seen, to avoid reading the file.
        seen = handle.opened.last_seen[1]
        best = PARSER.best(words, lambda: seen)
        if best.scan.is_play and not best.problem:
            return best
    return PARSER.best(words, cache(lambda: handle.file.state))


def _check_whose_is_last(request: Request, scan: AnyScan) -> None:
    """Check `undo last` as a bare `undo` is checked, since neither names its entry."""
    values = (piece for piece in scan.pieces if piece.slot and piece.role == "value")
    ends = (p.end - 1 for p in values if p.slot is not scan.signature.inner_line)
    last = next((scan.tokens[at] for at in ends if scan.words.key(at) == "last"), None)
    if last and scan.name in _CORRECTIONS:
        from recorder.app.correcting import corrector_for

        before, after = scan.line.source[: last.start], scan.line.source[last.start + len("last") :]
        with request.campaign.store.reading():
            corrector_for(request).own_latest(lambda number: f"{before}{number}{after}")


def _call(request: Request, reading: Reading, scan: AnyScan) -> Outcome:
    command, channel = reading.command, request.actor.channel
    if request.actor.check_command:
        request.actor.check_command(reading.name)
    if channel not in command.channels:
        raise Refusal(
            f"`{reading.name}` cannot be used inside `{_ENTERED_BY[channel]}`.",
            "Type it in the shell.",
        )
    if isinstance(command, FileCommand):
        return _call_through_typer(request, scan)
    values = command.with_defaults(reading.values)
    if isinstance(command, ReferenceCommand):
        from recorder.answers.report import Reference

        context = Context(lambda: request.campaign.state, values, command.hint)
        return Outcome([Reference(tuple(command.function(context, **values)))])
    outcome: Outcome = command.function(request, **values)
    return outcome


def _call_through_typer(request: Request, scan: AnyScan) -> Outcome:
    from recorder.language.typer_commands import call

    assert scan.verb
    command, words = scan.command, scan.line.words[scan.tokens[scan.verb.end - 1].word + 1 :]
    outcome: Outcome = call(
        scan.name,
        command,
        words,
        lambda values: command.function(request, **command.with_defaults(values)),
    )
    return outcome


def _record(request: Request, words: Sequence[Word], reading: Reading, scan: AnyScan) -> Outcome:
    read_on = scan.state

    def parse(state: AnyState) -> ParsedLine:
        is_as_read = state is read_on
        parsed = (
            parsed_line(reading, state, request.line) if is_as_read else parser_of(words)(state)
        )
        if reading.command.manner.answers:
            from recorder.app.overtaken import check_is_no_secret_rolls, check_is_not_overtaken

            check_is_not_overtaken(campaign, words, reading, parsed.intent)
            check_is_no_secret_rolls(campaign, reading, parsed.intent)
        return parsed

    campaign = request.campaign
    with campaign.writing():
        receipt = campaign.record(parse, request.line)
        check_tells_no_secret(campaign, receipt, request.line)
    is_loose = any(run.role == "story" or not run.start for run in scan.filled.get(STORY, ()))
    return outcome_of(campaign, receipt, shows_story=is_loose)


def _add_offers(request: Request, words: Sequence[Word], problem: Problem) -> None:
    handle = request.handle
    if (
        not (problem.where or isinstance(problem, NamesASecret))
        and handle.opened
        and handle.opened.last_seen[0].number
    ):
        from recorder.app.hints.offers import add_offers

        add_offers(problem, words, handle.opened.last_seen[1], request=request)
