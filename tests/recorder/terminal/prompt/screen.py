"""A program in a real pseudo-terminal, and the screen that its user would see."""

import os
import sys
import time

import pexpect
import pyte

from tests.needs import needs_pty, require

CREWLOG = [sys.executable, "-m", "recorder"]
PATIENCE = 60
UP, CTRL_C, CTRL_D, CTRL_O = "\x1b[A", "\x03", "\x04", "\x0f"


class Screen:
    def __init__(self, command, columns=80, lines=24, **environment):
        require(needs_pty)
        plain = {"TERM": "xterm", "LC_ALL": "C.UTF-8", "NO_COLOR": "", "COLUMNS": "", "LINES": ""}
        self.child = pexpect.spawn(
            command[0],
            [str(word) for word in command[1:]],
            env=os.environ | plain | environment,
            dimensions=(lines, columns),
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(columns, lines)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""

    @property
    def text(self):
        return "\n".join(row.rstrip() for row in self.screen.display).rstrip()

    @property
    def line(self):
        """The row that the cursor is on."""
        return self.screen.display[self.screen.cursor.y].rstrip()

    def type(self, keys):
        self.child.send(keys)
        return self

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline and self._read(), f"The screen has:\n{self.text}"
        return self

    def shows(self, *texts):
        return self.until(lambda: all(text in self.text for text in texts))

    def has_line(self, text):
        return self.until(lambda: self.line == text)

    def exit_status(self):
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline, f"It is still running:\n{self.text}"
        return self.child.wait()

    def feed(self, data):
        self.raw += data
        self._stream.feed(data)

    def close(self):
        self.child.close(force=True)

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, 0.05)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.feed(data)
        return True
