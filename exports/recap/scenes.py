"""Setting a session's beats out as scenes, with each consequence under its roll."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from exports.recap.english import english
from exports.recap.facts import facts, marked
from exports.recap.model import Moment, Scene
from exports.recap.newcomers import is_prep
from exports.recap.shared_moments import filled_clocks, shared_moment
from exports.recap.teller import Step, Teller
from exports.recap.voice import Voice
from exports.recap.weights import chance_of, weight_of
from exports.secrecy.secrets import Secrets
from rules.core.base import HOUSE, Id, Names
from rules.core.campaign import CampaignCreated
from rules.core.clocks import ClockMade
from rules.core.naming import Renamed
from rules.core.rolls import Roll
from rules.core.sessions import SceneStarted, SessionEnded, SessionStarted, SessionSummarised
from rules.core.timeline import made_in
from rules.names import words_in
from rules.wording import ended, only_if

BEFORE = "Before the session"
_OF_A_REVEAL = 6
_UNTOLD = ("name", "notes", "wants")


class Script:
    """Builds one session's scenes from its steps, which it takes in order."""

    def __init__(
        self,
        teller: Teller[Any],
        secrets: Secrets,
        answers: Mapping[int, int],
    ) -> None:
        self.answers = answers
        self.teller = teller
        self.secrets = secrets
        self.numbered = 0
        self.housekeeping: list[str] = []
        self.gains: list[Moment] = []
        """The advances among the housekeeping, which a character's own story still tells."""
        self._scenes = [Scene()]
        self._clocks_started: dict[int, str] = {}
        self._introduced: dict[Id, Moment] = {}
        self._has_begun = False

    def take(self, step: Step[Any], *, is_revealed: bool = False) -> None:
        """`is_revealed` is for a line from earlier, which the players learn of here."""
        beat, headline = step.beat, step.beat.events[0]
        secret = beat.line_id in self.secrets.line_ids
        if isinstance(headline, SceneStarted):
            self.numbered += 1
            scene = Scene(title=headline.title, number=self.numbered, note=beat.note, secret=secret)
            self._scenes.append(scene)
            self._has_begun = True
        elif isinstance(headline, SessionStarted) and len(beat.events) == 1:
            self._scenes[-1].title = self._scenes[-1].title or BEFORE
            self._scenes.append(Scene())
        elif is_prep(beat, step.after) and not (beat.note and step.after.session_open):
            return
        elif not isinstance(headline, SessionSummarised):
            self._take_a_moment(step, secret=secret, is_revealed=is_revealed)

    def _take_a_moment(self, step: Step[Any], *, secret: bool, is_revealed: bool) -> None:
        moment = self._moment(step, secret)
        if is_revealed:
            if moment and (moment.note or moment.dice or moment.standing == "news"):
                moment.is_revealed, moment.by_character = True, False
                moment.weight += _OF_A_REVEAL
                self._scenes[-1].moments.append(moment)
        elif moment and moment.is_housekeeping and not (self._has_begun or moment.note):
            text = f"{moment.lead}{moment.who} {moment.text}".strip().rstrip(".")
            self.housekeeping.append(marked(text, secret=secret))
            self.gains += only_if(moment.mark, moment)
        elif moment and (moment.text or moment.note or moment.facts or moment.dice):
            self._place(moment, step)
            self._has_begun |= step.after.session_open
        elif not isinstance(step.beat.events[0], SessionEnded | CampaignCreated):
            self._fold_away(step, secret)

    def scenes(self, voice: Voice) -> list[Scene]:
        for scene in self._scenes:
            moments = self._with_clocks_together(scene.moments, voice)
            runs = groupby(moments, key=lambda moment: moment.by_character)
            scene.moments = [m for sort, run in runs for m in (_by_who(list(run)) if sort else run)]
        return [s for s in self._scenes if s.number or s.moments or s.bookkeeping]

    def _moment(self, step: Step[Any], secret: bool) -> Moment | None:
        beat = step.beat
        step.voice.line_id = beat.line_id
        between_jobs = bool(self._scenes[-1].phase)
        moment = self.teller.moment(step) or shared_moment(step, between_jobs=between_jobs)
        if moment is None:
            return None
        moment.note, moment.line_id, moment.secret = moment.note or beat.note, beat.line_id, secret
        moment.answers = self.answers.get(beat.line_id)
        for follower in moment.follows:
            follower.secret = secret
        if isinstance(made := beat.events[0], ClockMade) and not beat.note:
            self._clocks_started[beat.line_id] = step.names[made.clock]
        if isinstance(roll := next(iter(step.final), None), Roll) and self.teller.stakes(roll):
            is_a_players = not (roll.who and step.is_npc(roll.who))
            moment.weight += weight_of(
                roll, self.teller.stakes(roll) * (1 if is_a_players else 0.5)
            )
            is_as_rolled = roll == beat.events[0] and self.teller.is_known_whole(roll)
            moment.chance = chance_of(roll) if is_as_rolled and not step.all(Roll)[1:] else 0
        if moment.kind != "job":
            moment.facts += self._facts(step, partial(self.teller.is_news, step.after), moment.who)
        if beat.line_id in step.telling.turning_points:
            unseen = () if secret else self.secrets.hidden | self.secrets.name_only
            for clock, text in filled_clocks(step, moment):
                moment.progress += only_if(text, marked(ended(text), secret=clock in unseen))
                moment.filled.append(marked(step.names[clock], secret=clock in unseen))
            moment.progress += map(ended, self.teller.progress(step))
        return moment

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
                    last.line_id = moment.line_id if moment.progress else last.line_id
                    last.facts += moment.facts
                    last.progress += moment.progress
                    last.filled += moment.filled
                else:
                    parent.follows.append(moment)
                return
        elif moment.phase != scene.phase and (moment.phase or moment.kind in ("roll", "job")):
            if scene.number and (scene.phase or not scene.moments) and moment.phase:
                scene.phase = moment.phase  # The table has given this stretch a title of its own.
            else:
                self._scenes.append(scene := Scene(title=moment.phase, phase=moment.phase))
        if scene.moments:
            _say_once(scene.moments[-1], moment, step.names)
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
                run = [replace(run[0], text=ended(voice.say("clock.start_together", clocks=names)))]
            yield from run


def _only_numbers(moment: Moment) -> bool:
    return moment.kind == "consequence" and not (moment.text or moment.note)


def _say_once(earlier: Moment, later: Moment, names: Names) -> None:
    """A reveal tells of the clock that has just filled, and a note of a reveal beside it."""
    if later.secret != earlier.secret:
        return
    if later.reveals:
        name = names[Id(later.reveals)].casefold()
        for part in (earlier, *earlier.follows):
            part.progress = [text for text in part.progress if name not in text.casefold()]
    for reveal, note in ((earlier, later), (later, earlier)):
        if reveal.reveals and note.kind == "note":
            shared = set(words_in(names[Id(reveal.reveals)])) & set(words_in(note.text))
            if not all(map(english().is_small, shared)):
                reveal.standing = "bookkeeping"


def _places(moment: Moment) -> list[int]:
    return [moment.line_id, *(follower.line_id for follower in moment.follows)]


def _by_who(moments: list[Moment]) -> list[Moment]:
    order = list(dict.fromkeys(moment.about for moment in moments))
    return sorted(moments, key=lambda moment: order.index(moment.about))
