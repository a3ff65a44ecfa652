"""Sessions, scenes and notes."""

from datetime import date, timedelta
from typing import Annotated

from recorder.language.command import play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import TEXT, required_text
from recorder.language.parameters import Kind, argument, option
from recorder.language.speller import AnySpeller, spelled
from recorder.language.words import SortedWords
from rules.core.base import Intent
from rules.core.sessions import EndSession, Note, StartScene, StartSession, SummariseSession
from rules.errors import NotUnderstood


def _read_day(context: AnyContext, typed: str) -> str:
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


_DAY = Kind("DAY", _read_day)


@play_command('session start "The Customs Vault"', "session start --date 2031-05-17")
def session_start(
    context: AnyContext,
    title: Annotated[str, argument(TEXT.called("TITLE").as_text())] = "",
    day: Annotated[str, option("--date", _DAY, "YYYY-MM-DD or yesterday.")] = "",
) -> Intent:
    """Open the next session, and end one left open."""
    return StartSession(title, day)


@session_start.spells(StartSession)
def _spell_start(speller: AnySpeller, intent: StartSession) -> SortedWords:
    return spelled(intent.title, date=intent.date)


@play_command("session end")
def session_end(context: AnyContext) -> Intent:
    """End the session, and back the campaign up."""
    return EndSession()


@session_end.spells(EndSession)
def _spell_end(speller: AnySpeller, intent: EndSession) -> SortedWords:
    return spelled()


@play_command("session summary The crate was not what the fixer said.")
def session_summary(
    context: AnyContext, text: Annotated[str, argument(required_text("TEXT", "summary").as_text())]
) -> Intent:
    """Sum up the latest session, during it or afterwards.

    For an earlier session, insert it there: insert 40 session summary TEXT.
    """
    return SummariseSession(text)


@session_summary.spells(SummariseSession)
def _spell_summary(speller: AnySpeller, intent: SummariseSession) -> SortedWords:
    return spelled(intent.text)


@play_command("scene Docking under false papers")
def scene(
    context: AnyContext, title: Annotated[str, argument(required_text("TITLE", "title").as_text())]
) -> Intent:
    """Start a scene."""
    return StartScene(title)


@scene.spells(StartScene)
def _spell_scene(speller: AnySpeller, intent: StartScene) -> SortedWords:
    return spelled(intent.title)


@play_command("note The crate is warm, and it hums.", "note The fixer lied --secret")
def note(
    context: AnyContext, text: Annotated[str, argument(required_text("TEXT", "note").as_text())]
) -> Intent:
    """Write a line of story."""
    return Note(text)


@note.spells(Note)
def _spell_note(speller: AnySpeller, intent: Note) -> SortedWords:
    return spelled(intent.text)
