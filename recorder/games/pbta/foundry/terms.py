"""Finding an actor's values, and the game's names for them."""

from collections.abc import Iterable, Iterator

from recorder.imports.foundry.documents import Document
from rules.core.game import Box, Track
from rules.gamefiles.foundry_sheets import WAYS_TO_ROLL
from rules.pbta.game import PbtaGame, Stat

Tree = dict[str, "Tree"]


def keys_of(document: Document) -> Tree:
    """The paths of the document's values, as nested keys."""
    tree: Tree = {}
    for path in document.values:
        node = tree
        for key in path.split("."):
            node = node.setdefault(key, {})
    return tree


def squeezed(text: str) -> str:
    """Foundry keeps only the letters and digits of some keys."""
    return "".join(filter(str.isalnum, text.casefold()))


def named(things: Iterable[tuple[str, Box | Track | Stat]], *wanted: str) -> str:
    """The name of the thing that has the first of these words as its name, label or alias."""
    listed = list(things)
    spellings = [(name, name) for name, _ in listed]
    spellings += [(word, name) for name, one in listed for word in (one.label, *one.aliases)]
    known = {squeezed(word): name for word, name in reversed(spellings) if squeezed(word)}
    return next((known[word] for word in map(squeezed, wanted) if word in known), "")


def stats_of(actor: Document, game: PbtaGame) -> Iterator[tuple[str, str]]:
    """The key of each of the actor's stats, with the game's stat for it, if there is one."""
    for key in keys_of(actor).get("stats", {}):
        if key not in WAYS_TO_ROLL:
            yield key, named(game.stats.items(), key, actor.peek(f"stats.{key}.label"), f"{key}2")
