"""crewlog's own messages, for someone who only taps: no command, flag or entry number."""

import re

_SENTENCE_END = re.compile(r"(?<=[.?]) +|\n")
_ALTERNATIVE = re.compile(r",? or `[^`]*`(?=\.?$)")
_NUMBER_AFTER = re.compile(r",? (?:of|in|from|for|on|your) #[0-9]+| \(#[0-9]+\)|, #[0-9]+,(?= is)")
_SEVERAL = re.compile(r"(?:#[0-9]+, )*#[0-9]+(?:, | and )(?:#[0-9]+|[0-9]+ more)")
_NUMBER_FIRST = re.compile(r"^(?:#|Entry )[0-9]+")
_NUMBER = re.compile(r"(?:#|\bentry )[0-9]+")
_TO_TYPE = re.compile(r"`|(?<![\w-])--\w|\w=|\+[0-9]d\.$")


def without_jargon(message: str) -> str:
    """The message without its entry numbers, and without each sentence that says what to type."""
    sentences = (_ALTERNATIVE.sub("", one) for one in _SENTENCE_END.split(message))
    return " ".join(without_numbers(one) for one in sentences if one and not _TO_TYPE.search(one))


def without_numbers(sentence: str) -> str:
    counted = _SEVERAL.sub("several entries", _NUMBER_AFTER.sub("", sentence))
    return _NUMBER.sub("an entry", _NUMBER_FIRST.sub("That", counted))
