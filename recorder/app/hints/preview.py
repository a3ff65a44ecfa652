"""Reading a line back while it is typed: what Enter would record, or why it would not."""

import re
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from recorder.app.commands_table import CATALOG, PARSER
from recorder.app.hints.foretelling import foretell
from recorder.language.attempts import Attempt
from recorder.language.signature import DICE
from recorder.language.unfinished import settled_part
from recorder.language.words import Word, asks_for_help, words_of
from recorder.text.blocks import Span
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem

_SECRET = Span("secret", "notice")
_GOES_ON = Span("…", "quiet")
_CHUNK = re.compile(r"\S+")


class ReadBack(Struct, frozen=True, kw_only=True):
    parts: Sequence[Span] = ()
    """The pieces to show, with the most important first."""
    is_secret: bool = False
    pool: str = ""
    odds: Sequence[str] = ()
    sides: Sequence[int] = ()
    problem: str = ""
    """Why the line would be refused. Empty if the line is only unfinished."""
    word: tuple[int, int] | None = None
    """Where the word that is not understood starts and ends."""
    usage: str = ""


def preview(line: str, state: AnyState) -> ReadBack:
    try:
        words = words_of(line)
    except Problem as problem:
        return _refused(problem)
    return _Previewer(line, state).of(words, is_typing=not line[-1:].isspace())


class _Previewer:
    def __init__(self, line: str, state: AnyState) -> None:
        self.line, self.state = line, state

    def of(self, words: Sequence[Word], *, is_typing: bool) -> ReadBack:
        first = words[0].typed.lower() if words else ""
        if first[:1] in ("", "#", "?") or first in ("help", "quit", "exit") or asks_for_help(words):
            return ReadBack()
        try:
            best = PARSER.best(words, lambda: self.state)
        except Problem as problem:
            return _refused(problem)
        if best.problem is None:
            return self._understood(best, is_typing)
        if len(words) == 1 and (family := CATALOG.of(self.state.game).family(first))[1:]:
            return ReadBack(parts=list(map(Span, family)))
        if (settled := settled_part(PARSER, best, words, is_typing=is_typing)) is not None:
            return self._so_far(settled)
        if _only_lacks_dice(best):
            return _refused(best.problem)
        if best.problem.word != (0, 0):
            word = self._in_the_line(best, words)
            return replace(_refused(best.problem), word=word)
        if not isinstance(best.problem, NotUnderstood):
            return _refused(best.problem)
        return _lacking(best, best.problem.message)

    def _understood(self, best: Attempt, is_typing: bool) -> ReadBack:
        reading, scan = best.reading, best.scan
        assert reading
        if scan.name == "odds" and scan.signature.inner_line:
            return self.of(reading.values[scan.signature.inner_line.name], is_typing=is_typing)
        if not reading.is_play or reading.command.manner.reads_a_file:
            return _lacking(best, reading.command.summary)
        try:
            told = foretell(reading, self.state)
        except Problem as problem:
            return _refused(problem)
        parts = [_SECRET, *told.parts] if told.is_secret else told.parts
        return ReadBack(
            parts=parts, is_secret=told.is_secret, pool=told.pool, odds=told.odds, sides=told.sides
        )

    def _so_far(self, settled: Sequence[Word]) -> ReadBack:
        """Read back the finished start of a line.

        It is faint, since Enter would refuse the line.
        """
        with suppress(Problem):
            best = PARSER.best(settled, lambda: self.state)
            if best.problem:
                return _lacking(best, "")
            if not (found := self._understood(best, False)).problem:
                faint = [
                    part if part is _SECRET else Span(part.text, "quiet") for part in found.parts
                ]
                return replace(found, parts=[*faint, _GOES_ON])
        return ReadBack()

    def _in_the_line(self, best: Attempt, words: Sequence[Word]) -> tuple[int, int] | None:
        """The position in the typed line of the word at fault.

        The parser's copy of the line has single spaces, and may lack the typed line's first words.
        """
        assert best.problem
        if best.scan.line.words is not words:
            return None
        start, end = best.problem.word
        read, typed = (list(_CHUNK.finditer(text)) for text in (best.scan.line.source, self.line))
        spans = []
        for ours, theirs in zip(reversed(read), reversed(typed), strict=False):
            if ours.start() < end and start < ours.end():
                shift = theirs.start() - ours.start()
                inside = max(start, ours.start()) + shift, min(end, ours.end()) + shift
                spans.append(inside if ours[0] == theirs[0] else theirs.span())
        return (spans[-1][0], spans[0][1]) if spans else None


def _refused(problem: Problem) -> ReadBack:
    offers = (Span(offer, "quiet") for offer in problem.offers)
    return ReadBack(parts=[Span(problem.message, "mixed"), *offers], problem=problem.message)


def _only_lacks_dice(best: Attempt) -> bool:
    """Whether the line is a roll with a story and no dice yet.

    The dice may still follow, so no word is marked as wrong.
    """
    scan = best.scan
    has_none = scan.signature.takes_dice and not scan.filled.get(DICE)
    return best.is_understood and has_none and bool(scan.told())


def _lacking(best: Attempt, remark: str) -> ReadBack:
    """A read-back of the remark, after the command's usage if the command is known yet."""
    scan = best.scan
    is_named = (scan.has_its_verb and not best.fit.is_weak) or best.problem is None
    if not is_named and scan.who:
        remark = f"{scan.state.character(scan.who).name} …"
    usage = scan.command.usage(scan.name) if is_named else ""
    parts = [*([_SECRET] * scan.words.is_secret), Span(usage), Span(remark, "quiet")]
    return ReadBack(parts=[p for p in parts if p.text], is_secret=scan.words.is_secret, usage=usage)
