"""All the copies that bare `merge` takes in."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from recorder.keeping.conflict_copies import copies_beside
from recorder.keeping.merging.copies import Copy, checked, rows_at
from recorder.store.backups import DAMAGED, backups_of, occasion_of
from recorder.store.comparing import identity, lacked_by
from recorder.store.let_go import held_by, replaced_files
from recorder.store.store import Store
from rules.errors import Problem
from rules.wording import quoted

THE_RECORD = "this machine's record"


class Finder:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.passed_over: list[str] = []
        """Why a copy that holds something new was not taken."""

    def copies(self, present: Callable[[], Copy]) -> Iterator[Copy]:
        """Yield the copies to merge.

        A damaged record stops the merge; a damaged copy is skipped.
        """
        store, path = self._store, self._store.path
        if store.acknowledged and store.acknowledged.lacked_by(store):
            yield checked(THE_RECORD, store.acknowledged.rows(), present())
        let_go, latest_let_go = None, replaced_files(path)[-1:]
        backups = (b for b in reversed(backups_of(path)) if occasion_of(b) != DAMAGED)
        for other in filter(self._may_be_news, (*copies_beside(path), *backups)):
            try:
                rows = rows_at(other)
                if not (news := set(map(identity, rows)) - present().numbers.keys()):
                    continue
                let_go = held_by(replaced_files(path)) if let_go is None else let_go
                if not news <= let_go:
                    yield checked(other.name, rows, present())
                elif other.parent == path.parent or (
                    other in latest_let_go and not self.passed_over
                ):
                    self.passed_over.append(
                        f"What {other.name} adds was let go on purpose."
                        f" `merge {quoted(other.name)}` takes it all the same."
                    )
            except Problem as problem:
                self.passed_over.append(problem.message)

    def _may_be_news(self, path: Path) -> bool:
        """Whether a copy may hold new entries. Most backups are ruled out by their last entry."""
        with suppress(Problem), closing(Store.open(path)) as other, other.reading():
            lacked = lacked_by(self._store, other)
            return bool(lacked) and lacked[0].number > 1
        return True
