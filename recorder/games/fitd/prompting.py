"""A pool game at the prompt: the bar's numbers, and what is offered after a roll."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from recorder.games.offers import Offer, OfferedLine, first_name
from recorder.games.own_text import crew_gauges
from recorder.text.blocks import Span
from rules.core.base import CREW, Event, Id
from rules.core.dues import handle
from rules.core.sessions import SessionEnded
from rules.fitd.character import FitdCharacter
from rules.fitd.entanglements import EITHER, Entangled
from rules.fitd.experience import XpMarked
from rules.fitd.glossary import xp_questions
from rules.fitd.resistance import first_to_resist
from rules.fitd.state import FitdState
from rules.fitd.waiting import Consequence, WaitingRoll
from rules.wording import only_if, quoted

_NEAR_TRAUMA = 2
_MOST_XP_OFFERED = 8

_WITHDRAW = OfferedLine("withdraw", "also --on {line_id} withdraw")
_REDUCED = OfferedLine("reduced effect", "consequence {who} reduced-effect --now ")
_LOST = OfferedLine("lost opportunity", "consequence {who} lost-opportunity ")
_RISKY = OfferedLine("risky position", "consequence {who} worse-position ")
_DESPERATE = OfferedLine("desperate position", "consequence {who} worse-position ")
_HARM = OfferedLine("harm", "harm {who} moderate ")
_SEVERE = OfferedLine("severe harm", "harm {who} severe ")
_COMPLICATION = OfferedLine("complication", "complication standard ")
_SERIOUS = OfferedLine("serious complication", "complication serious ")
# Harm is always key 1 and a complication key 2, so that the keys become a habit.
_CONSEQUENCES = {
    ("controlled", "partial"): (
        OfferedLine("lesser harm", "harm {who} lesser "),
        OfferedLine("minor complication", "complication minor "),
        _RISKY,
        _REDUCED,
        _WITHDRAW,
    ),
    ("controlled", "failure"): (_RISKY, _WITHDRAW),
    ("risky", "partial"): (_HARM, _COMPLICATION, _DESPERATE, _REDUCED),
    ("risky", "failure"): (_HARM, _COMPLICATION, _DESPERATE, _LOST),
    ("desperate", "partial"): (_SEVERE, _SERIOUS),
    ("desperate", "failure"): (_SEVERE, _SERIOUS, _LOST),
}


def gauges(state: FitdState) -> Iterator[Span]:
    for index, sheet in enumerate(state.cast().values()):
        most = state.house_of(sheet).stress_max
        worst = max(sheet.harm_levels(), default=0)
        text = f"{'' if index else 'stress '}{first_name(state, sheet)} {sheet.stress}"
        if worst:
            text += f" (harm {worst})"
        if state.trauma_due(sheet):
            yield Span(f"{text} TRAUMA", "bad")
        else:
            yield Span(text, "mixed" if most - sheet.stress <= _NEAR_TRAUMA else "")
    yield from only_if(state.game.has("gambits"), Span(f"gambits {state.crew.gambits}"))
    yield from only_if(state.game.has("rep"), Span(f"rep {state.crew.rep}/{state.rep_room}"))
    yield Span(f"heat {state.heat}")
    yield from only_if(state.wanted, Span(f"wanted {state.wanted}"))
    yield from crew_gauges(state)


def offers(state: FitdState, newest: Sequence[Event]) -> Iterator[Offer]:
    waiting = [_resistance(state, one) for one in state.unanswered() if not one.resisted]
    waiting += (consequences_for(state, roll) for roll in state.rolls_waiting if not roll.dealt)
    yield from sorted(waiting, key=lambda offer: -offer.line_id)
    for met in newest:
        if isinstance(met, Entangled) and EITHER in met.name and state.game.entanglements == "heat":
            picks = [OfferedLine(one, f"also pick {quoted(one)}") for one in met.name.split(EITHER)]
            yield Offer(state.line_id, "The entanglement", picks)
    for who, sheet in state.cast().items():
        name = handle(state, sheet)
        if state.trauma_due(sheet):
            free = [trauma for trauma in state.house.traumas if trauma not in sheet.traumas]
            options = [OfferedLine(trauma, f"trauma {name} {trauma}") for trauma in free]
            yield Offer((who, len(sheet.traumas)), f"{sheet.name}'s trauma", options)
        if sheet.overindulged:
            options = [
                OfferedLine(price, f"overindulge {name} {price}") for price in state.game.excesses
            ]
            yield Offer((who, "vice"), f"{sheet.name}'s price", options)
    if state.session and not state.session_open and any(map(_asks_for_xp, newest)):
        yield from _session_xp(state)


def consequences_for(state: FitdState, roll: WaitingRoll) -> Offer:
    sheet = state.characters[roll.who]
    options = [
        replace(option, line=option.line.format(who=handle(state, sheet), line_id=roll.line_id))
        for option in _CONSEQUENCES[roll.position, roll.outcome]
        if not (option is _WITHDRAW and (roll.members or roll.dealt))
    ]
    if roll.turn != state.actions_rolled or state.rolls_behind(None) != [roll.line_id]:
        on = f" --on {roll.line_id}"
        options = [
            one if one.label == _WITHDRAW.label else replace(one, rest=on) for one in options
        ]
    return Offer(roll.line_id, f"For {first_name(state, sheet)}", options, line_id=roll.line_id)


def line_adding(state: FitdState, kind: str, name: str, who: Id | None) -> str | None:
    return f"faction new {quoted(name)}" if kind == "faction" else None


def _asks_for_xp(event: Event) -> bool:
    """Whether to offer the XP questions after this event. Otherwise they wait in `next`."""
    return isinstance(event, SessionEnded) or (isinstance(event, XpMarked) and not event.cause)


def _session_xp(state: FitdState) -> Iterator[Offer]:
    """Offer each sheet's XP at a session's end. The key that is pressed is the amount."""
    game, most = state.game, min(state.house.xp_per_session, _MOST_XP_OFFERED)
    earners = [
        (handle(state, sheet), first_name(state, sheet), game.playbook(sheet.playbook))
        for sheet in state.cast().values()
        if not sheet.xp_reviewed
    ]
    earners += only_if(
        not state.crew.xp_reviewed, (CREW, "the crew", game.crew_type(state.crew.ship))
    )
    for who, name, book in earners:
        questions = xp_questions(game, book, name, of_the_crew=who == CREW)
        options = [OfferedLine("XP", f"xp {who} {amount}") for amount in range(most + 1)]
        asked = [f"{question} (0 to 2)" for question in questions]
        yield Offer((state.session, who), f"In all, for {name}", options, asked, first_key=0)


def _resistance(state: FitdState, consequence: Consequence) -> Offer:
    """Offer to resist. A complication has no owner, so it goes to its roller or the last one."""
    latest = state.last_roll.who if state.last_roll else None
    who = consequence.who or consequence.roller or latest
    key = (consequence.line_id, consequence.who)
    if who not in state.characters:
        options = [OfferedLine(name, "resist ", f" {name}") for name in state.game.attributes]
        return Offer(key, f"Resist #{consequence.line_id}", options, line_id=consequence.line_id)
    sheet = state.characters[who]
    name = handle(state, sheet)
    theirs = [c for c in state.open_consequences() if c.who in (who, None)]
    on = "" if first_to_resist(theirs) is consequence else f"on {consequence.line_id} "
    options = [
        OfferedLine(f"{attribute} {rating}d", f"resist {name} {attribute} {on}")
        for attribute, rating in state.attributes(sheet).items()
    ]
    options += _protections(state, sheet, consequence)
    title = f"{first_name(state, sheet)} resists #{consequence.line_id}"
    return Offer(key, title, options, line_id=consequence.line_id)


def _protections(
    state: FitdState, sheet: FitdCharacter, consequence: Consequence
) -> Iterator[OfferedLine]:
    if consequence.who and len(state.cast()) > 1:
        theirs = [c for c in state.open_consequences() if c.who == consequence.who]
        on = "" if theirs[-1:] == [consequence] else f" on {consequence.line_id}"
        yield OfferedLine("protect", "protect ", f" {handle(state, sheet)}{on}")
    if consequence.kind == "harm" and consequence.who:
        is_latest = state.harm_for_armor(consequence.who)[-1:] == [consequence]
        line = f"{handle(state, sheet)} armor{'' if is_latest else f' on {consequence.line_id}'}"
        if sheet.armor_left:
            yield OfferedLine("armor", line)
        if sheet.special_left:
            yield OfferedLine("special armor", f"{line} special")
