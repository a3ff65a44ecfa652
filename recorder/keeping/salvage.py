"""Copying what can still be read of a damaged campaign into a new one."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from exports.writing.output import check_writable
from recorder.campaign.file import CampaignFile
from recorder.campaign.findings import judge
from recorder.store.entries import Codec, Entry, codec_for, codec_of, now, raw_intent
from recorder.store.failures import EDITED_ROW_ERRORS, IGNORED_NOTICES, Damaged, Notices, TooNew
from recorder.store.rows import FIRST_LINK, Row
from recorder.store.sqlite_pages import Pages
from rules.core.campaign import NewCampaign
from rules.core.state import AnyState
from rules.core.timeline import fold_beat
from rules.errors import Problem
from rules.gamefiles.reading import GameFile, shipped
from rules.titles import TITLES

_LARGEST_CAMPAIGN = 2**30
_MOST_BYTES_OF_ROWS = 150 * 2**20
_SPARE_GAPS = 10_000
"""There may be this many more gaps than rows. A number beyond that is taken to be garbled."""
_MOST_BYTES_COPIED = 10 * 2**20
"""Each changed row is tried on a copy of the state. After this many bytes, the rest are not."""
_ROWS_TO_TELL_THE_GAME = 1000
_TRY_A_BACKUP = "`crewlog restore` lists the backups."


class Salvage(Struct):
    saved: int = 0
    lost: list[int] = []
    """The lost entries. Each becomes an empty entry, so that later ones keep their numbers."""
    changed: list[int] = []
    """Entries that are readable but fail their hashes. They are kept as they now read."""
    strays: int = 0
    """Rows that were left out, because their numbers are far beyond all the others."""


def salvage(
    damaged: Path, new: Path, notices: Notices = IGNORED_NOTICES, game: GameFile | None = None
) -> Salvage:
    """Copy the readable entries into a new campaign. The damaged file is only read.

    The hashes stay the same up to the first damage. `game` replaces the first entry's game.
    """
    check_writable(new, replace=False)
    try:
        # This rolls back whatever a crash left half written.
        CampaignFile.open(damaged, notices=notices, migrates=False).close()
    except TooNew:
        raise
    except Problem:
        pass
    report = Salvage()
    found = _best_rows(_rows_in(damaged), report)
    if game:
        found.pop(1, None)
    codec, founding = _codec(found, game, damaged.stem)
    readable = {n: row for n, row in sorted(found.items()) if _reads(codec, row, found, game)}
    if not readable:
        raise Problem(f"No entry can be read from {damaged}.", _TRY_A_BACKUP)
    campaign = CampaignFile.unsaved(new, codec.rules.key)
    campaign.source = damaged
    try:
        _copy(found, readable, campaign, founding, report)
    except EDITED_ROW_ERRORS as error:
        raise Problem(
            f"The entries of {damaged} do not add up: {error!r}.", _TRY_A_BACKUP
        ) from None
    campaign.save()
    return report


def _copy(
    found: dict[int, Row],
    readable: dict[int, Row],
    campaign: CampaignFile,
    founding: NewCampaign,
    report: Salvage,
) -> None:
    codec = campaign.log.codec
    link, state, copied = FIRST_LINK, codec.rules.blank_state(), 0
    with campaign.store.writing():
        for number in range(1, max(readable) + 1):
            row = readable.get(number)
            if row and copied < _MOST_BYTES_COPIED and not _is_whole(row, found):
                copied += len(state.to_json())
                row = row if _makes_sense(codec, row, state) else None
            if row is None:
                report.lost.append(number)
                row = _stand_in(number, founding).to_row(link)
            else:
                report.saved += 1
                if _is_whole(row, found) is False:
                    report.changed.append(number)
            campaign.store.append(row := row.chained_to(link))
            entry = codec.entry(row)
            fold_beat(state, replace(entry, line_id=number), entry.events)
            link = row.hash
    campaign.rebuild_cache()


def _rows_in(path: Path) -> list[Row]:
    too_large = Problem(
        f"{path} is too large to be a campaign.", "Check that it is the right file."
    )
    rows: set[Row] = set()
    held = 0
    try:
        if not path.is_file():
            raise Problem(f"There is no file at {path}.", f"Check the path. {_TRY_A_BACKUP}")
        if path.stat().st_size > _LARGEST_CAMPAIGN:
            raise too_large
        with path.open("rb", buffering=0) as file:
            for row in Pages(file).rows():
                rows.add(row)
                held += len(row.time) + len(row.line) + len(row.op) + len(row.body) + len(row.hash)
                if held > _MOST_BYTES_OF_ROWS:
                    raise too_large
    except OSError as error:
        raise Problem(f"{path} cannot be read: {error.strerror}.", _TRY_A_BACKUP) from None
    return sorted(rows)


def _best_rows(rows: list[Row], report: Salvage) -> dict[int, Row]:
    """A freed page may hold a stale copy of a row, so one whose hash holds is preferred."""
    found: dict[int, Row] = {}
    highest = 2 * len({row.number for row in rows}) + _SPARE_GAPS
    for row in rows:
        if not 0 < row.number <= highest:
            report.strays += 1
        elif row.number not in found or _is_whole(row, found):
            found[row.number] = row
    return found


def _is_whole(row: Row, found: dict[int, Row]) -> bool | None:
    """Whether a row's hash holds. None if the entry before it is lost, so it cannot be checked."""
    if row.number == 1:
        return row.hash == row.expected_hash(FIRST_LINK)
    previous = found.get(row.number - 1)
    return row.hash == row.expected_hash(previous.hash) if previous else None


def _codec(found: dict[int, Row], given: GameFile | None, name: str) -> tuple[Codec, NewCampaign]:
    """The log's codec, and the intent to use for the first entry if that is lost or changed."""
    first = found.get(1)
    with suppress(Damaged):
        codec = codec_of(first)
        assert first
        stored = codec.intent(codec.entry(first))
        # A table's own game is stored nowhere else, so even a changed copy is better than a guess.
        if isinstance(stored, NewCampaign) and (stored.source or _is_whole(first, found)):
            return codec, stored
    sample = list(islice(found.values(), _ROWS_TO_TELL_THE_GAME))
    tried = []
    for read in [given] if given else (GameFile(shipped(key)) for key in TITLES):
        codec, founding = codec_for(read.game.engine), NewCampaign.of(name, read.game, read.source)
        codec.vocabulary.learn(founding.definition, founding.house)
        tried.append((codec, founding))
    return max(tried, key=lambda pair: sum(not pair[0].novelty_in(row) for row in sample))


def _reads(codec: Codec, row: Row, found: dict[int, Row], given: GameFile | None) -> bool:
    if novelty := codec.novelty_in(row):
        if not _is_whole(row, found):
            return False
        too_new = TooNew(f"Entry {row.number}", novelty)
        if not given and any(
            n not in found or not _is_whole(found[n], found) for n in range(1, row.number)
        ):
            too_new.hint += " If it plays a game from a file, name that with `salvage --game FILE`."
        raise too_new
    return codec.entry(row).points_back()


def _makes_sense(codec: Codec, row: Row, state: AnyState) -> bool:
    """Whether the rules can work with a row that decodes, but may have been changed."""
    if row.number == 1:
        return False  # This release's own rules are safer than a damaged copy of them.
    entry, state = codec.entry(row), state.copy()
    try:
        if entry.is_play:
            judge(codec, entry, state)
        fold_beat(state, entry, entry.events)
        names, touched = state.names(), {who for event in entry.events for who in event.ids()}
        for who, sheet in state.copy().sheets().items():
            if who in touched:
                state.readings(sheet, names)
        for event in entry.events:
            event.tell(names)
    except EDITED_ROW_ERRORS:
        return False
    return True


def _stand_in(number: int, founding: NewCampaign) -> Entry:
    entry = Entry(
        line_id=number, events=(), time=now(), number=number, line="(lost)", alters=number
    )
    if number > 1:
        entry.op = "lost"
    else:
        entry.intent, entry.events = raw_intent(founding), (founding.founding(founding.name),)
    return entry
