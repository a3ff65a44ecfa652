"""A job, from its plan to its end."""

from collections.abc import Callable, Iterator

from rules.core.base import Event, Intent, Names
from rules.dice import RollOutcome
from rules.fitd.pools import Part, PoolRoll, ability_part, ability_parts, bonus_parts, throw_pool
from rules.fitd.state import FitdRuling, FitdState, Job
from rules.fitd.terms import FATAL, PLANS, Position

OPENINGS: dict[RollOutcome, Position] = {
    "failure": "desperate",
    "partial": "risky",
    "success": "controlled",
    "critical": "controlled",
}


def _end_job(state: FitdState) -> None:
    state.stop_all_waiting()
    state.job = Job("downtime", state.job.title, owed=state.steps_after_a_job)
    state.flashback = None
    for character in state.characters.values():
        character.stop_waiting()
        character.activities_used = character.activities_prepaid = 0
        character.vice_settled, character.trained = False, []
        character.vice_is_sated, character.has_a_new_trauma = character.has_a_new_trauma, False
        if character.cohort and FATAL not in character.harm_levels():
            character.ease_harm()
        character.load = ""
        for item in character.items:
            item.carried = False


class JobStarted(Event, frozen=True, tag="job.started/1"):
    changes_any_sheet = True
    cuts_the_scene = True

    title: str

    def apply(self, state: FitdState) -> None:
        if state.job.phase == "running":
            _end_job(state)
        # A plan or an engagement recorded just before the start belongs to this job.
        state.job.phase, state.job.title, state.job.owed = "running", self.title, []
        state.crew.gambits = state.gambits_per_job if state.game.has("gambits") else 0
        for character in state.characters.values():
            character.armor_used = character.special_used = 0

    def tell(self, names: Names) -> str:
        return f"{names.game.say('{Job}')}: {self.title}"


class JobEnded(Event, frozen=True, tag="job.ended/1"):
    changes_any_sheet = True
    cuts_the_scene = True
    ends_the_scene = True

    def apply(self, state: FitdState) -> None:
        _end_job(state)

    def tell(self, names: Names) -> str:
        return names.game.say("The {job} is over")


class Planned(Event, frozen=True, tag="job.planned/1"):
    closed_words = {"plan": PLANS}

    plan: str
    detail: str = ""

    def apply(self, state: FitdState) -> None:
        state.job.plan, state.job.detail = self.plan, self.detail

    def tell(self, names: Names) -> str:
        return f"Plan: {self.plan}" + (f" · {self.detail}" if self.detail else "")


class EngagementRolled(PoolRoll, frozen=True, tag="engagement.rolled/1"):
    def apply(self, state: FitdState) -> None:
        state.job.opening = OPENINGS[self.outcome]
        self.note_as_last(state, self.outcome, state.job.opening)

    def heading(self, names: Names) -> tuple[str, ...]:
        return ("Engagement",)

    def parts_in(self, state: FitdState) -> Iterator[Part]:
        yield from super().parts_in(state)
        yield Part("luck", state.house.engagement_dice)
        yield from (ability_part(a) for c in state.characters.values() for a in c.abilities)

    def was_typed(self, part: Part, is_secret: Callable[[str], bool]) -> bool:
        """An edge is labelled just as an ability is, so only its text tells them apart."""
        name = part.label.removesuffix(f" {part.dice:+}d")
        return part.label != "luck" and not is_secret(name)

    def verdict(self) -> str:
        further = ", past the first obstacle" if self.outcome == "critical" else ""
        return f"{OPENINGS[self.outcome]} start{further}"


class StartJob(Intent, frozen=True, tag="job.start/1"):
    title: str

    def decide(self, ruling: FitdRuling) -> None:
        if ruling.state.job.phase == "running":
            ruling.remark(f'"{ruling.state.job.title}" was still running, and ends here.')
        ruling.emit(JobStarted(self.title))


class EndJob(Intent, frozen=True, tag="job.end/1"):
    def decide(self, ruling: FitdRuling) -> None:
        if ruling.state.job.phase != "running":
            say = ruling.state.game.say
            ruling.remark(say("No {job} was running. A new downtime starts all the same."))
        ruling.remark(f"`next` lists the {', '.join(ruling.state.steps_after_a_job)} and downtime.")
        ruling.emit(JobEnded())


class Plan(Intent, frozen=True, tag="plan/1"):
    closed_words = {"plan": PLANS}

    plan: str
    detail: str = ""

    def decide(self, ruling: FitdRuling) -> None:
        ruling.emit(Planned(self.plan, self.detail))


class Engage(Intent, frozen=True, tag="engagement/1"):
    bonus: int = 0
    edges: tuple[str, ...] = ()
    drawbacks: tuple[str, ...] = ()
    abilities: tuple[str, ...] = ()

    def decide(self, ruling: FitdRuling) -> None:
        state, each = ruling.state, ruling.state.house.edge_dice
        plan = state.job.plan
        held = [*state.benefits, *(a for c in state.cast().values() for a in c.abilities)]
        pool = (
            Part("luck", state.house.engagement_dice),
            *ability_parts(held, ("engagement", plan), self.abilities),
            *(Part(f"{edge} +{each}d", each) for edge in self.edges),
            *(Part(f"{drawback} −{each}d", -each) for drawback in self.drawbacks),
            *bonus_parts(self.bonus),
        )
        ruling.emit(EngagementRolled(None, *throw_pool(ruling, "The crew", pool), pool))


KINDS = (JobStarted, JobEnded, Planned, EngagementRolled, StartJob, EndJob, Plan, Engage)
