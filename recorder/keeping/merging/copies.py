"""A whole log in memory, and the checks that another copy must pass to be merged."""

from collections.abc import Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path

from recorder.campaign.history import History
from recorder.store.comparing import identity
from recorder.store.entries import Codec, Entry, codec_of
from recorder.store.failures import Damaged, NotACampaign, TooNew
from recorder.store.rows import Row, first_break
from recorder.store.store import Store
from rules.core.renumbering import Renumbering, pointing_boxes
from rules.core.timeline import fold
from rules.errors import Problem, Refusal

_GAME_LOADED = "game.loaded/"


class Copy:
    def __init__(self, name: str, rows: list[Row], like: "Copy | None" = None) -> None:
        """Leading rows that are the same as in `like` are not decoded again."""
        self.name = name
        self.rows = rows
        self._like = like
        pairs = enumerate(zip(rows, like.rows if like else (), strict=False))
        shortest = min(len(rows), len(like.rows)) if like else 0
        self.same_through = next((n for n, (a, b) in pairs if a.hash != b.hash), shortest)

    @cached_property
    def codec(self) -> Codec:
        codec = codec_of(self.rows[0])
        codec.game_rows = lambda: (row for row in self.rows if _GAME_LOADED in row.body)
        return codec

    @cached_property
    def entries(self) -> list[Entry]:
        same = self._like.entries[: self.same_through] if self._like else []
        return [*same, *map(self.codec.entry, self.rows[self.same_through :])]

    @cached_property
    def history(self) -> History:
        return History.of(self.codec.rules, self.entries)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each entry's number, by its identity."""
        return {identity(row): row.number for row in self.rows}

    def lacked_by(self, other: "Copy") -> list[int]:
        return [number for key, number in self.numbers.items() if key not in other.numbers]

    def renumbering(self, into: "Copy", added: Sequence[int] = ()) -> Renumbering:
        """Map this copy's numbers to those in `into`, to which the `added` entries are appended."""
        numbers = {n: into.numbers[key] for key, n in self.numbers.items() if key in into.numbers}
        numbers |= {number: at for at, number in enumerate(added, len(into.rows) + 1)}
        founded = fold(self.codec.rules.blank_state(), self.entries[:1])
        return Renumbering(numbers, pointing_boxes(founded))


def rows_at(path: Path) -> list[Row]:
    """The rows of a campaign or a backup. The file is left as it is."""
    try:
        with closing(Store.open(path)) as store, store.reading():
            store.check_pages()
            return list(store.rows())
    except (Damaged, NotACampaign) as fault:
        raise _unfit(str(path), fault.message) from None


def checked(name: str, rows: list[Row], ours: Copy) -> Copy:
    """The rows as a Copy. Raises unless they are a whole, readable log of the same campaign."""
    if broken := first_break(rows) or not rows:
        raise _unfit(name, f"It is damaged: entry {broken:d} is missing, or not as it was written.")
    theirs = Copy(name, rows, ours)
    _check_not_salvaged(ours, theirs)
    if not theirs.same_through:
        raise Refusal(
            f"{name} is another campaign{_called(theirs)}: its first entry is not this one's.",
            "Only copies of one campaign can be merged.",
        )
    for row in rows[theirs.same_through :]:
        if novelty := theirs.codec.novelty_in(row):
            raise TooNew(f"Entry {row.number} of {name}", novelty)
    for entry in theirs.entries[theirs.same_through :]:
        if not entry.points_back():
            raise _unfit(name, f"It is damaged: entry {entry.number} points at no earlier entry.")
    return theirs


def _check_not_salvaged(ours: Copy, theirs: Copy) -> None:
    """Refuse a salvaged copy. `salvage` rehashes entries, so they would be merged in twice."""
    own = [ours.rows[number - 1] for number in ours.lacked_by(theirs)]
    other = [theirs.rows[number - 1] for number in theirs.lacked_by(ours)]
    for copy, rows in ((theirs, other), (ours, own)):
        if own and other and any(row.op == "lost" or row[:3:2] == (1, "(lost)") for row in rows):
            raise _salvaged(f"{copy.name} was made by `salvage`")
    twins = {(row.number, row.time): row for row in own}
    for row in other:
        twin = twins.get((row.number, row.time))
        if twin and (twin.line == row.line or twin.body == row.body):
            raise _salvaged(f"{theirs.name} or {ours.name} was made by `salvage`, or was edited")


def _salvaged(cause: str) -> Refusal:
    return Refusal(
        f"{cause}, so the entries that the two share cannot be told from those that they do not.",
        "Keep the better one, with `restore FILE` if it is the other, and type in what it lacks.",
    )


def _called(copy: Copy) -> str:
    with suppress(Problem):
        return f", {getattr(copy.codec.entry(copy.rows[0]).events[0], 'name', '')}"
    return ""


def _unfit(name: str, cause: str) -> Refusal:
    return Refusal(f"{name} cannot be merged. {cause}", "Name a whole copy, or one of its backups.")
