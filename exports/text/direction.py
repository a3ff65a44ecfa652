"""Keeping right-to-left text from reordering what stands beside it.

Each right-to-left passage is put between Unicode's isolate marks, which browsers, Pango and
terminals understand. A recap isolates each value as it goes into a sentence. An answer at the
terminal, or a sheet's line, is composed before it gets here, so the passages are found in it.
With capitals for right-to-left letters, and brackets for the marks:

    [SARA] stress 0 → 2             a name leaves the numbers after it alone
    [SARA], [DAVID] and Kira        names in a list keep their order
    Note: [WE HAVE 3 MINUTES, GO!]  a sentence keeps its numbers and punctuation

The patterns are compiled on first use, because most lines of play never need them.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

OPEN, CLOSE = "\u2067", "\u2069"
_LEFT_TO_RIGHT = "\u200e"
Passage = tuple[int, int]
"""The start and end of a right-to-left passage."""

_RIGHT_TO_LEFT = (
    "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
)
_WORD = (
    rf"(?P<rtl>[{_RIGHT_TO_LEFT}]+(?:['\"’\u200c\u200d-][{_RIGHT_TO_LEFT}]+)*)"
    rf"|(?P<address>https?://[^\s<>]+)|[^\W\d_{_RIGHT_TO_LEFT}]+"
)
_BETWEEN_PARAGRAPHS = r"(\n|\s[·↵]\s)"
# What crewlog writes between one typed text and the next. No passage crosses it.
_OUR_PUNCTUATION = r"""(?x)(
      [\n↵·›│] | [■□●○]+ | [ ]{3,} | \(secret\)
    | (?:[-−+]?\d{1,12}\s)? → (?:\s[-−+]?\d{1,12})?     # 0 → 2
    | \d{1,12}\sof\s\d+ | (?<=\s)\d{1,12}/\d+(?=\s*(?:$|·))    # a clock's ticks
    | (?<=[\s=])\d(?:[\s,]\d)+(?!\S|\s→|\sof\s\d)       # dice
    | (?<=[A-Za-z])(?:(?:\s\d{1,4})?:\s|=) | \s--?[a-z]+\s    # a label, a field or a flag
)"""
# A sentence of ours that ends in a short name, as in "Dex suffers harm: DEEP CUT."
_OUR_FULL_STOP = r"\s[a-z]+: (?:[^\s.,]+ ){0,3}[^\s.,]+\.\Z"
_BETWEEN_ITEMS = r"(?:\s[-−+]?\d+)?[,;]\s[-−+]?"
_CLOSERS = {"(": ")", "[": "]", "“": "”", "«": "»", '"': '"'}
_SENTENCE_ENDS = (".", "!", "?", "…")
_WORDS_IN_A_NAME = 3
_WORDS_IN_A_SURE_SENTENCE = 5


def has_right_to_left(text: str) -> bool:
    return max(text, default="") >= "\u0590" and bool(re.search(f"[{_RIGHT_TO_LEFT}]", text))


def isolated_value(text: str) -> str:
    """One user's value, ready to go into a sentence of ours. Text with passages marked stays so."""
    if not has_right_to_left(text):
        return without_isolates(text)
    return text if is_marked(text) else isolated_whole(without_isolates(text))


def is_marked(text: str) -> bool:
    """Whether every right-to-left letter is in a passage, and the marks are in plain pairs."""
    if OPEN not in text:
        return False
    outside = re.sub(f"{OPEN}[^{OPEN}{CLOSE}]*{CLOSE}", "", text)
    return outside != text and not (
        OPEN in outside or CLOSE in outside or has_right_to_left(outside)
    )


def isolated(text: str) -> str:
    """Isolate the passages of a text that may mix our words and numbers with typed ones."""
    if not has_right_to_left(text):
        return text
    if re.search(_OUR_FULL_STOP, text):
        return f"{isolated(text[:-1])}."
    pieces = re.split(_OUR_PUNCTUATION, text)
    return "".join(
        _marked(piece, _passages(piece, labelled=before.endswith(": ")))
        for before, piece in pairwise(["", *pieces])
    )


def isolated_whole(text: str) -> str:
    """Isolate one typed text. A paragraph that is mostly right-to-left is one passage."""

    def paragraph(piece: str) -> str:
        words = list(re.finditer(_WORD, piece))
        if 2 * _count_right_to_left(words) > len(words):
            return _marked(piece, [(len(piece) - len(piece.lstrip()), len(piece.rstrip()))])
        return isolated(piece)

    return "".join(map(paragraph, re.split(_BETWEEN_PARAGRAPHS, text)))


def starting_left_to_right(line: str) -> str:
    """Add a left-to-right mark, for a reader that goes by the first letter as `dir="auto"` does.

    A line that is one passage is left to be laid out from the right.
    """
    before, opened, rest = line.partition(OPEN)
    if not opened or any(map(str.isalpha, before)):
        return line
    after = rest.partition(CLOSE)[2]
    if OPEN not in after and not any(map(str.isalnum, after)):
        return line
    return f"{before.removesuffix(_LEFT_TO_RIGHT)}{_LEFT_TO_RIGHT}{OPEN}{rest}"


def without_isolates(text: str) -> str:
    return text.replace(_LEFT_TO_RIGHT + OPEN, "").replace(OPEN, "").replace(CLOSE, "")


def balanced(line: str, *, inside: bool = False) -> tuple[str, bool]:
    """One line of a wrapped text, with its passages opened and closed on it.

    `inside` is whether the line starts within a passage. Also returns whether the next one does.
    """
    if inside:
        line = OPEN + line
    still_inside = line.rfind(OPEN) > line.rfind(CLOSE)
    return (line + CLOSE if still_inside else line), still_inside


def _marked(text: str, passages: Iterable[Passage]) -> str:
    parts, done = [], 0
    for start, end in passages:
        parts += [text[done:start], OPEN, text[start:end], CLOSE]
        done = end
    return "".join([*parts, text[done:]])


def _passages(text: str, *, labelled: bool) -> Iterator[Passage]:
    """`labelled` text follows a label of ours, so it is likely to have been typed whole."""
    words = list(re.finditer(_WORD, text))
    runs = list(_runs(words))
    for first, last in runs:
        if last == runs[-1][1] and _is_sentence(words[first:]) and _runs_on(text, words[first:]):
            last = len(words) - 1
        # A passage may take in the numbers and punctuation up to the words on either side.
        floor = words[first - 1].end() if first else 0
        ceiling = words[last + 1].start() if last + 1 < len(words) else len(text)
        items = _items(text, words[first : last + 1], floor, ceiling)
        for item in filter(_count_right_to_left, items):
            if item is items[-1]:
                floor = floor if len(items) == 1 else item[0].start()
                start, end = _widened(text, item, (floor, ceiling), labelled=labelled)
                yield start, _past_its_number(text, start, end) if len(items) == 1 else end
            else:
                yield item[0].start(), item[-1].end()


def _past_its_number(text: str, start: int, end: int) -> int:
    """A number after a name is part of it, as in "DOCK 7", unless it may count our next word."""
    number = re.compile(r" \d+(?=$|[\s'’.,:)])").match(text, end)
    if not number or not text[end - 1].isalpha():
        return end
    is_subject = not any(map(str.isalpha, text[:start]))
    return number.end() if is_subject or not text[number.end() :].strip(" .") else end


def _runs_on(text: str, words: Sequence[re.Match[str]]) -> bool:
    """Whether left-to-right words at the end finish a sentence, and are not ours after a name."""
    is_long = _count_right_to_left(words) >= _WORDS_IN_A_SURE_SENTENCE
    return is_long or bool(words[-1]["address"]) or text.endswith(_SENTENCE_ENDS)


def _runs(words: Sequence[re.Match[str]]) -> Iterator[tuple[int, int]]:
    """The first and last index of each stretch of words that reads from right to left."""
    indexes = [index for index, word in enumerate(words) if word["rtl"]]
    if indexes and _is_sentence(words[indexes[0] : indexes[-1] + 1]):
        yield indexes[0], indexes[-1]
        return
    first = None
    for index in indexes:
        first = index if first is None else first
        if index + 1 == len(words) or not words[index + 1]["rtl"]:
            yield first, index
            first = None


def _is_sentence(words: Sequence[re.Match[str]]) -> bool:
    """Whether the left-to-right words are quoted in a sentence, and not ours between two names."""
    others = [word for word in words if not word["rtl"]]
    could_be_ours = any(word[0].islower() and not word["address"] for word in others)
    least = _WORDS_IN_A_SURE_SENTENCE if could_be_ours else _WORDS_IN_A_NAME
    return len(words) - len(others) >= max(least, 2 * len(others))


def _items(
    text: str, run: list[re.Match[str]], floor: int, ceiling: int
) -> list[list[re.Match[str]]]:
    """The run as a list of names, perhaps with a text after a colon; or else as one item."""
    items = [[run[0]]]
    for index, word in enumerate(run[1:], 1):
        gap = text[run[index - 1].end() : word.start()]
        if re.fullmatch(_BETWEEN_ITEMS, gap):
            items.append([word])
        elif gap == ": " and len(items) > 1:
            return [*items, run[index:]]
        elif gap.isspace() and len(items[-1]) < _WORDS_IN_A_NAME:
            items[-1].append(word)
        else:
            return [run]
    ending = text[run[-1].end() : ceiling]
    stands_alone = floor == 0 and ceiling == len(text)
    is_sentence = ending[:1] in ("!", "?") or (ending[:1] == "." and stands_alone)
    # In a list, either every name has a number or none has.
    has_odd_number = re.match(r" \d", ending) and not re.search(r"\d", text[floor : run[-1].end()])
    return [run] if is_sentence or has_odd_number else items


def _widened(text: str, run: list[re.Match[str]], bounds: Passage, *, labelled: bool) -> Passage:
    """The run, with the numbers and punctuation round it that are its own."""
    (floor, ceiling), start, end = bounds, run[0].start(), run[-1].end()
    lead, tail = text[floor:start], text[end:ceiling].rstrip()
    length, is_last = _count_right_to_left(run), ceiling == len(text)
    stands_alone = floor == 0 and is_last and not re.match(r"\s*[#−+]", lead)
    is_sentence = length >= _WORDS_IN_A_SURE_SENTENCE or (
        stands_alone and (labelled or length >= _WORDS_IN_A_NAME or tail.endswith(_SENTENCE_ENDS))
    )
    if is_sentence and stands_alone:
        start -= len(lead.lstrip())
    if is_sentence and is_last and not re.fullmatch(r"\s[−+]\d+|[,;:]", tail):
        end += len(tail)
    elif lead[-1:] in _CLOSERS and _CLOSERS[lead[-1]] in tail:
        end += tail.index(_CLOSERS[lead[-1]])
    else:
        end += len(tail) - len(tail.lstrip("!?….") if is_sentence else tail.lstrip("!?…"))
    return start, _end_with_brackets_paired(text, (start, end), run[-1].end(), ceiling)


def _end_with_brackets_paired(text: str, passage: Passage, words_end: int, ceiling: int) -> int:
    """A closing bracket or quote after the words is inside only if its opening one is."""
    start, end = passage
    awaited: list[str] = []
    for index in range(start, ceiling):
        character = text[index]
        if awaited and character == awaited[-1]:
            awaited.pop()
            end = max(end, index + 1)
        elif index >= words_end and character in _CLOSERS.values():
            return min(end, index)
        elif index >= end and not awaited:
            break
        elif character in _CLOSERS:
            awaited.append(_CLOSERS[character])
    return end


def _count_right_to_left(words: Sequence[re.Match[str]]) -> int:
    return sum(1 for word in words if word["rtl"])
