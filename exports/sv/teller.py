"""How a session of Scum and Villainy is told, and summed up."""

import re
from collections.abc import Iterator
from functools import partial

from exports.recap.highlights import deed
from exports.recap.model import Highlight, Moment
from exports.recap.teller import Step, Teller
from exports.sv import cycle, rolls
from exports.sv.consequences import consequence
from rules.core.base import CREW, HOUSE, Names
from rules.core.changes import Change
from rules.core.story import Beat
from rules.names import key_of
from rules.sv.actions import StakedRoll
from rules.sv.character import SvCharacter
from rules.sv.experience import XpMarked
from rules.sv.fortune import FortuneRolled
from rules.sv.information import InformationGathered
from rules.sv.jobs import EngagementRolled
from rules.sv.state import SvState
from rules.sv.terms import HARM_LEVELS, SHIP_SYSTEMS
from rules.wording import count, ended, only_if, series, titled

_NEWS = re.compile(
    r"stress|healing|cred|stash|gambits|crew cred|debt|.* XP|(heat|wanted) in .*|.* damage|status"
)
_GAMBLES = {"success": "won", "partial": "half won", "failure": "lost"}
_GRAVE_HARM = {3: ("Severe harm", 6), 4: ("Fatal harm", 9)}


class SvTeller(Teller[SvState]):
    STRAIN = "stress"
    OUTCOMES = ("failure", "partial", "success", "critical")
    WORDING = "exports.sv"

    def moment(self, step: Step[SvState]) -> Moment | None:
        match step.beat.events[0]:
            case StakedRoll() as roll:
                return rolls.action(step, roll)
            case FortuneRolled() as roll:
                return rolls.fortune(step, roll)
            case InformationGathered() as roll:
                return rolls.information(step, roll)
            case EngagementRolled() as roll:
                return rolls.engagement(step, roll)
        tellers = (cycle.after_the_job, cycle.downtime, consequence, cycle.during_the_job)
        return next(filter(None, (tell(step) for tell in tellers)), None)

    def progress(self, step: Step[SvState]) -> Iterator[str]:
        before, after = step.before, step.after
        # The job's own heat has its sentence.
        if before.crew.heat != after.crew.heat and before.job.owed == after.job.owed:
            for key, system in after.star_systems().items():
                if after.crew.heat.get(key, 0) > before.crew.heat.get(key, 0):
                    yield step.voice.say("job.hotter", system=system)
        for system, level in _newly_wanted(before, after):
            yield step.voice.say("job.wanted", level=level, system=system)

    def rounds_off(self, beat: Beat) -> bool:
        return all(isinstance(event, XpMarked) and not event.cause for event in beat.events)

    def is_news(self, change: Change) -> bool:
        is_number = isinstance(change.after, int) and change.who != HOUSE
        return is_number and bool(_NEWS.fullmatch(change.label))

    def highlights(self, step: Step[SvState]) -> Iterator[Highlight]:
        for roll in step.all(StakedRoll):
            if roll.outcome == "critical":
                label, weight = "Critical", 7
            elif roll.position == "desperate":
                label = f"Desperate gamble, {_GAMBLES[roll.outcome]}"
                weight = 4 + (roll.outcome == "success")
            else:
                continue
            sentence = partial(rolls.sentence, step, roll, briefly=True)
            text = deed(rolls.roller(step, roll), step.beat.note, sentence)
            yield Highlight(label, text, weight, who=roll.who or "")

    def turning_points(self, before: SvState, after: SvState, names: Names) -> Iterator[Highlight]:
        for who, now in after.characters.items():
            was = before.characters.get(who, now)
            for trauma in now.traumas[len(was.traumas) :]:
                retires = ", and retires" if now.retired else ""
                yield Highlight(
                    "Trauma", f"{names[who]} is now {titled(trauma)}{retires}.", 9, who=who
                )
            for level, (label, weight) in _GRAVE_HARM.items():
                for harm in now.harm[str(level)][len(was.harm[str(level)]) :]:
                    yield Highlight(label, f"{names[who]}: {harm}", weight, who=who)
        for system, level in _newly_wanted(before, after):
            text = f"The crew is at wanted level {level} in {system}."
            yield Highlight("Wanted", text, 8, who=CREW)

    def role(self, state: SvState, character: SvCharacter) -> str:
        return state.house.as_shown(character.playbook)

    def condition(self, state: SvState, character: SvCharacter) -> str:
        stress = f"stress {character.stress}" if character.stress else "no stress"
        return ", ".join([stress, *map(titled, character.traumas), *_harm(character)])

    def situation(self, state: SvState) -> str:
        crew, here = state.crew, key_of(state.current_system)
        heat, wanted = crew.heat.get(here, 0), crew.wanted.get(here, 0)
        burdens = [f"{crew.cred or 'no'} cred", *only_if(crew.debt, f"a debt of {crew.debt}")]
        burdens += [f"{heat or 'no'} heat", *only_if(wanted, f"wanted level {wanted}")]
        job = f", in the middle of “{state.job.title}”" if state.job.phase == "running" else ""
        return f"The crew starts in {state.current_system}{job}, with {series(burdens)}."

    def ledger(self, state: SvState, character: SvCharacter) -> dict[str, str]:
        return {
            "Stress": str(character.stress),
            "Trauma": ", ".join(map(titled, character.traumas)),
            "Harm": ", ".join(_harm(character)),
            "Cred": str(character.cred),
            "Stash": str(character.stash),
            **{f"{track.title()} XP": str(xp) for track, xp in character.xp.items()},
            **{action.title(): str(dots) for action, dots in character.actions.items()},
            "Abilities": str(len(character.abilities)),
            "Status": "retired" if character.retired else character.status,
        }

    def crew_ledger(self, state: SvState) -> dict[str, str]:
        crew = state.crew
        numbers = {"Cred": crew.cred, "Debt": crew.debt, "Crew XP": crew.xp}
        for system in state.star_systems().values():
            numbers[f"Heat in {system}"] = crew.heat.get(key_of(system), 0)
            numbers[f"Wanted in {system}"] = crew.wanted.get(key_of(system), 0)
        for system in SHIP_SYSTEMS:
            numbers[f"{system.title()} damage"] = crew.damage[system]
        return {label: str(number) for label, number in numbers.items()}

    def strain_top(self, state: SvState) -> int:
        return state.house.stress_max

    def loose_ends(self, state: SvState, names: Names) -> Iterator[tuple[str, str]]:
        if state.job.phase == "running":
            yield "The job", f"“{state.job.title}” is still under way."
        yield from (("Bargain", text) for text in _bargains(state, names))
        cast = {
            names[who]: sheet
            for who, sheet in state.characters.items()
            if not (sheet.npc or sheet.retired or sheet.status == "dead")
        }
        if hurt := [f"{name}, with {series(_harm(c))}" for name, c in cast.items() if _harm(c)]:
            yield "Harm", f"Still hurt: {'; '.join(hurt)}."
        for name, character in cast.items():
            yield from _personal(state, name, character)
        if state.crew.xp >= state.house.xp_crew:
            yield "Advance", "The crew has an advance due."
        if damaged := [system for system in SHIP_SYSTEMS if state.crew.damage[system]]:
            yield "The ship", f"The ship still has damage to her {series(damaged)}."

    def debts(self, state: SvState, names: Names) -> Iterator[str]:
        if state.crew.debt:
            yield f"The crew has a debt of {state.crew.debt}, and {state.crew.cred or 'no'} cred."
        if skipped := state.crew.upkeep_skipped:
            yield f"Upkeep has been skipped {count(skipped, 'time')} running."
        yield from _bargains(state, names)


def _bargains(state: SvState, names: Names) -> Iterator[str]:
    return (ended(f"{names[b.who]}'s bargain is still unpaid: {b.text}") for b in state.bargains)


def _newly_wanted(before: SvState, after: SvState) -> Iterator[tuple[str, int]]:
    if before.crew.wanted != after.crew.wanted:
        for key, system in after.star_systems().items():
            if (level := after.crew.wanted.get(key, 0)) > before.crew.wanted.get(key, 0):
                yield system, level


def _personal(state: SvState, name: str, character: SvCharacter) -> Iterator[tuple[str, str]]:
    if state.trauma_due(character):
        yield "Trauma", f"{name} has a trauma due."
    if full := [t for t, xp in character.xp.items() if xp >= state.house.track_length(t)]:
        yield "Advance", f"{name} has an advance due, from {series(full)} XP."


def _harm(character: SvCharacter) -> list[str]:
    levels = reversed(HARM_LEVELS.items())
    return [f"{harm} ({name})" for level, name in levels for harm in character.harm[str(level)]]
