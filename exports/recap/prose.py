"""Moments as plain sentences, with no dice and no small print."""

import re
from collections.abc import Iterator

from exports.recap.facts import marked
from exports.recap.model import Moment, Scene
from rules.names import words_in
from rules.wording import capital, ended

_PARAGRAPH = 420
"""A length in characters. A paragraph ends after the moment that takes it past this."""
_OPENING = re.compile(r"([^\W\d_]+)(?:[ ,.]|$)(\S*)")
_NO_VERBS = frozenset(
    words_in(
        "his hers its this thus yes as us less unless perhaps always sometimes afterwards"
        " besides towards across upstairs downstairs guards alarms lights sparks shots sirens"
        " doors things drones bullets engines troops cops soldiers pirates reinforcements sensors"
        " shields systems flames crates others hours minutes days seconds years lots chaos news"
        " eyes hands dogs guns klaxons bodies voices footsteps success darkness boss gas mess"
        " sentries rounds weapons comms goods locals crowds"
    )
)
_PAST_VERBS = frozenset(
    words_in(
        "bought brought built dug found gave got had hid kept left lent made met paid put ran sent"
        " set sold spent spoke stole taught told took went won wrote"
    )
)
_AFTER_A_NOUN = frozenset(words_in("are were have is was has had will can"))


def paragraphs(scene: Scene) -> Iterator[str]:
    """The table's own notes, and flashbacks, stand apart. A scene's note comes first."""
    if scene.note:
        yield ended(scene.note)
    run: list[Moment] = []
    for moment in (moment for moment in scene.moments if moment.prose):
        is_long = sum(len(earlier.prose) for earlier in run) > _PARAGRAPH
        if run and (is_long or moment.kind == "job" or _manner(moment) != _manner(run[-1])):
            yield " ".join(earlier.prose for earlier in run)
            run = []
        run.append(moment)
    if run:
        yield " ".join(moment.prose for moment in run)


def put_in_prose(moment: Moment, names: frozenset[str], opener: str = "") -> None:
    """Fill in a moment's prose. `names` has the words of every name, as from `words_in`."""
    sentences = [*_sentences(moment, names), moment.result, *moment.progress]
    own = "" if moment.is_set_aside else " ".join(filter(None, sentences))
    own = capital(own) if own.startswith("the ") else own  # Capitalise a name such as "the guards".
    moment.own_prose = own and opener + marked(own, secret=moment.secret)
    for follower in moment.follows:
        put_in_prose(follower, names)
    moment.prose = " ".join(filter(None, (m.own_prose for m in (moment, *moment.follows))))


def _manner(moment: Moment) -> tuple[bool, bool]:
    return moment.kind == "note", moment.past


def _sentences(moment: Moment, names: frozenset[str]) -> list[str]:
    who, note = moment.who, " ".join(moment.note.split())
    if moment.kind == "job":
        return [ended(f"{moment.label}: {moment.text}"), ended(note)]
    ours = " ".join(filter(None, [moment.lead + who, moment.text])) if moment.text else ""
    if moment.about and _lacks_its_subject(note, names, is_past=moment.past):
        deed = ended(note[0].lower() + note[1:])
        if moment.verdict or not ours:
            return [f"{who} {deed}", moment.verdict]
        is_simple = not re.search(r"[:,;]|\. ", ours) and ours.endswith(".")
        return [f"{ours[:-1]}, and {deed}"] if is_simple else [ours, f"{who} {deed}"]
    if ours or (moment.about and moment.untold):
        return [ours if ours.endswith(":") else ended(ours or moment.untold), ended(note)]
    is_named = not moment.about or not set(words_in(who)).isdisjoint(words_in(note))
    return [ended(note if is_named or not note else f"{who}: {note}"), moment.verdict]


def _lacks_its_subject(note: str, names: frozenset[str], *, is_past: bool) -> bool:
    """Whether a note opens with a verb: "Splices the lock" does, "Guards pour in" does not."""
    if not (found := _OPENING.match(note)) or not found[1][1:].islower():
        return False
    first = found[1].lower()
    is_verb = first.endswith("s") or (is_past and (first.endswith("ed") or first in _PAST_VERBS))
    return is_verb and not (first in _NO_VERBS or first in names or found[2] in _AFTER_A_NOUN)
