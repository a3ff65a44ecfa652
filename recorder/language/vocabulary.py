"""The words of `vocabulary.toml`, ready to be looked up.

Reading TOML and spelling out its patterns would add a tenth to the time of a line. So the result
is kept beside Python's own bytecode, for as long as the file and this code stay the same.
"""

import os
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.util import cache_from_source
from itertools import product
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from recorder.language import tokens
from recorder.language.tokens import keys_of, stem

SOURCE = Path(__file__).with_suffix(".toml")
INFLECTS = "~"


class Phrase(Struct, frozen=True, array_like=True, gc=False):
    words: tuple[str, ...]
    """Each word is a key, or `~` and a stem, which any form of that word matches."""
    role: str
    """The phrase's list in the file, such as `verbs` or `before`."""
    of: str = ""
    """The command or the slot that it belongs to."""


class Vocabulary(Struct, frozen=True):
    checksum: int
    phrases: dict[str, dict[str, bytes]]
    """Packed phrases by engine ("" for all) and then by first word. A line unpacks only a few."""
    terms: dict[str, list[str]]
    """Other ways to say a term or a field."""
    classes: dict[str, frozenset[str]]
    numbers: dict[str, int]
    forms: dict[str, str]
    """The stem of each irregular form."""


@cache
def vocabulary() -> Vocabulary:
    source = SOURCE.read_bytes()
    code = (Path(module).stat().st_mtime_ns for module in (__file__, tokens.__file__))
    checksum = zlib.crc32(source + repr([*code]).encode())
    kept = Path(cache_from_source(f"{SOURCE}.py"))
    with suppress(OSError, msgspec.DecodeError):
        found = msgspec.msgpack.decode(kept.read_bytes(), type=Vocabulary)
        if found.checksum == checksum:
            return found
    compiled = _compiled(source.decode(), checksum)
    with suppress(OSError):  # The installation may be read-only.
        kept.parent.mkdir(parents=True, exist_ok=True)
        partial = kept.with_suffix(f".{os.getpid()}")
        partial.write_bytes(msgspec.msgpack.encode(compiled))
        partial.replace(kept)
    return compiled


def phrases_starting(engine: str, word: str) -> Sequence[Phrase]:
    packed = vocabulary().phrases[engine].get(word)
    return _unpacked(packed) if packed else ()


def every_phrase(*engines: str) -> Iterator[Phrase]:
    for engine in engines or vocabulary().phrases:
        for packed in vocabulary().phrases[engine].values():
            yield from _unpacked(packed)


@cache
def _unpacked(packed: bytes) -> list[Phrase]:
    return msgspec.msgpack.decode(packed, type=list[Phrase])


def words_of_class(name: str) -> frozenset[str]:
    return vocabulary().classes[name]


def inflecting(name: str) -> tuple[str, ...]:
    """A name as the words of a phrase, each of which may be in any form."""
    return tuple(INFLECTS + stem(key) for key in keys_of(name))


def _compiled(text: str, checksum: int) -> Vocabulary:
    import tomllib

    file = tomllib.loads(text)
    phrases: dict[str, dict[str, bytes]] = {}
    for engine, part in (("", file), *file["engines"].items()):
        by_first_word: dict[str, list[Phrase]] = {}
        for phrase in _phrases_in(part):
            by_first_word.setdefault(phrase.words[0], []).append(phrase)
        phrases[engine] = {key: msgspec.msgpack.encode(some) for key, some in by_first_word.items()}
    return Vocabulary(
        checksum,
        phrases,
        {term: list(_spelled_out(others)) for term, others in file["terms"].items()},
        {name: frozenset(words.split()) for name, words in file["classes"].items()},
        file["numbers"],
        {form: stem(word) for word, forms in file["forms"].items() for form in forms.split()},
    )


def _phrases_in(part: dict[str, Any]) -> Iterator[Phrase]:
    owners = (("", part.get("phrases", {})), *part["commands"].items(), *part["slots"].items())
    for names, lists in owners:
        for role, patterns in lists.items():
            for text, name in product(_spelled_out(patterns), names.split(", ")):
                yield Phrase(tuple(_words_in(text)), role, name)


def _words_in(text: str) -> Iterator[str]:
    for word in text.split():
        yield from inflecting(word[:-1]) if word.endswith(INFLECTS) else keys_of(word)


def _spelled_out(patterns: Iterable[str]) -> Iterator[str]:
    """Expand patterns: `(a|b) [c]` stands for `a c`, `a`, `b c` and `b`."""
    for pattern in patterns:
        parts = re.findall(r"\(([^)]*)\)|\[([^\]]*)\]|(\S+)", pattern)
        choices = (
            [*optional.split("|"), ""] if optional else (one_of or word).split("|")
            for one_of, optional, word in parts
        )
        yield from (" ".join(filter(None, words)) for words in product(*choices))
