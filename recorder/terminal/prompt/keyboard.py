"""Play at a keyboard, where a refused line comes back and nothing ends the session by accident."""

from collections import deque

from recorder.app.hints.remedies import Remedy, forced, remedy_for
from recorder.terminal.prompt.editor import MARK, Editor
from recorder.terminal.prompt.state import PromptState, is_leaving
from recorder.text.blocks import Span
from rules.wording import count


def play_by_keyboard(prompt: PromptState) -> None:
    out = prompt.console.out
    out.say(Span(prompt.state.name, "strong"), Span(" · ? for a crib · Ctrl-D leaves", "quiet"))
    Keyboard(prompt).play()


class Keyboard:
    def __init__(self, prompt: PromptState) -> None:
        self.prompt = prompt
        self.console = prompt.console
        self.editor = Editor(prompt)
        self.draft = ""
        """What the next prompt starts with."""
        self.remedy: Remedy | None = None
        self.waiting: deque[str] = deque()
        """Lines to carry out once the one at the prompt is recorded."""

    def play(self) -> None:
        while True:
            try:
                if not self._turn():
                    return
            except EOFError:
                return
            except KeyboardInterrupt:
                # An entry is stored whole or not at all. If it was stored, it shows as news.
                self.console.out.say(Span(" Stopped.", "quiet"))
                self._drop()

    def _turn(self) -> bool:
        self.console.out.flush()
        remedy = self.remedy
        typed = self.editor.read(self.draft or self.prompt.start_of_line, remedy)
        self.draft, self.remedy = "", None
        if typed.key == "drop":
            self._drop()
            return True
        first, *pasted = typed.text.splitlines() or [""]
        self.waiting.extendleft(reversed(pasted))
        if typed.key == "remedy" and remedy and remedy.unfinished:
            self.waiting.appendleft(first)
            self.draft = remedy.first
            return True
        if typed.key == "remedy" and remedy and remedy.instead:
            self.waiting.extendleft(reversed(remedy.instead))
        elif typed.key == "remedy" and remedy:
            self.waiting.extendleft([first, remedy.first] if remedy.first else [forced(first)])
        elif is_leaving(first):
            return False
        elif not self._carry_out(first):
            return True
        while self.waiting:
            if is_leaving(line := self.waiting.popleft()):
                return False
            if line.strip():
                self.console.out.say(Span(MARK, "strong"), line, hang=2)
                if not self._carry_out(line):
                    break
        return True

    def _carry_out(self, line: str) -> bool:
        self.editor.remember(line)
        self.prompt.say_news(self.prompt.news())
        outcome = self.prompt.do(line)
        if (problem := outcome.problem) is None:
            return True
        self.console.complain(problem, changed_campaign=outcome.changed_campaign)
        if not outcome.changed_campaign and not line.lstrip().startswith("?"):
            self.draft, self.remedy = line, remedy_for(problem, line, self.prompt.state)
        if left := sum(bool(later.strip()) for later in self.waiting):
            waits = count(left, "more line waits", "more lines wait")
            self.console.out.say(Span(f"{waits} for this one; Ctrl-C drops all.", "quiet"))
        return False

    def _drop(self) -> None:
        self.draft, self.remedy = "", None
        self.waiting.clear()
        self.prompt.stop_asking()
