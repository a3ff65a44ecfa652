"""Sorting a line's words into its flags, its other words, and any line that it holds."""

from collections.abc import Sequence

from recorder.language.command import Command
from recorder.language.parameters import Option
from recorder.language.signature import Signature
from recorder.language.words import SortedWords, Word
from rules import names
from rules.core.state import AnyState
from rules.errors import NotUnderstood
from rules.wording import series

_HELP = ("help", "h")
# No line of play has these, so they may also come after the line that a correction holds.
_ANYWHERE = ("dry-run", "cascade")
_HARMLESS_TWICE = ("--secret", "--force")


def asks_for_help(words: Sequence[Word]) -> bool:
    return any(word.flag in _HELP for word in words)


def sort_words(
    command: Command, words: Sequence[Word], state: AnyState | None = None, *, added: bool = False
) -> SortedWords:
    """`added` words come from `also`: they name nobody first, and any flag may drop its dashes."""
    signature, result, waiting = command.signature, SortedWords(), list(reversed(words))
    terms = signature.terms(state)
    bare_flags = added or command.bare_flags
    leading = 0 if added else signature.leading
    while waiting:
        word = waiting.pop()
        if _starts_inner_line(signature, result, word):
            _take_inner_line(signature, result, [word, *reversed(waiting)])
            break
        in_text = signature.text_from is not None and len(result.positional) > signature.text_from
        if word.text == "--" and not word.quoted and not in_text:
            result.positional += reversed(waiting)
            break
        name, equals, value = (word.flag or "").partition("=")
        if not name and bare_flags and not word.quoted and len(result.positional) >= leading:
            name = _bare_flag(signature, word.text, terms)
            is_first = len(result.positional) == leading and not added
            if name and gives_way(
                signature.flags[name], word.text, state, terms if is_first else ()
            ):
                name = ""
        if not name:
            result.positional.append(word)
            continue
        option = _known(signature, name, word)
        spelling, takes_value = option.name, option.kind is not None
        if equals and not takes_value:
            raise NotUnderstood(f"{spelling} takes no value.", f"Type just {spelling}.")
        if takes_value and not equals and (not waiting or waiting[-1].flag):
            raise NotUnderstood(f"{spelling} needs a value after it.", command.hint)
        if not (option.repeats or spelling in _HARMLESS_TWICE) and spelling in dict(result.flags):
            raise NotUnderstood(f"{spelling} is given twice, and counts once.", "Drop one.")
        given = Word(value, quoted=True) if equals else waiting.pop() if takes_value else None
        result.flags.append((spelling, given))
    return result


def gives_way(option: Option, typed: str, state: AnyState | None, terms: Sequence[str]) -> bool:
    """Whether a later flag's bare word was a name or a term before there was such a flag."""
    if option.release == 1 or state is None:
        return False
    people = (
        name
        for sheet in state.characters.values()
        for name in (sheet.name, *sheet.nicknames(), *(name for _, name in sheet.ties()))
    )
    return bool(names.matches(typed, ((name, name) for name in (*people, *terms))))


def _starts_inner_line(signature: Signature, result: SortedWords, word: Word) -> bool:
    if signature.line_from is None or len(result.positional) < signature.line_from:
        return False
    own_flag = (word.flag or "").partition("=")[0].lower() in signature.flags
    return bool(result.positional) or not own_flag


def _take_inner_line(signature: Signature, result: SortedWords, words: list[Word]) -> None:
    for word in words:
        if word.flag in _ANYWHERE and word.flag in signature.flags:
            result.flags.append((f"--{word.flag}", None))
        else:
            result.inner_line.append(word)


def _known(signature: Signature, name: str, word: Word) -> Option:
    if flag := signature.flags.get(name.lower()):
        return flag
    from difflib import get_close_matches

    close = get_close_matches(name.lower(), signature.flags, 1)
    guess = f"Did you mean {signature.flags[close[0]].name}? " if close else ""
    raise NotUnderstood(
        f"There is no flag {word.text.partition('=')[0]} here.",
        f"{guess}If it is text, put it in quotes.",
    )


def _bare_flag(signature: Signature, text: str, terms: list[str]) -> str:
    """The flag that a bare word means, if any. The command's own words come first."""
    typed = text.lower()
    if not typed[:1].isalpha() or typed in terms:
        return ""
    if typed in signature.flags and len(typed) > 1:
        return typed
    flags = signature.flags_starting(typed)
    if not flags or names.matches(typed, ((word, word) for word in terms)):
        return ""
    shortest = min(flags, key=len)
    if all(name.startswith(shortest) for name in flags):
        return shortest
    raise NotUnderstood(f'"{text}" could be {series(flags, "or")}.', "Type more of the word.")
