"""A pick from a move's list, told as what happened."""

from collections.abc import Iterator

from exports.recap.fragments import in_lower_case
from exports.recap.model import Moment
from exports.recap.naming import as_a_common_noun
from exports.recap.prose import as_a_sentence
from exports.recap.teller import Step
from exports.recap.voice import Common
from rules.core.base import Id
from rules.core.tracks import TrackChanged
from rules.pbta.choosing import Picked
from rules.pbta.contacts import ContactChanged
from rules.pbta.game import FORWARD
from rules.pbta.kit import GearLost, WeaponFailed
from rules.pbta.state import PbtaState
from rules.pbta.turning import RollTurned
from rules.wording import ended

_OF_A_PICK, _OF_A_TURN = 2, 6


def picks(step: Step[PbtaState], picked: Picked) -> Moment:
    changed = [one.who for one in step.all(TrackChanged)] + [
        one.who for one in step.all(RollTurned)
    ]
    return Moment(
        kind="consequence",
        text=_in_one_sentence([text.rstrip(".") for text in _sentences(step, picked) if text]),
        facts=[] if step.final else ["set aside when the roll was turned"],
        is_set_aside=not step.final,
        standing="news" if step.all(RollTurned) else "routine" if picked.texts else "bookkeeping",
        needs=next((turn.on for turn in step.all(RollTurned)), 0),
        weight=_OF_A_TURN if step.all(RollTurned) else _OF_A_PICK,
        link="setback" if _is_a_cost(step) else "and",
        is_a_pick=True,
        is_implied=bool(helped(step, picked.who)) and not step.all(RollTurned),
        words="; ".join(picked.texts),
        others=[who for who in dict.fromkeys(changed) if who != picked.who],
        help=helped(step, picked.who),
    )


def _is_a_cost(step: Step[PbtaState]) -> bool:
    """Whether the pick costs a player character something."""
    costs = (
        change.amount.value > 0 if change.is_harm else change.amount.value < 0
        for change in step.all(TrackChanged)
        if not step.is_npc(change.who)
    )
    return any(costs) or bool(step.all(WeaponFailed) or step.all(GearLost))


def _in_one_sentence(texts: list[str]) -> str:
    *earlier, last = [*texts[:1], *map(in_lower_case, texts[1:])] or [""]
    return as_a_sentence(f"{', '.join(earlier)}, and {last}" if earlier else last)


def helped(step: Step[PbtaState], who: Id) -> list[tuple[str, str]]:
    """Whom the line's effects have helped: by a turned roll, by forward or by healing."""
    turned = [turn.who for turn in step.all(RollTurned) if turn.outcome == "success"]
    changed = [
        change.who
        for change in step.all(TrackChanged)
        if (change.amount.value < 0 if change.is_harm else change.amount.value > 0)
        if change.is_harm or change.track == FORWARD
    ]
    return [(who, other) for other in dict.fromkeys([*turned, *changed]) if other != who]


def fallout(step: Step[PbtaState]) -> Iterator[str]:
    """What happened to weapons, gear and contacts, which no number tells."""
    names, say = step.names, step.voice.say
    told = [
        say(
            ("kit", one.trouble),
            who=names[one.who],
            weapon=as_a_common_noun(one.weapon or "weapon"),
        )
        for one in step.all(WeaponFailed)
    ]
    told += (
        say("kit.lost", who=names[one.who], item=as_a_common_noun(one.item))
        for one in step.all(GearLost)
    )
    for change in step.all(ContactChanged):
        keys = {"lost": "contact_lost", "away": "contact_away", "available": "contact_back"}
        key = keys.get(change.status or "") or ("owed" if change.favours > 0 else "repaid")
        told += [say(("kit", key), who=names[change.who], contact=names[change.contact])]
    return map(ended, filter(None, told))


def _sentences(step: Step[PbtaState], picked: Picked) -> Iterator[str]:
    names, voice = step.names, step.voice
    if not picked.numbers:
        ruling = "".join(picked.texts)
        yield voice.say("choice.ruling" if ruling else "choice.none", ruling=ruling)
        return
    # Our sentences take the squad's side, and an NPC may be the enemy.
    is_npc = step.is_npc(picked.who)
    known = [text for text in picked.texts if text in voice.look_up("pick") and not is_npc]
    if own := [text for text in picked.texts if text not in known]:
        yield voice.say(
            f"choice.{'of_an_npc' if is_npc else 'own'}",
            who=names[picked.who],
            choices="; ".join(map(in_lower_case, own)),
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
        "weapon": next(
            (as_a_common_noun(e.weapon) for e in step.all(WeaponFailed) if e.weapon), "weapon"
        ),
        "item": next((as_a_common_noun(lost.item) for lost in step.all(GearLost)), ""),
    }
