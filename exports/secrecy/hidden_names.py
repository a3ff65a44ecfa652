"""Hiding each reference to a hidden name: a friend, a contact, a scene's title, a `where`.

These hold a name as text, not an id. Two kinds of reference stay, since removing them would itself
give the secret away: one written before a never-public thing was made, and one that a player wrote,
or the GM forced, while the thing was secret.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct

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


class NamesSoFar(Struct, frozen=True):
    """What HiddenNames has gathered up to a checkpoint. It is empty while no name is hidden."""

    bearers: dict[str, Id] = {}
    public: frozenset[str] = frozenset()
    hidden_since: dict[Id, int] = {}
    once_public: frozenset[Id] = frozenset()
    contacts: frozenset[Id] = frozenset()


class HiddenNames:
    def __init__(self, record: Record, secrets: Secrets, earlier: NamesSoFar) -> None:
        hidden = {thing for thing in secrets.hidden if thing[0] in _NAMED_KINDS}
        self._record, self._earlier = record, earlier
        self._new_bearers: dict[str, Id] = {}
        self._new_public: set[str] = set()
        self._hidden_since = dict(earlier.hidden_since)
        self._once_public = set(earlier.once_public)
        versions = (*record.timeline, *(old.beat for old in record.former)) if hidden else ()
        standing = {beat.number for beat in record.timeline if hidden}
        for beat in sorted(versions, key=lambda beat: beat.number):
            for thing, name in _names_given(beat):
                if thing in hidden:
                    self._new_bearers |= dict.fromkeys(_spellings(thing, name), thing)
                elif thing[0] in _NAMED_KINDS and beat.number in standing:
                    self._new_public.update(_spellings(thing, name))
            self._note_who_sees(beat, hidden)
        self._bearers = earlier.bearers | self._new_bearers
        self._public = earlier.public | self._new_public

    @cached_property
    def contacts(self) -> frozenset[Id]:
        """The ids of the contacts who have a hidden name."""
        return self._earlier.contacts.union(self._contacts() if self._bearers else ())

    def so_far(self) -> NamesSoFar:
        once_public = frozenset(self._once_public)
        return NamesSoFar(
            self._bearers, self._public, self._hidden_since, once_public, self.contacts
        )

    def changes_the_past(self) -> bool:
        """Whether the new names may change which of the references before them are hidden."""
        old, new = self._earlier.bearers, self._new_bearers
        if not self._new_public.isdisjoint(old):
            return True
        was_public = not self._once_public.isdisjoint(new.values())
        return bool(new) and (not old or was_public or not _words(old).isdisjoint(_words(new)))

    @cached_property
    def _pattern(self) -> re.Pattern[str] | None:
        spellings = sorted(self._bearers.keys() - self._public, key=lambda one: (-len(one), one))
        either = "|".join(map(re.escape, spellings))
        return re.compile(rf"(?<!\w)(?:{either})(?!\w)") if spellings else None

    def named_by(self, event: Event, beat: Beat) -> set[Id]:
        """The hidden things that this event names, which keep it from the players."""
        if not (self._bearers and (text := _reference_in(event)) and self._pattern):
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

    def _contacts(self) -> Iterator[Id]:
        for beat in self._record.timeline:
            for event in beat.events:
                if (made := event.makes()) and self.named_by(event, beat):
                    yield made[0]


def _words(spellings: Iterable[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(spellings))) - {"the"}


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
