"""Flags without dashes at the end of free text: `harm dex 2 Shot armor`."""

from collections.abc import Sequence

from recorder.language.context import ParseContext
from recorder.language.english import ends_a_noun_phrase, starts_a_sentence
from recorder.language.parameters import Option
from recorder.language.short_forms.known_names import KnownNames
from recorder.language.signature import Signature
from recorder.language.words import Word
from rules.core.state import AnyState
from rules.errors import Problem

# These are common last words, and rare flags.
_NEVER = ("force", "message", "m")
_LONGEST_VALUE = 3
_MOST_FLAGS = 4


def flags_ending(
    text: Sequence[Word], signature: Signature, state: AnyState, *, keep: int = 1
) -> tuple[list[Word], list[Word]]:
    """The text, of `keep` words or more; and the flags that it ended with, with their dashes."""
    words, flags = list(text), list[Word]()
    for _ in range(_MOST_FLAGS):
        if (found := _last_flag(words, signature, state, keep)) is None:
            break
        start, flag = found
        words, flags = words[:start], [*flag, *flags]
    return words, flags


def secret_opening(text: Sequence[Word]) -> bool:
    """Whether the text starts with the word secret, and then with a sentence of its own."""
    if len(text) < 2 or text[0].quoted:
        return False
    first = text[0].text
    return first.lower() == "secret:" or (first == "secret" and starts_a_sentence(text[1]))


def _last_flag(
    words: list[Word], signature: Signature, state: AnyState, keep: int
) -> tuple[int, list[Word]] | None:
    for start in range(len(words) - 1, max(keep, len(words) - _LONGEST_VALUE - 1) - 1, -1):
        word, value = words[start], words[start + 1 :]
        option = None if word.quoted or word.text in _NEVER else signature.flags.get(word.text)
        if option is None or len(word.text) < 2:
            continue
        # A known name after the flag is strong evidence, so only the nearest word can outweigh it.
        before = [w for w in words[start - 1 : start] if w.text != "it"] if value else words[:start]
        if ends_a_noun_phrase(before):
            continue
        if option.kind is None and not value:
            return start, [Word(option.name)]
        if value and (given := _value(option, value, state)):
            return start, [Word(option.name), given]
    return None


def _value(option: Option, words: list[Word], state: AnyState) -> Word | None:
    """These words, if they can only be a value of the flag."""
    kind = option.kind
    if kind is None or kind.is_prose:
        return None
    if kind.known:
        known = KnownNames([kind], state)
        word, end = known.word_at(words, 0)
        is_name = len(word.text) > 2 and len(known.matching(word.text)) == 1
        return word if end == len(words) and is_name else None
    try:
        value = kind.read(ParseContext(lambda: state), words[0].text)
    except Problem:
        return None
    is_checked = value != words[0].text or words[0].text.isdigit() or kind.label.islower()
    return words[0] if len(words) == 1 and is_checked else None
