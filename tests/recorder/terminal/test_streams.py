"""Consoles, pipes and redirection, as Windows and its shells have them."""

import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from recorder.files import streams, windows_console
from recorder.terminal import console
from recorder.terminal.console import Stream
from recorder.text.blocks import Span
from tests.pretending import pretend
from tests.recorder.terminal.prompt.screen import CREWLOG, PATIENCE


class Kernel:
    """Stands for kernel32."""

    mode = 0x3
    knows_escape_codes = True
    code_page = 437

    def GetConsoleMode(self, handle, mode):  # noqa: N802
        mode.contents.value = self.mode or 0
        return self.mode is not None

    def SetConsoleMode(self, handle, mode):  # noqa: N802
        if self.knows_escape_codes:
            self.mode = mode
        return self.knows_escape_codes

    def GetConsoleOutputCP(self):  # noqa: N802
        return self.code_page


class Device(io.StringIO):
    def isatty(self):
        return True

    def fileno(self):
        return 1


@pytest.fixture
def kernel(monkeypatch):
    fake = Kernel()
    pretend(monkeypatch, "win32", streams, console)
    monkeypatch.setattr(windows_console, "_kernel", lambda: fake)
    monkeypatch.setattr(windows_console, "_handle", lambda file: file)
    for name in ("TERM", "NO_COLOR", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)
    return fake


@pytest.fixture
def feed(monkeypatch):
    def feed(data):
        stdin = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), "utf-8")
        monkeypatch.setattr(sys, "stdin", stdin)

    return feed


def shown_on(device):
    Stream(device).say(Span("Oops", "bad"))
    return device.getvalue()


def test_the_classic_console_is_asked_to_take_escape_codes(kernel):
    assert (shown_on(Device()), kernel.mode) == ("\x1b[1;31mOops\x1b[0m\n", 0x7)


def test_a_console_that_cannot_take_them_gets_plain_text(kernel):
    kernel.knows_escape_codes = False
    assert shown_on(Device()) == "Oops\n"


def test_nul_is_not_taken_for_a_console(kernel):
    assert streams.is_terminal(Device())
    kernel.mode = None
    assert not streams.is_terminal(Device())


@pytest.mark.parametrize(
    ("chosen", "written"), [("", "Кира\n".encode()), ("cp1251", "Кира\n".encode("cp1251"))]
)
def test_redirected_output_is_utf8_unless_another_is_chosen(kernel, monkeypatch, chosen, written):
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    for name in ("stdin", "stdout", "stderr"):
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1251", newline="\r\n"))
    streams.use_utf8()
    for stream in (sys.stdout, sys.stderr):
        print("Кира", file=stream, flush=True)
        assert stream.buffer.getvalue() == written
    assert sys.stdin.encoding == (chosen or "utf-8")


@pytest.mark.parametrize(
    ("code_page", "piped"), [(437, "Кира 0 -> 2\n"), (65001, "Кира 0 → 2\n"), (0, "Кира 0 → 2\n")]
)
def test_a_pipe_that_a_shell_may_misread_gets_plain_signs_and_every_letter(
    kernel, code_page, piped
):
    kernel.code_page = code_page
    reading, writing = os.pipe()
    for target in (writing, "out.txt"):
        with open(target, "w", encoding="utf-8") as file:  # noqa: PTH123
            Stream(file).say("Кира 0 → 2")
    with os.fdopen(reading, encoding="utf-8") as pipe:
        assert (pipe.read(), Path("out.txt").read_text("utf-8")) == (piped, "Кира 0 → 2\n")


@pytest.mark.parametrize("command", [["play"], ["run", "-"]])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_what_is_piped_in_is_recorded_as_it_was_typed(table, kernel, feed, command, encoding):
    feed("add Кира \r\nadd Dex\r\n".encode(encoding))
    assert table.shell(*command)[::2] == (0, "")
    assert [sheet.name for sheet in table.state.characters.values()] == ["Кира", "Dex"]


@pytest.mark.parametrize("command", [["play"], ["run", "-"]])
@pytest.mark.parametrize("encoding", ["cp1251", "utf-16"])
def test_text_in_another_encoding_is_refused(table, kernel, feed, command, encoding):
    feed("add Кира\r\n".encode(encoding))
    status, _, errors = table.shell(*command)
    assert status and "UTF-8" in errors and table.entry == 1


def test_only_on_windows_is_an_invalid_argument_a_closed_pipe(monkeypatch):
    invalid = OSError(errno.EINVAL, "Invalid argument")
    pretend(monkeypatch, "linux", streams)
    assert not streams.is_closed_pipe(invalid)
    pretend(monkeypatch, "win32", streams)
    assert streams.is_closed_pipe(invalid)
    assert not streams.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.txt"))


def test_any_letter_goes_through_real_pipes(table):
    command = [*CREWLOG, "--campaign", table.path, "play"]
    lines = "add Oré\nadd Кира\nstress Кир 99x\n".encode()
    done = subprocess.run(command, input=lines, capture_output=True, timeout=PATIENCE)
    assert [sheet.name for sheet in table.state.characters.values()] == ["Oré", "Кира"]
    assert "Кира" in done.stdout.decode() and "Кир" in done.stderr.decode()
    assert b"\r" not in done.stdout


def test_a_reader_that_has_left_is_no_fault(table):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*CREWLOG, "--campaign", table.path, "log"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=PATIENCE)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
