"""Reading lines until the GM leaves: from a keyboard, or from a pipe."""

import os
import sys

from recorder.app.comments import without_comment
from recorder.files.streams import is_terminal
from recorder.terminal.prompt.state import PromptState, is_leaving
from recorder.text.blocks import Span, Verbatim


def play_at(prompt: PromptState) -> int:
    """Run the prompt. Returns the exit status, which for a pipe is the worst of its lines'."""
    if sys.stdin is None:
        return 0
    typed = is_terminal(sys.stdin)
    if typed and prompt.console.out.is_screen and os.environ.get("TERM") not in ("dumb", "unknown"):
        from recorder.terminal.prompt.keyboard import play_by_keyboard

        play_by_keyboard(prompt)
        return 0
    status = _play_plainly(prompt, typed)
    return 0 if typed else status


def _play_plainly(prompt: PromptState, typed: bool) -> int:
    """Read lines with no editor. A refused line is reported, and the rest are still played."""
    console, status, number = prompt.console, 0, 0
    while True:
        try:
            if typed:
                console.out.show([Verbatim(f"› {prompt.start_of_line}")])
            console.out.flush()
            # Bytes that are not text reach the parser, which refuses just that line.
            text = sys.stdin.buffer.readline().decode(sys.stdin.encoding, "surrogateescape")
            line = text.strip().lstrip("\ufeff")
            if not text or is_leaving(line):
                return status
            number += 1
            news = prompt.news()
            prompt.say_news(news if typed else ())
            line = prompt.start_of_line + line
            outcome = prompt.do(line if typed else without_comment(line, prompt.campaign))
            if outcome.problem:
                if not typed:
                    console.err.say(Span(f"Line {number}: {line[:120]}", "quiet"))
                console.complain(outcome.problem, changed_campaign=outcome.changed_campaign)
            status = max(status, outcome.exit_status)
        except KeyboardInterrupt:
            if not typed:
                raise
            console.out.say()
            prompt.stop_asking()
