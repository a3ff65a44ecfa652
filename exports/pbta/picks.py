"""A pick from a move's list, told as what happened."""

from collections.abc import Iterator

from exports.recap.model import Moment
from exports.recap.teller import Step
from exports.recap.voice import Common
from rules.core.tracks import TrackChanged
from rules.pbta.choosing import Picked
from rules.pbta.contacts import ContactChanged
from rules.pbta.kit import GearLost, WeaponFailed
from rules.pbta.state import PbtaState
from rules.pbta.turning import RollTurned
from rules.wording import count, ended


def picks(step: Step[PbtaState], picked: Picked) -> Moment:
    return Moment(
        kind="consequence",
        text=" ".join(map(ended, _sentences(step, picked))),
        facts=[] if step.final else ["set aside when the roll was turned"],
        is_set_aside=not step.final,
    )


def fallout(step: Step[PbtaState]) -> Iterator[str]:
    """What happened to weapons, gear and contacts, which no number tells."""
    names, voice = step.names, step.voice
    for failure in step.all(WeaponFailed):
        weapon = failure.weapon or "weapon"
        yield voice.say(("kit", failure.trouble), who=names[failure.who], weapon=weapon)
    for lost in step.all(GearLost):
        yield voice.say("kit.lost", who=names[lost.who], item=lost.item)
    for change in step.all(ContactChanged):
        parties = {"who": names[change.who], "contact": names[change.contact]}
        if change.status == "lost":
            yield voice.say("kit.contact_lost", **parties)
        elif not change.status:
            yield voice.say("kit.owed" if change.favours > 0 else "kit.repaid", **parties)
        elif change.status == "away" and change.sessions:
            yield f"{change.tell(names)} for {count(change.sessions, 'session')}."
        else:
            yield ended(change.tell(names))


def _sentences(step: Step[PbtaState], picked: Picked) -> Iterator[str]:
    names, voice = step.names, step.voice
    if not picked.numbers:
        ruling = "".join(picked.texts)
        yield voice.say("choice.ruling" if ruling else "choice.none", ruling=ruling)
        return
    # Our sentences take the squad's side, and an NPC may be the enemy.
    is_npc = step.is_npc(picked.who)
    known = [text for text in picked.texts if voice.look_up(("pick", text)) and not is_npc]
    if own := [text for text in picked.texts if text not in known]:
        yield voice.say(
            f"choice.{'of_an_npc' if is_npc else 'own'}",
            who=names[picked.who],
            choices="; ".join(own),
        )
        yield from fallout(step)
        for turn in step.all(RollTurned):
            yield voice.say("choice.turned", who=names[turn.who], outcome=turn.outcome)
    parties = _parties(step, picked)
    yield from (voice.say(("pick", text), **parties) for text in known)


def _parties(step: Step[PbtaState], picked: Picked) -> dict[str, str]:
    """Who and what the picks fell on, read from the events so that no secret is named."""
    names, cast = step.names, step.before.characters
    changes = [e for e in step.all(TrackChanged) if e.who != picked.who and e.who in cast]
    hit = [e.who for e in changes if e.is_harm and cast[e.who].npc]
    allies = [e.who for e in changes if e.who not in hit] or hit
    targets = [*(turn.who for turn in step.all(RollTurned)), *allies]
    latest = cast[picked.who].latest if picked.who in cast else None
    someone = Common(step.after.game.say("{a_mate}"))
    contact = latest.contact if latest else None
    return {
        "who": names[picked.who],
        "ally": names[allies[0]] if allies else someone,
        "enemy": names[hit[0]] if hit else Common("the enemy"),
        "target": names[targets[0]] if targets else someone,
        "contact": names[contact] if contact else Common("the contact"),
        "weapon": next((e.weapon for e in step.all(WeaponFailed) if e.weapon), "weapon"),
        "item": next((lost.item for lost in step.all(GearLost)), ""),
    }
