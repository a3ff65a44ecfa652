"""One character's story through the campaign: their turning points, scars, bonds and advances."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from exports.edition import Edition
from exports.recap.facts import marked
from exports.recap.model import Moment, Recap
from exports.recap.people import with_pronouns
from exports.recap.short import LONGEST, cut_to_fit, length_of
from exports.recap.teller import Teller
from exports.recap.voice import Style, Voice, wording_for
from exports.recap.weights import SMALL, moments_of
from exports.text.direction import isolated_value
from exports.views import View
from rules.core.base import Id
from rules.wording import capital, count, ended

_EACH_SESSION = 4
_MOMENTS_IN_A_PARAGRAPH = 3
_MOST_IN_A_POST = 12
_MOST_MARKS = 12


class Chapter(Struct):
    title: str
    paragraphs: list[str]


class Life(Struct, kw_only=True):
    """Templates get this as a plain dict."""

    campaign: str
    gm: bool
    entry: int
    name: str
    role: str
    span: str
    """The sessions that they played, and the one in which they died."""
    ending: str
    """Their death, as it was told."""
    chapters: list[Chapter]
    marks: list[View]
    """Their scars, bonds and advances. Each has a `label` and its `lines`."""
    portrait: str = ""


class Biographer:
    def __init__(
        self,
        edition: Edition,
        teller: Teller[Any],
        who: Id,
        sessions: Iterable[Recap],
        style: Style,
    ) -> None:
        self._edition, self._who, self._style = edition, who, style
        self._teller, state = teller, edition.state
        wording = wording_for(state.game, self._teller.own_wording(state), style.folder)
        self._voice = Voice(wording, state.game)
        self._theirs = [
            (told, theirs)
            for told in sessions
            if (
                theirs := [m for m in (*told.gains, *moments_of(told.scenes)) if who in m.parties()]
            )
        ]
        self._is_one_session = len(self._theirs) == 1

    def life(self, most: int | None = None) -> Life:
        """With `most`, only so many moments are told."""
        edition, sheet = self._edition, self._edition.state.character(self._who)
        people = self._theirs[-1][0].people if self._theirs else {}
        deaths = [(told, m) for told, m in self._own_parts() if m.outcome == "dead"]
        last, death = deaths[-1] if deaths and sheet.status == "dead" else (None, None)
        numbers = [told.number for told, _ in self._theirs]
        span = []
        if numbers:
            until = numbers[-1] if numbers[1:] else ""
            span.append(self._voice.say("life.played", first=numbers[0], last=until))
        if last:
            span.append(self._voice.say("life.dead", number=last.number))
        return Life(
            campaign=edition.state.name,
            gm=edition.gm,
            entry=edition.entry,
            name=people[self._who].introduced if self._who in people else sheet.name,
            role=sheet.role or self._teller.role(edition.state, sheet),
            span=" ".join(map(ended, span)),
            ending=death.own_prose if death and death.note else "",
            chapters=list(self._chapters(most)),
            marks=[one for one in self._marks() if one["lines"]],
        )

    def post(self, render: Callable[[Life], str]) -> str:
        """As much of the life as fits one message."""
        texts = (render(self.life(most)) for most in range(_MOST_IN_A_POST, 0, -1))
        return next((t for t in texts if length_of(t) <= LONGEST), None) or cut_to_fit(
            render(self.life(1))
        )

    def _chapters(self, most: int | None) -> Iterator[Chapter]:
        chosen = [moment for _, theirs in self._theirs for moment in self._worth_telling(theirs)]
        kept = {id(moment) for moment in sorted(chosen, key=self._rank)[:most]}
        for told, theirs in self._theirs:
            texts = [
                m.gist if m.past or m.is_revealed else m.prose for m in theirs if id(m) in kept
            ]
            people = {} if self._style.own_words else told.people
            runs = range(0, len(texts), _MOMENTS_IN_A_PARAGRAPH)
            told_so = [with_pronouns(texts[n : n + _MOMENTS_IN_A_PARAGRAPH], people) for n in runs]
            if told_so:
                title = self._voice.say("life.session", number=told.number, title=told.title)
                yield Chapter(marked(title, secret=told.secret_title), told_so)

    def _worth_telling(self, theirs: Sequence[Moment]) -> Iterator[Moment]:
        """Every turning point of one session, and the best of the rest."""
        ranked = sorted((moment for moment in theirs if moment.prose), key=self._rank)
        for place, moment in enumerate(ranked):
            is_worth_it = moment.note or moment.weight >= SMALL or not place
            has_room = place < _EACH_SESSION or self._is_one_session
            if self._is_a_turning_point(moment) or (is_worth_it and has_room):
                yield moment

    def _rank(self, moment: Moment) -> tuple[bool, int]:
        is_a_death = any(one.outcome == "dead" for one in self._parts_of(moment))
        share = 2 if self._is_a_turning_point(moment) or moment.about == self._who else 1
        return not is_a_death, -moment.weight * share

    def _is_a_turning_point(self, moment: Moment) -> bool:
        return any(one.mark or one.outcome == "dead" for one in self._parts_of(moment))

    def _parts_of(self, moment: Moment) -> list[Moment]:
        parts = (moment, *moment.follows)
        return [one for one in parts if one.about == self._who and not one.is_set_aside]

    def _own_parts(self) -> Iterator[tuple[Recap, Moment]]:
        for told, theirs in self._theirs:
            yield from ((told, part) for moment in theirs for part in self._parts_of(moment))

    def _marks(self) -> Iterator[View]:
        say, state = self._voice.say, self._edition.state
        lines: dict[str, list[str]] = {"scar": [], "bond": [], "advance": []}
        sheet = state.character(self._who)
        lines["bond"] += (
            f"{capital(tie)}: {isolated_value(name)}"
            for tie, name in self._teller.bonds(state, sheet)
        )
        for told, part in self._own_parts():
            if part.mark and part.words:
                line = say("life.when", what=capital(part.words), number=told.number)
                lines[part.mark].append(marked(line, secret=part.secret))
        lines["bond"] += () if self._style.own_words else self._help()
        for kind, some in lines.items():
            yield {"label": say(("life", kind)), "lines": some[-_MOST_MARKS:]}

    def _help(self) -> Iterator[str]:
        given, taken = Counter[str](), Counter[str]()
        for told, theirs in self._theirs:
            for moment in (one for one in theirs if not one.secret):
                for helper, helped in moment.help:
                    other = helped if helper == self._who else helper
                    if self._who in (helper, helped) and other in told.people:
                        (given if helper == self._who else taken)[told.people[other].called] += 1
        for key, counts in (("life.helped", given), ("life.was_helped", taken)):
            for name, number in counts.most_common(2):
                times = {1: "once", 2: "twice"}.get(number) or count(number, "time")
                yield self._voice.say(key, who=name, times=times)
