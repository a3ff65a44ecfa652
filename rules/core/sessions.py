"""The timeline's structure: sessions, scenes and notes. No event stores a session's number."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from rules.core.base import Intent, Names, StoryEvent
from rules.core.ruling import AnyRuling
from rules.core.state import AnyState
from rules.core.timeline import Beat
from rules.errors import Refusal


class SessionStarted(StoryEvent, frozen=True, tag="session.started/1"):
    changes_any_sheet = True
    cuts_the_scene = True

    title: str = ""
    date: str = ""
    """The date as YYYY-MM-DD. Empty means the day on which the entry was made."""

    def apply(self, state: AnyState) -> None:
        state.open_session(self.title)

    def tell(self, names: Names) -> str:
        return f"Session starts: {self.title}" if self.title else "Session starts"


class SessionEnded(StoryEvent, frozen=True, tag="session.ended/1"):
    changes_any_sheet = True
    cuts_the_scene = True
    ends_the_scene = True

    def apply(self, state: AnyState) -> None:
        if state.session_open:
            state.close_session()

    def tell(self, names: Names) -> str:
        return "Session ends"


class SessionSummarised(StoryEvent, frozen=True, tag="session.summarised/1"):
    """The summary of the latest session at this point in the timeline, open or ended."""

    text: str

    def tell(self, names: Names) -> str:
        return f"Summary: {self.text}"


class SceneStarted(StoryEvent, frozen=True, tag="scene.started/1"):
    cuts_the_scene = True

    opens_session: ClassVar[bool] = True

    title: str

    def apply(self, state: AnyState) -> None:
        state.scene_start = state.line_id
        state.start_scene()

    def tell(self, names: Names) -> str:
        return f"Scene: {self.title}"


class Noted(StoryEvent, frozen=True, tag="note.made/1"):
    text: str

    def tell(self, names: Names) -> str:
        return f"Note: {self.text}"


def session_numbers(state: AnyState, timeline: Iterable[Beat]) -> Iterator[int]:
    """The session that each beat belongs to, when the timeline goes on from `state`.

    Bookkeeping between two sessions belongs to the next. A summary belongs to the last.
    """
    session, is_open = state.session, state.session_open
    for beat in timeline:
        looks_back = False
        for event in beat.events:
            if isinstance(event, SessionStarted) or (
                event.opens_session and not (is_open or beat.between)
            ):
                session, is_open = session + 1, True
            elif isinstance(event, SessionEnded):
                looks_back, is_open = is_open, False
            elif isinstance(event, SessionSummarised):
                looks_back = session > 0
        yield session if is_open or looks_back else session + 1


class StartSession(Intent, frozen=True, tag="session.start/1"):
    title: str = ""
    date: str = ""

    def decide(self, ruling: AnyRuling) -> None:
        if ruling.state.session_open:
            ruling.remark(f"Session {ruling.state.session} was still open, and ends here.")
        ruling.emit(SessionStarted(self.title, self.date))


class EndSession(Intent, frozen=True, tag="session.end/1"):
    def decide(self, ruling: AnyRuling) -> None:
        if not ruling.state.session_open:
            ruling.forbid("No session is open.", "`session start` opens one.")
        ruling.emit(SessionEnded())


class SummariseSession(Intent, frozen=True, tag="session.summary/1"):
    text: str

    def decide(self, ruling: AnyRuling) -> None:
        if not ruling.state.session:
            raise Refusal("There is no session to sum up yet.", "`session start` opens one.")
        ruling.emit(SessionSummarised(self.text))


class StartScene(Intent, frozen=True, tag="scene/1"):
    title: str

    def decide(self, ruling: AnyRuling) -> None:
        ruling.emit(SceneStarted(self.title))


class Note(Intent, frozen=True, tag="note/1"):
    text: str

    def decide(self, ruling: AnyRuling) -> None:
        ruling.emit(Noted(self.text))


KINDS = (
    SessionStarted,
    SessionEnded,
    SessionSummarised,
    SceneStarted,
    Noted,
    StartSession,
    EndSession,
    SummariseSession,
    StartScene,
    Note,
)
