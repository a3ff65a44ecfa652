"""Picking from the list that a roll offers."""

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.core.base import Event, Id, Intent, Names
from rules.errors import Refusal
from rules.pbta.contacts import MOST_SESSIONS
from rules.pbta.effects import Aim, aim_of_roll, consequences, subjects
from rules.pbta.moves import TURNS, Choice
from rules.pbta.state import PbtaRuling, PbtaState
from rules.pbta.turning import turn
from rules.wording import count

# This choice is matched by its text, since the moves that campaigns store give it no effect.
_SPARES_A_WOUND = "take one wound fewer"


class Picked(Event, frozen=True, tag="picks.made/1"):
    """`who` made the roll. With no numbers, the texts hold the MC's own ruling, if any."""

    follows = "own roll"
    may_copy = ("texts",)

    who: Id
    numbers: tuple[int, ...] = ()
    texts: tuple[str, ...] = ()
    by_mc: bool = False
    roll: int | None = None
    """The roll's line id. The pick stays secret with that roll, even if it is struck or amended."""

    def answers(self) -> int | None:
        return self.roll

    def apply(self, state: PbtaState) -> None:
        if latest := state.character(self.who).latest:
            latest.answered_in = state.line_id
        state.stop_choosing(self.who)
        if self.numbers and _SPARES_A_WOUND in self.texts:
            state.wounds_spared += 1

    def settle_unseen(self, state: PbtaState, line_id: int) -> None:
        state.close_list_from_before(self.who, line_id)

    def tell(self, names: Names) -> str:
        picks = "; ".join(self.texts) or "nothing"
        if not self.by_mc:
            return f"{names[self.who]} picks: {picks}"
        if not self.texts:  # Either the player or the MC may have passed.
            return f"For {names[self.who]}, nothing is picked"
        verb = "picks" if self.numbers else "rules"
        return f"For {names[self.who]}, {names.game.say('the {gm}')} {verb}: {picks}"


class Pick(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    number: int
    aimed_at: Id | None = None


class Answering(Intent, frozen=True):
    """An intent that answers the latest roll of `who`."""

    who: Id

    def answered(self, state: PbtaState) -> int | None:
        latest = state.character(self.who).latest
        return latest.line_id if latest and self.who in state.choosing else None

    def _roll(self, ruling: PbtaRuling) -> int | None:
        return self.answered(ruling.state) if ruling.revision > 3 else None


class Choose(Answering, frozen=True, tag="choose/1"):
    picks: tuple[Pick, ...]
    target: Id | None = None
    sessions: int = 1
    weapon: str = ""
    item: str = ""

    def decide(self, ruling: PbtaRuling) -> None:
        state = ruling.state
        character = state.character(self.who)
        latest = character.latest
        if self.who not in state.choosing or latest is None or latest.move is None:
            raise Refusal(
                f"{character.name} has no list open.",
                "`next` shows who has; `amend` changes a pick.",
            )
        limits.within("The number of sessions", self.sessions, 0, MOST_SESSIONS)
        move = state.move(latest.move)
        result = move.result(latest.outcome)
        choices = self._chosen(ruling, move.choices_on(latest.outcome), result.picks)
        numbers, texts = tuple(p.number for p in self.picks), tuple(c.text for c in choices)
        ruling.emit(Picked(self.who, numbers, texts, result.chooser == "mc", self._roll(ruling)))

        aim = aim_of_roll(state, move, self.who, latest.target, latest.contact, latest.weapon)
        aim = replace(aim, weapon=self.weapon or aim.weapon, item=self.item, sessions=self.sessions)
        aim = self._at_target(state, aim, choices)
        for pick, choice in zip(self.picks, choices, strict=True):
            at = pick.aimed_at
            _apply(ruling, pick, choice, replace(aim, target=at, ally=at, enemy=at) if at else aim)

    def _chosen(self, ruling: PbtaRuling, offered: tuple[Choice, ...], due: int) -> list[Choice]:
        listing = "; ".join(f"{n} {choice.text}" for n, choice in enumerate(offered, 1))
        numbers = [pick.number for pick in self.picks]
        for number in numbers:
            if not 1 <= number <= len(offered):
                raise Refusal(f"The list has no choice {number}.", f"It has: {listing}.")
        if len(set(numbers)) < len(numbers):
            ruling.forbid("The picks must all be different.", f"The list has: {listing}.")
        if len(numbers) != due:
            ruling.forbid(
                f"That roll gives {count(due, 'pick')}, not {len(numbers)}.",
                f"The list has: {listing}.",
            )
        return [offered[number - 1] for number in numbers]

    def _at_target(self, state: PbtaState, aim: Aim, choices: list[Choice]) -> Aim:
        """Aim the picks at --target.

        A wound meant for the enemy never goes to a player character.
        """
        if self.target is None:
            return aim
        if not state.character(self.target).npc:
            return replace(aim, target=self.target, ally=self.target)
        if any(effect.who == "enemy" for choice in choices for effect in choice.effects):
            return replace(aim, target=self.target, enemy=self.target)
        return replace(aim, target=self.target, ally=self.target)


def _apply(ruling: PbtaRuling, pick: Pick, choice: Choice, aim: Aim) -> None:
    for effect in choice.effects:
        whom = subjects(ruling.state, effect, aim)
        for who in whom:
            ruling.state.character(who)
        if effect.who in ("ally", "target") and not whom:
            ruling.forbid(
                f"Choice {pick.number} ({choice.text}) needs someone to fall on.",
                f"Aim it with {pick.number}=WHO.",
            )
        if effect.who == "ally" and whom == [aim.roller]:
            ruling.forbid(
                f"Choice {pick.number} ({choice.text}) is for someone other than the roller.",
                f"Aim it with {pick.number}=WHO.",
            )
        if effect.do not in TURNS:
            ruling.emit(*consequences(ruling, effect, aim))
        elif whom:
            turn(ruling, whom[0], TURNS[effect.do])


class Rule(Answering, frozen=True, tag="choose.ruling/1"):
    """The MC's own answer to a roll, instead of any picks. With no text, nothing happens."""

    text: str = ""

    def answered(self, state: PbtaState) -> int | None:
        """The MC can rule on a roll even if it offers no list."""
        latest = state.character(self.who).latest
        is_unanswered = latest and self.text and latest.answered_in is None
        return latest.line_id if latest and is_unanswered else super().answered(state)

    def decide(self, ruling: PbtaRuling) -> None:
        character = ruling.state.character(self.who)
        if self.answered(ruling.state) is None:
            raise Refusal(
                f"{character.name} has no roll that waits for an answer.", "Use `note` for story."
            )
        texts = (self.text,) if self.text else ()
        ruling.emit(Picked(self.who, texts=texts, by_mc=True, roll=self._roll(ruling)))


KINDS = (Picked, Choose, Rule)
