"""Standard output and standard error, and showing an outcome on them."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import TextIO

from recorder.answers import outcomes
from recorder.app.outcome import Outcome
from recorder.store.failures import Notices
from recorder.text.blocks import Block, Span, Text, paragraph
from recorder.text.escaping import harmless
from recorder.text.formatter import Formatter
from rules.errors import Problem

_NARROWEST = 20
_LINES_AT_A_TIME = 1000


class Stream:
    def __init__(self, file: TextIO) -> None:
        self.file = file
        self.is_screen = file.isatty()
        dumb = os.environ.get("TERM") == "dumb"
        self.colour = self.is_screen and not dumb and not os.environ.get("NO_COLOR")
        self._plain_signs = False
        if sys.platform == "win32":
            from recorder.files.streams import is_terminal, may_be_misread, takes_escape_codes

            self.is_screen = is_terminal(file)
            self.colour = self.colour and self.is_screen and takes_escape_codes(file)
            self._plain_signs = may_be_misread(file)

    @property
    def formatter(self) -> Formatter:
        """A formatter that is made afresh each time, since the window can be resized."""
        width = None
        if self.is_screen:
            from shutil import get_terminal_size

            width = max(_NARROWEST, get_terminal_size().columns)
        return Formatter(width, self.colour, self.file.encoding or "utf-8", self._plain_signs)

    def show(self, blocks: Iterable[Block]) -> None:
        lines = self.formatter.lines_of(blocks)
        while text := "".join(islice(lines, _LINES_AT_A_TIME)):
            self.file.write(text)

    def say(self, *parts: Text, indent: int = 0, hang: int = 0) -> None:
        self.show([paragraph(*parts, indent=indent, hang=hang)])

    def flush(self) -> None:
        self.file.flush()


class Console:
    def __init__(self, out: TextIO | None = None, err: TextIO | None = None) -> None:
        self.out = Stream(out or sys.stdout)
        self.err = Stream(err or sys.stderr)
        self.notices = Notices(self._say_waiting, self.warn)

    def answer(self, outcome: Outcome) -> None:
        """Show an outcome's reports and warnings, but not its problem."""
        self.out.show(outcomes.answer(outcome.reports, self.out.formatter.width))
        if outcome.warnings:
            self.err.show(outcomes.warnings(outcome.warnings))

    def complain(self, problem: Problem, *, changed_campaign: bool = False) -> None:
        self.out.flush()
        pointing = self.err.formatter
        self.err.show(
            outcomes.complaint(problem, changed_campaign=changed_campaign, pointing=pointing)
        )

    def warn(self, text: str) -> None:
        self.err.show(outcomes.warnings([text]))

    @contextmanager
    def progress_bar(self, what: str) -> Iterator[Callable[[int, int], None] | None]:
        if not self.err.is_screen:
            yield None
            return
        import rich.console
        from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

        columns = (
            TextColumn("Printing {task.description}", markup=False),
            BarColumn(),
            TimeElapsedColumn(),
        )
        bar = Progress(*columns, console=rich.console.Console(file=self.err.file), transient=True)
        task = bar.add_task(harmless(what), total=None)
        with bar:
            yield lambda done, total: bar.update(task, completed=done, total=total)

    def _say_waiting(self, text: str) -> None:
        self.err.say(Span(text, "notice"))
        self.err.flush()
