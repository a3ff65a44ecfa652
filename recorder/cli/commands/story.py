"""Sessions, scenes and notes."""

from datetime import date, timedelta
from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import AnyLine, some_text
from rules.core.base import Intent
from rules.core.sessions import EndSession, Note, StartScene, StartSession, SummariseSession
from rules.errors import NotUnderstood

Prose = Annotated[str, argument("TEXT")]


@order('session start "The Customs Vault"', "session start --date 2031-05-17", prose_from=0)
def session_start(
    line: AnyLine,
    title: Annotated[str, argument("[TITLE]")] = "",
    day: Annotated[str | None, option("--date", "YYYY-MM-DD or yesterday.", "DAY")] = None,
) -> Intent:
    """Open the next session, and end one left open."""
    return StartSession(title, "" if day is None else _read_day(day))


@order("session end")
def session_end(line: AnyLine) -> Intent:
    """End the session, and back the campaign up."""
    return EndSession()


@order("session summary The crate was not what the fixer said.", prose_from=0)
def session_summary(line: AnyLine, text: Prose) -> Intent:
    """Sum up the latest session, during it or afterwards.

    For an earlier session, insert it there: insert 40 session summary TEXT.
    """
    return SummariseSession(some_text(text, "summary"))


@order("scene Docking under false papers", prose_from=0)
def scene(line: AnyLine, title: Annotated[str, argument("TITLE")]) -> Intent:
    """Start a scene."""
    return StartScene(some_text(title, "title"))


@order("note The crate is warm, and it hums.", "note The fixer lied --secret", prose_from=0)
def note(line: AnyLine, text: Prose) -> Intent:
    """Write a line of story."""
    return Note(some_text(text, "note"))


def _read_day(typed: str) -> str:
    days_ago = {"today": 0, "yesterday": 1}.get(typed.lower())
    if days_ago is not None:
        return (date.today() - timedelta(days_ago)).isoformat()
    try:
        return date.fromisoformat(typed).isoformat()
    except ValueError:
        raise NotUnderstood(
            f'"{typed}" is not a day that crewlog can be sure of.',
            "Write it as YYYY-MM-DD, or today or yesterday.",
        ) from None
