"""A scene's moments as paragraphs, with each run of small ones folded into a sentence."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from exports.recap.fragments import for_several, is_simple
from exports.recap.model import Moment, Person, Scene
from exports.recap.people import introducing, with_pronouns
from exports.recap.prose import as_a_sentence, forms_of
from exports.recap.voice import Voice
from exports.recap.weights import SMALL
from exports.text.direction import isolated_value
from rules.wording import ended, series

_PARAGRAPH = 420
"""A length in characters. A paragraph ends after the moment that takes it past this."""
_MOST_IN_A_RUN = 3


def set_paragraphs(
    scenes: Sequence[Scene], people: Mapping[str, Person], voice: Voice | None
) -> None:
    """With no voice, a small moment is left out, since folding it takes words of ours."""
    waiting = dict(people)
    for scene in scenes:
        told = list(_sentences(scene.moments, voice))
        texts = [as_a_sentence(isolated_value(scene.note))] if scene.note else []
        texts += (with_pronouns(run, people if voice else {}) for run in _runs(told))
        scene.paragraphs = [introducing(text, waiting) for text in texts]


def _sentences(moments: Sequence[Moment], voice: Voice | None) -> Iterator[tuple[Moment, str]]:
    for kind, group in groupby((one for one in moments if one.prose), _kind_of_run):
        run = list(group)
        if not kind or (voice and len(run) == 1):
            yield from ((moment, moment.prose) for moment in run)
        elif voice:
            yield run[0], _rolls(run, voice) if kind == "roll" else _doings(run)


def _kind_of_run(moment: Moment) -> str:
    """Which kind of run a moment can be folded into, if any."""
    is_bare = not (moment.note or moment.result or moment.progress or moment.odds)
    is_plain = not (moment.past or moment.secret or moment.is_revealed or moment.is_featured)
    is_alone = not any(one.prose for one in moment.follows)
    if not (is_bare and is_plain and is_alone and moment.about and moment.weight < SMALL):
        return ""
    if moment.kind == "roll":
        return "roll" if moment.deed or is_simple(moment.text.rstrip(".")) else ""
    return "doing" if moment.by_character and is_simple(moment.text.rstrip(".")) else ""


def _rolls(run: Sequence[Moment], voice: Voice) -> str:
    """Those who did alike share a clause. Only the weightiest few clauses are kept."""
    alike: dict[str, list[Moment]] = {}
    for roll in run:
        told = roll.deed and voice.about(("run", roll.outcome), **forms_of(roll.deed)).text
        alike.setdefault(told or roll.text.rstrip("."), []).append(roll)
    kept = sorted(alike, key=lambda text: -sum(roll.weight for roll in alike[text]))
    doings: dict[str, list[str]] = {}
    for text in (text for text in alike if text in kept[:_MOST_IN_A_RUN]):
        names = list(dict.fromkeys(roll.who for roll in alike[text]))
        doings.setdefault(series(names), []).append(for_several(text) if names[1:] else text)
    return _listed(doings)


def _doings(run: Sequence[Moment]) -> str:
    doings: dict[str, list[str]] = {}
    for moment in run:
        doings.setdefault(moment.who, []).append(moment.text.rstrip("."))
    return _listed(doings)


def _listed(doings: Mapping[str, list[str]]) -> str:
    clauses = [f"{who} {series(dict.fromkeys(texts))}" for who, texts in doings.items()]
    if clauses[1:] and any(" and " in clause or "," in clause for clause in clauses):
        return ended("; ".join(clauses))
    return ended(series(clauses))


def _runs(told: Sequence[tuple[Moment, str]]) -> Iterator[list[str]]:
    """The sentences of each paragraph. The table's own notes, and flashbacks, stand apart."""
    run: list[str] = []
    manner = None
    for moment, text in told:
        was, manner = manner, (moment.kind == "note", moment.past, moment.is_revealed)
        if run and (sum(map(len, run)) > _PARAGRAPH or moment.kind == "job" or manner != was):
            yield run
            run = []
        run.append(text)
    if run:
        yield run
