"""How a session of a 2d6 game is told, and summed up."""

from collections.abc import Iterator
from functools import partial

from exports.pbta import moments
from exports.recap.model import Highlight, LooseEnd, Moment
from exports.recap.teller import Step, Teller, changed_characters
from exports.recap.voice import Voice
from exports.text.direction import isolated_value
from exports.views import signed, track_ledger
from rules.core.base import Event, Names
from rules.core.changes import Change
from rules.core.game import Track
from rules.core.rolls import Roll
from rules.core.tracks import TrackChanged
from rules.dice import OUTCOMES, RollOutcome
from rules.pbta.character import PbtaCharacter
from rules.pbta.contacts import Contact
from rules.pbta.rolling import MoveRolled
from rules.pbta.scale import sum_kept
from rules.pbta.state import PbtaState
from rules.pbta.turning import RollTurned
from rules.wording import capital, count, only_if, series

_FAR_ABOVE, _FAR_BELOW = 2, 4
"""How far above a success, or below a partial, a total must be to make a highlight."""
_BADLY_HURT = 3
_TROUBLES = {"jammed": "is jammed", "out of ammo": "is empty", "must reload": "needs reloading"}


class PbtaTeller(Teller[PbtaState]):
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

    def stakes(self, roll: Roll) -> float:
        return float(isinstance(roll, MoveRolled))

    def is_known_whole(self, roll: Roll) -> bool:
        assert isinstance(roll, MoveRolled)
        on_the_dice = sum_kept(roll.dice.faces, roll.edge) + roll.scale.constant
        adds_up = on_the_dice + sum(one.value for one in roll.modifiers) == roll.total
        return adds_up and roll.dice.source != "called" and super().is_known_whole(roll)

    def hurts(self, state: PbtaState, event: Event) -> bool:
        if isinstance(event, TrackChanged) and event.is_harm and event.amount.value > 0:
            return event.who in state.characters and not state.characters[event.who].npc
        return isinstance(event, Roll) and event.outcome == "partial"

    def callsign(self, character: PbtaCharacter) -> str:
        return next(filter(None, (str(character.own[box]) for box in character.nickname_boxes)), "")

    def bonds(self, state: PbtaState, character: PbtaCharacter) -> Iterator[tuple[str, str]]:
        for name, bond in character.named_bonds(state).items():
            yield f"{state.game.stat_label(state.game.bond)} {signed(bond)}", name
        for contact in character.contacts.values():
            yield "lost contact" if contact.status == "lost" else "contact", contact.name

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
                yield Highlight(label, "", weight, who=roll.who)
        for turn in step.all(RollTurned):
            label = "Saved" if turn.outcome == "success" else "Sabotaged"
            by = next(step.beat.events[0].ids())
            text = f"{names[by]} turns {names[turn.who]}'s roll into a {turn.outcome}."
            yield Highlight(label, text, 7, who=by)

    def turning_points(
        self, before: PbtaState, after: PbtaState, names: Names
    ) -> Iterator[Highlight]:
        for who, now in changed_characters(before, after):
            was, harm = before.characters.get(who, now), after.game.harm
            limit = (harm and after.top_of(harm, now)) or _BADLY_HURT
            had = before.harm_of(was) if who in before.characters else after.harm_of(now)
            if not now.npc and had < limit <= after.harm_of(now):
                text = f"{names[who]} has {after.counted(after.harm_of(now))}."
                yield Highlight("Badly hurt", text, 7, who=who, is_a_cost=True)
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

    def loose_ends(self, state: PbtaState, names: Names, voice: Voice) -> Iterator[LooseEnd]:
        cast = {names[who]: c for who, c in state.characters.items() if not (c.npc or c.has_left)}
        harms = {name: state.harm_of(character) for name, character in cast.items()}
        if hurt := [
            voice.say("hanging.hurt_person", who=name, wounds=state.counted(harm))
            for name, harm in harms.items()
            if harm
        ]:
            yield LooseEnd(capital(self.strain_name(state)), series(hurt))
        xp = state.game.character.track_for("xp")
        for name, character in cast.items():
            yield from _personal(name, character, voice)
            if waiting := state.waiting(character):
                yield LooseEnd("Carried over", f"{name}: {series(waiting)}")
            if state.is_full(character, xp):
                yield LooseEnd("Advance", voice.say("hanging.advance", who=name))

    def debts(self, state: PbtaState, names: Names) -> Iterator[str]:
        for who, character in state.characters.items():
            for contact in () if character.npc or character.has_left else _owed_by(character):
                yield f"{names[who]} owes {contact.name} {count(contact.favours_owed, 'favour')}."


def _owed_by(character: PbtaCharacter) -> list[Contact]:
    return [one for one in character.contacts.values() if one.favours_owed and one.status != "lost"]


def _charted(state: PbtaState) -> Track | None:
    return state.game.harm or next(iter(state.game.character.tracks), None)


def _personal(name: str, character: PbtaCharacter, voice: Voice) -> Iterator[LooseEnd]:
    say = partial(voice.say, who=name)
    if character.forward:
        yield LooseEnd("Forward", say("hanging.forward", amount=signed(character.forward)))
    weapons = [(isolated_value(w.name), w.trouble) for w in character.weapons]
    weapons += [("weapon", character.weapon_trouble)]
    if troubles := [f"{weapon} {_TROUBLES[trouble]}" for weapon, trouble in weapons if trouble]:
        yield LooseEnd("Weapon", say("hanging.weapon", troubles=series(troubles)))
    for contact in _owed_by(character):
        favours = "a favour" if contact.favours_owed == 1 else f"{contact.favours_owed} favours"
        yield LooseEnd("Favour", say("hanging.favour", contact=contact.name, favours=favours), True)
    for contact in character.contacts.values():
        if contact.status == "away" and contact.sessions_away:
            sessions = count(contact.sessions_away, "more session")
            yield LooseEnd(
                "Contact", say("hanging.contact", contact=contact.name, sessions=sessions)
            )


TELLER = PbtaTeller()
