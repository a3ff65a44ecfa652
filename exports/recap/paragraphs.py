"""A scene's moments as paragraphs, with each run of small ones folded into a sentence."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from exports.recap.fragments import is_simple
from exports.recap.model import Moment, Person, Scene
from exports.recap.people import introducing, with_pronouns
from exports.recap.prose import as_a_sentence
from exports.recap.voice import Voice
from exports.recap.weights import SMALL, is_bare
from exports.text.direction import isolated_value
from rules.wording import ended, series

_PARAGRAPH = 420
"""A length in characters. A paragraph ends after the moment that takes it past this."""
_FEWEST_IN_A_RUN = 3


def set_paragraphs(
    scenes: Sequence[Scene], people: Mapping[str, Person], voice: Voice | None
) -> None:
    """With no voice, a small moment is left out, since folding it takes words of ours."""
    waiting = dict(people) if voice else {}
    for scene in scenes:
        told = list(_sentences(scene.moments, voice))
        texts = [as_a_sentence(isolated_value(scene.note))] if scene.note else []
        texts += (with_pronouns(run, people if voice else {}) for run in _runs(told))
        scene.paragraphs = [introducing(text, waiting) for text in texts]


def _sentences(moments: Sequence[Moment], voice: Voice | None) -> Iterator[tuple[Moment, str]]:
    needed = {one.needs for moment in moments for one in moment.follows}
    told = (one for one in moments if one.prose)
    for kind, group in groupby(told, lambda m: "" if m.line_id in needed else _kind_of_run(m)):
        run = list(group)
        if not kind:
            yield from ((moment, moment.prose) for moment in run)
        elif voice and (text := _rolls(run, voice) if kind == "roll" else _doings(run)):
            yield run[0], text


def _kind_of_run(moment: Moment) -> str:
    """Which kind of run a moment can be folded into, if any."""
    is_plain = not (moment.past or moment.secret or moment.is_revealed or moment.is_featured)
    if not (is_plain and moment.about and moment.weight < SMALL):
        return ""
    if is_bare(moment):
        return "roll"
    is_alone = not (moment.note or moment.progress or any(one.prose for one in moment.follows))
    return "doing" if moment.by_character and is_alone and is_simple(moment.text) else ""


def _rolls(run: Sequence[Moment], voice: Voice) -> str:
    """The clock that the run worked on, or else whom it favoured. A short run says nothing."""
    if clock := next((roll.clock for roll in run if roll.clock), ""):
        names = list(dict.fromkeys(roll.who for roll in run if roll.clock == clock))
        who = {"several" if names[1:] else "one": series(names)}
        return ended(voice.say("run.clock", clock=clock, **who))
    unlucky = dict.fromkeys(roll.who for roll in run if roll.outcome == "failure")
    lucky = dict.fromkeys(roll.who for roll in run if roll.outcome != "failure")
    sides = {"lucky": lucky.keys() - unlucky.keys(), "unlucky": unlucky.keys() - lucky.keys()}
    in_order = {side: series(n for n in lucky | unlucky if n in its) for side, its in sides.items()}
    return ended(voice.say("run.rolls", **in_order)) if len(run) >= _FEWEST_IN_A_RUN else ""


def _doings(run: Sequence[Moment]) -> str:
    """Only a doing with words of the table's, such as a project's name, is worth telling."""
    return " ".join(moment.prose for moment in run if moment.words)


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
