"""Finding the campaign's own names in a line, and writing them so that they are found again."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from typing import Any

from recorder.language.known import Fit, Known, Match, Thing, known
from recorder.language.scan import AnyScan
from recorder.language.tagged import Tagged, index_of
from recorder.language.tokens import keys_of
from recorder.language.vocabulary import vocabulary
from recorder.language.words import in_quotes
from rules import names
from rules.core.base import CREW, HOUSE, Id
from rules.core.dues import short_name
from rules.core.notebook_sheets import Thread
from rules.core.state import AnyState, by_name
from rules.errors import Refusal, UnknownName
from rules.wording import quoted

Things = Callable[[Any], Iterable[Thing]]
"""A function that gives the things that can be named in a state."""


class Everyone(tuple[Id, ...]):
    """The characters that `all` stands for."""


def spellings_of(things: Mapping[Id, Any]) -> Iterator[Thing]:
    # A nickname yields to a secret name, since a player who chooses one cannot know of the clash.
    hidden = (thing.name for thing in things.values() if getattr(thing, "secret", False))
    taken = {word for name in hidden for word in names.words_in(name)}
    for key, thing in things.items():
        if thing.name:
            nicknames = thing.nicknames()
            if taken and not getattr(thing, "secret", False):
                nicknames = [one for one in nicknames if names.unaccented(one) not in taken]
            # Sol "Doc" Marr is also Sol Marr.
            plain = [word for word in thing.name.split() if word[0].isalnum()] if nicknames else []
            shorter = [" ".join(plain)] if plain[1:] else []
            yield key, (thing.name, *thing.former_names, *nicknames, *shorter)


def characters(state: AnyState) -> Iterator[Thing]:
    return spellings_of(state.characters)


def the_crew(state: AnyState) -> Iterator[Thing]:
    terms = state.game.terms
    yield (
        CREW,
        tuple(dict.fromkeys(filter(None, (CREW, terms[CREW], _vehicle(terms), state.crew.name)))),
    )


def _vehicle(terms: Mapping[str, str]) -> str:
    """The game's word for the crew's vehicle, unless it is "ship", which the vocabulary has."""
    return "" if terms.get("ship") == "ship" else terms.get("ship", "")


def characters_and_crew(state: AnyState) -> Iterator[Thing]:
    yield from characters(state)
    yield from the_crew(state)


def sheets(state: AnyState) -> Iterator[Thing]:
    yield from spellings_of(state.named_sheets())
    yield from the_crew(state)


def clocks(state: AnyState) -> Iterator[Thing]:
    return spellings_of(state.clocks)


def factions(state: AnyState) -> Iterator[Thing]:
    return spellings_of(state.factions)


def sheets_and_clocks(state: AnyState) -> Iterator[Thing]:
    yield from sheets(state)
    yield from clocks(state)


def index(words: Tagged, things: Things) -> Known:
    return _index(words.state, things)


def _index(state: AnyState, things: Things) -> Known:
    are_names = things in (characters, characters_and_crew, sheets, sheets_and_clocks)
    return index_of(state, things, lambda: things(state), are_names=are_names)


def find_at(words: Tagged, things: Things, at: int) -> Match | None:
    if (things, at) not in words.matches:
        found = index(words, things).match(words.tokens, at) if at < len(words.tokens) else None
        words.matches[things, at] = found
    return words.matches[things, at]


def is_a_whole_name(words: Tagged, at: int) -> bool:
    """Whether a character's name is here. With Al at the table, "al" is not short for `also`."""
    found = find_at(words, characters, at)
    return bool(found and not found.fit.is_weak)


def sheet_at(scan: AnyScan, at: int) -> Match | None:
    """Match any sheet. A character wins over another sheet that fits equally well."""
    found = find_at(scan.words, sheets, at)
    person = find_at(scan.words, characters_and_crew, at) if found and found.rivals else None
    return (
        person if found and person and (person.end, person.fit) == (found.end, found.fit) else found
    )


def character_at(scan: AnyScan, at: int) -> Id | None:
    """The character whom a whole word names here, if any."""
    found = find_at(scan.words, characters, at) if at >= 0 else None
    return found.value if found and not found.fit.is_weak else None


def crew_at(scan: AnyScan, at: int) -> Match | None:
    end = scan.words.end_of(at, "crew")
    return Match(end, CREW, Fit.FIRST_WORD) if end else None


def everyone_at(scan: AnyScan, at: int) -> Match | None:
    """Match `all`: the player characters who are present, less any named after `but`."""
    words = scan.words
    if not (end := words.end_of(at, "everyone")):
        return None
    named = scan.filled.get("who")
    if named and (words.key(at) == "each" or (named[-1].end == at and words.goes_on(at))):
        return None
    everyone = Match(end, Everyone(scan.state.cast()), Fit.FIRST_WORD)
    return without_exceptions(words, everyone.value, end) or everyone


def without_exceptions(words: Tagged, everyone: Everyone, at: int) -> Match | None:
    """Match exceptions such as `but dex and tam`. The value is everyone else."""
    left_out, end = [], at
    after = words.end_of(at, "except")
    while after and (found := find_at(words, characters, after)) and not found.rivals:
        left_out.append(found.value)
        end = found.end
        after = end + 1 if words.key(end) == "and" else 0
    rest = Everyone(who for who in everyone if who not in left_out)
    return Match(end, rest, Fit.FIRST_WORD) if left_out else None


def end_of_a_name(words: Tagged, at: int) -> int:
    """Where a known name ends, or 0, so that "Secret Police" is not taken as a mark of secrecy.

    The whole name, or two words of it, must be there.
    """
    found = find_at(words, sheets_and_clocks, at)
    if found is None or found.fit.is_weak:
        return 0
    is_whole = found.fit == Fit.WHOLE and not words.tokens[at].lead
    return found.end if is_whole or found.end > at + 1 else 0


def written(state: AnyState, thing: Id) -> str:
    """The shortest words that are sure to name this thing in a line."""
    if thing == CREW:
        return CREW
    found = state.clocks.get(thing) or state.sheet_if_any(thing)
    name = found.name if found and thing != HOUSE else state.names()[thing]
    short = (
        short_name(state, state.characters[thing]) if thing in state.characters else name.lower()
    )
    return short if is_plain(short) and _finds(state, short, thing) else in_quotes(name)


def is_plain(text: str) -> bool:
    """Whether the text is one word that means nothing else in any line."""
    words = vocabulary()
    if not text.isalpha() or (key := keys_of(text)[0]) in words.numbers:
        return False
    is_known = any(key in phrases for phrases in words.phrases.values())
    return not (is_known or key in words.classes["small"] or key in words.classes["everyday"])


def _finds(state: AnyState, text: str, thing: Id) -> bool:
    found = _index(state, sheets_and_clocks).value_of(text)
    return found is not None and found.value == thing and not found.rivals


def named(things: Iterable[Thing], typed: str, noun: str, hint: str = "") -> Any:
    """The one thing that a whole text names."""
    every = known(tuple(things), False)
    found = every.value_of(typed)
    if found and found.rivals:
        raise names.ambiguous(typed, [name for name, _ in found.rivals])
    if found:
        return found.value
    hint = f"{names.choices_among(every.names(), typed)} {hint}".strip()
    raise UnknownName(f'There is no {noun} called "{typed}".', hint, kind=noun, name=typed)


def sheet_named(state: AnyState, typed: str) -> Id:
    """A character, the crew, or any other sheet but the house rules. Characters come first."""
    person, other = (
        known(tuple(t(state)), False).value_of(typed) for t in (characters_and_crew, sheets)
    )
    if other is None and (thread := thread_named(state, typed)):
        return thread
    things = characters_and_crew if person and other and person.fit == other.fit else sheets
    found: Id = named(things(state), typed, "character", f"`npc {quoted(typed)}` adds one.")
    return found


def thread_named(state: AnyState, typed: str) -> Id | None:
    return _thread_among(state.open_threads(), typed) or _thread_among(state.threads, typed)


def _thread_among(threads: Mapping[Id, Thread], typed: str) -> Id | None:
    """The thread that has these words, in any order. Raises if several have them."""
    found = names.with_words(typed, by_name(threads))
    if len({names.comparable(text) for text, _ in found}) > 1:
        choices = names.ambiguous(typed, [f'"{text}"' for text, _ in found]).message
        raise Refusal(choices, "Type more of its words.")
    return found[-1][1] if found else None


def listed(values: Iterable[Hashable]) -> Iterator[Thing]:
    """Things that are their own names."""
    return ((value, (str(value),)) for value in dict.fromkeys(values))
