"""The state now, or as it was; what is due; and what can be set."""

from importlib import import_module
from typing import Annotated, Any

from exports.summary import summary
from recorder.cli.answers import say_dues
from recorder.cli.command import argument, option, tool
from recorder.cli.desk import Desk
from recorder.cli.line import entry_number, sheet_named
from recorder.cli.telling import track
from recorder.cli.terminal import Span, Terminal, padded, width_of
from rules.amounts import read_number
from rules.core.base import HOUSE
from rules.core.fields import Choice, Contents, Field, Number, Switch
from rules.core.state import AnyState, Sheet
from rules.core.story import fold
from rules.errors import NotUnderstood

At = Annotated[str | None, option("--at", "As it was shown just after this entry.", "N")]
AtSession = Annotated[str | None, option("--session", "As at the end of this session.", "N")]
AsJson = Annotated[bool, option("--json", "For programs.")]


def state_at(desk: Desk, at: str | None, session: str | None) -> tuple[int, AnyState]:
    """An entry's number and the state there: now, after an entry, or at a session's end."""
    if at is not None and session is not None:
        raise NotUnderstood("--at and --session both name a moment.", "Give one of them.")
    if session is not None:
        history = desk.campaign.history()
        story = history.through_session(read_number(session, "The session"))
        return story[-1].place, fold(history.start(), story)
    if at is not None:
        return entry_number(at), desk.campaign.state_at(entry_number(at))
    return desk.campaign.present()


@tool("show", "show kira", "show crew --at 30", "show --json", prose_from=0)
def show(
    desk: Desk,
    who: Annotated[str | None, argument("[WHO]", "A character, crew, clocks or house.")] = None,
    at: At = None,
    session: AtSession = None,
    as_json: AsJson = False,
) -> None:
    """Show the table at a glance, or one whole sheet."""
    entry, state = state_at(desk, at, session)
    part = (who or "").lower()
    sheet = None if part in ("", "clocks", HOUSE) else sheet_named(state, who or "")
    out, views = desk.out, import_module(f"recorder.cli.{state.GAME}.show")
    if as_json:
        out.say_json(summary(state, entry, only=sheet))
    elif part == HOUSE:
        say_house_rules(out, state)
    elif sheet:
        views.say_sheet(out, state, sheet)
    else:
        if not who:
            _say_heading(out, state, entry)
            views.say_table(out, state)
        _say_clocks(out, state)
        urgent = [due for due in desk.campaign.game.dues(state) if due.urgent and not who]
        if urgent:
            out.say()
        say_dues(out, urgent)


@tool("next")
def next_(desk: Desk, as_json: AsJson = False) -> None:
    """List what the table still owes, each with the line to type."""
    dues = list(desk.campaign.game.dues(desk.campaign.state))
    if as_json:
        desk.out.say_json([{"text": due.text, "line": due.line} for due in dues])
    elif dues:
        say_dues(desk.out, dues)
    else:
        desk.out.say("Nothing is owed.")


@tool("fields")
def fields(desk: Desk) -> None:
    """List the fields that `add` and `set` take."""
    state = desk.campaign.state
    sheets: dict[str, Sheet] = {"A character": state.new_character(), "The crew": state.crew}
    for heading, sheet in sheets.items():
        desk.out.say(Span(heading, "strong"))
        kinds: dict[str, list[str]] = {}
        for field in sheet.FIELDS:
            kinds.setdefault(_kind(field), []).append(field.name)
        kinds["numbers"] = kinds.get("numbers", []) + list(sheet.SPECIAL_FIELDS)
        for kind, listed in kinds.items():
            if listed:
                desk.out.say(Span(f"{kind}: ", "quiet"), ", ".join(listed), indent=2, hang=2)


def say_house_rules(out: Terminal, state: AnyState) -> None:
    about = {field.label: field.about for field in state.house.FIELDS}
    for label, value in state.house.readings(state.names()).items():
        shown = ", ".join(value) if isinstance(value, tuple) else value
        out.say(padded(f"{label}={shown}  ", 30), Span(about.get(label, ""), "quiet"), hang=4)
    if state.house.SPECIAL_FIELDS:
        out.say(f"Add your own with {', '.join(state.house.SPECIAL_FIELDS)}.")


def _kind(field: Field) -> str:
    if isinstance(field, Choice):
        return "|".join(field.options)
    kinds: dict[Any, str] = {Number: "numbers", Switch: "yes|no", Contents: "lists (=, +=, -=)"}
    return next((name for kind, name in kinds.items() if isinstance(field, kind)), "text")


def _say_heading(out: Terminal, state: AnyState, entry: int) -> None:
    session = f"session {state.session}" if state.session else "before the first session"
    session += f": {state.session_title}" if state.session_title else ""
    session += " (ended)" if state.session and not state.session_open else ""
    out.say(Span(state.name, "strong"), f" · {session} · entry {entry}")
    if not state.characters:
        out.say("Nobody is here yet: `add NAME` adds a character.")


def _say_clocks(out: Terminal, state: AnyState) -> None:
    if state.clocks:
        out.say()
    width = min(40, max((width_of(clock.name) for clock in state.clocks.values()), default=0))
    for clock in state.clocks.values():
        seen = "" if clock.visibility == "public" else f"  {clock.visibility}"
        ticks = Span(track(clock.ticks, clock.size), "mixed" if clock.full else "")
        out.say(padded(clock.name, width), "  ", ticks, Span(seen, "quiet"))
