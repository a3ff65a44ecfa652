"""How a session of a pool game is told, and summed up."""

import re
from collections.abc import Iterator
from typing import Any

from exports.fitd import cycle, rolls
from exports.fitd.consequences import consequence, name_and_story
from exports.recap.fragments import as_a_deed, in_lower_case
from exports.recap.model import Highlight, LooseEnd, Moment
from exports.recap.teller import Step, Teller, changed_characters
from exports.recap.voice import Voice
from exports.text.direction import isolated_value
from exports.views import track_ledger
from rules.core.base import CREW, HOUSE, Event, Names
from rules.core.changes import Change
from rules.core.rolls import Roll
from rules.core.timeline import Beat
from rules.fitd.actions import StakedRoll
from rules.fitd.character import FitdCharacter
from rules.fitd.consequences import Setback
from rules.fitd.experience import XpMarked
from rules.fitd.fortune import FortuneRolled
from rules.fitd.harm import HarmTaken
from rules.fitd.heat import in_place
from rules.fitd.information import InformationGathered
from rules.fitd.jobs import EngagementRolled, JobEnded, JobStarted
from rules.fitd.state import FitdState
from rules.fitd.terms import HARM_LEVELS
from rules.names import key_of
from rules.wording import capital, count, ended, only_if, series, titled

_NEWS = re.compile(
    r"stress|healing|stash|gambits|debt|rep|.* XP|(heat|wanted)( in .*)?|.* damage|status"
)
_OF_A_POSITION = {"controlled": 0.6, "risky": 1.0, "desperate": 1.6}
_OF_AN_EFFECT = {"zero": 0.6, "limited": 0.8, "great": 1.2, "extreme": 1.4}
_GAMBLES = {"success": "won", "partial": "half won", "failure": "lost"}
_GRAVE_HARM = {3: ("Severe harm", 6), 4: ("Fatal harm", 9)}


class FitdTeller(Teller[FitdState]):
    def own_wording(self, state: FitdState) -> dict[str, Any]:
        actions = state.game.actions.items()
        return {"action": {name: action.deeds for name, action in actions if action.deeds}}

    def strain_name(self, state: FitdState) -> str:
        return "stress"

    def strain(self, state: FitdState, character: FitdCharacter) -> int:
        return character.stress

    def moment(self, step: Step[FitdState]) -> Moment | None:
        match step.beat.events[0]:
            case StakedRoll() as roll:
                return rolls.action(step, roll)
            case FortuneRolled() as roll:
                return rolls.fortune(step, roll)
            case InformationGathered() as roll:
                return rolls.information(step, roll)
            case EngagementRolled() as roll:
                return rolls.engagement(step, roll)
        tellers = (
            cycle.after_the_job,
            cycle.downtime,
            cycle.standing,
            consequence,
            cycle.during_the_job,
        )
        return next(filter(None, (tell(step) for tell in tellers)), None)

    def stakes(self, roll: Roll) -> float:
        if not isinstance(roll, StakedRoll):
            return 0
        return _OF_A_POSITION[roll.position] * _OF_AN_EFFECT.get(roll.effect, 1)

    def hurts(self, state: FitdState, event: Event) -> bool:
        if isinstance(event, HarmTaken):
            sheet = state.characters.get(event.who)
            return event.level > event.armor and not (sheet and sheet.is_an_outsider)
        return isinstance(event, Setback)

    def job_edge(self, event: Event) -> str | None:
        if isinstance(event, JobStarted):
            return event.title or "Untitled"
        return "" if isinstance(event, JobEnded) else None

    def progress(self, step: Step[FitdState]) -> Iterator[str]:
        for system, level in _newly_wanted(step.before, step.after):
            yield step.voice.say("job.wanted", level=level, system=system)

    def rounds_off(self, beat: Beat) -> bool:
        return all(isinstance(event, XpMarked) and not event.cause for event in beat.events)

    def is_news(self, state: FitdState, change: Change) -> bool:
        is_number = isinstance(change.after, int) and change.who != HOUSE
        game = state.game
        own = (game.money, f"crew {game.money}", *map(game.label, game.track_names()))
        return is_number and (change.label in own or bool(_NEWS.fullmatch(change.label)))

    def highlights(self, step: Step[FitdState]) -> Iterator[Highlight]:
        for roll in step.all(StakedRoll):
            if roll.outcome == "critical":
                label, weight = "Critical", 7
            elif roll.position == "desperate":
                label = f"Desperate gamble, {_GAMBLES[roll.outcome]}"
                weight = 4 + (roll.outcome == "success")
            else:
                continue
            yield Highlight(label, "", weight, who=roll.who or "")

    def turning_points(
        self, before: FitdState, after: FitdState, names: Names
    ) -> Iterator[Highlight]:
        for who, now in changed_characters(before, after):
            was = before.characters.get(who, now)
            for trauma in now.traumas[len(was.traumas) :]:
                retires = ", and retires" if now.retired else ""
                text = f"{names[who]} is now {isolated_value(titled(trauma))}{retires}."
                yield Highlight("Trauma", text, 9, who=who, is_a_cost=True)
            for level, (label, weight) in _GRAVE_HARM.items():
                for harm in now.harm[str(level)][len(was.harm[str(level)]) :]:
                    text = f"{names[who]}: {isolated_value(name_and_story(harm)[0])}"
                    yield Highlight(label, text, weight, who=who, is_a_cost=True)
        if after.crew.quality > before.crew.quality and before.crew.rep > after.crew.rep:
            yield Highlight(
                "New tier", f"The crew rises to tier {after.crew.quality}.", 8, who=CREW
            )
        for system, level in _newly_wanted(before, after):
            text = f"The crew is at wanted level {level}{in_place(system)}."
            yield Highlight("Wanted", text, 8, who=CREW)

    def role(self, state: FitdState, character: FitdCharacter) -> str:
        return state.house.as_shown(character.playbook)

    def condition(self, state: FitdState, character: FitdCharacter) -> str:
        stress = f"stress {character.stress}" if character.stress else "no stress"
        return ", ".join(
            [stress, *(isolated_value(titled(one)) for one in character.traumas), *_harm(character)]
        )

    def situation(self, state: FitdState) -> str:
        crew, here = state.crew, key_of(state.current_system)
        heat, wanted = crew.heat.get(here, 0), crew.wanted.get(here, 0)
        burdens = [
            f"{crew.cred or 'no'} {state.game.money}",
            *only_if(crew.debt, f"a debt of {crew.debt}"),
        ]
        burdens += [f"{heat or 'no'} heat", *only_if(wanted, f"wanted level {wanted}")]
        job = f", in the middle of “{state.job.title}”" if state.job.phase == "running" else ""
        burdens += only_if(state.game.has("rep"), f"{crew.rep or 'no'} rep")
        where = in_place(state.current_system) or (
            f" at tier {crew.quality}" if state.game.has("rep") else " out"
        )
        return f"The crew starts{where}{job}, with {series(burdens)}."

    def ledger(self, state: FitdState, character: FitdCharacter) -> dict[str, str]:
        return {
            "Stress": str(character.stress),
            "Trauma": ", ".join(map(titled, character.traumas)),
            "Harm": ", ".join(_harm(character)),
            capital(state.game.money): str(character.cred),
            "Stash": str(character.stash),
            **{f"{track.title()} XP": str(xp) for track, xp in character.xp.items()},
            **{action.title(): str(dots) for action, dots in character.actions.items()},
            **track_ledger(state, character, state.game.character),
            "Abilities": str(len(character.abilities)),
            "Status": "retired" if character.retired else character.status,
        }

    def crew_ledger(self, state: FitdState) -> dict[str, str]:
        crew = state.crew
        numbers = {capital(state.game.money): crew.cred, "Debt": crew.debt, "Crew XP": crew.xp}
        for key, system in state.star_systems().items():
            numbers[f"Heat{in_place(system)}"] = crew.heat.get(key, 0)
            numbers[f"Wanted{in_place(system)}"] = crew.wanted.get(key, 0)
        numbers |= {f"{system.title()} damage": n for system, n in crew.damage.items()}
        ledger = {label: str(number) for label, number in numbers.items()}
        if state.game.has("rep"):
            ledger |= {
                "Rep": str(crew.rep),
                "Turf": str(crew.turf),
                "Tier": str(crew.quality),
                "Hold": crew.hold,
            }
        return ledger | track_ledger(state, crew, state.game.crew)

    def strain_top(self, state: FitdState) -> int:
        return state.house.stress_max

    def loose_ends(self, state: FitdState, names: Names, voice: Voice) -> Iterator[LooseEnd]:
        say, game = voice.say, state.game
        if state.job.phase == "running":
            title = state.job.title
            yield LooseEnd(game.say("The {job}"), say("hanging.job", title=title), True, title)
        for one in state.bargains:
            who, bargain = names[one.who], in_lower_case(one.text)
            words = f"{who}: {isolated_value(one.text)}"
            deed = (does := as_a_deed(one.text)) and f"{who} {does}"
            told = say(
                "hanging.own_bargain", "hanging.bargain", who=who, bargain=bargain, deed=deed
            )
            yield LooseEnd("Bargain", told, True, words)
        cast = {names[who]: c for who, c in state.characters.items() if not (c.npc or c.has_left)}
        hurt = {name: series(_harm(sheet)) for name, sheet in cast.items() if _harm(sheet)}
        if people := [say("hanging.hurt_person", who=who, harm=harm) for who, harm in hurt.items()]:
            yield LooseEnd("Harm", say("hanging.hurt", people="; ".join(people)))
        for name, sheet in cast.items():
            if state.trauma_due(sheet):
                yield LooseEnd("Trauma", say("hanging.trauma", who=name), True)
            if any(
                xp >= state.house_of(sheet).track_length(track) for track, xp in sheet.xp.items()
            ):
                yield LooseEnd("Advance", say("hanging.advance", who=name))
        if state.crew.xp >= state.house.xp_crew:
            yield LooseEnd("Advance", say("hanging.advance", who="The crew"))
        if damaged := series(system for system, damage in state.crew.damage.items() if damage):
            yield LooseEnd(game.say("The {ship}"), say("hanging.damage", systems=damaged))
        if game.has("rep") and state.crew.rep >= state.rep_room:
            yield LooseEnd("Advance", say("hanging.develop"))

    def debts(self, state: FitdState, names: Names) -> Iterator[str]:
        if state.crew.debt:
            held = f"{state.crew.cred or 'no'} {state.game.money}"
            yield f"The crew has a debt of {state.crew.debt}, and {held}."
        if skipped := state.crew.upkeep_skipped:
            yield f"Upkeep has been skipped {count(skipped, 'time')} running."
        for bargain in state.bargains:
            yield ended(f"{names[bargain.who]}'s bargain is still unpaid: {bargain.text}")


def _newly_wanted(before: FitdState, after: FitdState) -> Iterator[tuple[str, int]]:
    if before.crew.wanted != after.crew.wanted:
        for key, system in after.star_systems().items():
            if (level := after.crew.wanted.get(key, 0)) > before.crew.wanted.get(key, 0):
                yield system, level


def _harm(character: FitdCharacter) -> list[str]:
    levels = reversed(HARM_LEVELS.items())
    return [
        f"{isolated_value(name_and_story(harm)[0])} ({name})"
        for level, name in levels
        for harm in character.harm[str(level)]
    ]


TELLER = FitdTeller()
