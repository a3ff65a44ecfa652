"""Running a table's own templates in a child process, with limits on its time and memory.

Jinja's sandbox keeps a template from files, but not from looping or allocating without end.
The parent sends a pickled request for each document, and the child answers with a line of JSON.
"""

import json
import os
import pickle
import re
import signal
import subprocess
import sys
import time
import weakref
from contextlib import suppress
from pathlib import Path
from threading import Thread, Timer
from typing import Any

from exports.template_folder import WAY_OUT
from exports.templating import Engine, Form, Look
from rules.errors import Problem, Refusal

_MOST_MEMORY = 300 * 2**20
_SECONDS = 1.0
"""Of processor time, for the smallest document. The built-in templates take a third of that."""
_SECONDS_PER_MEGABYTE = 10.0
_SECONDS_TO_START = 0.2
"""A machine that takes longer to start the child gets more time in proportion."""
_EMBEDDED_FILE = re.compile(rb";base64,[\w+/=]+")
"""Pictures and fonts do not count towards a size."""
_CHARACTERS, _CHARACTERS_PER_BYTE = 300_000, 20
_TAGS, _TAGS_PER_BYTE = 10_000, 1
"""How large any document may be, and how much larger for each byte of its data."""
_SECONDS_ON_THE_CLOCK = 60
"""Windows cannot stop the child in the middle of one long operation, so its parent does."""
_SECONDS_BETWEEN_LOOKS = 0.05


class TemplateProcess:
    """The child lasts as long as this does, so that it compiles each template only once."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._child = subprocess.Popen(
            # -P, since a campaign's folder may well have a `templates` or `rules` of its own.
            [sys.executable, "-P", "-c", _START, str(Path(__file__).parents[1])],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.stop = weakref.finalize(self, _stop, self._child)

    def render(self, form: Form, name: str, view: dict[str, Any]) -> str:
        child = self._child
        assert child.stdin and child.stdout and self._look.folder
        alarm = Timer(_SECONDS_ON_THE_CLOCK, child.kill)
        alarm.start()
        try:
            with suppress(OSError):  # A child that has died is reported below.
                pickle.dump((self._look, form, name, pickle.dumps(view)), child.stdin)
                child.stdin.flush()
            answer = child.stdout.readline()
        finally:
            alarm.cancel()
        if not answer.endswith(b"\n"):
            raise Refusal(
                f"The templates in {self._look.folder.path} took too much time or memory to make"
                f" {name}, and were stopped.",
                f"Look for a loop or a repetition that is too long. {WAY_OUT}",
            )
        match json.loads(answer):
            case [message, hint]:
                raise Refusal(message, hint)
            case text:
                return str(text)


_START = f"import sys; sys.path.append(sys.argv[1]); from {__name__} import serve; serve()"


def serve() -> None:
    """The child's side. It ends when its input does, or its time or memory."""
    _limit_memory()
    engine, slowness = None, max(1.0, time.process_time() / _SECONDS_TO_START)
    limit_time = _TimeWatcher().limit if sys.platform == "win32" else _limit_time
    while True:
        look, form, name, view = pickle.load(sys.stdin.buffer)
        engine = engine or Engine(look, runs_own=True)
        data_bytes = len(_EMBEDDED_FILE.sub(b"", view))
        limit_time(slowness * (_SECONDS + _SECONDS_PER_MEGABYTE * data_bytes / 2**20))
        answer: str | list[str]
        try:
            answer = engine.render(form, name, pickle.loads(view))
            if _is_outsized(answer, data_bytes):
                return
        except Problem as problem:
            answer = [problem.message, problem.hint]
        print(json.dumps(answer), flush=True)


def _is_outsized(document: str, data_bytes: int) -> bool:
    """Whether laying it out would take too long."""
    text = _EMBEDDED_FILE.sub(b"", document.encode(errors="replace"))
    return (
        len(text) > _CHARACTERS + _CHARACTERS_PER_BYTE * data_bytes
        or text.count(b"<") > _TAGS + _TAGS_PER_BYTE * data_bytes
    )


def _limit_time(seconds: float) -> None:
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)


class _TimeWatcher:
    """Windows has no timer of processor time, so a thread looks at how much has been used."""

    def __init__(self) -> None:
        self._deadline = float("inf")
        Thread(target=self._watch, daemon=True).start()

    def limit(self, seconds: float) -> None:
        self._deadline = time.process_time() + seconds

    def _watch(self) -> None:
        while time.process_time() < self._deadline:
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        os._exit(1)


def _limit_memory() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # A lower limit is in force, or the system has none.
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))


def _stop(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    with suppress(OSError), child:  # Leaving the block closes the pipes and waits.
        pass
