"""The tops of a character's tracks, which their sheet can set and their abilities can raise."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.fields import Draft, Number
from rules.core.game import LONGEST_TRACK, Game, Track


def top_name(track: Track) -> str:
    return f"{track.name}_max"


def top_fields(game: Game) -> Iterator[Number]:
    """A rule for each track's top, unless the game has a field of that name."""
    taken = game.character.blank()
    for track in game.character.tracks:
        if (name := top_name(track)) not in taken:
            # It goes first, so that the same line can fill the longer track.
            yield Number(name, ("tops", track.name), goes_first=True, high=LONGEST_TRACK, firm=True)


@contextmanager
def within_tops(draft: Draft) -> Iterator[None]:
    """After an edit that takes an ability away, lower what no longer fits its track."""
    state, sheet = draft.ruling.state, draft.sheet
    raised = [track for track in state.game.character.tracks if sheet.raise_of(track)]
    yield
    for track in raised:
        if (top := state.top_of(track, sheet)) and sheet.number(track.name) > top:
            draft.put((track.name,), top)
