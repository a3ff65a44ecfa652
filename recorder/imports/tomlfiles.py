"""Parsing a user's TOML, once it is known to be cheap to parse."""

import re
import tomllib
from typing import Any

from recorder.files.text import MEGABYTE, RIGHT_FILE, check_size, label_of, read_text
from rules.errors import Problem

LARGEST_TOML = MEGABYTE
MOST_PARTS = 40_000
DEEPEST = 30
LONGEST_NUMBER = 400

# tomllib's time and memory grow with the square of a dotted key's length.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:\.{_KEY_PART}){{{DEEPEST}}}")
_LONG_NUMBER = re.compile(rf"(?<!\w)[0-9][0-9a-fA-Fxo_]{{{LONGEST_NUMBER}}}")


def read_toml(name: str) -> dict[str, Any]:
    return parsed_toml(read_text(name, LARGEST_TOML), label_of(name))


def parsed_toml(text: str, name: str) -> dict[str, Any]:
    try:
        document = tomllib.loads(_bounded(text, name))
    except RecursionError:
        raise _too_deep(name) from None
    except ValueError as error:
        raise Problem(
            f"{name} is not valid TOML: {str(error)[-300:]}.",
            "Text goes in straight double quotes, and a table in { } on one line."
            + " A word processor curls quotes: use a plain text editor." * ("“" in text),
        ) from None
    if _depth(document) > DEEPEST:
        raise _too_deep(name)
    return document


def parts_in(text: str) -> int:
    """An upper bound on the number of lines, keys, values and escapes to parse."""
    return sum(map(text.count, "\n,.[{\\"))


def _bounded(text: str, name: str) -> str:
    check_size(len(text), LARGEST_TOML, name)
    if parts_in(text) > MOST_PARTS:
        raise Problem(f"{name} has more than {MOST_PARTS:,} lines, keys and values.", RIGHT_FILE)
    if _DEEP_KEY.search(text):
        raise _too_deep(name)
    if _LONG_NUMBER.search(text):
        raise Problem(f"{name} has a number of more than {LONGEST_NUMBER} digits.", RIGHT_FILE)
    return text


def _too_deep(name: str) -> Problem:
    return Problem(f"{name} is nested too deeply.", f"The most is {DEEPEST} levels.")


def _depth(document: Any) -> int:
    depth, level = 0, [document]
    while level := [
        inner
        for outer in level
        if isinstance(outer, dict | list)
        for inner in (outer.values() if isinstance(outer, dict) else outer)
    ]:
        depth += 1
    return depth
