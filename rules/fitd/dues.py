"""What the table still owes, each with the line that settles it."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.base import CREW
from rules.core.dues import (
    full_clocks,
    full_tracks,
    handle,
    lacking,
    needed_boxes,
    short_names_by_name,
)
from rules.core.state import Due
from rules.fitd.character import FitdCharacter
from rules.fitd.state import FitdState
from rules.wording import count, only_if, quoted, series

_TEXTS = {
    "heritage": ("a heritage", "heritage=TEXT"),
    "background": ("a background", "background=TEXT"),
    "vice": ("a vice", "vice=TEXT"),
    "abilities": ("an ability", "abilities+=NAME"),
    "friends": ("a friend", "friends+=NAME"),
    "rivals": ("a rival", "rivals+=NAME"),
}


def creation_dues(state: FitdState, character: FitdCharacter) -> Iterator[Due]:
    house, dots = state.house_of(character), sum(character.actions.values())
    left = house.creation_dots - dots
    given = state.game.playbook(character.playbook)
    # A playbook that has abilities to choose from wants one besides those that it starts with.
    free = given.starts_with if len(given.abilities) > len(given.starts_with) else ()
    held = {"abilities": [one for one in character.abilities if one.name not in free]}
    lacks = [
        *only_if(house.playbooks and not character.playbook, ("a playbook", "playbook=NAME")),
        *only_if(left > 0, (count(left, "action dot"), "ACTION=N")),
        *(lack for field, lack in _TEXTS.items() if not held.get(field, getattr(character, field))),
        *needed_boxes(state, character),
    ]
    yield from lacking(state, character, lacks)
    line = f"set {handle(state, character)} ACTION=N"
    if left < 0:
        text = f"has {dots} action dots, and a new character has {house.creation_dots}"
        yield Due(f"{character.name} {text}", line)
    if high := [f"{a.title()} {n}" for a, n in character.actions.items() if n > house.creation_max]:
        text = f"has {series(high)}, and a new character has no more than {house.creation_max}"
        yield Due(f"{character.name} {text} dots in an action", line)


def urgent_dues(state: FitdState) -> Iterator[Due]:
    # A long campaign has hundreds of NPCs, and every line asks for these dues.
    everyone = state.characters.items()
    tracked = [(who, one) for who, one in everyone if not one.npc or one.stress or one.traumas_owed]
    typed_as = short_names_by_name(state)
    for who, character in tracked:
        if not character.retired and character.status != "dead":
            for text, verb, rest in _personal(state, character):
                line = f"{verb} {quoted(typed_as[character.name])} {rest}"
                yield Due(text, line, urgent=True, who=who)
    if state.crew.xp >= state.house.xp_crew:
        yield Due("A crew advance is due", "advance crew --ability NAME", urgent=True)
    if state.game.has("rep") and state.crew.rep >= state.rep_room:
        yield _development(state)
    yield from full_clocks(state)
    yield from full_tracks(state)
    if "damage" in state.job.owed:
        yield Due("Skipped upkeep has damaged a system", "damage SYSTEM", urgent=True)


def dues(state: FitdState) -> Iterator[Due]:
    urgent = list(urgent_dues(state))
    yield from (due for due in urgent if due.who)
    yield from (replace(due, is_of_the_moment=True) for due in (*_answers(state), *_agreed(state)))
    yield from (due for due in urgent if not due.who)
    if state.job.phase == "downtime":
        yield from _after_the_job(state)
    elif "entanglement" in state.job.owed:
        yield Due("The entanglement", "entanglement")
    for bargain in state.bargains:
        name = state.character(bargain.who).name
        yield Due(
            f"{name}'s bargain is unpaid: {bargain.text}",
            f"paid {bargain.line_id}",
            who=bargain.who,
        )
    if state.session and not state.session_open:
        yield from _session_xp(state)
    for character in filter(state.is_new, state.cast().values()):
        yield from creation_dues(state, character)


def _answers(state: FitdState) -> Iterator[Due]:
    for roll in state.rolls_waiting:
        sheet = state.character(roll.who)
        what = "may have more consequences" if roll.dealt else "waits for its consequences"
        text = f"{sheet.name}'s {roll.position} {roll.outcome} in #{roll.line_id} {what}"
        dealing = f"harm {handle(state, sheet)} LEVEL TEXT --on {roll.line_id}"
        yield Due(text, f"let go {roll.line_id}" if roll.dealt else dealing, who=roll.who)
    for one in state.unanswered():
        who_or_none, what = one.who or one.roller, f"the {one.label} of #{one.line_id}"
        name = handle(state, state.character(who_or_none)) if who_or_none else "WHO"
        subject = state.character(one.who).name if one.who else "Anyone"
        if one.resisted:
            text, line = f"{subject} can still use armor on {what}", f"armor {name}"
            line += " --special" * (not state.character(one.who or CREW).armor_left)
        else:
            text, line = f"{subject} can resist {what}", f"resist {name} ATTRIBUTE"
        yield Due(text, f"{line} --on {one.line_id}", who=who_or_none)


def _agreed(state: FitdState) -> Iterator[Due]:
    for stakes in state.stakes:
        sheet = state.characters.get(stakes.who) if stakes.who else None
        clock = state.clocks[stakes.clock].name if stakes.clock in state.clocks else ""
        told = ", ".join(filter(None, (stakes.position, stakes.effect, clock)))
        whose, name = (f"{sheet.name}'s", handle(state, sheet)) if sheet else ("The", "WHO")
        yield Due(f"{whose} next roll is {told or 'as usual'}", f"{name} ACTION", who=stakes.who)
    for helper, ally in state.offers.items():
        giver, taker = state.character(helper), state.character(ally)
        line = f"{handle(state, taker)} ACTION --assist {handle(state, giver)}"
        yield Due(f"{giver.name} offers to assist {taker.name}", line, who=ally)


def _development(state: FitdState) -> Due:
    crew, cost = state.crew, state.cost_of_next_tier
    gain = f"tier {crew.quality + 1}, for {cost} {state.game.money}"
    gain = gain if crew.hold == "strong" else "strong hold"
    return Due(f"Rep is full, so the crew can develop: {gain}", "develop", urgent=True)


def _personal(state: FitdState, character: FitdCharacter) -> Iterator[tuple[str, str, str]]:
    """Each due's text, and what its line has before and after the character's name."""
    name, house, game = character.name, state.house_of(character), state.game
    if state.trauma_due(character):
        yield f"A trauma is due for {name}", "trauma", "CONDITION"
    if character.overindulged:
        yield f"{name} overindulged, and picks the price", "overindulge", "|".join(game.excesses)
    for track, xp in character.xp.items():
        if xp >= house.track_length(track):
            gain = "|".join(game.actions_by_attribute.get(track, ["--ability NAME"]))
            yield f"{name}'s {track} XP is full: an advance is due", "advance", gain


def _after_the_job(state: FitdState) -> Iterator[Due]:
    game = state.game
    tier = " --tier N" if game.has("rep") else ""
    steps = {
        "payoff": Due("The payoff", f"payoff {game.money.upper()}{tier}"),
        "upkeep": Due(f"Upkeep of {state.upkeep} {game.money}, or `upkeep skip`", "upkeep"),
        "heat": Due(f"The {game.job}'s heat", f"heat {'|'.join(state.house.job_heat)}"),
        "entanglement": Due("The entanglement", "entanglement"),
    }
    yield from (due for step, due in steps.items() if step in state.job.owed)
    for key, character in state.cast().items():
        who, left = handle(state, character), state.activities_left(character)
        if left > 0:
            activities = count(left, "free activity", "free activities")
            yield Due(
                f"{character.name} has {activities} left", f"downtime {who} ACTIVITY", who=key
            )
        stress = len(character.traumas) * state.house_of(character).stress_per_trauma
        if stress and not (character.vice_settled or character.vice_is_sated):
            text = f"{character.name} indulges their vice, or takes {stress} stress"
            yield Due(text, f"downtime {who} vice|skip-vice", who=key)


def _session_xp(state: FitdState) -> Iterator[Due]:
    owed = [f"{handle(state, c)} playbook N" for c in state.cast().values() if not c.xp_reviewed]
    owed += only_if(not state.crew.xp_reviewed, "crew N")
    if owed:
        text = f"XP for session {state.session}, 0 to {state.house.xp_per_session} each"
        yield Due(text, f"xp {' '.join(owed)}")
