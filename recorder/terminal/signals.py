"""Ending tidily when the terminal is closed, or the system asks."""

import os
import signal
import stat
import sys
from contextlib import suppress

_AGAIN_SECONDS = 0.05


class Terminated(SystemExit):
    """Raised on a signal to stop. Unwinding rolls back a transaction and removes scratch files."""

    def __init__(self, number: int) -> None:
        super().__init__(128 + number)
        self.number = number


def unwind_on_termination() -> None:
    for name in ("SIGHUP", "SIGTERM", "SIGBREAK"):
        number = getattr(signal, name, None)  # Windows has SIGBREAK in place of SIGHUP.
        if number and signal.getsignal(number) != signal.SIG_IGN:  # SIGHUP is ignored under nohup.
            signal.signal(number, _terminate)
    sys.unraisablehook = _signal_again


def _signal_again(dropped: "sys.UnraisableHookArgs") -> None:
    """Resend the signal if Python dropped its exception in a finaliser.

    Otherwise the program would go on running.
    """
    if not isinstance(dropped.exc_value, Terminated):
        sys.__unraisablehook__(dropped)
        return
    from threading import Timer

    again = Timer(_AGAIN_SECONDS, _signal_this_process, [dropped.exc_value.number])
    again.daemon = True
    again.start()


def _signal_this_process(number: int) -> None:
    if sys.platform == "win32":  # There, os.kill ends a process without running its handler.
        signal.raise_signal(number)
    else:
        os.kill(os.getpid(), number)


def _terminate(number: int, frame: object) -> None:
    # A closing terminal often sends two signals. The second must not cut the tidying short.
    error = sys.exception()
    while error and not isinstance(error, Terminated):
        error = error.__context__
    if error is None:
        if number == getattr(signal, "SIGHUP", None):
            _let_go_of_the_terminal()
        raise Terminated(number)


def _let_go_of_the_terminal() -> None:
    """Send output to the null device, since the prompt writes on exit and the terminal is gone."""
    for descriptor in (1, 2):
        with suppress(OSError):
            if stat.S_ISCHR(os.fstat(descriptor).st_mode):
                os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
