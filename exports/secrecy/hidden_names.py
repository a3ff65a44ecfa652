"""Hiding each reference to a hidden name: a friend, a contact, a scene's title, a `where`.

These hold a name as text, not an id. Two kinds of reference stay, since removing them would itself
give the secret away: one written before a never-public thing was made, and one that a player wrote,
or the GM forced, while the thing was secret.
"""

import re
from collections.abc import Iterator

from exports.secrecy.secrets import Record, Secrets, visibilities_set_by
from rules.core.base import Event, Id
from rules.core.fields import FieldSet, ItemListed
from rules.core.naming import new_name_in
from rules.core.sessions import SceneStarted
from rules.core.timeline import Beat
from rules.names import given_name, unaccented

_NAMED_KINDS = "plf"
"""The first letters of the ids of characters, places and factions."""
_CONTACT = "k"
_LISTS = ("friends", "rivals", "contacts")
_BOXES = ("where", "faction", "leader")


class HiddenNames:
    def __init__(self, record: Record, secrets: Secrets) -> None:
        hidden = {thing for thing in secrets.hidden if thing[0] in _NAMED_KINDS}
        self._bearers: dict[str, Id] = {}
        self._hidden_since: dict[Id, int] = {}
        self._once_public: set[Id] = set()
        versions = (*record.timeline, *(old.beat for old in record.former)) if hidden else ()
        public_names, standing = set[str](), {beat.number for beat in record.timeline if hidden}
        for beat in sorted(versions, key=lambda beat: beat.number):
            for thing, name in _names_given(beat):
                if thing in hidden:
                    self._bearers |= dict.fromkeys(_spellings(thing, name), thing)
                elif thing[0] in _NAMED_KINDS and beat.number in standing:
                    public_names.update(_spellings(thing, name))
            self._note_who_sees(beat, hidden)
        spellings = sorted(self._bearers.keys() - public_names, key=len, reverse=True)
        either = "|".join(map(re.escape, spellings))
        self._pattern = re.compile(rf"(?<!\w)(?:{either})(?!\w)") if spellings else None
        self.contacts = frozenset(self._contacts(record) if spellings else ())
        """The ids of the contacts who have a hidden name."""

    def named_by(self, event: Event, beat: Beat) -> set[Id]:
        """The hidden things that this event names, which keep it from the players."""
        if not (self._pattern and (text := _reference_in(event))):
            return set()
        named = {self._bearers[found] for found in self._pattern.findall(unaccented(text))}
        return {thing for thing in named if not self._stays(thing, beat)}

    def _stays(self, thing: Id, beat: Beat) -> bool:
        since = self._hidden_since.get(thing, 0)
        if beat.number > since:
            return beat.is_meant_as_typed()
        return beat.number < since and thing not in self._once_public

    def _note_who_sees(self, beat: Beat, hidden: set[Id]) -> None:
        for thing, visibility in visibilities_set_by(beat.events).items():
            if thing in hidden and visibility == "public" and not beat.secret:
                self._once_public.add(thing)
                self._hidden_since.pop(thing, None)
            elif thing in hidden:
                self._hidden_since.setdefault(thing, beat.number)

    def _contacts(self, record: Record) -> Iterator[Id]:
        for beat in record.timeline:
            for event in beat.events:
                if (made := event.makes()) and self.named_by(event, beat):
                    yield made[0]


def _names_given(beat: Beat) -> Iterator[tuple[Id, str]]:
    return filter(None, (event.makes() or new_name_in(event) for event in beat.events))


def _spellings(thing: Id, name: str) -> set[str]:
    whole = unaccented(name)
    first = unaccented(given_name(name)) if thing[0] == "p" else ""
    return {whole, whole.removeprefix("the-"), first if len(first) > 2 else ""} - {""}


def _reference_in(event: Event) -> str:
    if isinstance(event, SceneStarted):
        return event.title
    if isinstance(event, ItemListed):
        return event.item if event.path[0] in _LISTS else ""
    if isinstance(event, FieldSet):
        return str(event.value) if event.path[0] in _BOXES else ""
    made = event.makes()
    return made[1] if made and made[0][0] == _CONTACT else ""
