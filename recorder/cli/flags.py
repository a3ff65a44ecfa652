"""Sorting a line's words into flags and the rest, before Typer sees them.

Typer would take `-2` for a flag, and knows nothing of flags without dashes or of quotes.
"""

from collections.abc import Sequence

from msgspec import Struct

from recorder.cli.command import Command
from recorder.cli.words import Word, as_prose
from rules import names
from rules.core.state import AnyState
from rules.errors import NotUnderstood
from rules.wording import series

_HELP = ("help", "h")
# No line of play has these, so they may also come after the line that a correction holds.
_ANYWHERE = ("dry-run", "cascade")
_HARMLESS_TWICE = {"--secret", "--force"}


class Sorted(Struct):
    flags: list[tuple[str, Word | None]] = []
    positional: list[Word] = []
    inner_line: list[Word] = []

    def arguments(self, command: Command) -> list[str]:
        flags = [name if value is None else f"{name}={value.text}" for name, value in self.flags]
        start = command.prose_from
        texts = [word.text for word in self.positional]
        if start is not None and len(texts) > start:
            texts[start:] = [as_prose(self.positional[start:])]
        return [*flags, "--", *texts, *(word.text for word in self.inner_line)]


def asks_for_help(words: Sequence[Word]) -> bool:
    return any(word.flag in _HELP for word in words)


def sort_words(
    command: Command, words: Sequence[Word], state: AnyState | None = None, *, added: bool = False
) -> Sorted:
    """`added` words come from `also`: they name nobody first, and any flag may drop its dashes."""
    result, waiting = Sorted(), list(reversed(words))
    vocabulary = command.words_of(state)
    dashless = added or command.vocabulary is not None
    leading = 0 if added else command.leading
    while waiting:
        word = waiting.pop()
        if _starts_inner_line(command, result, word):
            _take_inner_line(command, result, [word, *reversed(waiting)])
            break
        in_prose = command.prose_from is not None and len(result.positional) > command.prose_from
        if word.text == "--" and not word.quoted and not in_prose:
            result.positional += reversed(waiting)
            break
        name, equals, value = (word.flag or "").partition("=")
        if not name and dashless and not word.quoted and len(result.positional) >= leading:
            name = _dashless(command, word.text, vocabulary)
        if not name:
            result.positional.append(word)
            continue
        spelling, takes_value = _known(command, name, word)
        if equals and not takes_value:
            raise NotUnderstood(f"{spelling} takes no value.", f"Type just {spelling}.")
        if takes_value and not equals and (not waiting or waiting[-1].flag):
            raise NotUnderstood(f"{spelling} needs a value after it.", command.hint)
        if spelling in dict(result.flags) and spelling not in command.repeatable | _HARMLESS_TWICE:
            raise NotUnderstood(f"{spelling} is given twice, and counts once.", "Drop one.")
        given = Word(value, quoted=True) if equals else waiting.pop() if takes_value else None
        result.flags.append((spelling, given))
    return result


def _starts_inner_line(command: Command, result: Sorted, word: Word) -> bool:
    if command.line_from is None or len(result.positional) < command.line_from:
        return False
    own_flag = (word.flag or "").partition("=")[0].lower() in command.flags
    return bool(result.positional) or not own_flag


def _take_inner_line(command: Command, result: Sorted, words: list[Word]) -> None:
    for word in words:
        if word.flag in _ANYWHERE and word.flag in command.flags:
            result.flags.append((f"--{word.flag}", None))
        else:
            result.inner_line.append(word)


def _known(command: Command, name: str, word: Word) -> tuple[str, bool]:
    if flag := command.flags.get(name.lower()):
        return flag
    from difflib import get_close_matches

    close = get_close_matches(name.lower(), command.flags, 1)
    guess = f"Did you mean {command.flags[close[0]][0]}? " if close else ""
    raise NotUnderstood(
        f"There is no flag {word.text.partition('=')[0]} here.",
        f"{guess}If it is text, put it in quotes.",
    )


def _dashless(command: Command, text: str, vocabulary: list[str]) -> str:
    """The flag that a bare word means, if any. The command's own words come first."""
    typed = text.lower()
    if not typed[:1].isalpha() or typed in vocabulary:
        return ""
    if typed in command.flags and len(typed) > 1:
        return typed
    flags = [name for name in command.flags if name.startswith(typed) and len(name) > 1]
    if not flags or names.matches(typed, ((word, word) for word in vocabulary)):
        return ""
    shortest = min(flags, key=len)
    if all(name.startswith(shortest) for name in flags):
        return shortest
    raise NotUnderstood(f'"{text}" could be {series(flags, "or")}.', "Type more of the word.")
