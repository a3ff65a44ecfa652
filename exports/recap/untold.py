"""The moments that matter and have no story yet, for `retell`."""

from collections.abc import Iterator

from msgspec import Struct

from exports.edition import Edition
from exports.recap.model import Moment, Recap
from exports.recap.weights import moments_of
from exports.sentences import sentence

_MOST = 12
"""So many take about five minutes."""
_WORTH_ASKING = 4
_OF_BEING_FEATURED = 6


class Untold(Struct, frozen=True):
    entry: int
    text: str
    scene: str
    secret: bool


def untold(edition: Edition, told: Recap) -> list[Untold]:
    """In the order in which they happened. `told` is a recap of that edition."""
    weights = dict(_weighed(told))
    wanted = set(sorted(weights, key=lambda line_id: -weights[line_id])[:_MOST])
    scenes = {
        part.line_id: scene.heading
        for scene in told.scenes
        for moment in scene.moments
        for part in (moment, *moment.follows)
    }
    return [
        Untold(
            beat.line_id,
            sentence(beat.events, edition.names),
            scenes[beat.line_id],
            beat.line_id in edition.secrets.line_ids,
        )
        for beat in edition.timeline
        if beat.line_id in wanted and not beat.note
    ]


def _weighed(told: Recap) -> Iterator[tuple[int, int]]:
    for moment in moments_of(told.scenes):
        weight = moment.weight + _OF_BEING_FEATURED * moment.is_featured
        if moment.kind != "roll" or moment.outcome:
            yield from [(moment.line_id, weight)] if _wants_words(moment, weight) else []
        for follower in moment.follows:
            # A complication says nothing by itself, so it needs words as much as its roll does.
            its = max(follower.weight, moment.weight, _WORTH_ASKING) * follower.wants_words
            yield from [(follower.line_id, its)] if _wants_words(follower, its) else []


def _wants_words(moment: Moment, weight: int) -> bool:
    is_of_play = moment.kind == "roll" or moment.wants_words
    is_worth_it = weight >= _WORTH_ASKING or moment.wants_words
    return is_of_play and is_worth_it and not (moment.note or moment.is_set_aside)
