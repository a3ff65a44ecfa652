"""`?` alone is a one-screen crib. With a word, it says what that word is for."""

from collections.abc import Iterator

from recorder.cli import catalog
from recorder.cli.completion.suggestions import Suggestion, fitting, named
from recorder.cli.terminal import Span, Terminal, padded, width_of
from recorder.prompt.parts import crib_of
from recorder.prompt.preview import usage
from rules import names
from rules.core.state import AnyState
from rules.errors import NotUnderstood
from rules.wording import series

_SHARED = (
    ("clock new Alarm 6 · tick alarm 2", "clocks; --secret hides one"),
    ("scene The dock · note It hums · session end", "the story"),
    ("undo · also -m TEXT · amend 31 LINE", "take back, add to, retype"),
    ("show · log · next · odds LINE", "look"),
)
_KEYS = (
    "Tab completes",
    "1-9 takes an offer",
    "Ctrl-C drops the line",
    "Ctrl-D leaves",
    "? WORD explains",
    "help lists every command",
)
_MOST_EXAMPLES = 3

Topic = tuple[str, str]
"""Its kind and its name."""


def say_crib(out: Terminal, state: AnyState) -> None:
    rows = [*crib_of(state).LINES, *_SHARED]
    left = max(width_of(line) for line, _ in rows) + 2
    for line, about in rows:
        if left + width_of(about) < out.width:
            out.say(padded(line, left), Span(about, "quiet"))
        else:
            out.say(line, hang=4)
    out.say_all(_KEYS)


def explain(out: Terminal, state: AnyState, typed: str) -> None:
    found = names.matches(typed, _topics(state))
    if not found:
        raise NotUnderstood(f'There is nothing on "{typed}".', "Tab after `?` lists what there is.")
    if len({names.comparable(name) for name, _ in found}) > 1:
        choices = series(dict.fromkeys(name for name, _ in found), "or")
        raise NotUnderstood(f'"{typed}" could be {choices}.', "Type more of the word.")
    for _, (kind, name) in found:
        if kind == "term":
            crib_of(state).explain(out, state, name)
        elif kind == "command":
            _say_command(out, state, name)
        else:
            out.say(Span(name, "strong"), f", on a roll: {_roll_flags(state)[name]}", hang=2)


def topic_suggestions(state: AnyState, typed: str) -> list[Suggestion]:
    return fitting(typed, (named(name) for name, _ in _topics(state) if " " not in name))


def _topics(state: AnyState) -> Iterator[tuple[str, Topic]]:
    yield from ((name, ("term", topic)) for name, topic in crib_of(state).topics(state))
    yield from ((name, ("flag", name)) for name in _roll_flags(state))
    for name in catalog.modules_for(state.GAME):
        yield from ((spelling, ("command", name)) for spelling in (name.split()[0], name))


def _roll_flags(state: AnyState) -> dict[str, str]:
    options = catalog.load(state.GAME, "roll").parser.params
    return {o.opts[0].lstrip("-"): o.help for o in options if o.param_type_name == "option"}


def _say_command(out: Terminal, state: AnyState, name: str) -> None:
    command = catalog.load(state.GAME, name)
    out.say(Span(usage(name, command), "strong"), hang=4)
    out.say(command.summary, indent=2)
    for example in command.examples[:_MOST_EXAMPLES]:
        out.say(Span(example, "quiet"), indent=4, hang=2)
