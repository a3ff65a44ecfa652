"""Every message that the channel should have now, and the next step that brings it there."""

from collections.abc import Container, Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from exports.games import views_of
from recorder.app.channel import limits
from recorder.app.channel.board import board
from recorder.app.channel.controls import waiting_in_public
from recorder.app.channel.ledger import Posted
from recorder.app.channel.messages import Message, as_text, of_lines
from recorder.app.channel.posts import Post
from recorder.app.following import Sight
from recorder.language.controls import question
from rules.core.base import Id
from rules.wording import series

BOARD = "board"


class Wanted(Struct, frozen=True):
    message: Message
    gist: str = ""
    whole: str = ""
    recap: int = 0
    document: str = ""

    def late(self) -> Message:
        """The message for a line that is posted after lines that follow it."""
        return replace(self.message, text=of_lines(["-# From earlier:", self.message.text]))


class Step(Struct, frozen=True):
    does: Literal["delete", "edit", "send", "send late", "attach"]
    key: str


class Showing:
    """Makes the wanted messages. Each is a function of what the players know."""

    def __init__(self) -> None:
        self._plain: dict[int, tuple[Post, Wanted]] = {}

    def wanted(
        self, sight: Sight, posts: Mapping[int, Post], seats: Container[Id]
    ) -> dict[str, Wanted]:
        self._plain = {
            at: kept if (kept := self._plain.get(at)) and kept[0] is post else (post, _plain(post))
            for at, post in posts.items()
        }
        pinned = board(sight.players.state)
        every = {BOARD: Wanted(pinned, whole=question(pinned))}
        # A secret line can leave a stand-in for the players, such as the start of a session.
        unseen = sight.gm.secrets.line_ids
        every |= {str(at): wanted for at, (_, wanted) in self._plain.items() if at not in unseen}
        state = sight.players.state
        for one in views_of(state.ENGINE).now(state).pending:
            if old := every.get(str(one.roll)):
                listed = f"{one.label}: {' · '.join(one.items)}" if one.items else one.label
                every[str(one.roll)] = _with(
                    old, text=of_lines([old.message.text, as_text(listed)])
                )
        whose: dict[str, list[str]] = {}
        for row, name, buttons in waiting_in_public(sight, seats):
            if (key := str(row.line_id)) not in every:
                key = f"waiting {question(row.label, row.line_id)}"
                whose.setdefault(key, []).append(name)
            old = every.get(key) or Wanted(Message())
            both = {(one.seat, one.key): one for one in (*old.message.buttons, *buttons)}
            asking = key in whose and as_text(f"For {series(whose[key])} · {row.label}")
            text = of_lines([asking or old.message.text])
            every[key] = _with(old, text=text, buttons=list(both.values())[: limits.BUTTONS])
        return every


def _with(wanted: Wanted, **parts: object) -> Wanted:
    message = replace(wanted.message, **parts)
    return replace(wanted, message=message, whole=question(message))


def _plain(post: Post) -> Wanted:
    message = Message(post.text)
    return Wanted(message, post.gist, question(message), post.recap, post.document)


def steps_to(wanted: Mapping[str, Wanted], posted: Mapping[str, Posted]) -> Iterator[Step]:
    """The steps that are left, the most pressing first: what was hidden or struck goes at once.

    A correction can move the numbers in a hundred posts, so those edits wait for new posts.
    """
    yield from (Step("delete", key) for key in reversed(list(posted)) if key not in wanted)
    standing = [(key, one, posted[key]) for key, one in wanted.items() if key in posted]
    stale = [
        (key, one.gist != was.gist)
        for key, one, was in reversed(standing)
        if was.message and (one.whole != was.whole or was.document not in ("", one.document))
    ]
    yield from (Step("edit", key) for key, is_pressing in stale if is_pressing)
    lines = [key for key in wanted if key.isdecimal()]
    last = next((n for n in reversed(range(len(lines))) if lines[n] in posted), 0)
    passed = set(lines[:last])
    for key in (key for key in wanted if key not in posted):
        yield Step("send late" if key in passed else "send", key)
    yield from (Step("edit", key) for key, _ in stale if key == BOARD)
    yield from (Step("edit", key) for key, _ in stale)
    for key, one, was in standing:
        if was.message and one.document != was.document:
            yield Step("attach", key)
