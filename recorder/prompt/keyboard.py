"""Play at a keyboard, where a refused line comes back and nothing ends the session by accident."""

from collections import deque

from recorder.cli.terminal import Span
from recorder.prompt.editor import MARK, Editor
from recorder.prompt.remedies import Remedy, forced, remedy_for
from recorder.prompt.seat import Seat, is_leaving
from rules.errors import Problem
from rules.wording import count


def play_by_keyboard(seat: Seat) -> None:
    out = seat.desk.out
    out.say(Span(seat.state.name, "strong"), Span(" · ? for a crib · Ctrl-D leaves", "quiet"))
    Keyboard(seat).play()


class Keyboard:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.desk = seat.desk
        self.editor = Editor(seat)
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
                # An entry is whole or absent. If it got in, it shows as news.
                self.desk.out.say(Span(" Stopped.", "quiet"))
                self._drop()

    def _turn(self) -> bool:
        self.desk.out.stream.flush()
        remedy = self.remedy
        typed = self.editor.read(self.draft, remedy)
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
        if typed.key == "remedy" and remedy:
            self.waiting.extendleft([first, remedy.first] if remedy.first else [forced(first)])
        elif is_leaving(first):
            return False
        elif not self._carry_out(first):
            return True
        while self.waiting:
            if is_leaving(line := self.waiting.popleft()):
                return False
            if line.strip():
                self.desk.out.say(Span(MARK, "strong"), line, hang=2)
                if not self._carry_out(line):
                    break
        return True

    def _carry_out(self, line: str) -> bool:
        self.editor.remember(line)
        self.seat.say_news(self.seat.news())
        try:
            self.seat.do(line)
        except Problem as problem:
            self.desk.out.stream.flush()
            self.desk.complain(problem)
            if not self.desk.recorded and not line.lstrip().startswith("?"):
                self.draft, self.remedy = line, remedy_for(problem, line, self.seat.state)
            if left := sum(bool(later.strip()) for later in self.waiting):
                waits = count(left, "more line waits", "more lines wait")
                self.desk.out.say(Span(f"{waits} for this one; Ctrl-C drops all.", "quiet"))
            return False
        return True

    def _drop(self) -> None:
        self.draft, self.remedy = "", None
        self.waiting.clear()
