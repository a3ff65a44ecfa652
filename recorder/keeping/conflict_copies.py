"""Other copies of a campaign in its folder. They are known by their first entry."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from exports.writing.output import file_stem
from recorder.files.locating import may_be_copies_of
from recorder.files.private import PrivateFile
from recorder.store.acknowledged import Acknowledged
from recorder.store.comparing import lacked_by
from recorder.store.rows import Row
from recorder.store.stamps import stamp_of
from recorder.store.store import Store
from rules.errors import Problem
from rules.wording import count, quoted


def original_among(paths: Sequence[Path]) -> Path | None:
    """The file that all the others are copies of. None if they are not copies, or it is unclear."""
    firsts = {path: _first_row(path) for path in paths}
    founding = {row.hash: row for row in firsts.values() if row}
    if len(founding) > 1:
        return None
    # A sync tool adds to a copy's name. That is the only clue if a copy is only partly synced.
    guesses = [[p for p in paths if all(p.stem in other.stem for other in paths)]]
    if all(firsts.values()):
        stem = _first_stem(*founding.values())
        records = ((path, Acknowledged(path).path) for path in paths)
        guesses.append([path for path in paths if path.stem == stem])
        guesses.append([path for path, record in records if record and record.exists()])
    return next((guess[0] for guess in guesses if len(guess) == 1), None)


def copies_beside(campaign: Path) -> list[Path]:
    """The campaign's copies in its folder. An unreadable file counts if it is named like one."""
    own = _first_row(campaign)
    firsts = ((path, _first_row(path)) for path in may_be_copies_of(campaign))
    return [
        path
        for path, first in firsts
        if (own and first.hash == own.hash if first else path.name.startswith(campaign.stem))
    ]


def news_of_copies(store: Store, neighbours: Sequence[Path]) -> Iterator[str]:
    """Say what each copy holds that the campaign lacks, once until that copy changes."""
    memory = PrivateFile(store.path, "copies")
    marks, said = {path: _mark_of(path) for path in neighbours}, memory.read()
    for path in (path for path, mark in marks.items() if mark not in said):
        with suppress(Problem), closing(Store.open(path)) as other:
            other.database.patience = 0
            with store.reading(), other.reading():
                lacked = lacked_by(store, other)
                is_a_copy = bool(lacked) and lacked[0].number > 1
                rows = list(other.rows()) if is_a_copy else []
            # A user who has opened a copy on purpose needs no news of the original.
            if is_a_copy and original_among([store.path, path]) != path:
                from recorder.campaign.losses import by_session

                yield (
                    f"{path.name} is a copy of this campaign, and holds"
                    f" {count(len(lacked), 'entry', 'entries')} that this one lacks"
                    f"{by_session(rows, lacked)}. `merge {quoted(path.name)}` takes"
                    f" {'them' if lacked[1:] else 'it'} in."
                )
    if set(marks.values()) != set(said):
        memory.replace(marks.values())


def _mark_of(path: Path) -> str:
    stamp = stamp_of(path)
    return f"{os.fsencode(path.name).hex()} {stamp and stamp.size} {stamp and stamp.written}"


def _first_row(path: Path) -> Row | None:
    with suppress(Problem), closing(Store.open(path)) as store:
        return store.row(1)
    return None


def _first_stem(first: Row) -> str:
    """The name that `new` gave the file."""
    with suppress(msgspec.DecodeError, LookupError, TypeError, AttributeError):
        return file_stem(msgspec.json.decode(first.body)["events"][0]["name"])
    return ""
