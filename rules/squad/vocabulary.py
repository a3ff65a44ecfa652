"""The closed words in this game's stored records. See `rules.core.vocabulary`."""

from rules.core.vocabulary import LastKeys, Words
from rules.squad.moves import STATS

_STATS = (*STATS, "none")

WORDS: Words = {
    "campaign.created": {"house.moves.*.stat": _STATS},
    "move.added": {"rules.stat": _STATS},
    "move.rewritten": {"rules.stat": _STATS},
    "move.rolled": {"stat": _STATS},
    "moves.load": {"moves.*.stat": _STATS},
    "roll": {"stat": _STATS},
}

LAST_KEYS: LastKeys = {}
