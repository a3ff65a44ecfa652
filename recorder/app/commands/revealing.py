"""Letting the players see a secret, and making one."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from exports.secrecy.revealing import hiding, revealing
from recorder.app.correcting import corrector_for, respelled
from recorder.app.latest_entry import Latest, latest_at, latest_line_id
from recorder.app.outcome import Outcome, Request
from recorder.app.recording import outcome_of
from recorder.campaign.parsed_line import ParsedLine
from recorder.language import names
from recorder.language.command import command
from recorder.language.kinds import ENTRY, Message, best_of
from recorder.language.known import Match
from recorder.language.parameters import Kind, argument
from recorder.language.scan import AnyScan
from recorder.language.suggestions import AnyCursor, Suggestion, named
from recorder.language.words import in_quotes
from rules.core.base import CREW, HOUSE

What = int | str | Latest


def _secrets(cursor: AnyCursor) -> Iterator[Suggestion]:
    state = cursor.state
    yield from (named(sheet.name) for sheet in state.sheets().values() if sheet.secret)
    yield from (named(c.name) for c in state.clocks.values() if c.visibility != "public")


def _known_to_players(cursor: AnyCursor) -> Iterator[Suggestion]:
    state = cursor.state
    sheets = (sheet for key, sheet in state.sheets().items() if key not in (CREW, HOUSE))
    yield from (named(sheet.name) for sheet in sheets if not sheet.secret)
    yield from (named(c.name) for c in state.clocks.values() if c.visibility != "secret")


def _entry_at(scan: AnyScan, at: int) -> Match | None:
    """Match an entry's number, or `that`, at the line's end.

    A number with more words after it is the start of a name.
    """
    found = latest_at(scan, at) or (ENTRY.match(scan, at) if ENTRY.match else None)
    return found if found and _ends_the_line(scan, found.end) else None


def _ends_the_line(scan: AnyScan, at: int) -> bool:
    return not scan.words.goes_on(scan.words.end_of(at, "filler", scan.name) or at)


def _thing_at(scan: AnyScan, at: int) -> Match | None:
    found = names.find_at(scan.words, names.sheets_and_clocks, at)
    return found if found and _ends_the_line(scan, found.end) else None


def _written(state: object, what: What) -> str:
    return what.value if isinstance(what, Latest) else in_quotes(str(what))


# A name is free text, since it may be a closed clock's, or some of the words of a thread.
_SECRET = Kind("NAME|N", "name", _entry_at, write=_written, suggest=_secrets, noun="name or number")
_PUBLIC = replace(_SECRET, match=best_of(_entry_at, _thing_at), suggest=_known_to_players)


@command("reveal betrayal", "reveal 31", "reveal that")
def reveal(
    request: Request,
    what: Annotated[What, argument(_SECRET, "A secret clock, sheet or thread, or an entry.")],
    message: Message = "",
) -> Outcome:
    """Let the players see a secret, with all of its history."""
    campaign, corrector = request.campaign, corrector_for(request, message)
    with campaign.writing():
        what = latest_line_id(corrector, "reveal") if isinstance(what, Latest) else what
        entry = corrector.standing(what) if isinstance(what, int) else None
        if entry and entry.secret:
            receipt = corrector.annotate(entry.line_id, respelled(corrector), secret=False)
        else:
            history, wanted = campaign.history(), entry.line_id if entry else what
            intent = revealing(history.rules, history.record, history.state, wanted)
            parsed = ParsedLine(intent=intent, said=request.line, note=message)
            receipt = campaign.record(lambda state: parsed)
    return outcome_of(campaign, receipt)


@command("hide betrayal", "hide 31", "hide that")
def hide(
    request: Request,
    what: Annotated[
        What, argument(_PUBLIC, "A clock, sheet or thread, or an entry.")
    ] = Latest.ENTRY,
    message: Message = "",
) -> Outcome:
    """Keep something from the players, with all of its history. Bare, the latest entry."""
    campaign, corrector = request.campaign, corrector_for(request, message)
    with campaign.writing():
        what = latest_line_id(corrector, "hide") if isinstance(what, Latest) else what
        if isinstance(what, int):
            from recorder.app.patching.amending import hide_entry

            receipt = hide_entry(corrector, what)
        else:
            intent = hiding(campaign.state, what, lambda: campaign.history().timeline)
            parsed = ParsedLine(intent=intent, said=request.line, note=message)
            receipt = campaign.record(lambda state: parsed)
    return outcome_of(campaign, receipt)


@hide.checks
def _check_is_only_said(scan: AnyScan) -> None:
    """Refuse words after a phrase that hides the latest entry.

    `that was secret` hides it, but `this is secret: TEXT` may be meant as a new entry.
    """
    verb = scan.verb
    if verb and verb.end > verb.start + 1 and verb.end < len(scan.tokens):
        hint = "Alone, those words hide the latest entry. `secret: TEXT` is a secret note."
        scan.refuse(verb.end, "That could hide the latest entry, or be a new one.", hint)
