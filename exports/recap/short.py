"""The recap as one post that is read on a phone."""

import re
from collections.abc import Callable, Collection, Iterator
from itertools import pairwise

from exports.recap.facts import marked
from exports.recap.model import Moment, Recap, Scene
from exports.recap.people import with_pronouns
from exports.recap.weights import SMALL, by_weight, is_bare, moments_of
from exports.views import View
from rules.wording import ended, shortened

LONGEST = 2000
_LONGEST_TITLE = 80
_LONGEST_HEADLINE = 160
_LONGEST_SUMMARY = 450
_LONGEST_MOMENT = 300
_LONGEST_BULLET = 260
_LONGEST_LINE = 120
_MOST_LOOSE_ENDS = 3
_MOST_STANDING = 8
_FEWEST_MOMENTS, _MOST_MOMENTS = 8, 12
_OF_A_DEATH = 15
_MOST_TRIED = 30
_LEANS_BACK = re.compile(r"(?:[^.:]+: )?(?:He|She|It|That|This|One of them|Both)\b")


def short_text(recap: Recap, render: Callable[[View], str]) -> str:
    """The moments that matter most and have room, in the order in which they happened."""
    kept: list[int] = []
    text = render(_view(recap, kept))
    for moment in most_wanted(recap)[:_MOST_TRIED]:
        enough = _MOST_MOMENTS if moment.weight >= SMALL else _FEWEST_MOMENTS
        if len(kept) < enough or moment.is_featured:
            more = list(dict.fromkeys([*kept, *_with_its_cause(recap, moment)]))
            if length_of(longer := render(_view(recap, more))) <= LONGEST:
                kept, text = more, longer
    return cut_to_fit(text)


def _with_its_cause(recap: Recap, moment: Moment) -> list[int]:
    """A Help needs the roll that it turned, and "He would" needs the line before it."""
    if needs := [one.needs for one in moment.follows if one.needs]:
        return [*needs, moment.line_id]
    for scene in recap.scenes if _LEANS_BACK.match(moment.gist) else ():
        for earlier, later in pairwise(one for one in scene.moments if one.gist):
            if later is moment:
                return [earlier.line_id, moment.line_id]
    return [moment.line_id]


def cut_to_fit(text: str) -> str:
    while length_of(text) > LONGEST:  # Escapes can double a text, and a template may be long.
        text = text[: len(text) * 9 // 10].rstrip("\\") + "…\n"
    return text


def length_of(text: str) -> int:
    """The length as Discord counts it, in UTF-16 units, so an emoji can count as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def most_wanted(recap: Recap) -> list[Moment]:
    """A death first; then each character's moment, and the note that sets the evening up."""
    named = {job.line_id for job in recap.jobs if job.title and job.title in recap.headline}
    ranked = [m for m in by_weight(recap.scenes) if m.gist and m.line_id not in named]
    ranked = [m for m in ranked if m.is_featured or not is_bare(m)]
    hook = next((m for m in moments_of(recap.scenes) if m.kind in ("note", "roll")), None)
    hook = hook if hook and hook.kind == "note" and not recap.summary else None

    def rank(moment: Moment) -> tuple[bool, bool]:
        is_a_death = moment.outcome == "dead" and moment.weight >= _OF_A_DEATH
        return not is_a_death, not (moment.is_featured or moment is hook)

    return sorted(ranked, key=rank)


def _view(recap: Recap, line_ids: Collection[int]) -> View:
    ends = (end.text for end in recap.next_time if end.is_story)
    return {
        "number": recap.number,
        "title": shortened(recap.title, _LONGEST_TITLE),
        "gm": recap.gm,
        "headline": shortened(recap.headline, _LONGEST_HEADLINE),
        "summary": shortened(recap.summary or recap.note, _LONGEST_SUMMARY),
        "scenes": [one for scene in recap.scenes for one in _bullets(recap, scene, line_ids)],
        "standing": [
            {"name": member.called, "text": shortened(member.end, _LONGEST_LINE)}
            for member in recap.cast[:_MOST_STANDING]
            if not recap.is_own_words
        ],
        "next_time": [shortened(text, _LONGEST_LINE) for text in ends][:_MOST_LOOSE_ENDS],
    }


def _bullets(recap: Recap, scene: Scene, line_ids: Collection[int]) -> Iterator[View]:
    """A scene's kept moments, in bullets that are short enough for a phone."""
    runs: list[list[str]] = []
    for moment in (moment for moment in scene.moments if moment.line_id in line_ids):
        text = shortened(moment.gist, _LONGEST_MOMENT)
        if not runs or sum(map(len, runs[-1])) + len(text) > _LONGEST_BULLET:
            runs.append([])
        runs[-1].append(text)
    title = ended(marked(shortened(scene.heading, _LONGEST_TITLE), secret=scene.secret))
    for run in runs:
        told = with_pronouns(run, {} if recap.is_own_words else recap.people)
        yield {"title": title if run is runs[0] and scene.number else "", "sentences": [told]}
