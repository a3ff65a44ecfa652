"""How a session of the squad game is told, and summed up."""

from collections.abc import Iterator
from functools import partial

from exports.recap.highlights import deed
from exports.recap.model import Highlight, Moment
from exports.recap.teller import Step, Teller
from exports.sheets import signed
from exports.squad import moments
from rules.core.base import Names
from rules.core.changes import Change
from rules.squad.character import SquadCharacter
from rules.squad.rolling import MoveRolled
from rules.squad.state import SquadState
from rules.squad.turning import RollTurned
from rules.wording import count, only_if, series

_NEWS = ("wounds", "forward", "BitCreds", "armour", "shield", "points", "grit")
_BEST_TOTAL, _WORST_TOTAL = 12, 3
_BADLY_HURT = 3
_TROUBLES = {"jammed": "is jammed", "out of ammo": "is empty", "must reload": "needs reloading"}


class SquadTeller(Teller[SquadState]):
    STRAIN = "wounds"
    OUTCOMES = ("failure", "partial", "success")
    WORDING = "exports.squad"

    def moment(self, step: Step[SquadState]) -> Moment | None:
        return moments.moment(step)

    def is_news(self, change: Change) -> bool:
        """Forward that is used up shows among the roll's modifiers."""
        return change.label in _NEWS and (change.label, change.after) != ("forward", 0)

    def highlights(self, step: Step[SquadState]) -> Iterator[Highlight]:
        names = step.names
        for roll in step.all(MoveRolled):
            if not _WORST_TOTAL < roll.total < _BEST_TOTAL:
                label, weight = ("Flawless", 6) if roll.total >= _BEST_TOTAL else ("Disaster", 5)
                text = deed(names[roll.who], step.beat.note, partial(moments.sentence, step, roll))
                yield Highlight(label, text, weight, who=roll.who)
        for turn in step.all(RollTurned):
            label = "Saved" if turn.outcome == "success" else "Sabotaged"
            by = next(step.beat.events[0].ids())
            text = f"{names[by]} turns {names[turn.who]}'s roll into a {turn.outcome}."
            yield Highlight(label, text, 7, who=by)

    def turning_points(
        self, before: SquadState, after: SquadState, names: Names
    ) -> Iterator[Highlight]:
        for who, now in after.characters.items():
            was, limit = before.characters.get(who, now), after.house.wounds_max or _BADLY_HURT
            if not now.npc and was.wounds < limit <= now.wounds:
                text = f"{names[who]} has {count(now.wounds, 'wound')}."
                yield Highlight("Badly hurt", text, 7, who=who)
            for key, contact in now.contacts.items():
                if contact.status == "lost" != was.contacts.get(key, contact).status:
                    text = f"{names[who]} loses {names[key]} for good."
                    yield Highlight("Contact lost", text, 7, who=who)

    def role(self, state: SquadState, character: SquadCharacter) -> str:
        return character.position

    def condition(self, state: SquadState, character: SquadCharacter) -> str:
        wounds = count(character.wounds, "wound") if character.wounds else "unhurt"
        forward = only_if(character.forward, f"{signed(character.forward)} forward")
        return ", ".join([wounds, *forward, *character.troubles()])

    def situation(self, state: SquadState) -> str:
        return f"{state.leader} leads the squad." if state.leader else ""

    def ledger(self, state: SquadState, character: SquadCharacter) -> dict[str, str]:
        return {
            "Wounds": str(character.wounds),
            "Forward": signed(character.forward),
            "BitCreds": str(character.bitcreds),
            **{
                n.title(): str(getattr(character, n))
                for n in ("armour", "shield", "points", "grit")
            },
            **{stat.title(): signed(value) for stat, value in character.stats.items()},
            **dict.fromkeys(character.gear, "held"),
            "Status": character.status,
            **{c.name: c.standing() for c in character.contacts.values()},
        }

    def crew_ledger(self, state: SquadState) -> dict[str, str]:
        return {"Leader": state.leader}

    def strain_top(self, state: SquadState) -> int:
        return state.house.wounds_max or _BADLY_HURT

    def loose_ends(self, state: SquadState, names: Names) -> Iterator[tuple[str, str]]:
        people = state.characters.items()
        cast = {names[who]: c for who, c in people if not (c.npc or c.status == "dead")}
        if hurt := [
            f"{name} has {count(c.wounds, 'wound')}" for name, c in cast.items() if c.wounds
        ]:
            yield "Wounds", f"{series(hurt)}."
        for name, character in cast.items():
            yield from _personal(name, character)

    def debts(self, state: SquadState, names: Names) -> Iterator[str]:
        return (text for kind, text in self.loose_ends(state, names) if kind == "Favour")


def _personal(name: str, character: SquadCharacter) -> Iterator[tuple[str, str]]:
    if character.forward:
        yield "Forward", f"{name} has {signed(character.forward)} on the next roll."
    weapons = [(w.name, w.trouble) for w in character.weapons] + [
        ("weapon", character.weapon_trouble)
    ]
    if troubles := [f"{weapon} {_TROUBLES[trouble]}" for weapon, trouble in weapons if trouble]:
        yield "Weapon", f"{name}'s {series(troubles)}."
    for contact in character.contacts.values():
        if contact.favours_owed and contact.status != "lost":
            yield "Favour", f"{name} owes {contact.name} {count(contact.favours_owed, 'favour')}."
        if contact.status == "away" and contact.sessions_away:
            sessions = count(contact.sessions_away, "more session")
            yield "Contact", f"{contact.name} is away for {sessions}."
