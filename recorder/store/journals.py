"""A crashed writer's journal, beside a file that may have been copied over since.

SQLite rolls a journal back into whatever file has the right name. So the roll-back is first tried
on a copy, and a journal that would only harm a whole campaign is set aside.
"""

import shutil
import sqlite3
import tempfile
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from recorder.store.database import sqlite_uri
from recorder.store.failures import Notices
from recorder.store.rows import NO_HEAD, Head, Row, first_break
from recorder.store.stamps import stamp_of

_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
_CHANGE_COUNTER = slice(24, 28)


def set_aside_if_foreign(journal: Path, notices: Notices) -> None:
    campaign = journal.with_name(journal.name.removesuffix("-journal"))
    before = stamp_of(campaign), stamp_of(journal)
    if not _awaits_roll_back(campaign):
        return
    with suppress(OSError):  # Another crewlog has dealt with it, or SQLite will say what is wrong.
        if _is_foreign(campaign, journal) and (stamp_of(campaign), stamp_of(journal)) == before:
            notices.changed(
                f"{journal.name} was left by another file than the {campaign.name} that is here"
                f" now. It was not used, and is kept as {set_aside(journal).name}."
            )


def set_aside(companion: Path) -> Path:
    """Give one of SQLite's working files a name that it does not look for."""
    names = (f"{companion.name}.stale-{number}" for number in count(1))
    return companion.rename(next(p for p in map(companion.with_name, names) if not p.exists()))


def _awaits_roll_back(campaign: Path) -> bool:
    """Whether a crashed writer's journal is waiting.

    A read-only connection tells, and leaves it.
    """
    address = sqlite_uri(campaign, "mode=ro")
    try:
        with closing(sqlite3.connect(address, timeout=0, uri=True)) as file:
            file.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        return getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY_ROLLBACK
    return False


def _is_foreign(campaign: Path, journal: Path) -> bool:
    """Whether the journal is another file's.

    A file's own journal takes it back by at most one commit, to an earlier point in the same log.
    """
    with tempfile.TemporaryDirectory() as folder:
        alone, rolled_back = Path(folder, "alone"), Path(folder, "rolled-back")
        shutil.copyfile(campaign, alone)
        if _head_if_whole(alone) is None:
            return False  # The file is half written, and needs its journal.
        if _start(journal)[: len(_JOURNAL_MAGIC)] != _JOURNAL_MAGIC:
            return True
        shutil.copyfile(alone, rolled_back)
        shutil.copyfile(journal, f"{rolled_back}-journal")
        earlier = _head_if_whole(rolled_back)
        if earlier is None or _head_if_whole(alone, through=earlier.number) != earlier:
            return True
        commits = _commits(alone) - _commits(rolled_back)
        # A write that never reached its commit cannot have made the file shorter.
        has_grown = rolled_back.stat().st_size > alone.stat().st_size
        return commits not in (0, 1) or (commits == 0 and has_grown)


def _head_if_whole(path: Path, through: int = 2**62) -> Head | None:
    rows = f"SELECT {', '.join(Row._fields)} FROM entry WHERE number <= {through} ORDER BY number"
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(path)) as copy:
        copy.executescript("PRAGMA trusted_schema = OFF; PRAGMA synchronous = OFF")
        sound = copy.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
        if sound and not first_break(map(Row._make, copy.execute(rows))):
            last = copy.execute(f"{rows} DESC LIMIT 1").fetchall()
            return Head(last[0][0], last[0][-1]) if last else NO_HEAD
    return None


def _commits(path: Path) -> int:
    return int.from_bytes(_start(path)[_CHANGE_COUNTER])


def _start(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(100)
