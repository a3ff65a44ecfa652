"""The labels of the forms that carry a stamp of version 1."""

import re

_RENAMED = {
    "crew": (
        (r"Gambits, when an? (\w+) starts", r"Gambits per \1"),
        (r"Upkeep, skipped in a row", "Upkeep skipped"),
        (
            r"(\w+), (?:left in the pool|in the .+ hold|held by the crew|in \w+ owed|to pay .+)",
            r"\1",
        ),
    ),
    "clocks": ((r"(Faction \d+) (tier|status|notes)", r"\1, \2"),),
}


def present_label(label: str, kind: str) -> str:
    for old, new in _RENAMED.get(kind, ()):
        if found := re.fullmatch(old, label):
            return found.expand(new)
    return label
