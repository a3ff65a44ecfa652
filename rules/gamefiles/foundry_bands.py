"""The result ranges of a Foundry PbtA sheet file, as the bands of a game file."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from rules.amounts import plain_signs
from rules.dice import OUTCOMES, RollOutcome
from rules.gamefiles.parts import LONGEST_LABEL
from rules.gamefiles.pbta import HIGHEST_TOTAL
from rules.wording import shortened

_RANGE = re.compile(r"(?P<low>-?[0-9]{1,2})(?:(?P<down>-)|\+|-(?P<high>-?[0-9]{1,2}))?")
_BY_KEY: dict[str, RollOutcome] = {
    **dict.fromkeys(("failure", "fail", "miss"), "failure"),
    **dict.fromkeys(("partial", "mixed", "weak"), "partial"),
    **dict.fromkeys(("success", "hit", "strong", "full"), "success"),
    **dict.fromkeys(("critical", "crit"), "critical"),
}
_BY_COUNT: dict[int, tuple[RollOutcome, ...]] = {
    2: ("failure", "success"),
    3: ("failure", "partial", "success"),
}


class _Range(NamedTuple):
    low: int
    key: str
    label: str


def bands_from(results: dict[str, Any], leave: Callable[[str, str], None]) -> dict[str, Any]:
    """The bands, or nothing to use the usual ones. `leave` is told what is dropped, and why."""
    ranges: list[_Range] = []
    for key, result in results.items():
        given = result if isinstance(result, dict) else {}
        if given.get("range") is False:
            continue
        if not (found := _RANGE.fullmatch("".join(plain_signs(str(given.get("range"))).split()))):
            leave(f"rollResults.{key}", 'its range is not like "6-", "7-9" or "10+"')
            continue
        low = -HIGHEST_TOTAL if found["down"] else int(found["low"])
        label = text if isinstance(text := given.get("label"), str) else ""
        if any(other.low == low for other in ranges):
            leave(f"rollResults.{key}", "another range starts at the same total")
        else:
            ranges.append(_Range(low, key, shortened(label, LONGEST_LABEL).rstrip(".!…")))
    if len(ranges) < 2:
        leave("rollResults", "it has fewer than two ranges, so 7 and 10 are used")
        return {}
    ranges.sort()
    bands: dict[str, Any] = {}
    for one, outcome in zip(ranges, _outcomes(ranges), strict=True):
        if outcome in bands:
            leave(f"rollResults.{one.key}", f"crewlog has four results, so it joins the {outcome}")
        start = {} if outcome == "failure" else {"from": one.low}
        if outcome not in bands:
            bands[outcome] = start | {"label": one.label}
        elif _BY_KEY.get(one.key.lower()) == outcome:
            bands[outcome]["label"] = one.label
    bands.setdefault("partial", bands["success"]["from"])
    return bands


def _outcomes(ranges: list[_Range]) -> list[RollOutcome]:
    """Each range's outcome: by its key if the keys are the usual ones in order, else by rank."""
    by_key: list[RollOutcome] = []
    for one in ranges:
        below = by_key[-1] if by_key else "failure"
        by_key.append(_BY_KEY.get(one.key.lower(), "critical" if below == "success" else below))
    is_ordered = by_key == sorted(by_key, key=OUTCOMES.index)
    is_known = len(ranges) > 3 or all(one.key.lower() in _BY_KEY for one in ranges)
    if is_ordered and is_known and by_key[0] == "failure" and "success" in by_key:
        return by_key
    return [*_BY_COUNT.get(len(ranges), OUTCOMES), *OUTCOMES[-1:] * (len(ranges) - len(OUTCOMES))]
