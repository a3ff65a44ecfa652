"""The line being typed, with the offer above it and the read-back and the bar below."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial

from prompt_toolkit import Application
from prompt_toolkit.application import get_app, run_in_terminal
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition, has_completions, is_done
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.layout import (
    AnyContainer,
    ConditionalContainer,
    Container,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.controls import BufferControl, FormattedTextControl
from prompt_toolkit.layout.dimension import Dimension
from prompt_toolkit.layout.menus import CompletionsMenu, MultiColumnCompletionsMenu
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.lexers import Lexer
from prompt_toolkit.output import ColorDepth, create_output
from prompt_toolkit.output.vt100 import Vt100_Output
from prompt_toolkit.styles import Style
from prompt_toolkit.widgets import SearchToolbar

from recorder.app.hints.preview import ReadBack, preview
from recorder.app.hints.remedies import Remedy
from recorder.terminal.prompt import bar
from recorder.terminal.prompt.keys import Typed, bindings
from recorder.terminal.prompt.recall import Recall
from recorder.terminal.prompt.state import PromptState
from recorder.text.blocks import Span

MARK = "› "
_LOOK_SECONDS = 0.2
_MENU_ROWS = 8
# The terminal's own colours, which suit a light background as well as a dark one.
_STYLE = Style.from_dict(
    {
        "strong": "bold",
        "quiet": "ansibrightblack",
        "good": "bold ansigreen",
        "unknown": "underline bold ansired",
        "mixed": "bold ansiyellow",
        "bad": "bold ansired",
        "notice": "ansicyan",
        "completion-menu": "bg:default fg:default",
        "completion-menu.completion.current": "bg:default fg:default reverse",
        "completion-menu.meta.completion": "bg:default ansicyan",
        "completion-menu.meta.completion.current": "bg:default ansicyan",
        "completion-menu.multi-column-meta": "bg:default ansicyan",
    }
)


class Editor:
    def __init__(self, prompt: PromptState) -> None:
        self.prompt = prompt
        self.remedy: Remedy | None = None
        self._draft = ""
        self._read_back: tuple[object, str, ReadBack] = (None, "", ReadBack())
        self._recall = Recall(prompt.path)
        self.line = Buffer(history=self._recall, multiline=False)
        output = create_output(prompt.console.out.file)
        if isinstance(output, Vt100_Output):
            # The bar is just under the line, so nothing waits to be told where the cursor is.
            output.enable_cpr = False
        colours = (
            ColorDepth.ANSI_COLORS_ONLY if prompt.console.out.colour else ColorDepth.MONOCHROME
        )
        self._app: Application[Typed] = Application(
            self._layout(),
            style=_STYLE,
            key_bindings=bindings(self.line, prompt, self._can_remedy),
            color_depth=colours,
            output=output,
        )

    def read(self, draft: str, remedy: Remedy | None) -> Typed:
        """Read one line. Raises EOFError when the GM leaves."""
        self.remedy, self._draft = remedy, draft
        self.line.reset(Document(draft))
        return self._app.run(pre_run=self._start_watching)

    def remember(self, line: str) -> None:
        self._recall.remember(line)

    def _start_watching(self) -> None:
        self._app.create_background_task(self._watch())

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            shown = self.prompt.state
            if (news := self.prompt.news()) or self.prompt.warnings:
                await run_in_terminal(partial(self.prompt.say_news, news))
            elif self.prompt.state is not shown:
                self._app.invalidate()

    def _layout(self) -> Layout:
        search = SearchToolbar(ignore_case=True)
        mark = BeforeInput(self.prompt.console.out.formatter.shown(MARK), "class:strong")
        line = Window(
            BufferControl(
                self.line,
                [mark],
                lexer=_Marker(self._word_to_mark),
                search_buffer_control=search.control,
                preview_search=True,
            ),
            wrap_lines=True,
            dont_extend_height=True,
        )
        few = Condition(lambda: self._menu_rows() > 0)
        rows: list[AnyContainer] = [
            _rows(self._above),
            line,
            search,
            HSplit([CompletionsMenu(extra_filter=few)], height=self._menu_height),
            MultiColumnCompletionsMenu(extra_filter=has_completions & ~few),
            ConditionalContainer(_rows(self._below), ~has_completions),
            _rows(lambda: self._room().status(self.prompt.state)),
        ]
        return Layout(HSplit(rows), line)

    def _menu_rows(self) -> int:
        """A short menu has a row for each choice, with what it is. A longer one is in columns."""
        menu = self.line.complete_state
        choices = len(menu.completions) if menu and not self._app.is_done else 0
        return choices if choices <= _MENU_ROWS else 0

    def _menu_height(self) -> Dimension:
        return Dimension(max=self._menu_rows(), preferred=self._menu_rows())

    def _room(self) -> bar.Layout:
        size = self._app.output.get_size()
        return bar.Layout(self.prompt.console.out.formatter, size.columns, size.rows)

    def _can_remedy(self) -> bool:
        """Whether Ctrl-O applies. An offered line is withdrawn once the GM edits the draft."""
        if self.remedy and self.remedy.instead:
            return self.line.text == self._draft
        return bool(self.remedy and self.line.text.strip())

    def _above(self) -> list[bar.Row]:
        room = self._room()
        offer = room.offer(self.prompt.offer) if self.prompt.offer else []
        if not (self.remedy and self._can_remedy()):
            return offer
        key = Span(f"Ctrl-O {self.remedy.label}", "notice")
        if self._draft:
            return [room.line([key, Span("Ctrl-C drops it", "quiet")])]
        return [room.line([key]), *offer]

    def _below(self) -> list[bar.Row]:
        return self._room().read_back(self._previewed().parts)

    def _word_to_mark(self) -> tuple[int, int] | None:
        return None if self.line.complete_state else self._previewed().word

    def _previewed(self) -> ReadBack:
        """The line's read-back, worked out once for each text however often it is drawn."""
        state, text = self.prompt.state, self.line.text.partition("\n")[0]
        if self._read_back[0] is not state or self._read_back[1] != text:
            self._read_back = (state, text, preview(text, state))
        return self._read_back[2]


class _Marker(Lexer):
    """Underlines the word that is not understood."""

    def __init__(self, word: Callable[[], tuple[int, int] | None]) -> None:
        self._word = word

    def invalidation_hash(self) -> Hashable:
        return self._word()

    def lex_document(self, document: Document) -> Callable[[int], StyleAndTextTuples]:
        word = self._word() if document.text == get_app().current_buffer.text else None

        def fragments(number: int) -> StyleAndTextTuples:
            text = document.lines[number] if number < document.line_count else ""
            start, end = word if word and not number else (0, 0)
            return [("", text[:start]), ("class:unknown", text[start:end]), ("", text[end:])]

        return fragments


def _rows(rows_of: Callable[[], Sequence[bar.Row]]) -> Container:
    """Rows that take no room when there are none, and leave no trace once the line is entered."""

    @lru_cache(maxsize=1)
    def text_at(redraw: int) -> StyleAndTextTuples:
        fragments: StyleAndTextTuples = []
        for row in rows_of():
            fragments += [*((f"class:{span.style}", span.text) for span in row), ("", "\n")]
        return fragments[:-1]

    def text() -> StyleAndTextTuples:
        return text_at(get_app().render_counter)

    window = Window(FormattedTextControl(text), dont_extend_height=True)
    return ConditionalContainer(window, ~is_done & Condition(lambda: bool(text())))
