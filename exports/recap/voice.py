"""Choosing among the sentences of the wording files, so that none is soon repeated."""

import re
import tomllib
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from importlib.resources import files
from typing import Any, NamedTuple

from rules.core.game import Game
from rules.wording import capital

Key = str | tuple[str, ...]
"""The path of a list of sentences in the files, as in "roll.success"."""

_A_SCREEN = 30
"""A count of lines. A sentence that was last used longer ago than this is fresh again."""
_BLANK = re.compile(r"\{(\w+)\}")
_OF_A_DEED = {"do", "does", "doing"}
_SUBJECT = "{who} "


_SHORT_AND_CLOSED = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")


def with_s(verb: str) -> str:
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("s", "sh", "ch", "x", "o")) else f"{verb}s"


def with_ing(verb: str) -> str:
    if _SHORT_AND_CLOSED.fullmatch(verb):
        return f"{verb}{verb[-1]}ing"
    return f"{verb[:-1]}ing" if verb.endswith("e") and not verb.endswith("ee") else f"{verb}ing"


class Common(str):
    """Our words for someone unnamed, such as "the enemy". They are capitalised if they open."""


class Sentence(NamedTuple):
    """A sentence split around its subject: `lead`, then the subject's name, then `text`."""

    lead: str
    text: str


class Voice:
    """Chooses the sentences for one session. The same entries always get the same sentences."""

    def __init__(self, package: str, game: Game, own: Mapping[str, Any]) -> None:
        """`own` are the tables that the game's file gives."""
        self._wording = _joined(_wording(package, game.wording), own)
        self._say = game.say
        self._entry = 0
        self._told = 0
        self._last_used: dict[str, int] = {}

    def turn_to(self, entry: int) -> None:
        self._entry = entry
        self._told += 1

    def look_up(self, key: Key) -> Any:
        found: Any = self._wording
        for step in key.split(".") if isinstance(key, str) else key:
            found = found.get(step, {})
        return found

    def say(self, *keys: Key, **values: object) -> str:
        """A filled-in sentence, from the first list that has one not used lately."""
        return _filled(self._choose(keys, values), values)

    def say_if_fresh(self, key: Key) -> str:
        """A sentence for optional words, or nothing if all of them were used lately."""
        return self.say(key) if self._fresh(list(map(self._say, self.look_up(key)))) else ""

    def about(self, *keys: Key, **values: object) -> Sentence:
        """A sentence split around its "{who} ", which is left out."""
        return _around_its_subject(self._choose(keys, values | {"who": "who"}), values)

    def opening_with_who(self, key: Key, **values: object) -> Sentence:
        """Like `about`, but only from the sentences that start with their subject."""
        pattern = self._choose([key], values | {"who": "who"}, may_lead=False)
        return _around_its_subject(pattern, values)

    def deed(self, key: Key, **values: object) -> dict[str, Any]:
        """The values of {do}, {does} and {doing}."""
        verb, space, rest = self.say(key, **values).partition(" ")
        forms = {"do": verb, "does": with_s(verb), "doing": with_ing(verb)}
        return {name: form + space + rest for name, form in forms.items()}

    def _choose(
        self, keys: Sequence[Key], values: Mapping[str, object], may_lead: bool = True
    ) -> str:
        lists = [list(self._usable(key, values, may_lead)) for key in keys]
        fresh = next(filter(None, map(self._fresh, lists)), None)
        chosen = min(fresh or (pattern for some in lists for pattern in some), key=self._rank)
        self._last_used[chosen] = self._told
        return chosen

    def _fresh(self, patterns: Sequence[str]) -> list[str]:
        recently = self._told - _A_SCREEN
        return [one for one in patterns if self._last_used.get(one, recently) <= recently]

    def _rank(self, pattern: str) -> tuple[int, int]:
        return self._last_used.get(pattern, -1), zlib.crc32(f"{pattern}{self._entry}".encode())

    def _usable(self, key: Key, values: Mapping[str, object], may_lead: bool) -> Iterator[str]:
        """The sentences whose blanks can all be filled, and which use the most known values."""
        known = {name for name, value in values.items() if value != ""}
        worded = map(self._say, self.look_up(key))
        patterns = (p for p in worded if may_lead or p.startswith(_SUBJECT))
        sizes = {p: len(_blanks(p) - _OF_A_DEED) for p in patterns if _blanks(p) <= known}
        most = max(sizes.values(), default=0)
        return (pattern for pattern, size in sizes.items() if size == most)


@cache
def _blanks(pattern: str) -> frozenset[str]:
    return frozenset(_BLANK.findall(pattern))


def _around_its_subject(pattern: str, values: Mapping[str, object]) -> Sentence:
    lead, _, text = pattern.partition(_SUBJECT)
    return Sentence(_filled(lead, values), _filled(text, values, opens=False))


def _filled(pattern: str, values: Mapping[str, object], *, opens: bool = True) -> str:
    def value_of(blank: re.Match[str]) -> str:
        value = values[blank[1]]
        is_first = opens and blank.start() == 0
        return capital(value) if is_first and isinstance(value, Common) else str(value)

    return _BLANK.sub(value_of, pattern)


@cache
def _wording(package: str, more: str) -> dict[str, Any]:
    """The shared file's tables, with the engine's lists added, and any `more` of a game's."""
    paths = [files(name) / "wording.toml" for name in ("exports.recap", package)]
    paths += [path for path in files(package).iterdir() if path.name == f"{more}.wording.toml"]
    return reduce(_joined, (tomllib.loads(path.read_text("utf-8")) for path in paths))


def _joined(tables: dict[str, Any], more: Mapping[str, Any]) -> dict[str, Any]:
    return tables | {table: tables.get(table, {}) | lists for table, lists in more.items()}
