"""The recap cut down to one Discord message."""

from collections.abc import Callable, Collection

from exports.recap.facts import marked
from exports.recap.model import Recap
from exports.recap.weights import by_weight
from exports.views import View
from rules.wording import ended, shortened

LONGEST = 2000
_LONGEST_TITLE = 80
_LONGEST_SUMMARY = 450
_LONGEST_MOMENT = 380
_LONGEST_LOOSE_END = 120
_MOST_LOOSE_ENDS = 3
_MOST_TRIED = 40


def short_text(recap: Recap, render: Callable[[View], str]) -> str:
    """The weightiest moments that have room, in the order in which they happened."""
    kept: list[int] = []
    text = render(_view(recap, kept))
    for moment in by_weight(recap.scenes)[:_MOST_TRIED]:
        longer = render(_view(recap, [*kept, moment.line_id]))
        if length_of(longer) <= LONGEST:
            kept, text = [*kept, moment.line_id], longer
    while length_of(text) > LONGEST:  # Escapes can double a text, and a template may be long.
        text = text[: len(text) * 9 // 10].rstrip("\\") + "…\n"
    return text


def length_of(text: str) -> int:
    """The length as Discord counts it, in UTF-16 units, so an emoji can count as two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def _view(recap: Recap, line_ids: Collection[int]) -> View:
    scenes = [
        {
            "title": ended(marked(shortened(scene.title, _LONGEST_TITLE), secret=scene.secret)),
            "sentences": [
                shortened(m.gist, _LONGEST_MOMENT) for m in scene.moments if m.line_id in line_ids
            ],
        }
        for scene in recap.scenes
    ]
    ends = (end["text"] for end in recap.next_time if end["kind"] not in ("Advance", "Threads"))
    return {
        "number": recap.number,
        "title": shortened(recap.title, _LONGEST_TITLE),
        "gm": recap.gm,
        "summary": shortened(recap.summary or recap.note, _LONGEST_SUMMARY),
        "scenes": [scene for scene in scenes if scene["sentences"]],
        "next_time": [shortened(text, _LONGEST_LOOSE_END) for text in ends][:_MOST_LOOSE_ENDS],
    }
