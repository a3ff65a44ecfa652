"""Setting a session's beats out as scenes, with each consequence under its roll."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from exports.recap.facts import facts, marked
from exports.recap.model import Moment, Scene
from exports.recap.prose import paragraphs, put_in_prose
from exports.recap.shared_moments import clock_progress, shared_moment
from exports.recap.teller import Step, Teller
from exports.recap.voice import Voice
from exports.secrecy.secrets import Secrets
from exports.text.mentions import Mentions
from rules.core.base import HOUSE, Id, Names
from rules.core.base_sheets import Character
from rules.core.campaign import CampaignCreated
from rules.core.clocks import ClockMade
from rules.core.naming import Renamed
from rules.core.sessions import SceneStarted, SessionEnded, SessionStarted, SessionSummarised
from rules.core.state import AnyState
from rules.core.timeline import made_in
from rules.names import RANKS, TITLES, comparable, unaccented, words_in

_UNTOLD = ("name", "notes", "wants")


def short_names(characters: Mapping[Id, Character], names: Mapping[Id, str]) -> dict[Id, str]:
    """Each character's short name, if no other character's name has that word."""
    words = Counter(word for who in characters for word in set(words_in(names[who])))
    short = {who: _short(names[who], sheet.npc) for who, sheet in characters.items()}
    return {who: name for who, name in short.items() if words[unaccented(name)] == 1}


def _short(name: str, is_npc: bool) -> str:
    """An NPC's name may be a description, as Dock Guard is, so only a title shortens it."""
    first, last = name.split()[0], name.split()[-1]
    if not (first[0].isupper() and last.isalpha() and last[0].isupper()):
        return name
    if unaccented(first).rstrip(".") in RANKS:
        return last
    return name if is_npc or unaccented(first) in TITLES else first


class Script:
    """Builds one session's scenes from its steps, which it takes in order."""

    def __init__(
        self,
        teller: Teller[Any],
        secrets: Secrets,
        answers: Mapping[int, int],
        cast: AnyState,
        names: Names,
    ) -> None:
        """`cast` is the state whose people and places the session may name."""
        self.answers = answers
        self.teller = teller
        self.secrets = secrets
        self.numbered = 0
        self.housekeeping: list[str] = []
        self._scenes = [Scene()]
        self._clocks_started: dict[int, str] = {}
        self._introduced: dict[Id, Moment] = {}
        self._cast = cast
        self._short_names = short_names(cast.characters, names)
        self._called = Names(names)
        """What to call each id. A short name replaces a full one once that has been used."""
        self._has_begun = False
        self._setting = ""
        """The place that the scene's title names, until a roll has been set there."""

    def take(self, step: Step[Any]) -> None:
        beat, headline = step.beat, step.beat.events[0]
        secret = beat.line_id in self.secrets.line_ids
        step.voice.turn_to(beat.line_id)
        if isinstance(headline, SceneStarted):
            self._start_scene(headline.title, beat.note, secret)
        elif isinstance(headline, SessionStarted) and len(beat.events) == 1:
            self._scenes[-1].title = self._scenes[-1].title or "Before the session"
            self._scenes.append(Scene())
        elif not isinstance(headline, SessionSummarised):
            moment = self._moment(replace(step, names=self._called), secret)
            if moment and moment.is_housekeeping and not (self._has_begun or moment.note):
                text = f"{moment.lead}{moment.who} {moment.text}".rstrip(".")
                self.housekeeping.append(marked(text, secret=secret))
            elif moment and (moment.text or moment.note or moment.facts or moment.dice):
                self._place(moment, step)
                self._has_begun |= step.after.session_open
                self._shorten_names(moment)
            elif not isinstance(headline, SessionEnded | CampaignCreated):
                self._fold_away(step, secret)

    def scenes(self, voice: Voice) -> list[Scene]:
        names = frozenset(words_in(" ".join(s.name for s in self._cast.named_sheets().values())))
        for scene in self._scenes:
            moments = self._with_clocks_together(scene.moments, voice)
            runs = groupby(moments, key=lambda moment: moment.by_character)
            scene.moments = [m for sort, run in runs for m in (_by_who(list(run)) if sort else run)]
            was_past = False
            for moment in scene.moments:
                opens_past, was_past = moment.past and not was_past, moment.past
                opener = voice.say("flashback.opener") if opens_past else ""
                put_in_prose(moment, names, opener)
            scene.paragraphs = list(paragraphs(scene))
        return [s for s in self._scenes if s.number or s.moments or s.bookkeeping]

    def _start_scene(self, title: str, note: str, secret: bool) -> None:
        self.numbered += 1
        self._scenes.append(Scene(title=title, number=self.numbered, note=note, secret=secret))
        self._has_begun = True
        places = self._cast.places
        words = set(words_in(title))
        may_name_one = any(
            words & set(words_in(" ".join([p.name, *p.former_names]))) for p in places.values()
        )
        named = Mentions(self._cast).in_text(title) & places.keys() if may_name_one else set()
        setting = self._called[named.pop()] if len(named) == 1 else ""
        self._setting = "" if comparable(setting) == comparable(title) else setting

    def _moment(self, step: Step[Any], secret: bool) -> Moment | None:
        beat = step.beat
        between_jobs = bool(self._scenes[-1].phase)
        moment = self.teller.moment(step) or shared_moment(step, between_jobs=between_jobs)
        if moment is None:
            return None
        moment.note, moment.line_id, moment.secret = moment.note or beat.note, beat.line_id, secret
        moment.answers = self.answers.get(beat.line_id)
        if isinstance(made := beat.events[0], ClockMade) and not beat.note:
            self._clocks_started[beat.line_id] = step.names[made.clock]
        if moment.kind != "job":
            moment.facts += self._facts(step, partial(self.teller.is_news, step.after), moment.who)
            unseen = () if secret else self.secrets.hidden | self.secrets.name_only
            progress = clock_progress(step, moment.text)
            moved = (marked(text, secret=clock in unseen) for clock, text in progress)
            moment.progress = [*moved, *self.teller.progress(step)]
        if moment.kind == "roll" and moment.about and not moment.past:
            if self._setting and not moment.lead:
                moment.lead = step.voice.say("opener.place", place=self._setting)
            self._setting = ""
        if moment.kind == "roll" and moment.who and beat.note:
            moment.untold = f"{moment.lead}{moment.who} {moment.text}"
            moment.lead = moment.text = ""
        return moment

    def _shorten_names(self, moment: Moment) -> None:
        said = f"{moment.lead}{moment.who} {moment.text}"
        given = (who for who in self._short_names if self._called[who] in said)
        self._called.update({who: self._short_names[who] for who in given})

    def _place(self, moment: Moment, step: Step[Any]) -> None:
        scene = self._scenes[-1]
        self._introduced.update(dict.fromkeys(made_in([step.beat]), moment))
        if moment.kind == "consequence" and not moment.phase:
            earlier = (m for m in self._latest_first(step) if moment.answers in _places(m))
            # Consequences that answer no roll are grouped together, apart from any roll.
            lone = (m for m in scene.moments[-1:] if m.kind == "consequence")
            if parent := next(earlier, None) or next(lone, None):
                last = parent.follows[-1] if parent.follows else parent
                if _only_numbers(last) and _only_numbers(moment) and last.secret == moment.secret:
                    last.facts += moment.facts
                    last.progress += moment.progress
                else:
                    parent.follows.append(moment)
                return
        elif moment.phase != scene.phase and (moment.phase or moment.kind in ("roll", "job")):
            if scene.number and (scene.phase or not scene.moments) and moment.phase:
                scene.phase = moment.phase  # The table has given this stretch a title of its own.
            else:
                self._scenes.append(scene := Scene(title=moment.phase, phase=moment.phase))
        scene.moments.append(moment)
        if moment.kind == "job":
            plans = self._take_out_plans()
            scene.moments += plans

    def _take_out_plans(self) -> list[Moment]:
        """Remove and return the plans that were made with no job under way."""
        plans: list[Moment] = []
        for scene in self._scenes:
            plans += (moment for moment in scene.moments if moment.is_plan)
            scene.moments = [moment for moment in scene.moments if not moment.is_plan]
        for plan in plans:
            plan.is_plan = False
        return plans

    def _latest_first(self, step: Step[Any]) -> Iterator[Moment]:
        """The scene's moments, latest first, back to one that introduced something in the step."""
        named = (thing for event in step.beat.events for thing in event.parties())
        arrivals = [self._introduced.get(thing) for thing in named]
        for moment in reversed(self._scenes[-1].moments):
            yield moment
            if any(moment is arrival for arrival in arrivals):
                return

    def _fold_away(self, step: Step[Any], secret: bool) -> None:
        events, names = step.beat.events, step.names
        made = [event.tell(names) for event in events[:1] if event.makes()]
        # Leave out names and notes, since an earlier version may give a secret away.
        changed = [] if made else self._facts(step, lambda c: c.label not in _UNTOLD)
        # An event that only moves a number is not worth telling if the number did not move.
        said = (e for e in events if not (e.only_counts or e.copies or isinstance(e, Renamed)))
        told = made or changed or [event.tell(names) for event in said]
        if text := " · ".join(filter(None, told)):
            rule = "House rule: " if HOUSE in events[0].ids() else ""
            text = rule + text.removeprefix("house " if rule else "")
            self._scenes[-1].bookkeeping.append(f"Secret: {text}" if secret else text)

    def _facts(self, step: Step[Any], wanted: Any, subject: str = "") -> list[str]:
        """In a line that is marked as secret, its facts need no mark of their own."""
        marked = Secrets() if step.beat.line_id in self.secrets.line_ids else self.secrets
        return list(facts(step.before, step.after, step.names, marked, wanted, subject))

    def _with_clocks_together(self, moments: list[Moment], voice: Voice) -> Iterator[Moment]:
        started = self._clocks_started
        for (are_clocks, _), group in groupby(moments, lambda m: (m.line_id in started, m.secret)):
            run = list(group)
            if are_clocks and len(run) > 1:
                names = "; ".join(started[moment.line_id] for moment in run)
                run = [replace(run[0], text=voice.say("clock.start_together", clocks=names))]
            yield from run


def _only_numbers(moment: Moment) -> bool:
    return moment.kind == "consequence" and not (moment.text or moment.note)


def _places(moment: Moment) -> list[int]:
    return [moment.line_id, *(follower.line_id for follower in moment.follows)]


def _by_who(moments: list[Moment]) -> list[Moment]:
    order = list(dict.fromkeys(moment.about for moment in moments))
    return sorted(moments, key=lambda moment: order.index(moment.about))
