"""What `?` says in the squad game."""

from collections.abc import Iterator, Sequence

from recorder.games.squad.kinds import rollable
from recorder.games.squad.move_text import move_text
from recorder.text.blocks import Blocks, Span, items, paragraph
from rules.core.base import Id
from rules.squad.moves import STATS
from rules.squad.state import SquadState

LINES: Sequence[tuple[str, str]] = (
    ("ghost stealth 4 2", "a move; omit the dice to roll"),
    ("ghost stealth 9 · anvil tough -1", "a called total; a bare stat"),
    ('patch medic ghost -m "The story"', "a target or contact; the tale"),
    ("choose 2 · choose 2=ghost 4 · choose none", "picks"),
    ("damage ghost rifle · wound sniper +2", "a hit"),
    ("heal ghost 1 · forward ghost +1", "tracks; also bitcreds and grit"),
    ("add Sniper --npc · contact patch Marl", "an enemy or ally; a contact"),
    ("jam ghost · reload ghost · moves", "weapons; every move"),
)


def topics(state: SquadState) -> Iterator[tuple[str, str]]:
    yield from rollable(state)
    yield from ((move.name, key) for key, move in state.house.moves.items())


def explain(state: SquadState, topic: str) -> Blocks:
    if topic in STATS:
        stat = topic
        moves = ", ".join(move.name for move in state.house.moves.values() if move.stat == stat)
        yield paragraph(
            Span(stat.title(), "strong"), f", a stat: {moves or 'no move uses it'}.", hang=2
        )
    else:
        move = state.move(Id(topic))
        stat = move.stat
        yield from move_text(move)
    ratings = (f"{sheet.name} {sheet.stats[stat]:+}" for sheet in state.cast().values())
    yield items(ratings, indent=2)
