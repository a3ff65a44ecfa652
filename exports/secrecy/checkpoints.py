"""Resuming the players' timeline, so that a new line need not replay the whole log.

Most lines only add to what the players know. One that hides, reveals or renames something older
changes their past too, and then the timeline is made again from its start.
"""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from exports.secrecy.hidden_names import HiddenNames, NamesSoFar
from exports.secrecy.secrets import Record, Secrets, ever_hidden, secrets_in, visibilities_set_by
from exports.secrecy.words import WordsSoFar
from rules.core.base import Id
from rules.core.naming import TieRenamed, new_name_in
from rules.core.timeline import made_in

S = TypeVar("S")
E = TypeVar("E")


class Checkpoint(Struct, Generic[S, E], frozen=True, kw_only=True):
    """All that the players' timeline has worked out up to an entry. None of it may be changed."""

    state: S
    """The players' state, before `settling` is applied."""
    settling: tuple[tuple[E, int], ...] = ()
    """The unseen events that end a wait of the players', each with its line id."""
    secrets: Secrets = Secrets()
    ever_hidden: frozenset[Id] = frozenset()
    names: NamesSoFar = NamesSoFar()
    words: WordsSoFar = WordsSoFar()
    latest_rolls: dict[Id, int] = {}
    unseen: frozenset[int] = frozenset()
    partly_seen: frozenset[int] = frozenset()
    struck_secrets: frozenset[int] = frozenset()
    words_read: frozenset[str] = frozenset()
    """Every word of the players' text. A new secret that has none of them is named nowhere."""
    is_plain: bool = True
    """Whether nothing has been secret so far."""


AnyCheckpoint = Checkpoint[Any, Any]


def can_resume(checkpoint: AnyCheckpoint, later: Record) -> bool:
    """Whether these lines surely leave the players' timeline before them as it was.

    `later` has every entry after the checkpoint, and none of them corrects an earlier one.
    """
    former = [old.beat for old in later.former]
    beats = [*later.timeline, *former]
    made = made_in(beats)
    for beat in beats:
        renames = (new_name_in(e) or isinstance(e, TieRenamed) for e in beat.events)
        if any(renames) or not made.issuperset(visibilities_set_by(beat.events)):
            return False
    secrets = secrets_in(later.timeline, checkpoint.secrets)
    if checkpoint.is_plain and secrets != Secrets():
        return False
    hidden = checkpoint.ever_hidden | ever_hidden(later) if former else frozenset()
    for beat in former:
        names_a_secret = any(not hidden.isdisjoint(event.ids()) for event in beat.events)
        if beat.secret or beat.line_id in secrets.line_ids or names_a_secret:
            return False
    return not HiddenNames(later, secrets, checkpoint.names).changes_the_past()
