"""How a session of a 2d6 game is told, and summed up."""

from collections.abc import Iterator
from functools import partial

from exports.pbta import moments
from exports.recap.highlights import deed
from exports.recap.model import Highlight, Moment
from exports.recap.teller import Step, Teller, changed_characters
from exports.views import signed, track_ledger
from rules.core.base import Names
from rules.core.changes import Change
from rules.core.game import Track
from rules.dice import OUTCOMES, RollOutcome
from rules.pbta.character import PbtaCharacter
from rules.pbta.rolling import MoveRolled
from rules.pbta.state import PbtaState
from rules.pbta.turning import RollTurned
from rules.wording import capital, count, only_if, series

_FAR_ABOVE, _FAR_BELOW = 2, 4
"""How far above a success, or below a partial, a total must be to make a highlight."""
_BADLY_HURT = 3
_TROUBLES = {"jammed": "is jammed", "out of ammo": "is empty", "must reload": "needs reloading"}


class PbtaTeller(Teller[PbtaState]):
    WORDING = "exports.pbta"

    def outcomes(self, state: PbtaState) -> tuple[RollOutcome, ...]:
        moves = state.house.moves.values()
        has_criticals = state.game.scale.critical or any(move.critical for move in moves)
        return OUTCOMES if has_criticals else OUTCOMES[:-1]

    def strain_name(self, state: PbtaState) -> str:
        track = _charted(state)
        return state.game.label(track.name) if track else "hold"

    def strain(self, state: PbtaState, character: PbtaCharacter) -> int:
        track = _charted(state)
        return max(0, character.number(track.name)) if track else character.hold

    def moment(self, step: Step[PbtaState]) -> Moment | None:
        return moments.moment(step)

    def is_news(self, state: PbtaState, change: Change) -> bool:
        """Used-up forward is not news, since it already shows among the roll's modifiers."""
        news = ("hold", "ongoing", *map(state.game.label, state.game.track_names()))
        return change.label in news and (change.label, change.after) != ("forward", 0)

    def highlights(self, step: Step[PbtaState]) -> Iterator[Highlight]:
        names = step.names
        for roll in step.all(MoveRolled):
            worst, best = roll.scale.partial - _FAR_BELOW, roll.scale.success + _FAR_ABOVE
            if not worst < roll.total < best:
                label, weight = ("Flawless", 6) if roll.total >= best else ("Disaster", 5)
                text = deed(names[roll.who], step.beat.note, partial(moments.sentence, step, roll))
                yield Highlight(label, text, weight, who=roll.who)
        for turn in step.all(RollTurned):
            label = "Saved" if turn.outcome == "success" else "Sabotaged"
            by = next(step.beat.events[0].ids())
            text = f"{names[by]} turns {names[turn.who]}'s roll into a {turn.outcome}."
            yield Highlight(label, text, 7, who=by)

    def turning_points(
        self, before: PbtaState, after: PbtaState, names: Names
    ) -> Iterator[Highlight]:
        for who, now in changed_characters(before, after):
            was, limit = before.characters.get(who, now), after.most_harm or _BADLY_HURT
            had = before.harm_of(was) if who in before.characters else after.harm_of(now)
            if not now.npc and had < limit <= after.harm_of(now):
                text = f"{names[who]} has {after.counted(after.harm_of(now))}."
                yield Highlight("Badly hurt", text, 7, who=who)
            for key, contact in now.contacts.items():
                if contact.status == "lost" != was.contacts.get(key, contact).status:
                    text = f"{names[who]} loses {names[key]} for good."
                    yield Highlight("Contact lost", text, 7, who=who)

    def role(self, state: PbtaState, character: PbtaCharacter) -> str:
        return state.role_of(character)

    def condition(self, state: PbtaState, character: PbtaCharacter) -> str:
        harm = state.harm_of(character)
        wounds = only_if(state.game.harm, state.counted(harm) if harm else "unhurt")
        forward = only_if(character.forward, f"{signed(character.forward)} forward")
        return (
            ", ".join([*wounds, *forward, *state.waiting(character), *character.troubles()])
            or "ready"
        )

    def situation(self, state: PbtaState) -> str:
        return f"{state.leader} leads the {state.game.group}." if state.leader else ""

    def ledger(self, state: PbtaState, character: PbtaCharacter) -> dict[str, str]:
        tracks = list(track_ledger(state, character, state.game.character).items())
        return {
            **dict(tracks[:1]),
            "Forward": signed(character.forward),
            **dict(tracks[1:]),
            "Ongoing": signed(character.ongoing),
            "Hold": str(character.hold),
            "Conditions": ", ".join(
                state.game.conditions[name].label for name in character.conditions
            ),
            **{state.game.stat_label(stat): signed(n) for stat, n in character.stats.items()},
            **dict.fromkeys(character.gear, "held"),
            "Status": character.status,
            **{c.name: c.standing() for c in character.contacts.values()},
        }

    def crew_ledger(self, state: PbtaState) -> dict[str, str]:
        return {"Leader": state.leader} | track_ledger(state, state.crew, state.game.crew)

    def strain_top(self, state: PbtaState) -> int:
        track = _charted(state)
        return (track and state.top_of(track)) or _BADLY_HURT

    def loose_ends(self, state: PbtaState, names: Names) -> Iterator[tuple[str, str]]:
        people = state.characters.items()
        cast = {names[who]: c for who, c in people if not (c.npc or c.status == "dead")}
        harms = {name: state.harm_of(character) for name, character in cast.items()}
        if hurt := [f"{name} has {state.counted(harm)}" for name, harm in harms.items() if harm]:
            yield capital(self.strain_name(state)), f"{series(hurt)}."
        xp = state.game.character.track_for("xp")
        for name, character in cast.items():
            yield from _personal(name, character)
            if waiting := state.waiting(character):
                yield "Carried over", f"{name}: {series(waiting)}."
            if xp and xp.high and character.number(xp.name) >= xp.high:
                yield "Advance", f"{name} has an advance due."

    def debts(self, state: PbtaState, names: Names) -> Iterator[str]:
        return (text for kind, text in self.loose_ends(state, names) if kind == "Favour")


def _charted(state: PbtaState) -> Track | None:
    return state.game.harm or next(iter(state.game.character.tracks), None)


def _personal(name: str, character: PbtaCharacter) -> Iterator[tuple[str, str]]:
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


TELLER = PbtaTeller()
