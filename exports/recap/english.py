"""English verbs and word classes, from english.toml."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Literal

Form = Literal["plain", "s", "ing", "past"]

_S_ENDING = r"(?:(?<=ss)|(?<=sh)|(?<=ch)|(?<=zz)|(?<=x))es$|s$"
_IRREGULAR_S = {"be": "is", "have": "has"}


class English:
    def __init__(self, classes: dict[str, str]) -> None:
        self._classes = {name: frozenset(words.split()) for name, words in classes.items()}
        self._verbs: dict[str, tuple[str, Form]] = {}
        for verb in self._classes["verbs"]:
            stems = {verb, verb.removesuffix("e"), verb + verb[-1], re.sub("ie$", "y", verb)}
            self._verbs |= {f"{stem}ing": (verb, "ing") for stem in stems}
            stems = {verb.removesuffix("e"), verb + verb[-1], re.sub("y$", "i", verb)}
            self._verbs |= {f"{stem}ed": (verb, "past") for stem in stems}
        for verb, _, past in (pair.partition(":") for pair in sorted(self._classes["irregular"])):
            self._verbs[past] = verb, "past"
        # Two verbs can share a guessed form, as hope and hop share "hoping". The plainer one wins.
        for verb in sorted(self._classes["verbs"], key=len):
            if verb.endswith("e"):
                self._verbs |= {f"{verb[:-1]}ing": (verb, "ing"), f"{verb}d": (verb, "past")}
        for verb in self._classes["verbs"]:
            self._verbs |= {with_s(verb): (verb, "s"), verb: (verb, "plain")}

    def is_one_of(self, word: str, *classes: str) -> bool:
        return any(word in self._classes[name] for name in classes)

    def has_one_of(self, words: Iterable[str], name: str) -> bool:
        return not self._classes[name].isdisjoint(words)

    def is_small(self, word: str) -> bool:
        classes = ("determiners", "prepositions", "auxiliaries", "particles", "objects", "subjects")
        return len(word) < 3 or self.is_one_of(word, *classes)

    def is_a_noun(self, word: str) -> bool:
        return self.is_one_of(word, "nouns", "also_nouns")

    def verb(self, word: str) -> tuple[str, Form] | None:
        """The plain form of a known verb, and the form that the word is in."""
        return self._verbs.get(word)


@cache
def english() -> English:
    return English(tomllib.loads((files(__package__) / "english.toml").read_text("utf-8")))


def with_s(verb: str) -> str:
    if verb in _IRREGULAR_S:
        return _IRREGULAR_S[verb]
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else f"{verb}s"


def without_s(word: str) -> str:
    """The plain form of a verb that ends in s, whether or not it is a known one."""
    if known := english().verb(word):
        return known[0]
    return re.sub("ies$", "y", word) if word.endswith("ies") else re.sub(_S_ENDING, "", word)
