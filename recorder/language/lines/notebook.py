"""NPCs, places and threads."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from recorder.language.command import Button, play_command
from recorder.language.context import AnyContext
from recorder.language.controls import (
    STORY_INPUT,
    Control,
    Row,
    needed_text,
)
from recorder.language.edits import edits_of
from recorder.language.field_controls import named_inputs
from recorder.language.kinds import NAME, text
from recorder.language.known import Match
from recorder.language.names import thread_named
from recorder.language.parameters import Kind, argument
from recorder.language.scan import AnyScan
from recorder.language.suggestions import AnyCursor, Suggestion
from recorder.language.words import in_quotes
from rules.core.base import Id
from rules.core.base_sheets import Character, Sheet
from rules.core.dues import thread_handle
from rules.core.fields import Edit
from rules.core.notebook_sheets import Place, Thread
from rules.core.places import AddPlace
from rules.core.sheets import AddCharacter
from rules.core.state import AnyState
from rules.core.threads import CloseThread, OpenThread
from rules.errors import Refusal


def blank_npc(state: AnyState, values: object = None) -> Character:
    sheet: Character = state.new_character()
    sheet.npc = True
    return sheet


def _open_thread(scan: AnyScan, start: int, end: int) -> Id:
    typed = scan.line.cut(start, end)
    if (found := thread_named(scan.state, typed)) is None:
        hint = '`threads` lists them. A new one that starts with "close" goes in quotes.'
        scan.raise_at(start, Refusal(f'No thread has the words "{typed[:60]}".', hint))
    return found


def _open_threads(cursor: AnyCursor) -> Iterator[Suggestion]:
    for key, thread in cursor.state.open_threads().items():
        yield Suggestion(thread_handle(cursor.state, key), thread.name, thread.name)


def _gm_notes_at(scan: AnyScan, at: int) -> Match | None:
    """Match GM notes only after a mark of secrecy, since a thread's text may have any word."""
    is_marked = scan.tokens[at].label and scan.value("text") is not None
    assert _THREAD_FIELDS.match
    return _THREAD_FIELDS.match(scan, at) if is_marked else None


_NPC_FIELDS = edits_of("[FIELD=VALUE]...", blank_npc, is_new=True)
_PLACE_FIELDS = edits_of("[FIELD=VALUE]...", lambda *_: Place(), is_new=True)
_THREAD_FIELDS = edits_of("[gm_notes=TEXT]", lambda *_: Thread(), is_new=True)
_GM_NOTES = replace(_THREAD_FIELDS, match=_gm_notes_at, suggest=lambda _: (), known=None)
_OPEN_THREAD = Kind(
    "WORDS",
    "name",
    take=_open_thread,
    write=lambda state, thread: in_quotes(state.threads[thread].name),
    suggest=_open_threads,
    noun="thread",
)


@play_command(
    "npc Hob Tarrow role=Dock master where=Lock Nine wants=A quiet life",
    "npc Oru, the bartender",
    "npc Vex gm_notes=Sells to both sides --secret",
    owns_secret=True,
)
def npc(
    context: AnyContext,
    name: Annotated[str, argument(NAME)],
    edits: Annotated[
        tuple[Edit, ...], argument(_NPC_FIELDS, "role, where, faction, wants, notes, gm_notes.")
    ] = (),
) -> AddCharacter:
    """Add someone who is not of the crew. It is short for `add --npc`."""
    return AddCharacter(name, edits, True, context.secret)


@play_command(
    "place Lock Nine kind=Freight dock faction=Tollgate",
    "place The Cold Room gm_notes=Where the crates go --secret",
    owns_secret=True,
)
def place(
    context: AnyContext,
    name: Annotated[str, argument(NAME)],
    edits: Annotated[
        tuple[Edit, ...], argument(_PLACE_FIELDS, "kind, where, faction, look, notes, gm_notes.")
    ] = (),
) -> AddPlace:
    """Add a place. `set` and `show` take its name too."""
    return AddPlace(name, edits, context.secret)


@play_command(
    "thread Who paid for the crate?",
    "thread Vex means to run --secret",
    owns_secret=True,
    button=Button("people", "Thread", {"text": "The loose end"}),
)
def thread(
    context: AnyContext,
    text: Annotated[str, argument(text("TEXT", "thread"))],
    edits: Annotated[tuple[Edit, ...], argument(_GM_NOTES)] = (),
) -> OpenThread:
    """Write down a loose end or a job idea. Any gm_notes= come last."""
    return OpenThread(text, edits, context.secret)


@play_command("thread close crate paid", "thread close crate: It was the dock master")
def thread_close(
    context: AnyContext,
    thread: Annotated[Id, argument(_OPEN_THREAD, "Enough of its words, in any order.")],
) -> CloseThread:
    """Close a thread. Its story says how it ended."""
    return CloseThread(thread)


def _adding(state: AnyState, label: str, line: str, sheet: Sheet, *fields: str) -> Iterator[Row]:
    inputs = [needed_text("Name"), *named_inputs(state, sheet, (*fields, "gm_notes"))]
    yield Row("", [Control(label, line, inputs=inputs, submit="Add")])


@npc.on_seats("people")
def _npc_control(state: AnyState, _: Id) -> Iterator[Row]:
    return _adding(state, "NPC", "npc", blank_npc(state), "role", "wants")


@place.on_seats("people")
def _place_control(state: AnyState, _: Id) -> Iterator[Row]:
    return _adding(state, "Place", "place", Place(), "kind", "look")


@thread_close.on_seats("thread")
def _closing_control(state: AnyState, key: Id) -> Iterator[Row]:
    if not (thread := state.threads[key]).closed:
        how = replace(STORY_INPUT, label="How it ended")
        yield Row("", [Control("Close it", f"thread close {in_quotes(thread.name)}", inputs=[how])])
