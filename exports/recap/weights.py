"""How much each moment mattered: by its odds, its stakes and what came of it.

A roll's swing is how far its outcome lies from what its dice would give on average. So a six on
one desperate die outweighs the same six on four safe ones, and a surprising failure weighs too.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from exports.recap.model import Highlight, Moment, Scene
from exports.recap.voice import Voice
from rules.core.rolls import Roll
from rules.dice import OUTCOMES, RollOutcome

SMALL = 7
"""A moment with no story that weighs less than this can be folded, or left out."""

WORTH: dict[RollOutcome, float] = {"failure": 0, "partial": 0.6, "success": 1, "critical": 1.4}
_OF_A_WHOLE_SWING = 8
_OF_KIND = {"job": 4, "note": 8, "roll": 1, "event": 1, "consequence": 0}
_OF_A_STORY = 3
_OF_BEING_ITS_SCENES_BEST = 2
_OF_A_TURNING_POINT = 5
_UNLIKELY = {"critical": 0.14, "success": 0.14, "failure": 0.07}
"""The greatest chance, of each outcome, that is worth remarking on."""
_MOST_ODDS = 2


def swing_of(roll: Roll) -> float:
    usual = sum(WORTH[outcome] * float(chance) for outcome, chance in roll.chances().items())
    return WORTH[roll.outcome] - usual


def weight_of(roll: Roll, stakes: float) -> int:
    return round(_OF_A_WHOLE_SWING * abs(swing_of(roll)) * stakes)


def chance_of(roll: Roll) -> float:
    """The chance of failing, or else of doing at least this well."""
    chances, rank = roll.chances(), OUTCOMES.index(roll.outcome)
    return float(sum(chances.get(one, 0) for one in (OUTCOMES[rank:] if rank else OUTCOMES[:1])))


def weigh(scenes: Sequence[Scene], highlights: Mapping[Highlight, int]) -> None:
    """Add to the weight that the teller gave each moment."""
    at_line_id: Counter[int] = Counter()
    for highlight, line_id in highlights.items():
        if not highlight.is_of_the_dice:
            at_line_id[line_id] = max(at_line_id[line_id], highlight.weight + _OF_A_TURNING_POINT)
    for scene in scenes:
        for moment in scene.moments:
            for part in (moment, *moment.follows):
                part.weight += at_line_id[part.line_id] + _OF_A_STORY * bool(part.note)
            moment.weight += _OF_KIND[moment.kind]
            moment.weight += max((follower.weight for follower in moment.follows), default=0)
        if scene.number and (rolls := [m for m in scene.moments if m.kind == "roll" and m.note]):
            max(rolls, key=lambda moment: moment.weight).weight += _OF_BEING_ITS_SCENES_BEST


def remark_on_the_odds(scenes: Sequence[Scene], voice: Voice) -> None:
    """Say how unlikely the session's least likely rolls were."""
    rolls = (m for m in moments_of(scenes) if 0 < m.chance <= _UNLIKELY.get(m.outcome, 0))
    for roll in sorted(rolls, key=lambda moment: moment.chance)[:_MOST_ODDS]:
        number = round(1 / roll.chance)
        is_exact = abs(number * roll.chance - 1) < 1e-9
        odds = voice.say("odds.exact" if is_exact else "odds.rounded", number=number)
        roll.odds = voice.say(("odds", roll.outcome), odds=odds)


def feature(scenes: Sequence[Scene], cast: Iterable[str]) -> None:
    """Mark each character's best moment: one of their own, or else one that they had a part in."""
    ranked = by_weight(scenes)
    for who in cast:
        own = (moment for moment in ranked if moment.about == who and moment.kind == "roll")
        shared = (moment for moment in ranked if who in moment.parties())
        if best := next(own, None) or next(shared, None):
            best.is_featured = True


def moments_of(scenes: Iterable[Scene]) -> Iterator[Moment]:
    return (moment for scene in scenes for moment in scene.moments)


def by_weight(scenes: Iterable[Scene]) -> list[Moment]:
    """The moments that have prose, the weightiest first. In a tie, the later comes first."""
    moments = [moment for moment in moments_of(scenes) if moment.prose]
    return sorted(moments, key=lambda moment: moment.weight)[::-1]
