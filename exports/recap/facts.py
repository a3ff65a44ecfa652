"""A moment's small print: the numbers that it changed."""

from collections.abc import Callable, Iterator

from exports.secrecy.secrets import Secrets
from rules.core.base import CREW, Names
from rules.core.changes import Change, clock_changes, sheet_changes
from rules.core.state import AnyState


def marked(text: str, *, secret: bool) -> str:
    return f"{text} (secret)" if secret else text


def facts(
    before: AnyState,
    after: AnyState,
    names: Names,
    secrets: Secrets,
    wanted: Callable[[Change], bool],
    subject: str = "",
) -> Iterator[str]:
    """The changed numbers, in words. The `subject`'s omit their name, and secrets are marked."""
    for ticked in clock_changes(before, after):
        old, new = ticked.before, ticked.after
        if old and new and old.ticks != new.ticks:
            unseen = ticked.clock in secrets.hidden or ticked.clock in secrets.name_only
            progress = f"{_arrow(old.ticks, new.ticks)} of\u00a0{new.size}"
            yield marked(f"{names[ticked.clock]} {progress}", secret=unseen)
    for change in filter(wanted, sheet_changes(before, after, names)):
        owner = "" if change.who == CREW or names[change.who] == subject else names[change.who]
        if isinstance(change.after, int):
            difference = _arrow(change.before or 0, change.after)
        else:
            difference = change.difference()
        text = f"{owner} {change.label} {difference}".strip()
        yield marked(text, secret=change.who in secrets.hidden)


def _arrow(before: object, after: object) -> str:
    return f"{before}\u00a0→\u00a0{after}".replace("-", "−")
