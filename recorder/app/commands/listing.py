"""The `log` command, which lists entries in timeline order."""

from typing import Annotated, Literal

from recorder.answers.history import Logged
from recorder.app.commands.options import WantsJson
from recorder.app.outcome import Outcome, Request
from recorder.campaign.listing import Query, listing
from recorder.language.command import command
from recorder.language.kinds import SHEET, TEXT, number, word
from recorder.language.parameters import option, switch
from recorder.language.suggestions import plain
from rules.amounts import read_number
from rules.core.base import Id

_Session = int | Literal["last"]


def _read_session(scan: object, typed: str) -> _Session:
    return "last" if typed.lower() in ("last", "latest") else read_number(typed, "The session")


_SESSION = word("N", _read_session).suggesting(lambda _: plain(["last"]))
_COUNT = number("The count")


@command("log", "log --session last", "log --who kira --kind harm", "log --text crate --all")
def log(
    request: Request,
    session: Annotated[
        _Session | None, option("--session", _SESSION, "Only this session, or `last`.")
    ] = None,
    who: Annotated[Id | None, option("--who", SHEET, "Only entries that involve them.")] = None,
    kind: Annotated[
        str | None, option("--kind", word("KIND"), "Such as roll, stress or note.")
    ] = None,
    text: Annotated[str | None, option("--text", TEXT, "Only entries with this in them.")] = None,
    last: Annotated[int | None, option("--last", _COUNT, "Only the last so many.", "-n")] = None,
    everything: Annotated[bool, switch("--all", "Also struck entries and corrections.")] = False,
    as_json: WantsJson = False,
) -> Outcome:
    """List the entries in story order, with their numbers."""
    query = Query(
        session=session,
        who=who,
        kind=kind,
        text=text,
        last=last,
        everything=everything,
        with_answers=as_json,
    )
    return Outcome([Logged(listing(request.campaign, query)).or_json(as_json)])
