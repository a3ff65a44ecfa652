"""What the prompt's own keys do. The rest are the usual ones of a shell."""

from collections.abc import Callable
from os.path import commonprefix
from typing import Literal, NamedTuple

from prompt_toolkit.buffer import Buffer, CompletionState
from prompt_toolkit.completion import Completion
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_focus
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent

from recorder.terminal.prompt.bar import MOST_OPTIONS
from recorder.terminal.prompt.state import PromptState
from recorder.terminal.prompt.tab import as_typed, tabbed
from recorder.text.widths import clipped

_LONGEST_ABOUT = 70


class Typed(NamedTuple):
    text: str
    key: Literal["enter", "drop", "remedy"]


def bindings(line: Buffer, prompt: PromptState, can_remedy: Callable[[], bool]) -> KeyBindings:
    keys = KeyBindings()
    editing = has_focus(line)
    empty = editing & Condition(lambda: not line.text)

    @keys.add("enter", filter=editing)
    def _enter(event: KeyPressEvent) -> None:
        event.app.exit(result=Typed(line.text, "enter"))

    @keys.add("c-c", filter=editing)
    @keys.add("<sigint>")
    def _drop(event: KeyPressEvent) -> None:
        if not line.text:
            prompt.decline_offer()
        event.app.exit(result=Typed(line.text, "drop"))

    @keys.add("c-d", filter=empty)
    def _leave(event: KeyPressEvent) -> None:
        event.app.exit(exception=EOFError)

    @keys.add("c-o", filter=editing)
    def _remedy(event: KeyPressEvent) -> None:
        if can_remedy():
            event.app.exit(result=Typed(line.text, "remedy"))

    @keys.add("c-z")
    def _suspend(event: KeyPressEvent) -> None:
        event.app.suspend_to_background()

    @keys.add("tab", filter=editing)
    def _tab(event: KeyPressEvent) -> None:
        if line.complete_state:
            line.complete_next()
        else:
            _complete(line, prompt)

    def _take_offer(event: KeyPressEvent) -> None:
        offer = prompt.offer
        options = dict(enumerate(offer.options, offer.first_key)) if offer else {}
        if (option := options.get(int(event.data))) is None:
            event.app.output.bell()
            return
        line.document = Document(option.line + option.rest, len(option.line))
        if option.rest or option.line.endswith("="):
            _complete(line, prompt)

    for number in range(MOST_OPTIONS + 1):
        keys.add(str(number), filter=empty & Condition(lambda: bool(prompt.offer)))(_take_offer)
    return keys


def _complete(line: Buffer, prompt: PromptState) -> None:
    """Complete the word. This runs at once, not in a task, so keys typed ahead land after it."""
    replaces, found = tabbed(line.document.text_before_cursor, prompt.state)
    texts = [as_typed(one) for one in found]
    shared = commonprefix(texts)  # noqa: RUF071 - they are not paths.
    if len(found) == 1 or (len(shared) > replaces and '"' not in shared):
        line.delete_before_cursor(replaces)
        ends = len(found) == 1 and not found[0].goes_on and line.document.current_char != " "
        line.insert_text(f"{shared} " if ends else shared)
        replaces = len(shared)
    if len(found) > 1:
        shown = prompt.console.out.formatter.shown
        choices = [
            Completion(text, -replaces, shown(one.text), shown(clipped(one.about, _LONGEST_ABOUT)))
            for text, one in zip(texts, found, strict=True)
        ]
        line.complete_state = CompletionState(line.document, choices)
