"""A post for each line that the players can see. It is made from their edition alone."""

from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from exports import recaps
from exports.documents import recap_markdown, short_formats
from exports.edition import Edition
from exports.games import views_of
from exports.recap.voice import Style
from exports.sentences import without_answered
from exports.templating.rendering import Renderer
from recorder.answers.entries import Recorded, changes_text, faces_of
from recorder.app.channel.messages import as_text, of_lines
from recorder.campaign.telling import Told, told
from recorder.language.controls import question
from rules.core.base import CREW, Names
from rules.core.changes import Change, clock_changes, sheet_changes
from rules.core.fields import Text
from rules.core.rolls import Roll
from rules.core.sessions import SessionEnded, SessionStarted
from rules.core.state import AnyState, Clock
from rules.core.timeline import Beat, fold, steps
from rules.core.waiting import WaitEnded
from rules.wording import capital, only_if

_MARKS = {"critical": "🌟", "success": "🟢", "partial": "🟡", "failure": "🔴", None: "🎲"}


class Post(Struct, frozen=True):
    text: str
    gist: str
    """A digest of what happened, without the numbers that an earlier correction can move."""
    recap: int = 0
    """The session whose recap this is."""
    document: str = ""
    """A digest of that recap in full."""


class Posts:
    """The posts, by line id. Only those from the first line that has changed are made again."""

    def __init__(self, left_out: Container[int], own_templates: Path | None) -> None:
        self._left_out, self._renderer = left_out, Renderer(own_templates)
        self._edition: Edition | None = None
        self._posts: dict[int, Post] = {}
        self._ends: dict[int, int] = {}
        """For each session that has ended, the line that ended it."""

    def of(self, players: Edition) -> dict[int, Post]:
        old, new = self._edition.timeline if self._edition else (), players.timeline
        pairs = enumerate(zip(old, new, strict=False))
        first = next((n for n, (a, b) in pairs if a is not b and a != b), min(len(old), len(new)))
        gone = {beat.line_id for beat in old[first:]}
        posts = {at: post for at, post in self._posts.items() if at not in gone}
        ends = {session: at for session, at in self._ends.items() if at not in gone}
        for index, beat, before, after in self._steps(players, first):
            if any(isinstance(event, SessionEnded) for event in beat.events):
                ends[players.sessions[index]] = beat.line_id
            elif post := _post(beat, before, after, players.names):
                posts[beat.line_id] = post
        if first < max(len(old), len(new)):
            # A summary or XP can follow a session's end, and belongs in its recap.
            changed = players.sessions[min(first, len(new) - 1)]
            changed -= first < len(old)
            posts |= self._recaps(players, {n: at for n, at in ends.items() if n >= changed})
        self._edition, self._posts, self._ends = players, posts, ends
        return {beat.line_id: posts[beat.line_id] for beat in new if beat.line_id in posts}

    def _steps(
        self, players: Edition, first: int
    ) -> Iterator[tuple[int, Beat, AnyState, AnyState]]:
        """Each beat to post from the index `first` on, with the states on either side of it."""
        timeline, earlier = players.timeline, self._edition
        wanted = [
            n for n in range(first, len(timeline)) if timeline[n].line_id not in self._left_out
        ]
        if not wanted:
            return
        if earlier and first == len(earlier.timeline) == len(timeline) - 1:
            yield first, timeline[first], earlier.state, players.state
            return
        start = _start_of_the_fold(timeline, wanted[0])
        state = fold(players.rules.blank_state(), timeline[:start])
        for index, step in enumerate(steps(state, timeline[start:]), start):
            if index >= first and step[0].line_id not in self._left_out:
                yield index, *step

    def _recaps(self, players: Edition, ends: dict[int, int]) -> dict[int, Post]:
        renderer, posts = self._renderer, {}
        for recap in recaps.recaps(players, None, ends, Style(renderer.own)) if ends else ():
            text = of_lines([short_formats(renderer, recap)[".md"](None).content.decode().strip()])
            whole = question(recap_markdown(renderer, recap).content)
            posts[ends[recap.number]] = Post(text, whole, recap.number, whole)
        return posts


def _start_of_the_fold(timeline: Sequence[Beat], first: int) -> int:
    """The index from which no beat reaches further back."""
    reached: set[int] = set()
    for index in reversed(range(len(timeline))):
        reached = (reached - {timeline[index].line_id}) | set(timeline[index].reaches())
        if index <= first and not reached:
            return index
    return 0


def _post(beat: Beat, before: AnyState, after: AnyState, latest_names: Names) -> Post | None:
    # Each thing has its name of the time, so that renaming it does not edit every earlier post.
    names = Names(latest_names)
    names.update(before.names())
    names.update(after.names())
    events = [event for event in beat.events if not isinstance(event, WaitEnded)]
    said = [one for one in told(events, names) if not one.only_counts]
    lines = [
        line
        for n, one in enumerate(said)
        for line in _lines(one, without_answered(one.text, events), n)
    ]
    if events and isinstance(events[0], Roll):
        lines.append(as_text(views_of(after.ENGINE).now(after).results.get(beat.line_id, "")))
    if after.session > before.session:
        starts = [event for event in events if isinstance(event, SessionStarted)]
        title = "".join(f": {as_text(one.title)}" for one in starts if one.title)
        lines[: len(starts)] = [f"## Session {after.session}{title}"]
    lines += only_if(beat.note, f"> {as_text(beat.note)}")
    changed = _what_changed(before, after, names, said[0].text if said else "")
    text = of_lines([*lines, as_text(changed)])
    return Post(text, question(lines or text)) if text else None


def _what_changed(before: AnyState, after: AnyState, names: Names, headline: str) -> str:
    every = sheet_changes(before, after, names)
    changes = tuple(one for one in every if not (_repeats(one, headline) or _is_text(one, after)))
    moved = clock_changes(before, after)
    clocks = tuple(one for one in moved if _is_drawn(one.before) and _is_drawn(one.after))
    text = " · ".join(
        changes_text(Recorded(number=0, said="", changes=changes, clock_changes=clocks))
    )
    return capital(text) if changes and changes[0].who == CREW else text


def _is_text(change: Change, state: AnyState) -> bool:
    """Free text is not posted, since a post would keep what the GM later takes off the sheet."""
    sheet = state.sheet_if_any(change.who)
    fields = state.fields_of(sheet) if sheet and change.label != "name" else ()
    return any(isinstance(field, Text) and field.label == change.label for field in fields)


def _repeats(change: Change, headline: str) -> bool:
    """Whether the change only adds to a list what the headline has named, as a harm does."""
    added = change.difference().removeprefix("+")
    return isinstance(change.after, tuple) and headline.endswith(added)


def _is_drawn(clock: Clock | None) -> bool:
    """The size of a clock that the players know by name only means nothing."""
    return clock is None or clock.visibility == "public"


def _lines(event: Told, words: str, index: int) -> Iterator[str]:
    text = as_text(words) if index else f"**{as_text(words)}**"
    if (throw := event.throw) is None:
        yield text
        return
    yield f"{_MARKS[throw.tone]} {text}  `{faces_of(throw)}`  **{as_text(throw.verdict.upper())}**"
    yield from only_if(throw.working, f"-# {as_text(throw.working)}")
