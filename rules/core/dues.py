"""What any table can owe, whatever the game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter

from rules.core.base import CREW, Id
from rules.core.base_sheets import Sheet
from rules.core.state import AnyState, Due, by_name
from rules.names import given_name, key_of, unaccented, with_words, words_in
from rules.wording import quoted, series, with_article

_NAME = attrgetter("name")


def handle(state: AnyState, sheet: Sheet) -> str:
    """A short way to type this sheet's name that finds it and no other."""
    return quoted(short_name(state, sheet))


def short_name(state: AnyState, sheet: Sheet) -> str:
    """The same name as `handle` gives, but without quotes."""
    return short_names_by_name(state).get(sheet.name, key_of(sheet.name))


def short_names_by_name(state: AnyState) -> dict[str, str]:
    return _short_names(tuple(map(_NAME, state.characters.values())))


def short_names(everyone: Iterable[Sheet]) -> list[str]:
    """The `short_name` of every character, worked out in one pass."""
    names = tuple(sheet.name for sheet in everyone)
    return list(map(_short_names(names).__getitem__, names))


@lru_cache(maxsize=16)
def _short_names(everyone: tuple[str, ...]) -> dict[str, str]:
    """Map each name to its given name if no other name has that word, or else to its key."""
    having = Counter(word for name in (*everyone, CREW) for word in set(words_in(name)))
    given = ((name, given_name(name).lower()) for name in everyone)
    return {
        name: word if word.isalpha() and having[unaccented(word)] == 1 else key_of(name)
        for name, word in given
    }


def thread_handle(state: AnyState, thread: Id) -> str:
    """The longest word that finds this thread and no other; failing that, its whole text."""
    text, threads = state.threads[thread].name, list(by_name(state.threads))
    words = sorted(words_in(text), key=len, reverse=True)
    return next((word for word in words if with_words(word, threads) == [(text, thread)]), text)


def lacking(state: AnyState, sheet: Sheet, lacks: Sequence[tuple[str, str]]) -> Iterator[Due]:
    """The due for a new sheet's gaps. Each of `lacks` is a description and a FIELD=VALUE."""
    if lacks:
        words, edits = zip(*lacks, strict=True)
        line = f"set {handle(state, sheet)} {' '.join(edits)}"
        who = next((who for who, one in state.characters.items() if one is sheet), None)
        yield Due(f"{sheet.name} is new, and still lacks {series(words)}", line, who=who)


def full_clocks(state: AnyState) -> Iterator[Due]:
    for clock in state.clocks.values():
        if clock.full:
            line = f"clock close {quoted(key_of(clock.name))}"
            yield Due(f"{clock.name} is full", line, urgent=True)


def full_tracks(state: AnyState) -> Iterator[Due]:
    """A due for each full track, if the game says what it means for that track to be full."""
    everyone = state.characters.items() if state.game.character.tracks else ()
    living = {who: sheet for who, sheet in everyone if not sheet.npc and sheet.status != "dead"}
    for who, sheet in {**living, CREW: state.crew}.items():
        for track in state.own_fields(who).tracks:
            if track.full and sheet.number(track.name) == state.top_of(track, sheet):
                owner = state.game.say("The {crew}") if who == CREW else sheet.name
                line = f"mark {CREW if who == CREW else handle(state, sheet)} {track.name} AMOUNT"
                text = f"{owner}'s {state.game.label(track.name)} is full: {track.full.rstrip('.')}"
                yield Due(text, line, urgent=True)


def needed_boxes(state: AnyState, sheet: Sheet) -> list[tuple[str, str]]:
    """The empty boxes that the game says a character needs, in the form that `lacking` takes."""
    lacks = []
    for box in state.game.character.boxes:
        if box.needed and not sheet.own[box.name]:
            label = state.game.label(box.name)
            is_list = box.kind == "list"
            edit = (
                f"{box.name}+=NAME"
                if is_list
                else f"{box.name}={'CHOICE' if box.options else 'TEXT'}"
            )
            lacks.append((label if is_list or label.endswith("s") else with_article(label), edit))
    return lacks
