"""When the players came to know of what began as a secret."""

from collections.abc import Iterable

from exports.secrecy.secrets import Record, visibilities_set_by
from rules.core.base import Id
from rules.core.timeline import Beat, made_in

Reveals = dict[int | Id, int]
"""For a line's id or a thing: the number of the entry that revealed it."""


def reveals_in(records: Iterable[Record]) -> Reveals:
    """What was public at first is left out, since the players knew it then."""
    reveals: Reveals = {}
    for record in records:
        versions: dict[int, list[Beat]] = {}
        for old in record.former:
            versions.setdefault(old.beat.line_id, []).append(old.beat)
        unknown: set[Id] = set()
        for beat in record.timeline:
            first, *later = sorted([*versions.get(beat.line_id, ()), beat], key=lambda b: b.number)
            if first.secret and not beat.secret:
                number = next(version.number for version in later if not version.secret)
                reveals |= dict.fromkeys([beat.line_id, *made_in([beat])], number)
            for thing, visibility in visibilities_set_by(beat.events).items():
                if visibility != "public" and thing in made_in([beat]):
                    unknown.add(thing)
                elif visibility == "public" and thing in unknown and not beat.secret:
                    unknown.remove(thing)
                    reveals[thing] = beat.line_id
    return reveals
