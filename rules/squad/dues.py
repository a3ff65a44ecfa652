"""What the table still owes, each with the line that settles it."""

from collections.abc import Iterator

from rules.core.dues import full_clocks, handle, lacking
from rules.core.state import Due
from rules.names import key_of
from rules.squad.character import SquadCharacter
from rules.squad.state import SquadState
from rules.wording import count, only_if, quoted


def wound_due(state: SquadState) -> Due | None:
    """For damage at a target, until anything else is recorded."""
    hit = state.hit
    if hit is None or hit.place != state.place or hit.target not in state.characters:
        return None
    target = state.characters[hit.target]
    spared = 0 if target.npc else min(state.wounds_spared, hit.damage)
    fewer = f", and takes {count(spared, 'wound')} fewer" if spared else ""
    line = f"wound {handle(state, target)} +{hit.damage - spared}"
    return Due(f"{target.name} is hit for {hit.damage} in #{hit.place}{fewer}", line, urgent=True)


def dues(state: SquadState) -> Iterator[Due]:
    for who in reversed(state.choosing):
        character = state.character(who)
        assert character.latest and character.latest.move
        move = state.move(character.latest.move)
        result = move.result(character.latest.outcome)
        chooser = "The MC" if result.chooser == "mc" else character.name
        owed = count(result.picks, "optional pick" if result.optional else "pick")
        text = f"{chooser} has {owed} open from {move.name}"
        picks = " ".join("N" * result.picks) + ("|none" if result.optional else "")
        yield Due(
            f"{text} (#{character.latest.place})", f"choose {handle(state, character)} {picks}"
        )
    if wound := wound_due(state):
        yield wound
    yield from full_clocks(state)
    for character in state.characters.values():
        if character.status == "dead":
            continue
        if troubles := character.troubles():
            text = f"{character.name}'s weapon: {', '.join(troubles)}"
            yield Due(text, f"reload {handle(state, character)}")
        for contact in character.contacts.values():
            if contact.favours_owed and contact.status != "lost":
                text = (
                    f"{character.name} owes {contact.name} {count(contact.favours_owed, 'favour')}"
                )
                who_to = f"{handle(state, character)} {quoted(key_of(contact.name))}"
                yield Due(text, f"contact {who_to} --repaid")
        if 0 < state.house.wounds_max <= character.wounds:
            text = f"{character.name} has the most wounds there can be, and the MC decides"
            yield Due(text, f"set {handle(state, character)} status=away|dead", urgent=True)
    for character in filter(state.is_new, state.characters.values()):
        yield from lacking(state, character, _empty_boxes(character))


def _empty_boxes(character: SquadCharacter) -> list[tuple[str, str]]:
    """The game has no rule for making a character, so only the boxes that play needs count."""
    return [
        *only_if(not any(character.stats.values()), ("stats", "STAT=N")),
        *only_if(not character.position, ("a position", "position=TEXT")),
        *only_if(not character.crime, ("a crime", "crime=TEXT")),
        *only_if(not character.weapons, ("a weapon", "weapons+=NAME")),
    ]
