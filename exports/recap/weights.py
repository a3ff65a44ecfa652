"""How much each moment mattered, for the tellings that have no room for all."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from exports.recap.model import Highlight, Moment, Scene

_OF_KIND = {"job": 9, "note": 7, "roll": 2, "event": 1, "consequence": 1}
_OF_A_STORY = 2
_OF_BEING_ITS_SCENES_BEST = 3
_OF_A_HIGHLIGHT = 3


def weigh(scenes: Iterable[Scene], highlights: Mapping[Highlight, int]) -> None:
    """A game's teller may have given a moment a weight of its own, which is added to."""
    at_place: dict[int, int] = {}
    repeats: Counter[str] = Counter()
    for highlight, place in highlights.items():
        weight = _OF_A_HIGHLIGHT + highlight.weight - min(4, repeats[highlight.label])
        at_place[place] = max(weight, at_place.get(place, 0))
        repeats[highlight.label] += highlight.weight < 8  # Every death and trauma counts in full.
    for scene in scenes:
        for moment in scene.moments:
            whole = [moment, *moment.follows]
            moment.weight += _OF_KIND[moment.kind] + _OF_A_STORY * bool(moment.note)
            moment.weight += bool(moment.follows) + any(part.progress for part in whole)
            moment.weight += max(at_place.get(part.place, 0) for part in whole)
        if scene.number and scene.moments:
            max(scene.moments, key=lambda moment: moment.weight).weight += _OF_BEING_ITS_SCENES_BEST


def by_weight(scenes: Sequence[Scene]) -> list[Moment]:
    """Those that have prose, the weightiest first. Of two alike, the later comes first."""
    moments = [moment for scene in scenes for moment in scene.moments if moment.prose]
    return sorted(moments, key=lambda moment: moment.weight)[::-1]
