"""How much each moment mattered, for the tellings that have no room for all."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import dropwhile

from exports.recap.model import Highlight, Moment, Scene

_OF_KIND = {"job": 9, "note": 7, "roll": 2, "event": 1, "consequence": 1}
_OF_A_STORY = 2
_OF_BEING_ITS_SCENES_BEST = 3
_OF_A_TURNING_POINT = 5


def weigh(scenes: Iterable[Scene], highlights: Mapping[Highlight, int]) -> None:
    """Set each moment's weight and gist, adding to any weight that the teller gave it."""
    at_line_id: dict[int, int] = {}
    repeats: Counter[str] = Counter()
    for highlight, line_id in highlights.items():
        weight = highlight.weight - min(4, 2 * repeats[highlight.label])
        weight += 0 if highlight.is_of_the_dice else _OF_A_TURNING_POINT
        at_line_id[line_id] = max(weight, at_line_id.get(line_id, 0))
        repeats[highlight.label] += highlight.is_of_the_dice
    for scene in scenes:
        for moment in scene.moments:
            for part in (moment, *moment.follows):
                part.weight += at_line_id.get(part.line_id, 0) + _OF_A_STORY * bool(part.note)
            moment.gist = _gist(moment)
            moment.weight += _OF_KIND[moment.kind] + bool(moment.progress)
            moment.weight += max((follower.weight for follower in moment.follows), default=0)
        if scene.number and (rest := [m for m in scene.moments if m.kind != "job"]):
            max(rest, key=lambda moment: moment.weight).weight += _OF_BEING_ITS_SCENES_BEST


def _gist(moment: Moment) -> str:
    """A moment's prose, less its minor parts.

    Every consequence from the first that mattered is kept, since a later one may have lessened it.
    """
    kept = list(dropwhile(lambda follower: follower.weight < _OF_A_STORY, moment.follows))
    needs_its_cause = moment.weight >= _OF_A_STORY or moment.kind != "roll" or not kept
    parts = [moment, *kept] if needs_its_cause or not kept[0].about else kept
    return " ".join(filter(None, (part.own_prose for part in parts))) or moment.prose


def by_weight(scenes: Sequence[Scene]) -> list[Moment]:
    """The moments that have prose, the weightiest first. In a tie, the later comes first."""
    moments = [moment for scene in scenes for moment in scene.moments if moment.prose]
    return sorted(moments, key=lambda moment: moment.weight)[::-1]
