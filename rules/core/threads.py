"""Opening and closing threads."""

from rules.core.base import Event, Id, Intent, Names
from rules.core.editing import apply_edits
from rules.core.fields import Draft, Edit
from rules.core.notebook_sheets import Thread
from rules.core.ruling import AnyRuling
from rules.core.sheets import AddsSheet
from rules.core.state import AnyState, lookup
from rules.errors import Refusal
from rules.names import comparable


class ThreadOpened(Event, frozen=True, tag="thread.opened/1"):
    thread: Id
    text: str
    secret: bool = False

    def apply(self, state: AnyState) -> None:
        state.threads[self.thread] = Thread(name=self.text, secret=self.secret)

    def tell(self, names: Names) -> str:
        return f"New thread{', secret' if self.secret else ''}: {names[self.thread]}"

    def makes(self) -> tuple[Id, str]:
        return self.thread, self.text


class ThreadClosed(Event, frozen=True, tag="thread.closed/1"):
    thread: Id

    def apply(self, state: AnyState) -> None:
        lookup(state.threads, self.thread, "thread").closed = True

    def tell(self, names: Names) -> str:
        return f"Thread closed: {names[self.thread]}"


class OpenThread(AddsSheet, frozen=True, tag="thread/1"):
    text: str
    edits: tuple[Edit, ...] = ()
    secret: bool = False

    def decide(self, ruling: AnyRuling) -> None:
        text = " ".join(self.text.split())
        if any(
            comparable(t.name) == comparable(text) for t in ruling.state.open_threads().values()
        ):
            raise Refusal("That thread is open already.", "`threads` lists them.")
        ruling.emit(ThreadOpened(thread := ruling.new_id("t"), text, self.secret))
        apply_edits(Draft(ruling, thread, Thread(name=text)), self.edits)


class CloseThread(Intent, frozen=True, tag="thread.close/1"):
    thread: Id

    def decide(self, ruling: AnyRuling) -> None:
        if lookup(ruling.state.threads, self.thread, "thread").closed:
            raise Refusal("That thread is closed already.", "`threads` lists the open ones.")
        ruling.emit(ThreadClosed(self.thread))


KINDS = (ThreadOpened, ThreadClosed, OpenThread, CloseThread)
