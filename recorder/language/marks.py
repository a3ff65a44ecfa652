"""The marks of a secret. Secrecy fails closed: whatever may be a mark hides the line or refuses it.

(secret)  #secret  --hidden  GM only  secret=yes  secret:     a mark, wherever it stands
Zork is the traitor, secret                                   a mark, since it is set apart
Zork is the traitor secret                                    two readings, at a text's end
They find a secret door                                       only a word
"""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from recorder.language.known import is_a_slip_for
from recorder.language.tagged import Tagged
from recorder.language.tokens import Line
from recorder.language.words import from_line
from rules.core.fields import is_yes

_OPENERS, _CLOSERS = frozenset("([{<*_|~"), frozenset(")]}>*_|~")
_SIGILS = frozenset("#@!/")
_LONGEST_MARK = 6
_NEAR = 5
_OFTEN_TYPED = ("secret", "hidden", "private")
_NO_SLIPS = frozenset(("secrets", "ridden", "bidden", "midden", "privates", "primate"))

IsName = Callable[[Tagged, int], int]
"""Where a known name that starts at this token ends, or 0."""


class Mark(Struct, frozen=True):
    start: int
    end: int
    field: Literal["", "gm_notes", "secret"] = ""
    """The field that the mark stands for on a line that sets a sheet's fields."""
    opens_a_note: bool = False
    """Whether the mark starts the line, with a colon or a comma after it."""


def marks_in(line: Tagged, is_name: IsName, *, in_quotes: bool = False) -> Iterator[Mark]:
    at = 0
    while at < len(line.tokens):
        mark = _mark_at(line, at, in_quotes)
        if mark and (in_quotes or line.tokens[at].kind == "flag" or is_name(line, at) < mark.end):
            yield mark
            at = mark.end
        else:
            at += 1


def without_marks(line: Tagged, is_name: IsName) -> Tagged:
    """The line without its marks of secrecy.

    A mark that names a field stays as one labelled token, for the commands that have fields.
    """
    dropped: set[int] = set()
    labelled = {}
    for mark in marks_in(line, is_name):
        if mark.field and mark.start:
            first, last = line.tokens[mark.start], line.tokens[mark.end - 1]
            sign = next((t.key for t in line.tokens[mark.start : mark.end] if "=" in t.key), "")
            labelled[mark.start] = replace(
                first, kind="flag", key=sign, end=last.end, label=mark.field, joined=False, pause=""
            )
            dropped.update(range(mark.start + 1, mark.end))
        else:
            dropped.update(range(mark.start, mark.end))
    quoted = {at: text for at in range(len(line.tokens)) if (text := _unmarked(line, at, is_name))}
    is_secret = (
        _says_who_knows(line)
        or _denies_the_players(line)
        or bool(quoted)
        or line.line.source.count("||") > 1
    )
    is_secret |= any(at - 1 not in dropped and at - 1 not in labelled for at in dropped)
    if not (is_secret or labelled):
        return line
    shorter = line.without(dropped, as_marks=is_secret)
    kept = (at for at in range(len(line.tokens)) if at not in dropped)
    for new, old in enumerate(kept):
        if old in labelled:
            shorter.tokens[new] = labelled[old]
        elif old in quoted:
            shorter.tokens[new] = replace(shorter.tokens[new], text=quoted[old])
    return shorter


def _says_who_knows(line: Tagged) -> bool:
    """Whether the line has words like "(only Juno knows)". They hide the line, and stay in it."""
    return any(
        line.key(later) in ("know", "knows")
        for at, token in enumerate(line.tokens)
        if token.key == "only" and not line.goes_on(at) and at
        for later in range(at + 2, at + _LONGEST_MARK)
    )


def _denies_the_players(line: Tagged) -> bool:
    """Whether the line has words like "players must not learn of it". They hide it, and stay."""
    for at, token in enumerate(line.tokens):
        near = range(max(0, at - _NEAR), at + _NEAR) if token.key in ("players", "pcs") else ()
        is_denied = any(line.is_one_of(other, "negations") for other in near)
        if is_denied and any(line.end_of(other, "learning") for other in near):
            return True
    return False


def _unmarked(line: Tagged, at: int, is_name: IsName) -> str:
    """A quoted text without the marks at its ends. Empty if it has no mark."""
    token = line.tokens[at]
    if token.kind != "quoted":
        return ""
    inner = Tagged(Line(from_line(token.text)), line.lexicon, line.state_of)
    marks = list(marks_in(inner, is_name, in_quotes=True))
    if not (marks or token.text.count("||") > 1) or is_name(line, at):
        return ""
    start, end = 0, len(inner.tokens)
    for mark in marks:
        start = mark.end if mark.start == start else start
        start += start == mark.end < end and inner.tokens[start].kind == "colon"
    for mark in reversed(marks):
        end = mark.start if mark.end == end else end
    if start >= end:  # A quoted flag is only text.
        return "" if inner.tokens[0].kind == "flag" else token.text
    return inner.line.cut(start, end)


def _mark_at(line: Tagged, at: int, in_quotes: bool) -> Mark | None:
    tokens = line.tokens
    token = tokens[at]
    if token.kind == "flag":
        return _flag_at(line, at)
    has_a_hash = token.key == "#" and token.joined
    start = at + has_a_hash
    if end := line.end_of(start, "gm_notes"):
        return Mark(at, _past_a_sign(line, end), "gm_notes", not at)
    end, is_sure = _end_of_words(line, start)
    is_only_a_label = not end
    if not (end := end or line.end_of(start, "label")):
        return None
    after = tokens[end] if end < len(tokens) else None
    if after and after.kind in ("sign", "colon"):
        answer = is_yes(line.key(end + 1)) if not line.goes_on(end + 2) else None
        answer = is_yes(line.key(end + 1)) if after.kind == "sign" else answer
        if answer is not None:
            return Mark(at, end + 2, "secret") if answer else None
        if "=" in after.key or (at and end == at + 1 and line.is_one_of(at, "game_masters")):
            return Mark(at, end + 1, "gm_notes")
        if is_sure or not _follows_a_determiner(line, at):
            owns_the_next = after.kind == "sign" or not at or tokens[at - 1].kind == "colon"
            return Mark(at, end + owns_the_next, "", not at)
    last = tokens[end - 1]
    is_bracketed = not (_OPENERS.isdisjoint(token.lead) or _CLOSERS.isdisjoint(last.tail))
    if is_sure or has_a_hash or is_bracketed or not _SIGILS.isdisjoint(token.lead):
        return Mark(at, end, "", not at and last.pause == ",")
    if in_quotes or is_only_a_label:
        return None
    if not at:
        return Mark(at, end, "", bool(last.pause))
    before = tokens[at - 1]
    is_set_apart = not line.goes_on(at) and before.kind != "flag" and not line.goes_on(end)
    return Mark(at - (before.key in ("-", "--", "#", "//")), end) if is_set_apart else None


def _flag_at(line: Tagged, at: int) -> Mark | None:
    token = line.tokens[at]
    inner = Tagged(Line(from_line(token.key)), line.lexicon, line.state_of)
    value = line.tokens[at + 1].text if token.joined else "yes"
    if inner.end_of(0, "gm_notes") == len(inner.tokens):
        return Mark(at, at + 1, "gm_notes")
    is_spelled_right = inner.end_of(0, "mark") or inner.end_of(0, "secret")
    if is_spelled_right and _end_of_words(inner, 0)[0] == len(inner.tokens) and is_yes(value):
        return Mark(at, at + 1 + token.joined)
    return None


def _end_of_words(line: Tagged, at: int) -> tuple[int, bool]:
    """Where a run of words of secrecy ends, or 0; and whether any of them can only be a mark."""
    end, is_sure = at, False
    while end < at + _LONGEST_MARK:
        sure, bare = line.end_of(end, "mark"), _end_of_bare_word(line, end)
        if not (sure or bare):
            break
        end, is_sure = max(sure, bare), is_sure or bool(sure)
        if not (line.goes_on(end) or _OPENERS.intersection(line.tokens[at].lead)):
            break
    if at < end and line.key(end) in ("note", "info") and _ends_a_label(line, end + 1):
        end += line.tokens[at].lead != "" or at > 0
    return (end, is_sure) if end > at else (0, False)


def _ends_a_label(line: Tagged, at: int) -> bool:
    is_a_colon = at < len(line.tokens) and line.tokens[at].kind == "colon"
    return is_a_colon or not _CLOSERS.isdisjoint(line.tokens[at - 1].tail)


def _end_of_bare_word(line: Tagged, at: int) -> int:
    key = line.key(at)
    is_mistyped = key not in _NO_SLIPS and any(is_a_slip_for(key, word) for word in _OFTEN_TYPED)
    return line.end_of(at, "secret") or (at + 1 if is_mistyped else 0)


def _past_a_sign(line: Tagged, at: int) -> int:
    return at + (at < len(line.tokens) and line.tokens[at].kind in ("sign", "colon"))


def _follows_a_determiner(line: Tagged, at: int) -> bool:
    """Whether a determiner comes just before, as in "the secret" and "a dark secret"."""
    if not line.goes_on(at):
        return False
    is_next = line.is_one_of(at - 1, "determiners") or line.key(at - 1).endswith("'s")
    return is_next or (line.goes_on(at - 1) and line.is_one_of(at - 2, "determiners"))


def words_at_the_ends(
    line: Tagged, start: int, end: int, is_name: IsName, *, is_a_name: bool
) -> Iterator[tuple[range, bool]]:
    """Each word of secrecy at an end of a text, with whether it is plainly meant as a mark.

    A bracket, a `#` or a colon inside the text makes an end too.
    """
    tokens, at = line.tokens, start
    while at < end:
        stop = min(end, _end_of_words(line, at)[0])
        if not stop or any(is_name(line, n) >= stop for n in range(max(start, at - 3), at + 1)):
            at += 1
            continue
        others = [*tokens[start:at][-3:], *tokens[stop:end][:1]]
        is_lower = tokens[at].text.islower() and bool(others)
        if at == start:
            opens_a_sentence = line.is_one_of(stop, "openers") or (
                stop < end and tokens[stop].has_a_capital
            )
            is_set_apart = bool(others) and tokens[stop - 1].pause == ","
            is_plain = is_set_apart or (is_lower and opens_a_sentence)
            yield range(at, stop), is_plain and not tokens[stop - 1].joined
        elif not any(token.key[:1].isalnum() or not token.key for token in tokens[stop:end][:3]):
            follows_a_name = all(not (t.key and t.text[0].islower()) for t in tokens[start:at][-9:])
            is_plain = is_lower and follows_a_name and (is_a_name or stop == at + 1)
            yield range(at, stop), is_plain and not tokens[at - 1].joined
        elif (
            tokens[at - 1].kind == "colon"
            or tokens[stop].kind == "colon"
            or not _OPENERS.isdisjoint(tokens[at].lead)
            or not _CLOSERS.isdisjoint(tokens[stop - 1].tail)
            or (line.end_of(at, "aside") and _is_an_aside(line, start, at))
        ):
            yield range(at, stop), False
        at = stop


def _is_an_aside(line: Tagged, start: int, at: int) -> bool:
    """Whether this is in an aside, as in "a cook, secretly a spy" or "(he is secretly a clone)"."""
    for token in reversed(line.tokens[max(start, at - _LONGEST_MARK) : at]):
        if not _CLOSERS.isdisjoint(token.tail):
            break
        if not _OPENERS.isdisjoint(token.lead):
            return True
    return not line.goes_on(at)


def can_go(line: Tagged, word: range, start: int, end: int) -> bool:
    """Whether a text still reads without its word of secrecy. "Keeps a dark secret" does not."""
    is_at_an_end = (word.start == start) != (word.stop == end)
    is_whole = not (line.tokens[word.start - 1].joined or line.tokens[word.stop - 1].joined)
    is_needed = _follows_a_determiner(line, word.start) or line.tokens[word.start].has_a_capital
    return is_at_an_end and is_whole and not is_needed
