"""Letting the players see a secret, and making one."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from exports.secrecy.revealing import hiding, revealing
from recorder.app.correcting import corrector_for, respelled
from recorder.app.outcome import Outcome
from recorder.app.recording import outcome_of
from recorder.app.request import Request
from recorder.campaign.parsed_line import ParsedLine
from recorder.language import names
from recorder.language.command import command
from recorder.language.kinds import ENTRY, Message, best_of
from recorder.language.known import Match
from recorder.language.parameters import Kind, argument
from recorder.language.scan import AnyScan
from recorder.language.suggestions import AnyCursor, Suggestion, named
from rules.core.base import CREW, HOUSE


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
    """With more words after it, a number starts a name."""
    found = ENTRY.match(scan, at) if ENTRY.match else None
    return found if found and not scan.words.goes_on(found.end) else None


def _thing_at(scan: AnyScan, at: int) -> Match | None:
    found = names.find_at(scan.words, names.sheets_and_clocks, at)
    return found if found and not scan.words.goes_on(found.end) else None


# A name is free text, since it may be a closed clock's, or some of the words of a thread.
_SECRET = Kind("NAME|N", "name", _entry_at, suggest=_secrets, noun="name or number")
_PUBLIC = replace(_SECRET, match=best_of(_entry_at, _thing_at), suggest=_known_to_players)


@command("reveal betrayal", "reveal 31")
def reveal(
    request: Request,
    what: Annotated[int | str, argument(_SECRET, "A secret clock, sheet or thread, or an entry.")],
    message: Message = "",
) -> Outcome:
    """Let the players see a secret, with all of its history."""
    campaign, corrector = request.campaign, corrector_for(request, message)
    with campaign.writing():
        entry = corrector.standing(what) if isinstance(what, int) else None
        if entry and entry.secret:
            receipt = corrector.annotate(entry.place, respelled(corrector), secret=False)
        else:
            history, wanted = campaign.history(), entry.place if entry else what
            intent = revealing(history.rules, history.record, history.state, wanted)
            parsed = ParsedLine(intent=intent, said=request.line, note=message)
            receipt = campaign.record(lambda state: parsed)
    return outcome_of(campaign, receipt)


@command("hide betrayal", "hide 31")
def hide(
    request: Request,
    what: Annotated[int | str, argument(_PUBLIC, "A clock, sheet or thread, or an entry.")],
    message: Message = "",
) -> Outcome:
    """Keep something from the players, with all of its history."""
    campaign, corrector = request.campaign, corrector_for(request, message)
    if isinstance(what, int):
        from recorder.app.patching import hide_entry

        return outcome_of(campaign, hide_entry(corrector, what))

    with campaign.writing():
        intent = hiding(campaign.state, what, lambda: campaign.history().story)
        parsed = ParsedLine(intent=intent, said=request.line, note=message)
        receipt = campaign.record(lambda state: parsed)
    return outcome_of(campaign, receipt)
