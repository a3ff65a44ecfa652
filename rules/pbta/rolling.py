"""Rolling a move, or a bare stat."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Self

from msgspec.structs import replace

from rules.core.base import Id, Intent, Names
from rules.core.dues import handle
from rules.core.rolls import Roll
from rules.core.state import LastRoll, lookup
from rules.dice import RollOutcome, Throw, check_faces
from rules.errors import Refusal
from rules.pbta.bonuses import (
    Modifier,
    conditions_on,
    edge_with,
    from_the_sheet,
    limit_on,
    stat_for,
)
from rules.pbta.character import LatestRoll, PbtaCharacter
from rules.pbta.effect_words import with_effects
from rules.pbta.effects import TROUBLES, aim_of_roll, result_of
from rules.pbta.moves import STORED_STATS, Move
from rules.pbta.scale import EDGES, Edge, Scale, kept_dice, sum_kept
from rules.pbta.state import PbtaRuling, PbtaState
from rules.wording import capital, count, quoted

if TYPE_CHECKING:
    from fractions import Fraction

_FORMER_SLACK = 3
"""Up to revision 3, a called total could lie this far outside what the dice can give."""


class MoveRolled(Roll, frozen=True, tag="move.rolled/1"):
    closed_words = {"stat": STORED_STATS}

    who: Id
    total: int
    modifiers: tuple[Modifier, ...] = ()
    move: Id | None = None
    stat: str = ""
    # Plain strings, so that a public roll at a secret target still counts for the players.
    target: str = ""
    contact: Id | None = None
    weapon: str = ""
    edge: Edge = ""
    scale: Scale = Scale()
    called: str = ""
    """The game's own word for the outcome."""
    instead: bool = False
    """Whether the line named a stat to roll instead of the move's own."""

    def apply(self, state: PbtaState) -> None:
        character = state.character(self.who)
        character.forward = 0
        target = Id(self.target) if self.target in state.characters else None
        character.latest = LatestRoll(
            state.line_id,
            state.coming_session,
            self.outcome,
            self.move,
            target,
            self.contact,
            self.weapon,
        )
        faces = () if self.dice.source == "called" else self.dice.faces
        state.last_roll = LastRoll(
            entry=state.line_id, who=self.who, dice=faces, outcome=self.outcome, total=self.total
        )
        state.offer_list(self.who)

    def settle_unseen(self, state: PbtaState, line_id: int) -> None:
        state.close_list_from_before(self.who, line_id)

    def heading(self, names: Names) -> tuple[str, ...]:
        rolled = names[self.move] if self.move else self._stat_label(names) or str(self.scale)
        other = self.contact or Id(self.target)
        return (names[self.who], rolled, names[other]) if other else (names[self.who], rolled)

    def _stat_label(self, names: Names) -> str:
        return capital(names.game.label(self.stat))

    def presumes(self, state: PbtaState) -> str:
        move = state.house.moves.get(self.move) if self.move else None
        sheet = state.characters.get(self.who)
        return move.name if move and sheet and not sheet.may_roll(move) else ""

    def parties(self) -> set[Id]:
        return super().parties() | ({Id(self.target)} if self.target else set())

    def as_known(
        self, state: PbtaState, is_secret: Callable[[str], bool]
    ) -> tuple[Self, list[str]]:
        target = Id(self.target) if self.target in state.characters else None
        move = state.house.moves.get(self.move) if self.move else None
        # A secret line may have rewritten the move, or allowed another stat for it.
        is_open = move is None or self.instead or stat_for(state, self.who, move) == self.stat
        stat = self.stat if is_open else ""
        known = [*from_the_sheet(state, self.who, self.move, stat, target)]
        known += limit_on(state, [*known, *(m for m in self.modifiers if not m.label)])
        modifiers = tuple(m for m in self.modifiers if m in known or not m.label)
        left_out = [str(m) for m in self.modifiers if m not in modifiers]
        if weapon_is_secret := is_secret(self.weapon):
            left_out.append(self.weapon)
        weapon = "" if weapon_is_secret else self.weapon
        shown = replace(self, modifiers=modifiers, stat=stat, target=target or "", weapon=weapon)
        return shown, left_out

    def dice_due(self) -> int:
        return len(self.scale.sides(self.edge))

    def sides(self) -> tuple[int, ...]:
        due = self.scale.sides(self.edge)
        return due if len(due) == len(self.dice.faces) else (max(due),) * len(self.dice.faces)

    def kept(self) -> tuple[int, ...]:
        has_faces = self.edge and self.dice.source != "called"
        return kept_dice(self.dice.faces, self.edge) if has_faces else ()

    def verdict(self) -> str:
        return f"{self.total}: {self.called or self.outcome}"

    def working(self, names: Names) -> str:
        modifiers = ", ".join(filter(None, (EDGES.get(self.edge), *map(str, self.modifiers))))
        if self.dice.source == "called":
            return f"called out, with {modifiers}" if modifiers else ""
        given, due = len(self.dice.faces), self.dice_due()
        misfit = "" if given == due else f" ({given} dice, not {due})"
        on_the_dice = sum_kept(self.dice.faces, self.edge) + self.scale.constant
        return f"{on_the_dice} on the dice{misfit}" + (f", {modifiers}" if modifiers else "")

    def chances(self, better_by: int = 0) -> dict[RollOutcome, "Fraction"]:
        bonus = sum(modifier.value for modifier in self.modifiers) + better_by
        return self.scale.chances(bonus, self.edge)

    def makeup(self, names: Names) -> str:
        dice = f"{self.scale} with {EDGES[self.edge]}" if self.edge else str(self.scale)
        return ", ".join([dice, *map(str, self.modifiers)])

    def bonus_name(self) -> str:
        return "+1"


def explain(ruling: PbtaRuling, move: Move | None, outcome: RollOutcome, roller: str) -> None:
    """Say what the result means, whose choice follows, and the numbered choices."""
    gm = ruling.state.game.say("The {gm}")
    if move is None:
        ruling.remark(f"{gm} decides what that means.")
        return
    result = move.result(outcome)
    if result.text or not (result.picks or result.hold):
        ruling.remark(result.text or f"{gm} decides what happens.")
    if result.picks:
        chooser = gm if result.chooser == "mc" else roller
        ruling.remark(f"{chooser} {result.picking()}:")
        for number, choice in enumerate(move.choices_on(outcome), 1):
            ruling.remark(
                f"  {number}  {with_effects(ruling.state.game, choice.text, choice.effects)}"
            )


class RollMove(Intent, frozen=True, tag="roll/1"):
    closed_words = {"stat": STORED_STATS}

    who: Id
    move: Id | None = None
    stat: str = ""
    """The stat to roll. With a move, it replaces the move's own stat."""
    modifier: int = 0
    target: Id | None = None
    contact: Id | None = None
    weapon: str = ""
    edge: Edge = ""

    def stat_in(self, state: PbtaState) -> str:
        return self.stat or (stat_for(state, self.who, state.move(self.move)) if self.move else "")

    def edge_in(self, state: PbtaState) -> Edge:
        """The line's own edge, with those of the roller's conditions."""
        return edge_with(conditions_on(state, self.who, self.move, self.stat_in(state)), self.edge)

    def decide(self, ruling: PbtaRuling) -> None:
        state = ruling.state
        ruling.check_can_act(self.who)
        character = state.character(self.who)
        move = state.move(self.move) if self.move else None
        self._check_target(ruling, move)
        self._check_contact(ruling, character)
        if move:
            _check_is_theirs(ruling, character, move)
        stat, edge = self.stat_in(state), self.edge_in(state)
        modifiers = tuple(from_the_sheet(state, self.who, self.move, stat, self.target))
        if self.modifier:
            modifiers += (Modifier("", self.modifier),)
        modifiers += tuple(limit_on(state, modifiers))
        scale, bonus = state.game.scale_for(move), sum(m.value for m in modifiers)
        dice, total = _throw(ruling, character, scale, edge, bonus)
        outcome = scale.outcome_of(total)
        roll = MoveRolled(
            who=self.who,
            dice=dice,
            outcome=outcome,
            total=total,
            modifiers=modifiers,
            move=self.move,
            stat=stat,
            target=self.target or "",
            contact=self.contact,
            weapon=self.weapon,
            edge=edge,
            scale=scale,
            called=state.game.verdicts.get(outcome, ""),
            instead=bool(move and self.stat),
        )
        ruling.emit(roll)
        if self.who in state.choosing and character.latest:
            line_id = character.latest.line_id
            ruling.remark(f"The picks still open from #{line_id} are dropped.")
            ruling.remark(
                f"`insert {line_id} choose {handle(state, character)} N` makes them there."
            )
        if move and move.reminder:
            ruling.remark(move.reminder)
        if move and character.troubles() and move.deeds() & TROUBLES.keys():
            ruling.remark(f"Remember: {', '.join(character.troubles())}.")
        for condition in (c for c in conditions_on(state, self.who, self.move, stat) if c.edge):
            ruling.remark(f"{condition.label} gives {EDGES[condition.edge]}.")
        idle = (c for c in state.conditions_of(character).values() if not (c.modifier or c.edge))
        if untold := [f"{c.label} ({c.about})" for c in idle if c.about]:
            ruling.remark(f"Remember: {', '.join(untold)}.")
        explain(ruling, move, outcome, character.name)
        aim = aim_of_roll(state, move, self.who, self.target, self.contact, self.weapon)
        ruling.emit(*result_of(ruling, self.move, outcome, aim))

    def _check_target(self, ruling: PbtaRuling, move: Move | None) -> None:
        if self.target:
            ruling.state.character(self.target)
        if move and move.target == "another" and self.target in (None, self.who):
            ruling.forbid(f"{move.name} is aimed at someone else.", "Add --target WHO.")

    def _check_contact(self, ruling: PbtaRuling, character: PbtaCharacter) -> None:
        if self.contact is None:
            return
        contact = lookup(character.contacts, self.contact, "contact")
        # An absent contact is back if this roll opens the session in which they return.
        returning = not ruling.state.session_open and not contact.sessions_away
        if contact.status == "lost" or (contact.status == "away" and not returning):
            ruling.forbid(f"{contact.name} is {contact.standing()}.", "Call on another contact.")


def _check_is_theirs(ruling: PbtaRuling, character: PbtaCharacter, move: Move) -> None:
    if not character.may_roll(move):
        line = f"ability {handle(ruling.state, character)} {quoted(move.name)}"
        ruling.forbid(
            f"{character.name} does not have the move {move.name}.", f"`{line}` gives it."
        )


def _throw(
    ruling: PbtaRuling, roller: PbtaCharacter, scale: Scale, edge: Edge, bonus: int
) -> tuple[Throw, int]:
    sides, added = scale.sides(edge), scale.constant + bonus
    dice = ruling.cup.throw(len(sides), sides=sides)
    if dice.source == "called" and len(dice.faces) == len(sides) == 1:
        dice = Throw(dice.faces, "typed")
    if dice.source == "called":
        if len(dice.faces) != 1:
            cause = (
                "A critical is read from the total"
                if scale.critical
                else "This roll has no criticals"
            )
            raise Refusal(f"{cause}.", "Give the dice, or the total.")
        total, low, high = dice.faces[0], len(scale.dice) + added, sum(scale.dice) + added
        slack = _FORMER_SLACK * (ruling.revision < 4)
        if not low - slack <= total <= high + slack:
            ruling.forbid(
                f"{roller.name} can total {low} to {high} here, not {total}.",
                "Put a space between two dice, and give any bonus with its sign.",
            )
        return dice, total
    check_faces(dice, sides if len(sides) == len(dice.faces) else [max(sides)] * len(dice.faces))
    if len(dice.faces) != len(sides) and ruling.state.house_of(roller).dice != "loose":
        rolled = f"{scale}{bonus:+}" + (f" with {EDGES[edge]}" if edge else "")
        every = "both dice" if len(sides) == 2 else "every die"
        ruling.forbid(
            f"{roller.name} rolls {count(len(sides), 'die', 'dice')} here ({rolled}),"
            f" but you gave {len(dice.faces)}.",
            f"Give {every}, or the total alone; a modifier has a sign, as in +1.",
        )
    return dice, sum_kept(dice.faces, edge) + added


KINDS = (MoveRolled, RollMove)
