"""The words that only say that a line is being corrected: `should be dex`, `dex instead`."""

from collections.abc import Iterator, Sequence

from recorder.language.attempts import Attempt
from recorder.language.scan import Piece
from recorder.language.tagged import Tagged
from rules.wording import only_if

_MOST_PHRASES = 3


def asides_in(line: Tagged) -> list[int]:
    """The indexes of such words at either end of the line. Empty if they are the whole line."""
    start, last = 0, len(line.tokens) - 1
    for _ in range(_MOST_PHRASES):
        start = max(start, line.end_of(start, "correction"), line.end_of(start, "apology"))
    asides = [*range(start), *only_if(line.key(last) == "instead", last)]
    return asides if len(asides) <= last else []


def is_in_a_text(read: Attempt, asides: Sequence[int]) -> bool:
    """Whether a reading has taken any of the asides as a name, a text or a story."""
    return any(piece.start <= at < piece.end for piece in _loose(read) for at in asides)


def has_unquoted_text(read: Attempt) -> bool:
    return any(read.scan.tokens[piece.start].kind != "quoted" for piece in _loose(read))


def _loose(read: Attempt) -> Iterator[Piece]:
    pieces = read.scan.pieces
    return (p for p in pieces if p.role == "story" or (p.role == "text" and not p.is_cued))
