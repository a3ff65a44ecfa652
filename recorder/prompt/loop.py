"""Reading lines until the GM leaves: from a keyboard, or from a pipe."""

import os
import sys

from recorder.cli.desk import Desk
from recorder.cli.terminal import Span
from recorder.prompt.seat import Seat, is_leaving
from rules.errors import Problem


def play_at(desk: Desk) -> None:
    seat = Seat(desk)
    typed = sys.stdin is not None and sys.stdin.isatty()
    if typed and desk.out.is_screen and os.environ.get("TERM") not in ("dumb", "unknown"):
        from recorder.prompt.keyboard import play_by_keyboard

        play_by_keyboard(seat)
        desk.status = 0
    elif sys.stdin is not None:
        status = _play_plainly(seat, typed)
        desk.status = 0 if typed else status


def _play_plainly(seat: Seat, typed: bool) -> int:
    """A refused line is reported and the rest go on. Returns the worst exit status."""
    desk, status, number = seat.desk, 0, 0
    while True:
        line = ""
        try:
            if typed:
                desk.out.write("› ")
            desk.out.stream.flush()
            raw = sys.stdin.buffer.readline()
            # Bytes that are not text reach the parser, which refuses just that line.
            line = raw.decode(sys.stdin.encoding, "surrogateescape").strip().lstrip("\ufeff")
            if not raw or is_leaving(line):
                return status
            number += 1
            news = seat.news()
            seat.say_news(news if typed else ())
            seat.do(line)
            status = max(status, desk.status)
        except Problem as problem:
            if not typed:
                desk.err.say(Span(f"Line {number}: {line[:120]}", "quiet"))
            desk.complain(problem)
            status = max(status, problem.exit_status)
        except KeyboardInterrupt:
            if not typed:
                raise
            desk.out.say()
