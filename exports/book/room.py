"""How much of a character's story fills their page of the book, and does not run over it.

The heights are in millimetres, and follow `templates/profile.css`. They are estimates, since a book
is laid out only once.
"""

from bisect import bisect_right
from collections.abc import Iterable
from math import ceil

from exports.recap.life import Biographer, Life
from exports.views import View

_PAGE = 243
"""The text's height on Letter paper, which is the shorter."""
_LINE, _GAP, _WIDE_GAP = 5.0, 0.6, 1.6
_HEADINGS, _PORTRAIT, _RATINGS_HEAD, _RATING = 36, 52, 14, 5.9
_LETTERS_IN_A_LINE, _BESIDE_A_LABEL, _BESIDE_A_PORTRAIT = 102, 84, 54
_MOST_MOMENTS, _FEWEST_MOMENTS = 40, 3
_WORTH_A_SECOND_PAGE = 1.6
"""A story gets a second page if, with the sheet, it would fill so many."""


def life_that_fits(biographer: Biographer, profile: View) -> Life:
    """Their weightiest moments, as many as fill one page or two below the sheet."""
    sheet = _height_of_sheet(profile)

    def pages(most: int) -> float:
        return (sheet + _height_of_life(biographer.life(most))) / _PAGE

    is_long = pages(_MOST_MOMENTS) >= _WORTH_A_SECOND_PAGE
    room = max(1 + is_long, ceil(pages(_FEWEST_MOMENTS)))
    counts = range(_FEWEST_MOMENTS, _MOST_MOMENTS + 1)
    return biographer.life(counts[bisect_right(counts, float(room), key=pages) - 1])


def _height_of_sheet(profile: View) -> float:
    facts = [fact["text"] for fact in profile["facts"]]
    if profile["portrait"]:
        height = max(_PORTRAIT, _height_of(facts, _BESIDE_A_PORTRAIT))
    else:
        height = _height_of(facts)
    if profile["ratings"]:
        height += _RATINGS_HEAD + _RATING * max(len(one["rows"]) for one in profile["ratings"])
    for one in profile["lists"]:
        texts = [f"{line.lead} {line.text}" for line in one["lines"]]
        height += _WIDE_GAP - _GAP + _height_of([" · ".join(texts)] if one["is_brief"] else texts)
    return _HEADINGS + height


def _height_of_life(life: Life) -> float:
    texts = [f"{chapter.title} {' '.join(chapter.paragraphs)}" for chapter in life.chapters]
    texts += (f"{mark['label']} {' · '.join(mark['lines'])}" for mark in life.marks)
    return _height_of(texts, _LETTERS_IN_A_LINE) + (_WIDE_GAP - _GAP) * len(texts)


def _height_of(texts: Iterable[str], letters: int = _BESIDE_A_LABEL) -> float:
    return sum(
        _GAP + _LINE * sum(ceil(len(line) / letters) or 1 for line in text.split("\n"))
        for text in texts
    )
