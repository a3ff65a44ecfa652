"""Rolling a move, or a bare stat."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rules.core.base import Id, Intent, Names
from rules.core.dues import handle
from rules.core.rolls import Roll
from rules.core.state import LastRoll, lookup
from rules.core.story import REVISION
from rules.dice import RollOutcome, Throw, check_faces
from rules.errors import Refusal
from rules.squad.character import LatestRoll, SquadCharacter
from rules.squad.effects import TROUBLES, aim_of_roll, consequences
from rules.squad.moves import BANDS, STORED_STATS, Move, outcome_of
from rules.squad.state import SquadRuling, SquadState

# A called total may hold a bonus that the table did not type. Further out, it is a slip.
_CALLED_SLACK = 3


class Modifier(Struct, frozen=True, forbid_unknown_fields=True):
    label: str
    value: int

    def __str__(self) -> str:
        return f"{self.label} {self.value:+}".strip()


def _from_the_sheet(
    state: SquadState, who: Id, stat: str, target: Id | None, revision: int = REVISION
) -> tuple[Modifier, ...]:
    character = state.character(who)
    rating = character.stats.get(stat)
    if stat == "bond" and target:
        other = state.character(target)
        # Revision 1 lost a bond that was set by name, once its bearer was renamed.
        spellings = [other.name, *other.former_names] if revision > 1 else [other.name]
        bond = character.bond_with(target, spellings)
        rating = rating if bond is None else bond
    modifiers = [] if rating is None else [Modifier(stat.title(), rating)]
    if character.forward:
        modifiers.append(Modifier("forward", character.forward))
    return tuple(modifiers)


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

    def apply(self, state: SquadState) -> None:
        character = state.character(self.who)
        character.forward = 0
        target = Id(self.target) if self.target in state.characters else None
        character.latest = LatestRoll(
            state.place, state.session, self.outcome, self.move, target, self.contact, self.weapon
        )
        faces = () if self.dice.source == "called" else self.dice.faces
        state.last_roll = LastRoll(
            entry=state.place, who=self.who, dice=faces, outcome=self.outcome, total=self.total
        )
        state.offer_list(self.who)

    def heading(self, names: Names) -> tuple[str, ...]:
        rolled = names[self.move] if self.move else self.stat.title() or "2d6"
        other = self.contact or Id(self.target)
        return (names[self.who], rolled, names[other]) if other else (names[self.who], rolled)

    def parties(self) -> set[Id]:
        return super().parties() | ({Id(self.target)} if self.target else set())

    def as_known(
        self, state: SquadState, is_secret: Callable[[str], bool]
    ) -> tuple[Self, list[str]]:
        target = Id(self.target) if self.target in state.characters else None
        move = state.house.moves.get(self.move) if self.move else None
        stat = self.stat if move is None or move.stat == self.stat else ""  # Rewritten in secret.
        known = _from_the_sheet(state, self.who, stat, target)
        modifiers = tuple(m for m in self.modifiers if m in known or not m.label)
        left_out = [str(m) for m in self.modifiers if m not in modifiers]
        if weapon_is_secret := is_secret(self.weapon):
            left_out.append(self.weapon)
        weapon = "" if weapon_is_secret else self.weapon
        shown = replace(self, modifiers=modifiers, stat=stat, target=target or "", weapon=weapon)
        return shown, left_out

    def dice_due(self) -> int:
        return 2

    def verdict(self) -> str:
        return f"{self.total}: {self.outcome}"

    def working(self, names: Names) -> str:
        modifiers = ", ".join(map(str, self.modifiers))
        if self.dice.source == "called":
            return f"called out, with {modifiers}" if modifiers else ""
        misfit = "" if len(self.dice.faces) == 2 else f" ({len(self.dice.faces)} dice, not 2)"
        return f"{sum(self.dice.faces)} on the dice{misfit}" + (
            f", {modifiers}" if modifiers else ""
        )

    def chances(self, better_by: int = 0) -> dict[RollOutcome, Fraction]:
        bonus = sum(modifier.value for modifier in self.modifiers) + better_by
        ways = Counter(outcome_of(sum(dice) + bonus) for dice in product(range(1, 7), repeat=2))
        return {outcome: Fraction(ways[outcome], 36) for outcome in reversed(BANDS)}

    def makeup(self, names: Names) -> str:
        return ", ".join(["2d6", *map(str, self.modifiers)])

    def bonus_name(self) -> str:
        return "+1"


def explain(ruling: SquadRuling, move: Move | None, outcome: RollOutcome, roller: str) -> None:
    """Say what the result means, whose choice follows, and the numbered choices."""
    if move is None:
        ruling.remark("The MC decides what that means.")
        return
    result = move.result(outcome)
    if result.text or not result.picks:
        ruling.remark(result.text or "The MC decides what happens.")
    if result.picks:
        chooser = "The MC" if result.chooser == "mc" else roller
        ruling.remark(f"{chooser} {result.picking()}:")
        for number, choice in enumerate(move.choices_on(outcome), 1):
            ruling.remark(f"  {number}  {choice.text}")


class RollMove(Intent, frozen=True, tag="roll/1"):
    closed_words = {"stat": STORED_STATS}

    who: Id
    move: Id | None = None
    stat: str = ""
    modifier: int = 0
    target: Id | None = None
    contact: Id | None = None
    weapon: str = ""

    def decide(self, ruling: SquadRuling) -> None:
        state = ruling.state
        ruling.check_can_act(self.who)
        character = state.character(self.who)
        move = state.move(self.move) if self.move else None
        self._check_target(ruling, move)
        self._check_contact(ruling, character)
        stat = move.stat if move else self.stat
        modifiers = _from_the_sheet(state, self.who, stat, self.target, ruling.revision)
        if self.modifier:
            modifiers += (Modifier("", self.modifier),)
        dice, total = _throw(ruling, character.name, sum(m.value for m in modifiers))
        roll = MoveRolled(
            who=self.who,
            dice=dice,
            outcome=outcome_of(total),
            total=total,
            modifiers=modifiers,
            move=self.move,
            stat=stat,
            target=self.target or "",
            contact=self.contact,
            weapon=self.weapon,
        )
        ruling.emit(roll)
        if self.who in state.choosing and character.latest:
            place = character.latest.place
            ruling.remark(
                f"The picks still open from #{place} are dropped;"
                f" `insert {place} choose {handle(state, character)} N` makes them there."
            )
        if move and move.reminder:
            ruling.remark(move.reminder)
        if move and character.troubles() and move.deeds() & TROUBLES.keys():
            ruling.remark(f"Remember: {', '.join(character.troubles())}.")
        explain(ruling, move, roll.outcome, character.name)
        if move:
            aim = aim_of_roll(state, move, self.who, self.target, self.contact, self.weapon)
            for effect in move.result(roll.outcome).effects:
                ruling.emit(*consequences(ruling, effect, aim))

    def _check_target(self, ruling: SquadRuling, move: Move | None) -> None:
        if self.target:
            ruling.state.character(self.target)
        if move and move.target == "another" and self.target in (None, self.who):
            ruling.forbid(f"{move.name} is aimed at someone else.", "Add --target WHO.")

    def _check_contact(self, ruling: SquadRuling, character: SquadCharacter) -> None:
        if self.contact is None:
            return
        contact = lookup(character.contacts, self.contact, "contact")
        # This roll may be what opens the session in which they are back.
        returning = not ruling.state.session_open and not contact.sessions_away
        if contact.status == "lost" or (contact.status == "away" and not returning):
            ruling.forbid(f"{contact.name} is {contact.standing()}.", "Call on another contact.")


def _throw(ruling: SquadRuling, roller: str, bonus: int) -> tuple[Throw, int]:
    dice = ruling.cup.throw(2)
    if dice.source == "called":
        if len(dice.faces) != 1:
            raise Refusal("This game has no criticals.", "Give both dice, or the total.")
        total, low, high = dice.faces[0], 2 + bonus, 12 + bonus
        if not low - _CALLED_SLACK <= total <= high + _CALLED_SLACK:
            ruling.forbid(
                f"{roller} can total {low} to {high} here, not {total}.",
                "For two dice, put a space between them: 4 4.",
            )
        return dice, total
    check_faces(dice)
    if len(dice.faces) != 2 and ruling.state.house.dice != "loose":
        ruling.forbid(
            f"{roller} rolls 2 dice here (2d6{bonus:+}), but you gave {len(dice.faces)}.",
            "Give both dice, or the total alone; a modifier has a sign, as in +1.",
        )
    return dice, sum(dice.faces) + bonus


KINDS = (MoveRolled, RollMove)
