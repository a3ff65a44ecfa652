"""Making each session's recap from an edition. Only what was logged goes in."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from exports.edition import Edition, rename_as_in
from exports.games import teller_of
from exports.recap.facts import facts
from exports.recap.highlights import highlights, weightiest
from exports.recap.loose_ends import loose_ends
from exports.recap.model import Member, Recap
from exports.recap.scenes import Script
from exports.recap.teller import Step, Teller
from exports.recap.voice import Voice
from exports.recap.weights import weigh
from exports.views import View, clock_view
from rules.core.answering import answered
from rules.core.base import Id
from rules.core.rolls import Roll
from rules.core.sessions import SessionEnded, SessionStarted, SessionSummarised
from rules.core.state import AnyState, Clock
from rules.core.timeline import Beat, fold, fold_beat, revised, steps
from rules.wording import capital

Corrections = Mapping[int, list[View]]
"""The corrections for the GM's appendix, by session. Each has `entry`, `text` and `reason`."""

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


def recap(edition: Edition, session: int, corrections: Corrections | None = None) -> Recap:
    """One session's recap. The session must exist: see `History.check_session`."""
    return next(recaps(edition, corrections, only=(session,)))


def recaps(
    edition: Edition, corrections: Corrections | None = None, only: Container[int] | None = None
) -> Iterator[Recap]:
    """Each session's recap.

    The timeline is folded once, unless a session reaches back into an earlier one.
    """
    state, teller = edition.rules.blank_state(), teller_of(edition.rules.key)
    by_session = _by_session(edition, teller)
    for number in range(1, edition.state.session + 1):
        beats = by_session[number]
        if {line_id for beat in beats for line_id in beat.reaches()} - {b.line_id for b in beats}:
            earlier = [beat for session in range(1, number) for beat in by_session[session]]
            state = edition.rules.blank_state()
            for beat, events in zip(earlier, revised([*earlier, *beats]), strict=False):
                fold_beat(state, beat, events)
        if only is None or number in only:
            pairs = zip(steps(state.copy(), beats), revised(beats), strict=True)
            voice = Voice(teller.WORDING, edition.state.game, teller.own_wording(edition.state))
            told = [
                Step(b, final, was, now, edition.names, voice) for (b, was, now), final in pairs
            ]
            yield _Session(edition, teller, number, told).recap((corrections or {}).get(number, []))
        fold(state, beats)


def _by_session(edition: Edition, teller: Teller[Any]) -> dict[int, list[Beat]]:
    """Group the beats by session.

    A wrap-up line after a session's end, such as its XP, joins that session unless another line
    since the end has changed the same sheet.
    """
    by_session: dict[int, list[Beat]] = {}
    has_ended, opened, touched = False, set[int](), set[Id]()
    for beat, session in zip(edition.timeline, edition.sessions, strict=True):
        if not beat.events:
            continue
        if beat.opens_session or any(isinstance(e, SessionStarted) for e in beat.events):
            has_ended = False
            opened.add(session)
        elif has_ended:
            sheets = {who for event in beat.events for who in event.touches()}
            if teller.rounds_off(beat) and touched.isdisjoint(sheets):
                session -= 1
            else:
                touched |= sheets
        elif isinstance(beat.events[0], SessionEnded) and session in opened:
            has_ended, touched = True, set()
        by_session.setdefault(session, []).append(beat)
    return by_session


class _Session:
    def __init__(
        self, edition: Edition, teller: Teller[Any], number: int, told: list[Step[Any]]
    ) -> None:
        self.edition = edition
        self.names = edition.names
        self.teller = teller
        self.number = number
        self.steps = told
        self.opening = next(n for n, step in enumerate(told) if step.after.session == number)
        # A recap uses one name throughout, so apply the session's renames to its first state.
        self.states: list[AnyState] = [told[self.opening].before.copy()]
        rename_as_in(self.states[0], (step.beat for step in told[self.opening :]))
        self.states += [step.after for step in told[self.opening :]]

    def recap(self, corrections: list[View]) -> Recap:
        edition, teller, start, end = self.edition, self.teller, self.states[0], self.states[-1]
        answers = answered(step.beat for step in self.steps)
        script = Script(teller, edition.secrets, answers, end, self.names)
        marks: list[tuple[int, int]] = []
        for index, step in enumerate(self.steps):
            script.take(step)
            if script.numbered > len(marks):
                marks.append((index - self.opening + 1, script.numbered))
        opener = self.steps[self.opening]
        scenes = script.scenes(opener.voice)
        memorable = highlights(self.steps, teller, edition.secrets)
        weigh(scenes, memorable)
        started = next(iter(opener.all(SessionStarted)), None)
        summary, secret_summary = "", False
        for step in self.steps:
            for summed_up in step.all(SessionSummarised):
                summary = f"{summed_up.text}\n{step.beat.note}".strip()
                secret_summary = step.beat.secret
        cast = [
            self._member(who) for who in dict.fromkeys(w for s in self.states for w in s.cast())
        ]
        unfinished = loose_ends(teller, end, self.names, edition.secrets)
        rolls = (roll for step in self.steps for roll in step.all(Roll))
        return Recap(
            campaign=edition.state.name,
            game=capital(edition.state.game.title),
            gm=edition.gm,
            number=self.number,
            entry=max(step.beat.line_id for step in self.steps),
            title=started.title if started else "",
            date=_long_date((started and started.date) or self._first_played()),
            note=opener.beat.note if started else "",
            summary=summary,
            secret_title=bool(started and opener.beat.secret),
            secret_summary=secret_summary,
            cast=cast,
            start=teller.situation(start),
            since=[*self._since(), *script.housekeeping],
            highlights=weightiest(list(memorable)),
            scenes=scenes,
            strain_name=teller.strain_name(end),
            crew_word=end.game.say("The {crew}"),
            strain_top=max([teller.strain_top(end), *(max(member.strain) for member in cast)]),
            scene_marks=marks,
            crew_name=end.crew.name,
            crew_changes=_compared(teller.crew_ledger(start), teller.crew_ledger(end)),
            clocks=list(self._clocks()),
            next_time=[{"kind": kind, "text": text} for kind, text in unfinished],
            rolls=[(r.who or "", r.outcome) for r in rolls if r.slot() is not None],
            corrections=corrections,
        )

    def _first_played(self) -> str:
        """The session's earliest time. Its opening line may have been inserted days later."""
        return min(step.beat.time for step in self.steps[self.opening :])

    def _member(self, who: Id) -> Member:
        teller, end = self.teller, self.states[-1]
        start = next(state for state in self.states if who in state.characters)
        first, last = start.characters[who], end.characters[who]
        return Member(
            id=who,
            name=self.names[who],
            role=teller.role(end, last),
            player=last.player,
            secret=who in self.edition.secrets.hidden,
            start=teller.condition(start, first) if first.status == "present" else first.status,
            changes=_compared(
                teller.ledger(start, first), teller.ledger(end, last), keep_first=True
            ),
            strain=[
                teller.strain(s if who in s.characters else start, s.characters.get(who, first))
                for s in self.states
            ],
        )

    def _since(self) -> list[str]:
        if self.number == 1:
            return []  # Before the first session the sheets are being made, not changed.
        before, after = self.steps[0].before, self.steps[self.opening].before
        joined = [
            f"{self.names[who]} joins" for who in after.cast() if who not in before.characters
        ]
        news = facts(
            before, after, self.names, self.edition.secrets, partial(self.teller.is_news, after)
        )
        return [*joined, *news]

    def _clocks(self) -> Iterator[View]:
        """Each clock of the session as it was last seen, including the closed ones."""
        last: dict[Id, Clock] = {}
        for state in self.states:
            last.update(state.clocks)
        secrets = self.edition.secrets
        for key, clock in last.items():
            view = clock_view(clock, gm=self.edition.gm)
            was = self.states[0].clocks.get(key)
            yield view | {
                "name": self.names[key],
                "secret": key in secrets.hidden or key in secrets.name_only,
                "was": was.ticks if was else 0,
                "closed": key not in self.states[-1].clocks,
            }


def _compared(
    before: Mapping[str, str], after: Mapping[str, str], *, keep_first: bool = False
) -> list[View]:
    labels: Sequence[str] = list(dict.fromkeys([*after, *before]))
    return [
        {"label": label, "before": before.get(label, ""), "after": after.get(label, "")}
        for index, label in enumerate(labels)
        if before.get(label, "") != after.get(label, "") or (keep_first and index == 0)
    ]


def _long_date(time: str) -> str:
    with suppress(ValueError):
        day = date.fromisoformat(time[:10])
        return f"{day.day} {_MONTHS[day.month - 1]} {day.year}"
    return ""
