"""`?` alone is a one-screen crib. With a word, it says what that word is for."""

from collections.abc import Iterator

from recorder.app.commands_table import CATALOG
from recorder.app.hints.topics import commands_called
from recorder.games.engines import engine_of
from recorder.language.suggestions import Suggestion, fitting, named
from recorder.text.blocks import Blocks, Span, items, paragraph
from recorder.text.widths import padded, width_of
from rules import names
from rules.core.state import AnyState
from rules.errors import NotUnderstood
from rules.wording import series

_SHARED = (
    ("clock new Vault door 6 · tick vault 2 · npc Hob", "also place and thread"),
    ("scene The dock · note It hums · session end", "`secret LINE` hides it"),
    ("undo · amend 31 6 2 · amend 31: STORY · also: MORE", "take back, change, add to"),
    ("show · log · next · odds LINE · find WORDS", "look"),
)
_KEYS = (
    "Tab completes",
    "1-9 takes an offer",
    "Ctrl-O takes a suggestion",
    "Ctrl-D leaves",
    "? WORD explains",
    "help lists every command",
)
_MOST_EXAMPLES = 3
_MOST_COMMANDS = 3

Topic = tuple[str, str]
"""A topic's kind and its name."""


def crib(state: AnyState, width: int | None) -> Blocks:
    rows = [*engine_of(state).crib().lines(state), *_SHARED]
    left = max(width_of(line) for line, _ in rows) + 2
    for line, about in rows:
        if width is None or left + width_of(about) < width:
            yield paragraph(padded(line, left), Span(about, "quiet"))
        else:
            yield paragraph(line, hang=4)
    yield items(_KEYS)


def explanation(state: AnyState, typed: str) -> Blocks:
    found = names.matches(typed, _topics(state))
    if not found:
        yield from _by_another_name(state, typed)
        return
    if len({names.comparable(name) for name, _ in found}) > 1:
        choices = series(dict.fromkeys(name for name, _ in found), "or")
        raise NotUnderstood(f'"{typed}" could be {choices}.', "Type more of the word.")
    for _, (kind, name) in found:
        if kind == "term":
            yield from engine_of(state).crib().explain(state, name)
        elif kind == "command":
            yield from _command(state, name)
        else:
            yield paragraph(
                Span(name, "strong"), f", on a roll: {_roll_flags(state)[name]}", hang=2
            )


def _by_another_name(state: AnyState, typed: str) -> Blocks:
    called = commands_called(CATALOG.of(state.game), typed, state)
    if not called:
        raise NotUnderstood(f'There is nothing on "{typed}".', "Tab after `?` lists what there is.")
    for name, slot in list(called.items())[:_MOST_COMMANDS]:
        if slot and slot.flag:
            yield paragraph(Span(slot.flag, "strong"), f", on `{name}`: {slot.help}", hang=2)
        else:
            yield from _command(state, name)


def topic_suggestions(state: AnyState, typed: str) -> list[Suggestion]:
    return fitting(typed, (named(name) for name, _ in _topics(state) if " " not in name))


def _topics(state: AnyState) -> Iterator[tuple[str, Topic]]:
    yield from ((name, ("term", topic)) for name, topic in engine_of(state).crib().topics(state))
    yield from ((name, ("flag", name)) for name in _roll_flags(state))
    for name in CATALOG.of(state.game).rows:
        yield from ((spelling, ("command", name)) for spelling in (name.split()[0], name))


def _roll_flags(state: AnyState) -> dict[str, str]:
    options = CATALOG.of(state.game).load("roll").signature.options
    return {slot.flag.lstrip("-"): slot.help for slot in options if not slot.is_hidden}


def _command(state: AnyState, name: str) -> Blocks:
    command = CATALOG.of(state.game).load(name)
    yield paragraph(Span(command.usage(name), "strong"), hang=4)
    yield paragraph(command.summary, indent=2)
    for example in command.examples[:_MOST_EXAMPLES]:
        yield paragraph(Span(example, "quiet"), indent=4, hang=2)
