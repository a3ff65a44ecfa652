"""Running a table's own templates in a child process, with limits on its time and memory.

Jinja's sandbox keeps a template from files, but not from looping or allocating without end.
The parent sends a pickled request for each document, and the child answers with a line of JSON.
"""

import json
import pickle
import re
import subprocess
import sys
import weakref
from contextlib import suppress
from threading import Timer
from typing import Any

from exports.child_process import SECONDS_ON_THE_CLOCK, command_for, limit_memory, limit_time
from exports.template_folder import WAY_OUT
from exports.templating import Engine, Form, Look
from rules.errors import Problem, Refusal

_MOST_MEMORY = 300 * 2**20
_SECONDS = 1.0
"""Of processor time, for the smallest document. The built-in templates take a third of that."""
_SECONDS_PER_MEGABYTE = 10.0
_EMBEDDED_FILE = re.compile(rb";base64,[\w+/=]+")
"""Pictures and fonts do not count towards a size."""
_CHARACTERS, _CHARACTERS_PER_BYTE = 300_000, 20
_TAGS, _TAGS_PER_BYTE = 10_000, 1
"""How large any document may be, and how much larger for each byte of its data."""


class TemplateProcess:
    """The child lasts as long as this does, so that it compiles each template only once."""

    def __init__(self, look: Look) -> None:
        self._look = look
        self._child = subprocess.Popen(
            command_for(__name__),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.stop = weakref.finalize(self, _stop, self._child)

    def render(self, form: Form, name: str, view: dict[str, Any]) -> str:
        child = self._child
        assert child.stdin and child.stdout and self._look.folder
        alarm = Timer(SECONDS_ON_THE_CLOCK, child.kill)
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


def serve() -> None:
    """The child's side. It ends when its input does, or its time or memory."""
    limit_memory(_MOST_MEMORY)
    engine = None
    while True:
        look, form, name, view = pickle.load(sys.stdin.buffer)
        engine = engine or Engine(look, runs_own=True)
        data_bytes = len(_EMBEDDED_FILE.sub(b"", view))
        limit_time(_SECONDS + _SECONDS_PER_MEGABYTE * data_bytes / 2**20)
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


def _stop(child: "subprocess.Popen[bytes]") -> None:
    child.kill()
    with suppress(OSError), child:  # Leaving the block closes the pipes and waits.
        pass
