"""Free text is shown as it is typed, so the GM is told when that may not be meant."""

import re
from collections.abc import Callable, Collection, Iterator
from functools import cached_property

from exports.secrecy.amending import marked_secret
from exports.secrecy.players import PlayersTimeline
from exports.secrecy.texts import plain_words, text_of
from rules.core.base import CREW, Id, Names
from rules.core.base_sheets import Sheet
from rules.core.fields import FieldSet
from rules.core.naming import new_name_in
from rules.core.prose import TextAdded
from rules.core.sessions import SceneStarted
from rules.core.state import AnyState, Clock
from rules.core.timeline import Beat
from rules.names import given_name, is_mentioned
from rules.wording import count, series, shortened, some_of

_MOST_LISTED = 6
_MOST_LINES = 10
_LONGEST_QUOTE = 50
_OFTEN_SECRET = {"notes": "the notes on {}", "wants": "what {} wants"}
_IN_ANY_TEXT = frozenset(("the", "and", "of", "a"))


def notes_notices(seen: Beat, state: AnyState) -> Iterator[str]:
    edits = [event for event in seen.events if isinstance(event, FieldSet | TextAdded)]
    if not edits:
        return
    names, marked = state.names(), marked_secret(state)
    cast = {*(who for who, c in state.characters.items() if not c.npc), CREW}
    noted: dict[str, list[str]] = {}
    for event in edits:
        if event.who in cast or event.who in marked:
            continue
        if event.path[0] in _OFTEN_SECRET and getattr(event, "value", True):
            noted.setdefault(event.path[0], []).append(names[event.who])
    if noted:
        seen_as = (_OFTEN_SECRET[f].format(some_of(who, _MOST_LISTED)) for f, who in noted.items())
        yield f"The players will see {series(seen_as)}. What is for you alone goes in gm_notes=."


def scene_notices(line: Beat) -> Iterator[str]:
    if line.secret and any(isinstance(event, SceneStarted) for event in line.events):
        yield "Only the scene's title is hidden. Each line in it needs its own --secret."


class SecretNames:
    """Finds, in text, the names of secret things and the names that secret lines may have given."""

    def __init__(self, state: AnyState) -> None:
        self._state = state
        self._hidden = [thing for thing, seen in marked_secret(state).items() if seen == "secret"]
        touched = ((key, self._thing(key)) for key in state.touched_in_secret)
        self._renamed = [
            key
            for key, thing in touched
            if thing and thing.former_names and key != CREW and key not in state.threads
        ]

    def in_text(self, text: str) -> list[Id]:
        words = plain_words(text)
        hidden, renamed = (
            [thing for thing in some if self.may_be_among(thing, words)] if text.strip() else []
            for some in (self._hidden, self._renamed)
        )
        whole = [t for t in (*hidden, *renamed) if is_mentioned(self._names[t], text)]
        parts = self._mentioned_in(text) if hidden else set()
        parts |= {thing for thing in hidden if self._starts_a_place(thing, text)}
        return list(dict.fromkeys([*whole, *(thing for thing in hidden if thing in parts)]))

    def may_be_among(self, key: Id, words: frozenset[str]) -> bool:
        """False if text with only these words cannot name the thing. It is a quick first test."""
        if (thing := self._thing(key)) is None:
            return True
        for name in (thing.name, *thing.former_names, *thing.nicknames()):
            own = plain_words(name)
            telling = own - _IN_ANY_TEXT or own
            if not (telling and telling.isdisjoint(words)):
                return True
        return False

    def _thing(self, key: Id) -> Sheet | Clock | None:
        return self._state.clocks.get(key) or self._state.sheet_if_any(key)

    @cached_property
    def _names(self) -> Names:
        return self._state.names()

    def _starts_a_place(self, thing: Id, text: str) -> bool:
        """Whether the text has a place's first word, as Kessel for Kessel Ridge.

        The word needs its capital, and no other name may have it.
        """
        word = given_name(self._names[thing]) if thing in self._state.places else ""
        is_there = word[:1].isupper() and re.search(rf"(?<!\w){re.escape(word)}(?!\w)", text)
        others = (name for other, name in self._names.items() if other != thing)
        return bool(is_there) and not any(is_mentioned(word, name) for name in others)

    def unknown_to(self, players: AnyState, things: Collection[Id]) -> list[Id]:
        """The things whose names the players do not already have, as for a clock or a friend."""
        ties = (text for sheet in players.sheets().values() for _, text in sheet.ties())
        known = "\n".join([*players.names().values(), *ties])
        return [thing for thing in things if not is_mentioned(self._names[thing], known)]

    @cached_property
    def _mentioned_in(self) -> Callable[[str], set[Id]]:
        # Imported late: its patterns are slow to compile.
        from exports.text.mentions import Mentions

        return Mentions(self._state).in_text


def naming_notices(seen: Beat, state: AnyState, players: AnyState) -> Iterator[str]:
    """Warn that a forced or revealed line names a secret. Any other such line is refused."""
    secret = SecretNames(state)
    renamed = dict(filter(None, map(new_name_in, seen.events)))
    things = [thing for thing in secret.in_text(text_of(seen)) if thing not in renamed]
    if named := secret.unknown_to(players, things):
        listed = series(state.names()[thing] for thing in named)
        yield f"The players see this text as it is, and it names {listed}."


def still_named(things: Collection[Id], state: AnyState, players: PlayersTimeline) -> Iterator[str]:
    """The public lines that have the name of something that has just become secret."""
    if not things:
        return
    secret, names = SecretNames(state), state.names()
    every = ((beat, text_of(beat)) for beat in players.beats)
    texts = (
        (beat, text)
        for beat, text in every
        if text and any(secret.may_be_among(thing, plain_words(text)) for thing in things)
    )
    naming = ((b, [t for t in secret.in_text(text) if t in things], text) for b, text in texts)
    found = [one for one in naming if one[1]]
    for beat, named, text in found[-_MOST_LINES:]:
        listed, lines = series(names[thing] for thing in named), text.splitlines()
        line = next((one for one in lines if set(secret.in_text(one)) & set(named)), lines[0])
        quote = shortened(line, _LONGEST_QUOTE)
        where = f'#{beat.line_id}, "{quote}"'
        yield f"The players still read {listed} in {where}: {_way_to_hide(beat)}."
    if earlier := [f"#{beat.line_id}" for beat, _, _ in found[:-_MOST_LINES]]:
        more = count(len(earlier), "earlier line")
        yield f"It is in {more} too: {', '.join(earlier)}."


def _way_to_hide(beat: Beat) -> str:
    if made := beat.events[0].makes():
        return (
            f"`amend {beat.line_id}` can reword it, or `hide {beat.line_id}` hides all of {made[1]}"
        )
    return f"`hide {beat.line_id}` hides it"
