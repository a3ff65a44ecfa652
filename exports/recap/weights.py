"""How much each moment mattered: by its odds, its stakes and what came of it.

A roll's swing is how far its outcome lies from what its dice would give on average. So a six on
one desperate die outweighs the same six on four safe ones, and a surprising failure weighs too.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby

from exports.recap.model import Highlight, Moment, Scene
from exports.recap.people import People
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
_OF_BEING_THE_LAST = 6
"""The last roll of a job says how it came out."""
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
    for _, stretch in groupby(scenes, lambda scene: bool(scene.phase)):
        for last in [m for m in moments_of(stretch) if m.kind == "roll" and m.note][-1:]:
            last.weight += _OF_BEING_THE_LAST


def remark_on_the_odds(scenes: Sequence[Scene], voice: Voice) -> None:
    """Say how unlikely the session's least likely rolls were."""
    rolls = (m for m in moments_of(scenes) if 0 < m.chance <= _UNLIKELY.get(m.outcome, 0))
    for roll in sorted(rolls, key=lambda moment: moment.chance)[:_MOST_ODDS]:
        number = round(1 / roll.chance)
        is_exact = abs(number * roll.chance - 1) < 1e-9
        odds = voice.say("odds.exact" if is_exact else "odds.rounded", number=number)
        is_unsaid = roll.outcome == "critical" and any((roll.note, roll.deed, roll.effort))
        roll.odds = voice.say(("odds", "told_critical" if is_unsaid else roll.outcome), odds=odds)


def feature(scenes: Sequence[Scene], cast: Iterable[str], people: People) -> None:
    """Mark each character's best moment: one of their own, or else one that they had a part in."""
    ranked = by_weight(scenes)
    for who in cast:
        theirs = [moment for moment in ranked if who in moment.parties()]
        if best := min(theirs, key=partial(_rank_for, who, people[who].called), default=None):
            best.is_featured = True
            if best.about == who and people[who].called not in best.gist:
                best.prose, best.gist = (f"{best.who}: {one}" for one in (best.prose, best.gist))


def _rank_for(who: str, name: str, moment: Moment) -> tuple[bool, ...]:
    """Plain downtime is the last resort, and before that a bare roll that led to nothing."""
    is_routine = moment.by_character and not moment.note
    return is_routine, is_bare(moment), name not in moment.gist, moment.about != who


def is_bare(moment: Moment) -> bool:
    """Whether a moment is a roll of which nothing is known but its outcome."""
    says_something = moment.note or moment.result or moment.progress or moment.odds or moment.filled
    has_a_sequel = any(one.prose for one in moment.follows)
    return moment.kind == "roll" and not (says_something or moment.says_more or has_a_sequel)


def moments_of(scenes: Iterable[Scene]) -> Iterator[Moment]:
    return (moment for scene in scenes for moment in scene.moments)


def by_weight(scenes: Iterable[Scene]) -> list[Moment]:
    """The moments that have prose, the weightiest first. In a tie, the later comes first."""
    moments = [moment for moment in moments_of(scenes) if moment.prose]
    return sorted(moments, key=lambda moment: moment.weight)[::-1]
