"""Setting a session's beats out as scenes, with each consequence under its roll."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from exports.recap.facts import facts
from exports.recap.model import Moment, Scene
from exports.recap.teller import Step, Teller, ended
from exports.secrecy.secrets import Secrets
from rules.core.base import HOUSE, Id
from rules.core.campaign import CampaignCreated
from rules.core.clocks import ClockClosed, ClockMade, ClockTicked
from rules.core.fields import FieldSet
from rules.core.sessions import Noted, SceneStarted, SessionEnded, SessionStarted, SessionSummarised
from rules.core.sheets import CharacterAdded, Renamed
from rules.core.story import made_in

_STATUSES = {"present": "is back", "away": "is away", "dead": "is dead"}


class Script:
    """Takes the steps of one session in order."""

    def __init__(self, teller: Teller[Any], secrets: Secrets, answers: Mapping[int, int]) -> None:
        self.answers = answers
        self.teller = teller
        self.secrets = secrets
        self.numbered = 0
        self._scenes = [Scene()]
        self._clocks_started: dict[int, str] = {}
        self._introduced: dict[Id, Moment] = {}

    def take(self, step: Step[Any]) -> None:
        beat, headline = step.beat, step.beat.events[0]
        secret = beat.place in self.secrets.places
        if isinstance(headline, SceneStarted):
            self.numbered += 1
            self._scenes.append(
                Scene(title=headline.title, number=self.numbered, note=beat.note, secret=secret)
            )
        elif isinstance(headline, SessionStarted) and len(beat.events) == 1:
            self._scenes[-1].title = self._scenes[-1].title or "Before the session"
            self._scenes.append(Scene())
        elif not isinstance(headline, SessionSummarised):
            moment = self.teller.moment(step) or self._shared_moment(step)
            if moment:
                moment.note, moment.place, moment.secret = (
                    moment.note or beat.note,
                    beat.place,
                    secret,
                )
                moment.answers = self.answers.get(beat.place)
                if moment.kind != "job":
                    moment.facts += self._facts(step, self.teller.is_news, moment.who)
            if moment and (moment.text or moment.note or moment.facts or moment.dice):
                self._place(moment, step)
            elif not isinstance(headline, SessionEnded | CampaignCreated):
                self._fold_away(step, secret)

    def scenes(self) -> list[Scene]:
        for scene in self._scenes:
            moments = self._with_clocks_together(scene.moments)
            runs = groupby(moments, key=lambda moment: moment.by_character)
            scene.moments = [m for sort, run in runs for m in (_by_who(list(run)) if sort else run)]
        return [s for s in self._scenes if s.number or s.moments or s.bookkeeping]

    def _shared_moment(self, step: Step[Any]) -> Moment | None:
        names, in_play, note = step.names, step.after.session_open, step.beat.note
        match step.beat.events[0]:
            case Noted(text=text):
                return Moment(kind="note", text=text)
            case CharacterAdded(who=who, npc=npc) if in_play or note:
                arrives = "enters the story." if npc else "joins the crew."
                return Moment(kind="event", who=names[who], text=arrives)
            case ClockMade(clock=clock) if note or (in_play and not self._scenes[-1].phase):
                if not note:
                    self._clocks_started[step.beat.place] = names[clock]
                return Moment(kind="event", text=ended(f"A clock starts: {names[clock]}"))
            case ClockClosed(clock=clock) if note:
                return Moment(kind="event", text=ended(f"A clock is closed: {names[clock]}"))
            case ClockTicked() if in_play:
                return Moment(kind="consequence")
            case FieldSet(who=who, path=("status",), value=str(status)) if _is_new(
                step, who, status
            ):
                return Moment(kind="event", who=names[who], text=f"{_STATUSES[status]}.")
            case FieldSet(who=who, path=("secret",), value=False) if in_play or note:
                return Moment(kind="event", who=names[who], text="comes to light.")
        return Moment(kind="event") if note else None

    def _place(self, moment: Moment, step: Step[Any]) -> None:
        scene = self._scenes[-1]
        self._introduced.update(dict.fromkeys(made_in([step.beat]), moment))
        if moment.kind == "consequence" and not moment.phase:
            earlier = (m for m in self._latest_first(step) if moment.answers in _places(m))
            # Those that answer no roll stand together, apart from any.
            lone = (m for m in scene.moments[-1:] if m.kind == "consequence")
            if parent := next(earlier, None) or next(lone, None):
                last = parent.follows[-1] if parent.follows else parent
                if _only_numbers(last) and _only_numbers(moment) and last.secret == moment.secret:
                    last.facts += moment.facts
                else:
                    parent.follows.append(moment)
                return
        elif moment.phase != scene.phase and (moment.phase or moment.kind in ("roll", "job")):
            if scene.number and (scene.phase or not scene.moments) and moment.phase:
                scene.phase = moment.phase  # The table has given this stretch a title of its own.
            else:
                self._scenes.append(scene := Scene(title=moment.phase, phase=moment.phase))
        scene.moments.append(moment)

    def _latest_first(self, step: Step[Any]) -> Iterator[Moment]:
        """The scene's moments, back to the one that brought in something that this step names."""
        named = (thing for event in step.beat.events for thing in event.ids())
        arrivals = [self._introduced.get(thing) for thing in named]
        for moment in reversed(self._scenes[-1].moments):
            yield moment
            if any(moment is arrival for arrival in arrivals):
                return

    def _fold_away(self, step: Step[Any], secret: bool) -> None:
        events, names = step.beat.events, step.names
        made = [event.tell(names) for event in events[:1] if event.makes()]
        # A name or a note that has been changed since may have given something away.
        changed = [] if made else self._facts(step, lambda c: c.label not in ("name", "notes"))
        # A line that only moves a number, and has moved none, is no part of what happened.
        said = (e for e in events if not (e.only_counts or e.copies or isinstance(e, Renamed)))
        told = made or changed or [event.tell(names) for event in said]
        if text := " · ".join(filter(None, told)):
            rule = "House rule: " if HOUSE in events[0].ids() else ""
            text = rule + text.removeprefix("house " if rule else "")
            self._scenes[-1].bookkeeping.append(f"Secret: {text}" if secret else text)

    def _facts(self, step: Step[Any], wanted: Any, subject: str = "") -> list[str]:
        """In a line that is marked as secret, its facts need no mark of their own."""
        marked = Secrets() if step.beat.place in self.secrets.places else self.secrets
        return list(facts(step.before, step.after, step.names, marked, wanted, subject))

    def _with_clocks_together(self, moments: list[Moment]) -> Iterator[Moment]:
        started = self._clocks_started
        for (are_clocks, _), group in groupby(moments, lambda m: (m.place in started, m.secret)):
            run = list(group)
            if are_clocks and len(run) > 1:
                names = "; ".join(started[moment.place] for moment in run)
                run = [replace(run[0], text=ended(f"Clocks start: {names}"))]
            yield from run


def _is_new(step: Step[Any], who: Id, status: str) -> bool:
    sheet = step.before.characters.get(who)
    return sheet is not None and sheet.status != status


def _only_numbers(moment: Moment) -> bool:
    return moment.kind == "consequence" and not (moment.text or moment.note)


def _places(moment: Moment) -> list[int]:
    return [moment.place, *(follower.place for follower in moment.follows)]


def _by_who(moments: list[Moment]) -> list[Moment]:
    order = list(dict.fromkeys(moment.who for moment in moments))
    return sorted(moments, key=lambda moment: order.index(moment.who))
