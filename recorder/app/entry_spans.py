"""Several entries in one line, as `undo` and `redo` take them: `36 38`, `36-40`, `36 to 40`."""

import re

from recorder.language.kinds import ENTRY
from recorder.language.known import Match
from recorder.language.parameters import Kind
from recorder.language.scan import AnyScan
from rules.errors import Refusal

MOST_ENTRIES = 500

_LISTED = re.compile(r"[0-9]{1,9}(?:(?:-|\.\.|,)[0-9]{1,9})+")
_UP_TO = ("-", "..", "to", "through", "thru", "until")

Named = tuple[int | range, ...]


def _entries_at(scan: AnyScan, at: int) -> Match | None:
    """Match several entries, or a range. A single number is left to the `number` slot."""
    named: Named = ()
    end = at
    while len(named) <= MOST_ENTRIES and (found := _span_at(scan, at)):
        named, end = named + found.value, found.end
        at = end + (scan.words.key(end) == "and")
    is_lone = len(named) == 1 and isinstance(named[0], int) and not scan.filled.get("number")
    return Match(end, named) if named and not is_lone else None


def _span_at(scan: AnyScan, at: int) -> Match | None:
    words = scan.words
    start = words.end_of(at, "entry") or at + (words.key(at) in ("entries", "from"))
    if _LISTED.fullmatch(key := words.key(start)):
        parts = ([int(n) for n in re.findall("[0-9]+", part)] for part in key.split(","))
        return Match(start + 1, tuple(_span(scan, start, ends) for ends in parts))
    if (first := _entry_at(scan, start)) is None:
        return None
    if words.key(start) == "last" and _entry_at(scan, first.end):
        scan.refuse(start, '"last" is one entry.', "Give the first and the last, as in 36-40.")
    is_dashed = scan.tokens[first.end - 1].tail in _UP_TO
    after = first.end + (words.key(first.end) in _UP_TO)
    if (is_dashed or after > first.end) and (last := _entry_at(scan, after)):
        return Match(last.end, (_span(scan, start, [first.value, last.value]),))
    if scan.tokens[first.end - 1].tail == "-":
        scan.refuse(start, "That range has no end.", "For example: 36-40")
    return Match(first.end, (first.value,))


def _entry_at(scan: AnyScan, at: int) -> Match | None:
    return ENTRY.match(scan, at) if ENTRY.match and at < len(scan.tokens) else None


def _span(scan: AnyScan, at: int, ends: list[int]) -> int | range:
    if ends[2:] or ends[0] > ends[-1]:
        scan.refuse(at, "A range runs from one entry up to a later one.", "For example: 36-40")
    return range(ends[0], ends[1] + 1) if ends[1:] else ends[0]


def _checked(scan: AnyScan, named: Named) -> Named:
    if sum(1 if isinstance(one, int) else one.stop - one.start for one in named) > MOST_ENTRIES:
        hint = "Split it in two; or to go back further, see `restore`."
        raise Refusal(f"One line takes {MOST_ENTRIES} entries at most.", hint)
    return named


def _written(state: object, named: Named) -> str:
    return " ".join(str(n) if isinstance(n, int) else f"{n[0]}-{n[-1]}" for n in named)


ENTRIES = Kind("N-M...", "number", _entries_at, read=_checked, write=_written, noun="entries")
