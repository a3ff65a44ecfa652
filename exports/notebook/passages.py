"""The timeline as a run of texts to scan. No index is kept, so none can be out of date."""

from collections.abc import Container, Iterable, Iterator, Sequence

from msgspec import Struct

from exports.text.mentions import Mentions
from rules.core.base import Event, Id, Names
from rules.core.fields import FieldSet, ItemListed, SheetEvent
from rules.core.prose import GM_NOTES, TextAdded
from rules.core.sessions import Noted, SceneStarted, SessionEnded, SessionStarted
from rules.core.timeline import Beat
from rules.names import searchable

_WRITING = {FieldSet, TextAdded, ItemListed}


class Passage(Struct, gc=False):
    """One line of the timeline, in words."""

    beat: Beat
    session: int
    in_play: bool
    """False between two sessions, where `session` is the next one."""
    scene: str
    text: str
    written: str
    """The text that the line wrote on sheets."""
    secret: bool

    @property
    def edited(self) -> Id | None:
        """The sheet that the line edited, if it only edited. A status change counts as more."""
        headline = self.beat.events[0]
        is_all = self.written and not (self.beat.note or _status_set_by(headline))
        return headline.who if is_all and isinstance(headline, SheetEvent) else None

    @property
    def when(self) -> str:
        session = f"session {self.session}" if self.in_play else f"before session {self.session}"
        return f"{session}, {self.scene}" if self.scene else session


def passages(
    timeline: Iterable[Beat], sessions: Sequence[int], names: Names, unseen: Container[int] = ()
) -> Iterator[Passage]:
    """A passage for each beat. `unseen` has further line ids to mark as secret."""
    scene, opened, is_open = "", 0, False
    for beat, session in zip(timeline, sessions, strict=True):
        if not beat.events:
            continue
        headline = beat.events[0]
        if type(headline) is SessionStarted or (beat.opens_session and not is_open):
            scene, opened, is_open = "", session, True
        if type(headline) is SceneStarted:
            scene = headline.title
        elif headline.ends_the_scene:
            scene, is_open = "", is_open and type(headline) is not SessionEnded
        told = " · ".join([text for event in beat.events if (text := _told(event, names))])
        text = f"{told}: {beat.note}" if told and beat.note else told or beat.note
        secret = beat.secret or beat.line_id in unseen
        yield Passage(beat, session, session <= opened, scene, text, _written(beat, names), secret)


def appearances(who: Id, timeline: Iterable[Passage], mentions: Mentions) -> list[Passage]:
    """The lines that are about `who` or name them. Plain edits to a sheet do not count."""
    clues = mentions.clues(who)

    def appears(passage: Passage) -> bool:
        if any(who in event.ids() for event in passage.beat.events):
            return True
        text = searchable(passage.text)
        return any(clue in text for clue in clues) and who in mentions.in_text(passage.text)

    return [passage for passage in timeline if passage.text and appears(passage)]


def everyones_appearances(
    timeline: Iterable[Passage], mentions: Mentions
) -> dict[Id, list[Passage]]:
    """The `appearances` of everyone, found in one scan."""
    found: dict[Id, list[Passage]] = {}
    for passage in (passage for passage in timeline if passage.text):
        named = {who for event in passage.beat.events for who in event.ids()}
        for who in named | mentions.in_text(passage.text):
            found.setdefault(who, []).append(passage)
    return found


def _told(event: Event, names: Names) -> str:
    # The types are compared, since isinstance is slow on a struct.
    if type(event) is Noted:
        return event.text
    if type(event) is FieldSet and (status := _status_set_by(event)):
        return f"{names[event.who]} is {status}"
    return event.tell(names)


def _status_set_by(event: Event) -> str:
    return str(event.value) if type(event) is FieldSet and event.path == ("status",) else ""


def _written(beat: Beat, names: Names) -> str:
    texts = []
    for event in beat.events:
        match event if type(event) in _WRITING else None:
            case (
                FieldSet(who=who, path=path, value=str(text))
                | TextAdded(who=who, path=path, text=text)
                | ItemListed(who=who, path=path, item=text)
            ) if text:
                label = GM_NOTES.label if path == GM_NOTES.path else path[0].replace("_", " ")
                texts.append(f"{names[who]}, {label}: {names.get(Id(text), text)}")
    return " · ".join(texts)
