"""What the playbooks of both engines' files share."""

from collections.abc import Collection, Iterator

from rules.gamefiles.parts import Part
from rules.names import key_of

MOST_PLAYBOOKS, MOST_ABILITIES, MOST_ITEMS, MOST_TRIGGERS = 50, 60, 40, 8


def playbooks_in(part: Part) -> Iterator[tuple[str, Part]]:
    """Each by its key, which is how a line names it."""
    for name, table in part.named(MOST_PLAYBOOKS):
        key = key_of(name.label())
        if "." in key or "=" in key or not name.name():
            name.refuse("a playbook's name has no full stop and no = in it")
        yield key, table


def abilities_in(playbook: Part) -> Iterator[tuple[str, Part]]:
    for name, table in playbook["abilities"].named(MOST_ABILITIES, short="text"):
        if ":" in name.label() or ";" in name.label():
            name.refuse('a name has no colon or semicolon; write { name = "…", text = "…" }')
        yield name.label(), table


def numbers_in(part: Part, ranges: dict[str, tuple[int, int]]) -> dict[str, int]:
    """Such as `{ odd = 2 }`. `ranges` has each name that it may have."""
    numbers = {}
    for key, table in part.named(100, short="value"):
        name = key.chosen(ranges)
        numbers[name] = table["value"].required().number(*ranges[name])
    return numbers


def starting_abilities(playbook: Part, known: Collection[str]) -> tuple[str, ...]:
    return playbook["starts_with"].some_of(known)


def xp_triggers(table: Part) -> tuple[str, ...]:
    return table["xp"].texts(MOST_TRIGGERS, 300)
