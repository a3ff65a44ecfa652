"""Ending tidily when the terminal is closed, or the system asks."""

import signal
import sys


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
        raise Terminated(128 + number)
