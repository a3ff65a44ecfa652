"""A child process for work on someone else's file, which limits its own time and memory."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Thread
from typing import Any

SECONDS_ON_THE_CLOCK = 60
"""The parent's time limit. On Windows a child cannot stop itself during one long operation."""

_OUT_OF_TIME = 2
_SECONDS_TO_START = 0.2
_SECONDS_BETWEEN_LOOKS = 0.05


def command_for(module: str) -> list[str]:
    """The command line for a child process that calls the module's `serve`."""
    start = f"import sys; sys.path.append(sys.argv[1]); from {module} import serve; serve()"
    # -P keeps the current folder off the path, since it may have its own `templates` or `rules`.
    return [sys.executable, "-P", "-c", start, str(Path(__file__).parents[2])]


def json_from(module: str, data: bytes) -> Any:
    """What that module's `serve` prints for this input. None if it was stopped."""
    with suppress(subprocess.TimeoutExpired, ValueError):
        command = command_for(module)
        done = subprocess.run(
            command, input=data, capture_output=True, timeout=SECONDS_ON_THE_CLOCK
        )
        return json.loads(done.stdout)
    return None


def limit_memory(most: int) -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # A lower limit is in force, or the system has none.
            resource.setrlimit(resource.RLIMIT_DATA, (most, most))


def limit_time(seconds: float) -> None:
    """End this process after so much more processor time. A slow machine gets more."""
    seconds *= _slowness()
    if sys.platform == "win32":
        _watcher().deadline = time.process_time() + seconds
    else:
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)


@cache
def _slowness() -> float:
    """How much slower than usual this machine is, judged by how long the process took to start."""
    return max(1.0, time.process_time() / _SECONDS_TO_START)


class _Watcher:
    """Windows has no timer of processor time, so a thread looks at how much has been used."""

    def __init__(self) -> None:
        self.deadline = float("inf")
        Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while time.process_time() < self.deadline:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        os._exit(_OUT_OF_TIME)


_watcher = cache(_Watcher)
