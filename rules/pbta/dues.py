"""What the table still owes, each with the line that settles it."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.core.dues import full_clocks, full_tracks, handle, lacking, needed_boxes
from rules.core.state import Due
from rules.names import key_of
from rules.pbta.character import PbtaCharacter
from rules.pbta.state import Hit, PbtaState
from rules.wording import count, only_if, quoted


def wounds_due(state: PbtaState) -> dict[int, Due]:
    """A due for each hit that awaits its wounds, keyed by line id. The latest comes first."""
    hits = reversed(state.hits if state.game.harm else [])
    return {h.line_id: _wound(state, h) for h in hits if state.character(h.target).status != "dead"}


def _wound(state: PbtaState, hit: Hit) -> Due:
    assert state.game.harm
    target = state.characters[hit.target]
    spared = 0 if target.npc else min(state.wounds_spared, hit.damage)
    fewer = f", and takes {state.counted(spared)} fewer" if spared else ""
    harm, name = state.game.harm, handle(state, target)
    start = f"{harm.command} {name}" if harm.command else f"mark {name} {harm.name}"
    line = f"{start} +{hit.damage - spared}"
    line += f" --on {hit.line_id}" * (
        state.roll_behind(hit.target, hit.damage - spared) != hit.line_id
    )
    text = f"{target.name} is hit for {hit.damage} in #{hit.line_id}{fewer}"
    return Due(text, line, hit.line_id == state.line_id, hit.target, is_of_the_moment=True)


def urgent_dues(state: PbtaState) -> Iterator[Due]:
    return (due for due in dues(state) if due.urgent)


def dues(state: PbtaState) -> Iterator[Due]:
    for who in reversed(state.choosing):
        character = state.character(who)
        assert character.latest and character.latest.move
        move = state.move(character.latest.move)
        result = move.result(character.latest.outcome)
        chooser = state.game.say("The {gm}") if result.chooser == "mc" else character.name
        owed = count(result.picks, "optional pick" if result.optional else "pick")
        text = f"{chooser} has {owed} open from {move.name}"
        picks = " ".join("N" * result.picks) + ("|none" if result.optional else "")
        yield Due(
            f"{text} (#{character.latest.line_id})",
            f"choose {handle(state, character)} {picks}",
            who=who,
            is_of_the_moment=True,
        )
    yield from wounds_due(state).values()
    yield from full_clocks(state)
    yield from full_tracks(state)
    for who, character in state.characters.items():
        has_kit = character.weapons or character.weapon_trouble or character.contacts
        if character.status == "dead" or (
            character.npc and not has_kit and not any(character.own.values())
        ):
            continue
        if troubles := character.troubles():
            text = f"{character.name}'s weapon: {', '.join(troubles)}"
            yield Due(text, f"reload {handle(state, character)}", who=who)
        for contact in character.contacts.values():
            if contact.favours_owed and contact.status != "lost":
                text = (
                    f"{character.name} owes {contact.name} {count(contact.favours_owed, 'favour')}"
                )
                who_to = f"{handle(state, character)} {quoted(key_of(contact.name))}"
                yield Due(text, f"contact {who_to} --repaid", who=who)
        yield from (replace(due, who=who) for due in _full_harm_or_xp(state, character))
    if state.session and not state.session_open:
        yield from _session_xp(state)
    for character in filter(state.is_new, state.cast().values()):
        yield from lacking(state, character, _empty_boxes(state, character))


def xp_questions(state: PbtaState, character: PbtaCharacter) -> tuple[str, ...]:
    """The XP questions that this character has yet to answer, now that a session has ended."""
    if character.xp_reviewed or not state.game.character.track_for("xp"):
        return ()
    return (*state.game.playbook(character.playbook).xp, *state.game.xp)


def _session_xp(state: PbtaState) -> Iterator[Due]:
    track = state.game.character.track_for("xp")
    for who, character in state.cast().items():
        if track and xp_questions(state, character):
            text = f"{character.name}'s {state.game.label(track.name)} for session {state.session}"
            yield Due(text, f"mark {handle(state, character)} {track.name} N", who=who)


def _full_harm_or_xp(state: PbtaState, character: PbtaCharacter) -> Iterator[Due]:
    game, harm, xp = state.game, state.game.harm, state.game.character.track_for("xp")
    if harm and not harm.full and state.is_full(character, harm):
        text = (
            f"has the most {game.label(harm.name)} there can be, and {game.say('the {gm}')} decides"
        )
        line = f"set {handle(state, character)} status=away|dead"
        yield Due(f"{character.name} {text}", line, urgent=True)
    if xp and state.is_full(character, xp):
        text = f"{character.name}'s {game.label(xp.name)} is full: an advance is due"
        yield Due(text, f"advance {handle(state, character)} STAT|--ability NAME", urgent=True)


def _empty_boxes(state: PbtaState, character: PbtaCharacter) -> list[tuple[str, str]]:
    """The engine has no rule for making a character, so only the boxes that play needs count."""
    game = state.game
    return [
        *only_if(game.playbooks and not character.playbook, ("a playbook", "playbook=NAME")),
        *only_if(game.stats and not any(character.stats.values()), ("stats", "STAT=N")),
        *needed_boxes(state, character),
        *only_if(game.has("weapons") and not character.weapons, ("a weapon", "weapons+=NAME")),
    ]
