"""A scene's moments as paragraphs, with each run of small ones folded into a sentence."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, pairwise

from exports.recap.fragments import is_simple
from exports.recap.model import Moment, Person, Scene
from exports.recap.people import introducing, with_pronouns
from exports.recap.prose import as_a_sentence
from exports.recap.voice import Voice
from exports.recap.weights import SMALL, is_bare
from exports.text.direction import isolated_value
from rules.wording import series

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
    spoken = [one for one in moments if one.prose]
    told = spoken[:1] + [one for was, one in pairwise(spoken) if not _only_confirms(was, one)]
    for kind, group in groupby(told, lambda m: "" if m.line_id in needed else _kind_of_run(m)):
        run = list(group)
        if not kind:
            yield from ((moment, moment.prose) for moment in run)
        elif not voice:
            yield from ((m, m.prose) for m in run if m.is_featured or m.weight >= SMALL)
        elif text := _rolls(run, voice) if kind == "roll" else _doings(run):
            yield run[0], text


def _only_confirms(flashback: Moment, roll: Moment) -> bool:
    """Whether a roll says no more than that the flashback before it worked."""
    is_idle = is_bare(roll) and roll.outcome != "failure" and not roll.is_featured
    return is_idle and roll.past and flashback.past


def _kind_of_run(moment: Moment) -> str:
    """Which kind of run a moment can be folded into, if any."""
    if moment.past or moment.secret or moment.is_revealed or not moment.about:
        return ""
    if is_bare(moment) and moment.outcome != "withdrawn":
        return "roll"
    if moment.is_featured or moment.weight >= SMALL:
        return ""
    is_alone = not (moment.note or moment.progress or any(one.prose for one in moment.follows))
    return "doing" if moment.by_character and is_alone and is_simple(moment.text) else ""


def _rolls(run: Sequence[Moment], voice: Voice) -> str:
    """Whose efforts told, by each one's last roll. A short run says only a character's best."""
    if len(run) < _FEWEST_IN_A_RUN:
        return " ".join(roll.prose for roll in run if roll.is_featured)
    last = {roll.about: roll for roll in run}
    last |= {roll.about: roll for roll in run if roll.is_featured}
    clauses = []
    for side in ("well", "badly"):
        rolls = [one for one in last.values() if (one.outcome == "failure") == (side == "badly")]
        if rolls and all(roll.effort for roll in rolls):
            efforts = series(voice.say("run.effort", who=r.who, effort=r.effort) for r in rolls)
            clauses.append(voice.say(("run", side), **{"several" if rolls[1:] else "one": efforts}))
        elif rolls:
            clauses.append(voice.say(("run", side), people=series(roll.who for roll in rolls)))
    first, *other = clauses
    both = voice.say("join.but", first=first, second=other[0]) if other else first
    return as_a_sentence(both)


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
