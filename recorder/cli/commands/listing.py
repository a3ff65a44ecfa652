"""The log, in story order."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any

import msgspec
from msgspec import Struct

from recorder.campaign.history import History
from recorder.cli.command import option, tool
from recorder.cli.commands.showing import AsJson
from recorder.cli.desk import Desk
from recorder.cli.line import sheet_named
from recorder.cli.telling import headline, told
from recorder.cli.terminal import Span, Terminal
from recorder.store.entries import Entry
from rules import names
from rules.amounts import read_number
from rules.core.answering import answered
from rules.core.rolls import Thrown

_NUMBER_WIDTH = 7


class Listed(Struct, frozen=True):
    """A row of the listing. `shown` is the amendment that stands, if there is one."""

    entry: Entry
    shown: Entry
    session: int
    struck: bool


@tool("log", "log --session last", "log --who kira --kind harm", "log --text crate --all")
def log(
    desk: Desk,
    session: Annotated[
        str | None, option("--session", "Only this session, or `last`.", "N")
    ] = None,
    who: Annotated[str | None, option("--who", "Only entries that involve them.", "WHO")] = None,
    kind: Annotated[str | None, option("--kind", "Such as roll, stress or note.", "KIND")] = None,
    text: Annotated[str | None, option("--text", "Only entries with this in them.", "TEXT")] = None,
    last: Annotated[str | None, option("--last", "Only the last so many.", "N", "-n")] = None,
    everything: Annotated[bool, option("--all", "Also struck entries and corrections.")] = False,
    as_json: AsJson = False,
) -> None:
    """List the entries in story order, with their numbers."""
    campaign = desk.campaign
    tests: list[Callable[[Listed], bool]] = []
    if session is None:
        history = campaign.history()
    else:
        latest = session.lower() in ("last", "latest")
        number = campaign.state.session if latest else read_number(session, "The session")
        history = campaign.recent_history(session=number)
        if number not in history.sessions or not number:
            history.check_session(number)
        tests.append(lambda row: row.session == number)
    if who is not None:
        sheet = sheet_named(history.state, who)
        tests.append(lambda row: row.shown.is_play and sheet in campaign.log.codec.needs(row.shown))
    if kind is not None:
        wanted = names.choose(kind, _every_kind(history), "kind of entry")
        tests.append(lambda row: wanted in _kinds(row.shown) or wanted == row.entry.op)
    if text is not None:
        tests.append(
            lambda row: names.unaccented(text) in names.unaccented(_words_of(row.shown, history))
        )
    rows = [row for row in _rows(history, everything) if all(test(row) for test in tests)]
    if last is not None:
        rows = rows[max(0, len(rows) - read_number(last, "The count")) :]
    if as_json:
        answers = answered(history.story)
        desk.out.say_json([_as_json(row, history, answers) for row in rows])
    else:
        _say(desk.out, rows, history)


def _rows(history: History, everything: bool) -> Iterator[Listed]:
    resolution = history.resolution
    sessions = dict(zip((e.place for e in history.story), history.sessions, strict=True))
    session = history.sessions[0] if history.sessions else 0
    for entry in resolution.in_story_order():
        session = sessions.get(entry.number, session)
        if everything or entry.number in sessions:
            yield Listed(entry, resolution.version(entry), session, resolution.is_struck(entry))


def _kind_of(record: type[Struct]) -> str:
    return str(record.__struct_config__.tag).partition("/")[0].partition(".")[0]


def _every_kind(history: History) -> list[str]:
    kinds = {_kind_of(kind) for kind in history.game.events()}
    return sorted(kinds | {"roll", "secret", "forced", "undo", "redo", "amend", "insert", "accept"})


def _kinds(entry: Entry) -> set[str]:
    kinds = {_kind_of(type(event)) for event in entry.events}
    rolled = any(isinstance(event, Thrown) for event in entry.events)
    marks = {"roll": rolled, "secret": entry.secret, "forced": entry.forced, entry.op: True}
    return kinds | {mark for mark, present in marks.items() if present}


def _words_of(entry: Entry, history: History) -> str:
    return " ".join((entry.said, entry.reason, *(e.tell(history.names) for e in entry.events)))


def _line_of(row: Listed) -> str:
    return row.entry.line if row.entry.op == "amend" else row.shown.said


def _as_json(row: Listed, history: History, answers: dict[int, int]) -> dict[str, Any]:
    entry, shown = row.entry, row.shown
    return {
        "entry": entry.number,
        "line": _line_of(row),
        "struck": row.struck,
        "op": entry.op,
        "time": entry.time,
        "session": row.session,
        "note": shown.note,
        "secret": shown.secret,
        "forced": shown.forced,
        "target": entry.target or None,
        "amended_by": None if shown is entry else shown.number,
        "answers": answers.get(entry.number),
        "told": [event.tell(history.names) for event in told(shown.events, history.names)],
        "events": msgspec.to_builtins(shown.events),
    }


def _say(out: Terminal, rows: list[Listed], history: History) -> None:
    renamed = {who for who, sheet in history.state.sheets().items() if sheet.former_names}
    session = None
    for row in rows:
        entry, shown = row.entry, row.shown
        if row.session != session:
            session = row.session
            before = "Before session" if session > history.state.session else "Session"
            out.say(Span(f"{before} {session}", "strong"))
        marks = [
            *["struck"] * row.struck,
            *[f"amended by #{shown.number}"] * (shown is not entry),
            *["inserted"] * (entry.op == "insert"),
            *["secret"] * shown.secret,
            *["forced"] * shown.forced,
        ]
        out.say(
            Span(f"{entry.number:>{_NUMBER_WIDTH - 2}}  ", "quiet"),
            Span(_line_of(row), "quiet" if row.struck else ""),
            Span(f"  ({', '.join(marks)})" if marks else "", "notice"),
            hang=_NUMBER_WIDTH,
        )
        # The line says it all, unless dice were read or a name has changed since.
        for event in shown.events if entry.op != "amend" else ():
            if isinstance(event, Thrown) or (
                renamed & set(event.ids()) and event.tell(history.names)
            ):
                out.say(*headline(event, history.names), indent=_NUMBER_WIDTH + 2, hang=2)
    if not rows:
        out.say("No entry matches.")
