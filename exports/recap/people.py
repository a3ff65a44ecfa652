"""What a recap calls each character: by callsign or first name, and then by their pronouns."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from exports.recap.english import english
from exports.recap.fragments import (
    Fragment,
    Subject,
    for_several,
    fragment_of,
    is_a_predicate,
    is_simple,
)
from exports.recap.model import Person
from exports.text.direction import isolated_value
from rules.core.base import Id, Names
from rules.core.base_sheets import Character
from rules.names import RANKS, TITLES, comparable, unaccented, words_in
from rules.wording import capital

_POSSESSIVES = {"she": "her", "he": "his", "they": "their", "it": "its"}
_SENTENCE_START = re.compile(r"(?:^|[.!?:] )\W?\w+|“[^”]*”|\([^)]*\)")
_WORD = re.compile(r"(?<![\w'’/.@-])[^\W\d_]{3,}\b(?![-/@]|\.\w)")
_EVERYDAY = ("determiners", "prepositions", "particles", "auxiliaries", "common_openers")
_AFTER_AN_OBJECT = ("determiners", "prepositions", "particles", "relatives")
_OBJECTS = {"she": "her", "he": "him"}
_PERSONAL = re.compile(r"\b(?:he|him|his|she|her)\b(?!['’])")
_BARE_OWN = re.compile(r"\b(\w+) own\b")
_BRIEF = 50


class People:
    def __init__(
        self, cast: Mapping[Id, Character], names: Names, callsign_of: Callable[[Any], str]
    ) -> None:
        """`cast` has everyone whom the session may name, and `names` their latest names."""
        self._names = names
        having = Counter(word for who in cast for word in set(words_in(names[who])))
        callsigns = {who: callsign_of(c).strip() for who, c in cast.items()}
        taken = Counter(map(comparable, filter(None, callsigns.values())))
        self._name_words = {*having, *words_in(" ".join(callsigns.values()))}
        contacts = (name for sheet in cast.values() if not sheet.npc for _, name in sheet.ties())
        every = " ".join([*map(names.__getitem__, cast), *callsigns.values(), *contacts])
        self._capitalised = {word.lower(): word for word in every.split()}
        self._people: dict[str, Person] = {}
        self.called = Names({key: isolated_value(name) for key, name in names.items()})
        self.called.game = names.game
        for who, sheet in cast.items():
            name, callsign = names[who], callsigns[who]
            is_anothers = having[unaccented(callsign)] > (unaccented(callsign) in words_in(name))
            if callsign and taken[comparable(callsign)] == 1 and not is_anothers:
                called, whole = callsign, _with_callsign(name, callsign)
            elif sheet.npc and not sheet.said_pronouns:
                continue  # Most NPCs are in no given session.
            else:
                short = name if sheet.npc else _short(name)
                called, whole = short if having[unaccented(short)] == 1 else name, name
            self.called[who] = isolated_value(called)
            pronouns = _pronouns(sheet.said_pronouns)
            self._people[who] = Person(self.called[who], isolated_value(whole), *pronouns)

    def __getitem__(self, who: str) -> Person:
        if who not in self._people:
            self._people[who] = Person(self.called[Id(who)], self.called[Id(who)])
        return self._people[who]

    @property
    def known(self) -> dict[str, Person]:
        """The player characters, and whoever else the session has told of."""
        return self._people

    def with_capitals(self, text: str) -> str:
        """The text, with a capital on each name that was typed without one."""
        return _WORD.sub(self._with_a_capital, text)

    def fragment(self, story: str, who: str, *, is_their_deed: bool = False) -> Fragment:
        """A line's story. If the line is something that `who` does, their pronoun means them."""
        if not story:
            return Fragment()
        own = words_in(f"{self._names[Id(who)]} {self[who].called}") if who else []
        person, text = self[who] if who and is_their_deed else None, self.with_capitals(story)
        if person and person.possessive:
            text = _BARE_OWN.sub(lambda found: _with_its_owner(found, person), text)
        subject = Subject(own, person.pronoun if person else "", not is_their_deed)
        read = fragment_of(text, subject, self._name_words)
        if person and read.kind == "sentence" and not read.is_about_them:
            named = self._with_their_name(read.text, person)
            return read._replace(text=named, is_about_them=named != read.text)
        return read

    def with_its_subject(self, story: str, who: str) -> str:
        """Read "He climbs…" as the deed of someone who has no pronouns set, if it surely is one."""
        first, _, rest = story.partition(" ")
        if first not in ("He", "She") or self[who].pronoun:
            return story
        as_theirs = fragment_of(story, Subject(pronoun=first.lower()), self._name_words)
        return f"{self[who].called} {rest}" if as_theirs.kind == "deed" else story

    def _with_their_name(self, text: str, person: Person) -> str:
        """Put the name for the first pronoun, where that can hardly mean anyone else."""
        found = _PERSONAL.search(text)
        before = text[: found.start()].lower().split() if found else []
        if not (found and before) or person.pronoun not in ("he", "she"):
            return text
        is_one_of, after = english().is_one_of, "".join(text[found.end() :].split()[:1])
        if found[0] == person.pronoun:
            # Only an opening such as "From the roof" has no subject of its own for it to mean.
            verb = english().verb(before[0])
            is_theirs = is_one_of(before[0], "prepositions") or bool(verb and verb[1] != "s")
            is_theirs &= self._name_words.isdisjoint(words_in(" ".join(before)))
        else:
            ends_there = not after[:1].isalpha() or is_one_of(after.rstrip(".,"), *_AFTER_AN_OBJECT)
            is_theirs = found[0] == _OBJECTS[person.pronoun] and ends_there
            is_theirs &= {"and", "but", "so"}.isdisjoint(before[1:]) and "," not in before[-3:]
        return text[: found.start()] + person.called + text[found.end() :] if is_theirs else text

    def starts_with_a_name(self, text: str) -> bool:
        return not self._name_words.isdisjoint(words_in(text)[:1])

    def _with_a_capital(self, found: re.Match[str]) -> str:
        word, language = found[0], english()
        if word not in self._capitalised:
            return word
        before = "".join(found.string[: found.start()].lower().split()[-1:])
        is_everyday = word in TITLES or language.verb(word) or language.is_one_of(word, *_EVERYDAY)
        is_a_name = not (is_everyday or language.is_one_of(before, "determiners"))
        return self._capitalised[word] if is_a_name else word


def with_pronouns(sentences: Iterable[str], people: Mapping[str, Person]) -> str:
    """Join the sentences, so that a name does not start two in a row if that can be helped."""
    said: list[str] = []
    subject = None
    for sentence in sentences:
        opener = next((p for p in people.values() if sentence.startswith(f"{p.called} ")), None)
        rest = sentence.removeprefix(f"{opener.called} ") if opener else ""
        is_again = opener is not None and opener is subject and is_a_predicate(rest)
        if is_again and _is_brief(said[-1]) and _is_brief(rest):
            joiner = "then" if " fails " in said[-1] else "and"
            said[-1], subject = f"{said[-1][:-1]}, {joiner} {rest}", None
        elif opener and is_again and opener.pronoun and _names_only(said[-1], opener):
            rest = for_several(rest) if opener.pronoun == "they" else rest
            said.append(f"{capital(opener.pronoun)} {rest}")
            subject = None
        else:
            said.append(sentence)
            subject = opener
    return " ".join(said)


def _with_its_owner(found: re.Match[str], person: Person) -> str:
    """Give "through own tongue" its possessive."""
    is_bare = english().is_one_of(found[1], "prepositions") or is_a_predicate(found[1])
    return f"{found[1]} {person.possessive} own" if is_bare else found[0]


def _is_brief(sentence: str) -> bool:
    is_one_clause = is_simple(sentence) and " and " not in sentence
    return is_one_clause and len(sentence) <= _BRIEF and sentence.endswith(".")


def _names_only(sentence: str, person: Person) -> bool:
    """Whether a pronoun after this could mean nobody else. Any other capital may be a name."""
    rest = _SENTENCE_START.sub("", sentence.replace(person.called, "x"))
    last = sentence.rpartition(". ")[2]
    is_still_theirs = last.startswith((person.called, capital(person.pronoun) + " "))
    return is_still_theirs and rest == rest.lower() and not re.search(r"\b(?:him|her|them)\b", rest)


def introducing(text: str, waiting: dict[str, Person]) -> str:
    """Give the whole name of anyone `waiting` who starts a sentence, and take them off."""
    for who, person in list(waiting.items()):
        if person.introduced in text:
            del waiting[who]
        elif found := re.search(
            rf"(?:^|(?<=[.;] )){re.escape(person.called)}(?=(?:'s)? [a-z])", text
        ):
            text = text[: found.start()] + person.introduced + text[found.end() :]
            del waiting[who]
    return text


def _short(name: str) -> str:
    first, last = name.split()[0], name.split()[-1]
    if not (first[0].isupper() and last.isalpha() and last[0].isupper()):
        return name
    if unaccented(first).rstrip(".") in (*RANKS, "doc"):
        return last
    return name if unaccented(first) in TITLES else first


def _with_callsign(name: str, callsign: str) -> str:
    if set(words_in(callsign)) <= set(words_in(name)):
        return name
    first, _, rest = name.partition(" ")
    parts = (isolated_value(first), f"“{isolated_value(callsign)}”", isolated_value(rest))
    return " ".join(parts).strip()


def _pronouns(typed: str) -> tuple[str, str]:
    """The subject and the possessive, from "she/her", "he/they" or "xe/xem/xyr"."""
    words = re.findall(r"[^\W\d_]+", typed.lower())
    if words and words[0] in _POSSESSIVES:
        return words[0], _POSSESSIVES[words[0]]
    is_a_set = "/" in typed and len(words) in (2, 3) and words[0] not in ("any", "no", "name")
    return (words[0], "".join(words[2:])) if is_a_set and typed.isascii() else ("", "")
