"""Putting one session's recap together from its steps."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from msgspec.structs import replace

from exports.edition import rename_as_in
from exports.recap.across_sessions import AcrossSessions, Folded
from exports.recap.arcs import Arcs, Stretch, jobs_in
from exports.recap.facts import facts
from exports.recap.highlights import highlights, weightiest, with_their_prose
from exports.recap.loose_ends import loose_ends
from exports.recap.model import Member, Recap, Scene
from exports.recap.own_words import OwnWords
from exports.recap.paragraphs import set_paragraphs
from exports.recap.people import People
from exports.recap.prose import Prose
from exports.recap.scenes import BEFORE, Script
from exports.recap.teller import Step, Telling
from exports.recap.voice import Voice
from exports.recap.weights import feature, moments_of, remark_on_the_odds, weigh
from exports.text.direction import isolated_value
from exports.views import View, clock_view
from rules.core.answering import answered
from rules.core.base import Id
from rules.core.base_sheets import Character
from rules.core.clocks import ClockTicked
from rules.core.rolls import Roll
from rules.core.sessions import SessionStarted, SessionSummarised
from rules.core.state import AnyState, Clock
from rules.wording import capital

_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)


class SessionRecap:
    def __init__(self, campaign: AcrossSessions, number: int, folded: list[Folded]) -> None:
        self.campaign, self.number = campaign, number
        self.edition, self.teller = campaign.edition, campaign.teller
        self.names, self.unknown = self.edition.names, campaign.revealed.unknown_in(number)
        self.voice = Voice(campaign.wording, self.edition.state.game)
        # Pronouns and a callsign that are set later hold for the earlier sessions too.
        end, latest = folded[-1][3], self.edition.state.characters
        cast = {who: latest.get(who) or sheet for who, sheet in end.characters.items()}
        self.people = People(cast, self.names, self.teller.callsign)
        self.telling = Telling(self.voice, self.people, number, campaign.sessions)
        self.steps = told = [Step(*one, self.telling) for one in folded]
        self.opening = next(n for n, step in enumerate(told) if step.after.session == number)
        # A recap uses one name throughout, so apply the session's renames to its first state.
        self.states: list[AnyState] = [told[self.opening].before.copy()]
        rename_as_in(self.states[0], (step.beat for step in told[self.opening :]))
        self.states += [step.after for step in told[self.opening :]]

    def _as_lived(self) -> Iterator[tuple[int, Step[Any], bool]]:
        """Each step that the players learned of here, with its index and whether it is a reveal."""
        moved, own = self.campaign.revealed.lines, {step.beat.line_id for step in self.steps}
        arrivals: dict[int, list[Step[Any]]] = {}
        for one in self.campaign.to_reveal.pop(self.number, ()):
            after = moved[one[0].line_id].after
            after = after if after in own else self.steps[self.opening].beat.line_id
            arrivals.setdefault(after, []).append(Step(*one, self.telling))
        for index, step in enumerate(self.steps):
            if step.beat.line_id not in moved:
                yield index, step, False
            yield from ((index, one, True) for one in arrivals.get(step.beat.line_id, ()))

    def _stretches(self, lived: Sequence[Step[Any]]) -> list[Stretch]:
        """The evening as a whole, and then each job that ended in it."""
        lines = [(step.beat.line_id, step.final) for step in lived]
        return [Stretch("", lines), *jobs_in(lines, self.campaign.running, self.teller)]

    def _put_in_prose(self, scenes: Sequence[Scene], cast: Sequence[Member]) -> None:
        is_own = self.campaign.style.own_words
        writer = OwnWords(self.voice) if is_own else Prose(self.voice, self.people)
        remark_on_the_odds(scenes, self.voice)
        for scene in scenes:
            was = ""
            for moment in scene.moments:
                manner = "revealed" if moment.is_revealed else "flashback" if moment.past else ""
                opener = self.voice.say(("opener", manner)) if manner else ""
                writer.fill_in(moment, opener, opens=manner != was)
                was = manner if moment.prose else was
            is_ours = not scene.number and (is_own or scene.title == BEFORE)
            scene.heading = "" if is_ours else capital(isolated_value(scene.title))
        feature(scenes, (member.id for member in cast), self.people)
        set_paragraphs(scenes, self.people.known, None if is_own else self.voice)
        for roll in (m for m in moments_of(scenes) if m.kind == "roll" and m.who and m.note):
            roll.untold, roll.lead, roll.text = f"{roll.lead}{roll.who} {roll.text}", "", ""

    def recap(self, corrections: list[View]) -> Recap:
        edition, teller, start, end = self.edition, self.teller, self.states[0], self.states[-1]
        lived, is_own = list(self._as_lived()), self.campaign.style.own_words
        here = [step for _, step, is_revealed in lived if not is_revealed]
        memorable = highlights(here, teller, edition.secrets)
        self.telling.turning_points = {
            line_id for one, line_id in memorable.items() if not one.is_of_the_dice
        }
        script = Script(teller, edition.secrets, answered(s.beat for s in self.steps))
        marks: list[tuple[int, int]] = []
        for index, step, is_revealed in lived:
            script.take(step, is_revealed=is_revealed)
            if script.numbered > len(marks):
                marks.append((index - self.opening + 1, script.numbered))
        opener, scenes = self.steps[self.opening], script.scenes(self.voice)
        weigh(scenes, memorable)
        stretches = self._stretches(here)
        arcs = Arcs(teller, end, self.people.called, self.voice, memorable)
        evening, *jobs = map(arcs.of, stretches)
        # A death leads, whether or not it came in a job.
        told = [job for job in jobs if job.headline and job.deaths == evening.deaths]
        lead = max(told, key=lambda job: job.weight) if told else evening
        for moment in (m for m in moments_of(scenes) if m.kind == "job" and not is_own):
            its = (job for job in jobs if job.line_id == moment.line_id and job is not lead)
            moment.verdict = next((job.headline for job in its), "")
            if moment.line_id == lead.line_id and lead.title and not jobs[1:]:
                moment.standing = "bookkeeping"  # The headline has named it.
        playing = dict.fromkeys(who for state in self.states for who in state.cast())
        cast = [self._member(who) for who in playing if who not in self.unknown]
        self._put_in_prose([*scenes, Scene(moments=script.gains)], cast)
        started = next(iter(opener.all(SessionStarted)), None)
        summary, secret_summary = "", False
        for step in self.steps:
            for summed_up in step.all(SessionSummarised):
                summary = f"{summed_up.text}\n{step.beat.note}".strip()
                secret_summary = step.beat.secret
        unfinished = list(
            loose_ends(
                teller,
                end,
                self.people,
                self.voice,
                edition.secrets,
                self.unknown,
                self._outlived(*stretches),
            )
        )
        if is_own:
            unfinished = [replace(one, text=one.words) for one in unfinished if one.words]
        day = _day_of((started and started.date) or self._first_played())
        rolls = (roll for step in self.steps for roll in step.all(Roll))
        beats = (step.beat for _, step, _ in lived)
        introduced = {m.reveals for m in moments_of(scenes) if m.prose}
        return Recap(
            campaign=edition.state.name,
            game=capital(edition.state.game.title),
            gm=edition.gm,
            number=self.number,
            entry=max(step.beat.line_id for step in self.steps),
            title=started.title if started else "",
            date=f"{day.day} {_MONTHS[day.month - 1]} {day.year}" if day else "",
            day=day.isoformat() if day else "",
            note=opener.beat.note if started else "",
            summary=summary,
            headline="" if is_own else lead.headline,
            jobs=jobs,
            people=self.people.known,
            newcomers=[] if is_own else self.campaign.newcomers.among(beats, introduced),
            is_own_words=is_own,
            gains=script.gains,
            secret_title=bool(started and opener.beat.secret),
            secret_summary=secret_summary,
            cast=cast,
            start=teller.situation(start),
            since=[*self._since(), *script.housekeeping],
            highlights=weightiest(with_their_prose(memorable, scenes)),
            scenes=scenes,
            strain_name=teller.strain_name(end),
            crew_word=end.game.say("The {crew}"),
            strain_top=max([teller.strain_top(end), *(max(member.strain) for member in cast)]),
            scene_marks=marks,
            crew_name=end.crew.name,
            crew_changes=_compared(teller.crew_ledger(start), teller.crew_ledger(end)),
            clocks=list(self._clocks()),
            next_time=unfinished,
            rolls=[(r.who or "", r.outcome) for r in rolls if r.slot() is not None],
            corrections=corrections,
        )

    def _outlived(self, evening: Stretch, *jobs: Stretch) -> set[Id]:
        """The clocks that were empty as the session opened, and last moved in a job that ended."""
        lines, in_jobs = evening.lines, {n for job in jobs for n, _ in job.lines}
        last = {e.clock: n for n, events in lines for e in events if isinstance(e, ClockTicked)}
        begun = {key for key, clock in self.states[0].clocks.items() if clock.ticks}
        return {clock for clock, line_id in last.items() if line_id in in_jobs} - begun

    def _first_played(self) -> str:
        """The session's earliest time. Its opening line may have been inserted days later."""
        return min(step.beat.time for step in self.steps[self.opening :])

    def _member(self, who: Id) -> Member:
        teller, end = self.teller, self.states[-1]
        start = next(state for state in self.states if who in state.characters)
        first, last = start.characters[who], end.characters[who]
        return Member(
            id=who,
            name=self.people[who].introduced,
            called=self.people[who].called,
            end=teller.condition(end, last) if last.in_cast else _absence_of(last),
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
            if key in self.unknown:
                continue
            view = clock_view(clock, gm=self.edition.gm)
            was = self.states[0].clocks.get(key)
            yield view | {
                "name": self.names[key],
                "secret": key in secrets.hidden or key in secrets.name_only,
                "was": was.ticks if was else 0,
                "closed": key not in self.states[-1].clocks,
            }


def _absence_of(character: Character) -> str:
    return "retired" if character.status == "present" else character.status


def _compared(
    before: Mapping[str, str], after: Mapping[str, str], *, keep_first: bool = False
) -> list[View]:
    labels: Sequence[str] = list(dict.fromkeys([*after, *before]))
    return [
        {"label": label, "before": before.get(label, ""), "after": after.get(label, "")}
        for index, label in enumerate(labels)
        if before.get(label, "") != after.get(label, "") or (keep_first and index == 0)
    ]


def _day_of(time: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(time[:10])
    return None
