"""Filling in the sentences of the wording files, which a table can replace with its own."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, reduce
from typing import Any, NamedTuple

from exports.templating.folder import BUILT_IN, WAY_OUT, TemplateFolder
from exports.text.direction import isolated_value
from rules.core.game import Game
from rules.errors import Refusal
from rules.wording import capital, series

Key = str | tuple[str, ...]
"""The path of a sentence in the files, as in "roll.success"."""
Tables = dict[str, Any]

_BLANK = re.compile(r"\{(\w+)\}")
_SUBJECT = re.compile(r"(.*)\{who\}(?: |(?='s ))(.*)", re.DOTALL)
_OF_A_DEED = {"do", "does"}
_LONGEST_SENTENCE = 400


class Common(str):
    """Our words for someone unnamed, such as "the enemy". They are capitalised if they open."""


class Sentence(NamedTuple):
    """A sentence split around its subject: `lead`, then the subject's name, then `text`."""

    lead: str
    text: str


class Style(NamedTuple):
    """How a table wants its recaps told."""

    folder: TemplateFolder | None = None
    own_words: bool = False
    """Whether to tell only the table's own words, with names and outcomes."""


class Voice:
    """The sentences of one session. The same calls always give the same sentences."""

    def __init__(self, wording: Tables, game: Game) -> None:
        self._wording, self._say = wording, game.say
        self.line_id = 0
        """The line that is being told. However often it asks, it gets the same one of a list."""
        self._turns: dict[Key, dict[int, int]] = {}

    def look_up(self, key: Key) -> Any:
        found: Any = self._wording
        for step in key.split(".") if isinstance(key, str) else key:
            found = found.get(step, {})
        return found

    def say(self, *keys: Key, **values: object) -> str:
        """A filled-in sentence, from the first key that has one. It has no full stop."""
        return _filled(self._choose(keys, values), values)

    def about(self, *keys: Key, **values: object) -> Sentence:
        """A sentence split around its {who}, which is left out. The text may start with "'s"."""
        pattern = self._choose(keys, values | {"who": "who"})
        split = _SUBJECT.fullmatch(pattern)
        lead, text = split.groups() if split else ("", pattern)
        return Sentence(_filled(lead, values), _filled(text, values, opens=False))

    def _choose(self, keys: Sequence[Key], values: Mapping[str, object]) -> str:
        known = {name for name, value in values.items() if value != ""}
        for key in keys:
            patterns = map(self._say, _listed(self.look_up(key)))
            sizes = {p: _worth(_blanks(p)) for p in patterns if _blanks(p) <= known}
            if best := [one for one, size in sizes.items() if size == max(sizes.values())]:
                turns = self._turns.setdefault(key, {})
                return best[turns.setdefault(self.line_id, len(turns)) % len(best)]
        return ""


def wording_for(game: Game, own: Tables, folder: TemplateFolder | None) -> Tables:
    """The built-in sentences, then a game file's `own`, then those of the table's folder."""
    names = ["wording.toml", f"{game.engine}/wording.toml"]
    names += [f"{game.engine}/{game.wording}.wording.toml"] if game.wording else []
    wording = reduce(_joined, (*map(_built_in, names), own))
    for name in names:
        if folder and (text := folder.text(name)) is not None:
            try:
                tables = tomllib.loads(text)
                fault = next(_faults(tables, wording, game, ()), "")
            except (tomllib.TOMLDecodeError, RecursionError) as error:
                fault = str(error)
            if fault:
                raise Refusal(f"{folder.path / name} is broken: {fault}.", WAY_OUT)
            wording = _joined(wording, tables)
    return wording


def _faults(tables: Tables, usual: Tables, game: Game, path: tuple[str, ...]) -> Iterator[str]:
    """What is wrong with a table's own sentences. It may add to the tables of named things."""
    for name, value in tables.items():
        key, built_in = ".".join([*path, name]), usual.get(name)
        is_open = path[:1] in (("move",), ("action",), ("pick",), ("effort",), ("clock_named",))
        is_a_table = len(path) < 1 + (path[:1] == ("move",))
        if built_in is None and not is_open and key not in ("move", "pick"):
            yield f"there is no sentence {key}"
        elif is_a_table != isinstance(value, dict):
            yield f"{key} must be {'a table' if is_a_table else 'a text, or a list of texts'}"
        elif is_a_table:
            yield from _faults(value, built_in or {}, game, (*path, name))
        elif name in ("always_done", "takes_sides"):
            continue
        elif not all(
            isinstance(one, str) and len(one) < _LONGEST_SENTENCE for one in _listed(value)
        ):
            yield f"{key} must be a short text, or a list of them"
        elif not is_open:
            blanks = {blank for one in _listed(built_in) for blank in _blanks(game.say(one))}
            blanks |= _OF_A_DEED if blanks & _OF_A_DEED else set()
            if unknown := {b for one in _listed(value) for b in _blanks(game.say(one))} - blanks:
                known = series(f"{{{blank}}}" for blank in sorted(blanks)) or "no blanks"
                yield f"{key} has {{{min(unknown)}}}, and takes {known}"


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value == {} else [value]


@cache
def _blanks(pattern: str) -> frozenset[str]:
    return frozenset(_BLANK.findall(pattern))


def _worth(blanks: frozenset[str]) -> float:
    """How much a sentence says. The table's words count most, and a pronoun least."""
    worth = dict.fromkeys(("thing", "phrase", "question", "topic", "goal", "obstacle"), 3.0)
    worth |= {"their": 0.5, "do": 0, "does": 0}
    return sum(worth.get(blank, 1) for blank in blanks)


def _filled(pattern: str, values: Mapping[str, object], *, opens: bool = True) -> str:
    def value_of(blank: re.Match[str]) -> str:
        value = values.get(blank[1], "")
        is_first = opens and blank.start() == 0
        return isolated_value(
            capital(value) if is_first and isinstance(value, Common) else str(value)
        )

    return _BLANK.sub(value_of, pattern)


@cache
def _built_in(name: str) -> Tables:
    path = BUILT_IN / name
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}


def _joined(tables: Tables, more: Mapping[str, Any]) -> Tables:
    return tables | {
        name: _joined(tables.get(name, {}), value) if isinstance(value, dict) else value
        for name, value in more.items()
    }
