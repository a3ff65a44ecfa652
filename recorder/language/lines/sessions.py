"""Sessions, scenes and notes."""

from datetime import date, timedelta
from typing import Annotated

from recorder.language import numbers
from recorder.language.command import Button, play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import TEXT, as_is, text
from recorder.language.known import Fit, Match
from recorder.language.ownership import (
    anyones,
)
from recorder.language.parameters import Kind, argument, claim, option
from recorder.language.scan import AnyScan
from rules.core.sessions import EndSession, Note, StartScene, StartSession, SummariseSession


def _day_at(scan: AnyScan, at: int) -> Match | None:
    typed = scan.tokens[at].text.lower()
    if (days_ago := {"today": 0, "yesterday": 1}.get(typed)) is not None:
        return Match(at + 1, (date.today() - timedelta(days_ago)).isoformat())
    try:
        return Match(at + 1, date.fromisoformat(typed).isoformat())
    except ValueError:
        return None


def _session_number(is_the_next: bool) -> Kind:
    """A kind for a claimed session number, which must be that of the line's session."""

    def match(scan: AnyScan, at: int) -> Match | None:
        words, state = scan.words, scan.state
        found = numbers.count_at(scan, words.end_of(at, "entry") or at)
        is_in_the_title = scan.value("title") is not None and scan.tokens[at - 1].kind != "flag"
        if found is None or scan.tokens[found.end - 1].joined or is_in_the_title:
            return None
        due = state.session + is_the_next
        if found.value != due and not (
            scan.is_long_form and is_the_next and words.goes_on(found.end)
        ):
            which = "The next session is" if is_the_next else "This is session"
            scan.refuse(at, f"{which} {due}, and not {found.value}.", "Leave the number out.")
        return found if found.value == due else None

    return Kind("N", "number", match, write=as_is)


def check_has_a_title(scan: AnyScan) -> None:
    """Refuse a doubtful title after a bare `session` or `job`: "failed" may be meant as a verb."""
    titles, verb = scan.filled.get("title"), scan.verb
    is_bare = verb and verb.fit <= Fit.INNER_WORD and verb.end == verb.start + 1
    if not (verb and is_bare) or scan.filled.get("number"):
        return
    at = titles[0].start if titles else verb.start
    first = scan.tokens[at]
    is_led_in = any(piece.role == "filler" and piece.start < verb.start for piece in scan.pieces)
    is_a_title = titles and (first.kind == "quoted" or first.text[:1].isupper() or at > verb.end)
    if not (is_led_in or is_a_title):
        scan.refuse(at, f'"{scan.typed(at)}" says neither start nor end.')


_DAY = Kind("YYYY-MM-DD", "number", _day_at, write=as_is, noun="day")


@play_command(
    "session start The Customs Vault",
    "session start --date 2031-05-17",
    button=Button(
        "session",
        "Start session",
        {"title": "Its title, if any"},
        lambda state: not state.session_open,
    ),
)
def session_start(
    context: AnyContext,
    title: Annotated[str, argument(TEXT.called("TITLE"))] = "",
    date: Annotated[str, option("--date", _DAY, "The day of play; or yesterday.")] = "",
    number: Annotated[int, claim("--number", _session_number(True))] = 0,
) -> StartSession:
    """Open the next session, and end one left open."""
    return StartSession(title, date)


session_start.checks(check_has_a_title)


@play_command(
    "session end", button=Button("session", "End session", {}, lambda state: state.session_open)
)
def session_end(
    context: AnyContext, number: Annotated[int, claim("--number", _session_number(False))] = 0
) -> EndSession:
    """End the session, and back the campaign up."""
    return EndSession()


@play_command(
    "session summary The crate was not what the fixer said.",
    button=Button(
        "telling", "Sum up the session", {"text": "Summary"}, lambda state: state.session
    ),
)
def session_summary(
    context: AnyContext, text: Annotated[str, argument(text("TEXT", "summary"))]
) -> SummariseSession:
    """Sum up the latest session, during it or afterwards.

    For an earlier session, insert it there: insert 40 session summary TEXT.
    """
    return SummariseSession(text)


@play_command(
    "scene Docking under false papers", button=Button("story", "Scene", {"title": "Its title"})
)
def scene(
    context: AnyContext, title: Annotated[str, argument(text("TITLE", "title"))]
) -> StartScene:
    """Start a scene."""
    return StartScene(title)


@play_command(
    "note The crate is warm, and it hums.",
    "note The fixer lied --secret",
    players={Note: anyones},
    button=Button("story", "Note", {"text": "What happens"}),
)
def note(context: AnyContext, text: Annotated[str, argument(text("TEXT", "note"))]) -> Note:
    """Write a line of story."""
    return Note(text)
