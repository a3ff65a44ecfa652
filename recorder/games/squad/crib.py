"""What `?` says in the squad game."""

from collections.abc import Iterator, Sequence

from recorder.games.squad.kinds import rollable
from recorder.games.squad.move_text import move_text
from recorder.text.blocks import Blocks, Span, items, paragraph
from rules.core.base import Id
from rules.squad.moves import STATS
from rules.squad.state import SquadState

LINES: Sequence[tuple[str, str]] = (
    ("ghost stealth 4 2: Slips past the gate", "after a colon, the story"),
    ("ghost stealth 9 · anvil tough -1 · moves", "a total; no dice: it rolls"),
    ("patch medic ghost 5 3 · anvil load guard rifle", "a target, contact or weapon"),
    ("choose 2 · choose 2=ghost 4 · choose none", "picks"),
    ("damage ghost rifle sniper · wound sniper 2", "a hit"),
    ("ghost heals 1 · ghost forward +1 · ghost reloads", "a name can come first"),
    ("wound squad 1 · bitcreds ghost -20 to anvil", "several at once; also grit"),
    ("add Ada Kovacs callsign Ghost move 2 cool 1", "set ghost FIELD VALUE"),
    ("add Gate guard npc · contact patch Old Marl", "names need no quotes"),
    ("weapon ghost Pulse rifle damage 2d6 · jam ghost", "weapons"),
    ("ghost gear Rope, Flare · ghost loses rope", "gear"),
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
