"""The engine for 2d6 games, as the documents and the players' page see it."""

from collections.abc import Iterator

from exports.game_views import GameViews, Now, Pending
from exports.pbta.sheets import character_view, roster_view
from exports.views import View
from rules.core.base_sheets import Sheet
from rules.pbta.state import PbtaState

_LATEST_OUTSIDERS = 4


def blanks(state: PbtaState) -> Iterator[tuple[str, Sheet]]:
    """Each playbook, as it starts."""
    for key, book in state.game.playbooks.items():
        character = state.new_character()
        character.playbook, character.gear = key, list(book.items)
        for name, number in book.numbers.items():
            (character.stats if name in character.stats else character.own)[name] = number
        character.moves = [one for one in book.abilities if one.name in book.starts_with]
        yield key, character


def now(state: PbtaState) -> Now:
    name = state.crew.name or f"The {state.game.group}"
    return Now(
        heading=f"{name} · led by {state.leader}" if state.leader else name,
        pending=list(_picks(state)),
        results=dict(_results(state)),
        outsiders=list(_outsiders(state)),
    )


def _results(state: PbtaState) -> Iterator[tuple[int, str]]:
    """The text of each latest roll's result. Empty if it has picks, which are listed instead."""
    for sheet in state.characters.values():
        if (latest := sheet.latest) and latest.move in state.house.moves:
            result = state.house.moves[latest.move].result(latest.outcome)
            yield latest.line_id, "" if result.picks else result.text


def _picks(state: PbtaState) -> Iterator[Pending]:
    """Every list that is open, the latest first. Of the MC's, the players see only that it is."""
    for who in reversed(state.choosing):
        sheet = state.characters[who]
        assert sheet.latest and sheet.latest.move
        move, outcome = state.move(sheet.latest.move), sheet.latest.outcome
        roll = sheet.latest.line_id
        if (result := move.result(outcome)).chooser == "player":
            choices = [choice.text for choice in move.choices_on(outcome)]
            yield Pending(f"{sheet.name} {result.picking()}", choices, roll=roll)
        else:
            yield Pending(
                f"{state.game.say('The {gm}')} is picking for {sheet.name}", [], roll=roll
            )


def _outsiders(state: PbtaState) -> Iterator[View]:
    """The latest few NPCs, and any who are hurt. The notebook has everyone."""
    npcs = [pair for pair in state.characters.items() if pair[1].npc]
    earlier, latest = npcs[:-_LATEST_OUTSIDERS], npcs[-_LATEST_OUTSIDERS:]
    for key, npc in (*(pair for pair in earlier if state.harm_of(pair[1])), *latest):
        harm = state.counted(state.harm_of(npc)) if state.harm_of(npc) else "unhurt"
        is_absent = npc.status != "present"
        standing = npc.status if is_absent else harm
        yield {
            "key": key,
            "name": npc.name,
            "secret": npc.secret,
            "is_absent": is_absent,
            "standing": standing,
        }


VIEWS = GameViews(character_view, roster_view, blanks, now)
