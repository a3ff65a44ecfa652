"""Letting the players see a secret."""

from collections.abc import Iterator
from typing import Annotated

from exports.secrecy.revealing import revealing
from recorder.app.correcting import corrector_for, respelled
from recorder.app.outcome import Outcome
from recorder.app.recording import outcome_of
from recorder.app.request import Request
from recorder.campaign.parsed_line import ParsedLine
from recorder.language.command import command
from recorder.language.context import AnyContext
from recorder.language.kinds import Message, entry_number
from recorder.language.parameters import Kind, argument
from recorder.language.suggestions import AnyCursor, Suggestion, named
from recorder.language.words import SortedWords
from rules.amounts import is_number


def _secrets(cursor: AnyCursor) -> Iterator[Suggestion]:
    state = cursor.state
    yield from (named(sheet.name) for sheet in state.sheets().values() if sheet.secret)
    yield from (named(c.name) for c in state.clocks.values() if c.visibility != "public")


def _read_secret(context: AnyContext, typed: str) -> int | str:
    """An entry's number; or a name, which may be that of a closed clock."""
    return entry_number(typed) if is_number(typed.removeprefix("#")) else typed


_SECRET = Kind("NAME|N", _read_secret, _secrets, extent="text")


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
            respell = respelled(corrector, SortedWords())
            receipt = corrector.annotate(entry.place, respell, secret=False)
        else:
            history, wanted = campaign.history(), entry.place if entry else what
            intent = revealing(history.rules, history.record, history.state, wanted)
            parsed = ParsedLine(intent=intent, said=request.line, note=message)
            receipt = campaign.record(lambda state: parsed)
    return outcome_of(campaign, receipt)
