"""NPCs, places and threads."""

import re
from collections.abc import Iterator
from typing import Annotated

from recorder.campaign.parsed_line import Doubt, ParsedLine
from recorder.language.command import play_command
from recorder.language.context import AnyContext, thread_among
from recorder.language.edits import checked_name, edit_words, edits_of
from recorder.language.kinds import NAME, required_text
from recorder.language.parameters import Kind, argument
from recorder.language.speller import AnySpeller, spelled
from recorder.language.suggestions import AnyCursor, Suggestion
from recorder.language.words import SortedWords, as_free_text, from_line
from rules.core.base import Id, Intent
from rules.core.base_sheets import Character
from rules.core.dues import thread_handle
from rules.core.fields import Edit
from rules.core.notebook_sheets import Place
from rules.core.places import AddPlace
from rules.core.prose import GM_NOTES
from rules.core.sheets import AddCharacter
from rules.core.state import AnyState, by_name
from rules.core.threads import CloseThread, OpenThread
from rules.errors import Refusal
from rules.names import with_words

_GM_NOTES = re.compile(r"(?:^|\s+)gm(?:[ _-]notes?\s*(?:\+?=|:)|_notes?\s|:)\s*", re.IGNORECASE)
_FOR_CLOSE = (
    "done",
    "resolve",
    "resolved",
    "closed",
    "end",
    "finish",
    "finished",
    "drop",
    "remove",
)


def _blank_npc(cursor: AnyCursor) -> Character:
    sheet: Character = cursor.state.new_character()
    sheet.npc = True
    return sheet


def _read_open_thread(context: AnyContext, typed: str) -> Id:
    state = context.state
    if found := thread_among(state.open_threads(), typed) or thread_among(state.threads, typed):
        return found
    raise Refusal(
        f'No thread has the words "{typed}".',
        '`threads` lists them. A new one that starts with "close" goes in quotes.',
    )


def _open_threads(cursor: AnyCursor) -> Iterator[Suggestion]:
    for key, thread in () if cursor.within else cursor.state.open_threads().items():
        yield Suggestion(thread_handle(cursor.state, key), thread.name, thread.name)


_NPC_FIELDS = edits_of("[FIELD=VALUE]...", _blank_npc, is_new=True)
_PLACE_FIELDS = edits_of("[FIELD=VALUE]...", lambda _: Place(), is_new=True)
_OPEN_THREAD = Kind("WORDS", _read_open_thread, _open_threads, extent="text")


@play_command(
    "npc Hob Tarrow role=Dock master where=Lock Nine wants=A quiet life",
    "npc Vex gm_notes=Sells to both sides --secret",
    owns_secret=True,
)
def npc(
    context: AnyContext,
    name: Annotated[str, argument(NAME)],
    edits: Annotated[
        tuple[Edit, ...], argument(_NPC_FIELDS, "role, where, faction, wants, notes, gm_notes.")
    ] = (),
) -> Intent:
    """Add someone who is not of the crew. It is short for `add --npc`."""
    return AddCharacter(checked_name(context, name), edits, True, context.secret)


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
) -> Intent:
    """Add a place. `set` and `show` take its name too."""
    return AddPlace(checked_name(context, name), edits, context.secret)


@place.spells(AddPlace)
def _spell_place(speller: AnySpeller, intent: AddPlace) -> SortedWords:
    return spelled(intent.name, *edit_words(intent.edits), secret=intent.secret)


@play_command(
    "thread Who paid for the crate?", "thread Vex means to run --secret", owns_secret=True
)
def thread(
    context: AnyContext, text: Annotated[str, argument(required_text("TEXT", "thread").as_text())]
) -> Intent:
    """Write down a loose end or a job idea. Any gm_notes= come last."""
    public, *private = _GM_NOTES.split(text, maxsplit=1)
    if not public:
        raise context.misread("A thread's own text comes before its GM notes.")
    edits = tuple(Edit(GM_NOTES.name, as_free_text(from_line(notes))) for notes in private)
    return OpenThread(public, edits, context.secret)


@thread.spells(OpenThread)
def _spell_thread(speller: AnySpeller, intent: OpenThread) -> SortedWords:
    return spelled(" ".join([intent.text, *edit_words(intent.edits)]), secret=intent.secret)


@thread.doubts
def _doubt_thread(state: AnyState, intent: OpenThread, line: ParsedLine) -> Doubt | None:
    first, _, rest = intent.text.partition(" ")
    if first in _FOR_CLOSE and with_words(rest, by_name(state.open_threads())):
        return Doubt("That opened a new thread, and closed none.", f"thread close {rest}")
    return None


@play_command("thread close crate paid", "thread close crate: It was the dock master")
def thread_close(
    context: AnyContext,
    thread: Annotated[Id, argument(_OPEN_THREAD, "Enough of its words, in any order.")],
) -> Intent:
    """Close a thread. Its story says how it ended."""
    return CloseThread(thread)


@thread_close.spells(CloseThread)
def _spell_close(speller: AnySpeller, intent: CloseThread) -> SortedWords:
    return spelled(speller.name(intent.thread))
