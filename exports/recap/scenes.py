"""Setting a session's beats out as scenes, with each consequence under its roll."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from msgspec.structs import replace

from exports.recap.facts import facts
from exports.recap.model import Moment, Scene
from exports.recap.teller import Step, Teller, capital, ended
from exports.secrecy import Secrets
from rules.core.base import HOUSE
from rules.core.campaign import CampaignCreated
from rules.core.clocks import ClockClosed, ClockMade, ClockTicked
from rules.core.fields import FieldSet
from rules.core.sessions import Noted, SceneStarted, SessionEnded, SessionStarted, SessionSummarised
from rules.core.sheets import CharacterAdded, Renamed

_CLOCK_STARTS = "A clock starts: "
_STATUSES = {"present": "is back", "away": "is away", "dead": "is dead"}


class Script:
    """Takes the steps of one session in order."""

    def __init__(self, teller: Teller[Any], secrets: Secrets) -> None:
        self.teller = teller
        self.secrets = secrets
        self.numbered = 0
        self._scenes = [Scene()]

    def take(self, step: Step[Any]) -> None:
        beat, headline = step.beat, step.beat.events[0]
        secret = beat.secret or self.secrets.cover(headline)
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
                if moment.kind != "job":
                    moment.facts += self._facts(step, self.teller.is_news, moment.who)
            if moment and (moment.text or moment.note or moment.facts or moment.dice):
                self._place(moment)
            elif not isinstance(headline, SessionEnded | CampaignCreated):
                self._fold_away(step, secret)

    def scenes(self) -> list[Scene]:
        for scene in self._scenes:
            runs = groupby(
                _with_clocks_together(scene.moments), key=lambda moment: moment.by_character
            )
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
                return Moment(kind="event", text=ended(_CLOCK_STARTS + names[clock]))
            case ClockClosed(clock=clock) if note:
                return Moment(kind="event", text=ended(f"A clock is closed: {names[clock]}"))
            case ClockTicked() if in_play:
                return Moment(kind="consequence")
            case FieldSet(who=who, path=("status",), value=str(status)) if status in _STATUSES:
                return Moment(kind="event", who=names[who], text=f"{_STATUSES[status]}.")
            case FieldSet(who=who, path=("secret",), value=False) if in_play or note:
                return Moment(kind="event", who=names[who], text="comes to light.")
        return Moment(kind="event") if note else None

    def _place(self, moment: Moment) -> None:
        scene = self._scenes[-1]
        if moment.kind == "consequence" and not moment.phase:
            earlier = (m for m in reversed(scene.moments) if moment.answers in _places(m))
            parent = next(earlier, None) if moment.answers else None
            parent = parent or (scene.moments[-1] if scene.moments else None)
            if parent and (parent.dice or parent.kind == "consequence"):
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

    def _fold_away(self, step: Step[Any], secret: bool) -> None:
        events, names = step.beat.events, step.names
        made = [event.tell(names) for event in events[:1] if event.makes()]
        # A name that has been changed may have given something away.
        changed = [] if made else self._facts(step, lambda change: change.label != "name")
        told = made or changed or [e.tell(names) for e in events if not isinstance(e, Renamed)]
        if text := " · ".join(filter(None, told)):
            rule = "House rule: " if HOUSE in events[0].ids() else ""
            text = capital(rule + text.removeprefix("house " if rule else ""))
            self._scenes[-1].bookkeeping.append(f"Secret: {text}" if secret else text)

    def _facts(self, step: Step[Any], wanted: Any, subject: str = "") -> list[str]:
        return list(facts(step.before, step.after, step.names, self.secrets, wanted, subject))


def _only_numbers(moment: Moment) -> bool:
    return moment.kind == "consequence" and not (moment.text or moment.note)


def _starts_a_clock(moment: Moment) -> bool:
    return moment.text.startswith(_CLOCK_STARTS) and moment.kind == "event" and not moment.note


def _with_clocks_together(moments: list[Moment]) -> Iterator[Moment]:
    for (are_clocks, _), group in groupby(moments, key=lambda m: (_starts_a_clock(m), m.secret)):
        run = list(group)
        if are_clocks and len(run) > 1:
            names = (m.text.removeprefix(_CLOCK_STARTS).removesuffix(".") for m in run)
            run = [replace(run[0], text=ended(f"Clocks start: {'; '.join(names)}"))]
        yield from run


def _places(moment: Moment) -> list[int]:
    return [moment.place, *(follower.place for follower in moment.follows)]


def _by_who(moments: list[Moment]) -> list[Moment]:
    order = list(dict.fromkeys(moment.who for moment in moments))
    return sorted(moments, key=lambda moment: order.index(moment.who))
