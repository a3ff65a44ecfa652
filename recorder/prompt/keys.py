"""What the prompt's own keys do. The rest are the usual ones of a shell."""

from os.path import commonprefix
from typing import TYPE_CHECKING, Literal, NamedTuple

from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.completion import Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from recorder.cli.terminal import clipped
from recorder.prompt.bar import MOST_OPTIONS
from recorder.prompt.seat import Seat
from recorder.prompt.tab import as_typed, tabbed

if TYPE_CHECKING:
    from recorder.prompt.editor import Editor

_LONGEST_ABOUT = 70


class Typed(NamedTuple):
    text: str
    key: Literal["enter", "drop", "remedy"]


def bindings(editor: "Editor") -> KeyBindings:
    keys, line, seat = KeyBindings(), editor.line, editor.seat
    editing = has_focus(line)
    empty = editing & Condition(lambda: not line.text)

    @keys.add("enter", filter=editing)
    def _enter(event: KeyPressEvent) -> None:
        event.app.exit(result=Typed(line.text, "enter"))

    @keys.add("c-c", filter=editing)
    @keys.add("<sigint>")
    def _drop(event: KeyPressEvent) -> None:
        if not line.text:
            seat.pass_offer()
        event.app.exit(result=Typed(line.text, "drop"))

    @keys.add("c-d", filter=empty)
    def _leave(event: KeyPressEvent) -> None:
        event.app.exit(exception=EOFError)

    @keys.add("c-o", filter=editing)
    def _remedy(event: KeyPressEvent) -> None:
        if editor.remedy and line.text.strip():
            event.app.exit(result=Typed(line.text, "remedy"))

    @keys.add("c-z")
    def _suspend(event: KeyPressEvent) -> None:
        event.app.suspend_to_background()

    @keys.add("tab", filter=editing)
    def _tab(event: KeyPressEvent) -> None:
        if line.complete_state:
            line.complete_next()
        else:
            _complete(line, seat)

    def _take_offer(event: KeyPressEvent) -> None:
        if not seat.offer or int(event.data) > len(seat.offer.options):
            event.app.output.bell()
            return
        option = seat.offer.options[int(event.data) - 1]
        line.document = Document(option.line + option.rest, len(option.line))
        if option.rest or option.line.endswith("="):
            _complete(line, seat)

    for number in range(1, MOST_OPTIONS + 1):
        keys.add(str(number), filter=empty & Condition(lambda: bool(seat.offer)))(_take_offer)
    return keys


def _complete(line: Buffer, seat: Seat) -> None:
    """At once rather than in a task, so that keys typed ahead land after the completed word."""
    replaces, found = tabbed(line.document.text_before_cursor, seat.state)
    texts = [as_typed(one) for one in found]
    shared = commonprefix(texts)  # noqa: RUF071 - they are not paths.
    if len(found) == 1 or (len(shared) > replaces and '"' not in shared):
        line.delete_before_cursor(replaces)
        ends = len(found) == 1 and not found[0].goes_on and line.document.current_char != " "
        line.insert_text(shared + " " * ends)
        replaces = len(shared)
    if len(found) > 1:
        shown = seat.desk.out.shown
        choices = [
            Completion(text, -replaces, shown(one.text), shown(clipped(one.about, _LONGEST_ABOUT)))
            for text, one in zip(texts, found, strict=True)
        ]
        line.complete_state = CompletionState(line.document, choices)
