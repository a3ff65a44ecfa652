"""Ending tidily when the terminal is closed, or the system asks."""

import os
import signal
import stat
import sys
from contextlib import suppress


class Terminated(SystemExit):
    """It unwinds like Ctrl-C, so a transaction rolls back and a scratch file is removed."""


def unwind_on_termination() -> None:
    for name in ("SIGHUP", "SIGTERM"):
        number = getattr(signal, name, None)  # Windows has no SIGHUP.
        if number and signal.getsignal(number) != signal.SIG_IGN:  # It is ignored under nohup.
            signal.signal(number, _terminate)


def _terminate(number: int, frame: object) -> None:
    # A closing terminal often sends two, and the second must not cut the tidying short.
    error = sys.exception()
    while error and not isinstance(error, Terminated):
        error = error.__context__
    if error is None:
        if number != signal.SIGTERM:
            _let_go_of_the_terminal()
        raise Terminated(128 + number)


def _let_go_of_the_terminal() -> None:
    """Writing to one that has closed fails, and the prompt writes as it tidies up."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if stat.S_ISCHR(os.fstat(descriptor).st_mode):
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
