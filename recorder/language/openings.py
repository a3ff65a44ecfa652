"""A story that comes before its line, as in "The guard turns round, 2 ticks on alarm"."""

from recorder.language.names import characters, find_at
from recorder.language.scan import AnyScan, Piece
from recorder.language.signature import AMOUNT, STORY
from recorder.language.tagged import Tagged

_LONGEST_OPENING = 14
_PLAY = ("play", "critical")


def end_of_opening(words: Tagged) -> int:
    """Where a first clause ends, if nothing in it can be meant for the rules. Else 0."""
    end = 1
    while words.goes_on(end) and end <= _LONGEST_OPENING:
        end += 1
    if not 1 < end < len(words.tokens) or not words.tokens[end - 1].pause:
        return 0
    return 0 if any(_may_be_play(words, at) for at in range(end)) else end


def _may_be_play(words: Tagged, at: int) -> bool:
    if words.tokens[at].kind != "word" or words.tokens[at].is_number:
        return True
    is_a_noun = words.is_one_of(at - 1, "determiners") or words.is_one_of(at, "everyday")
    return (
        any(words.is_one_of(at, name) for name in ("hedges", "lead_ins", "regrets"))
        or any(words.end_of(at, role) for role in _PLAY)
        or bool(words.end_of(at, "name") and not (is_a_noun and at))
    )


def take_opening(scan: AnyScan) -> None:
    """Take the opening story. A name in it is the line's subject, unless the rest names one."""
    words, subject = scan.words, scan.signature.subject
    start, end = 0, end_of_opening(words)
    if not end or STORY not in scan.signature.slots:
        scan.refuse(0, f"`{scan.name}` takes no story.")
    if subject and subject.kind and (match := subject.kind.match):
        later = (match(scan, at) for at in range(end, min(len(scan.tokens), 2 * end + 8)))
        struck = _end_of_a_blow(words, end) if scan.command.manner.is_dealt else 0
        first = match(scan, words.past(struck, "articles"))
        is_named_later = any(one and not one.fit.is_weak for one in later)
        if first and first.end < end + bool(struck) and not (first.fit.is_weak or is_named_later):
            scan.add(Piece(0, start := first.end, "value", subject, first.value, match=first))
    story = scan.line.cut(0, end)
    scan.add(Piece(start, end, "text", scan.signature.slots[STORY], story, is_cued=True))


def _end_of_a_blow(words: Tagged, end: int) -> int:
    """Where the verb of "the sniper hits Moth" ends, just before the victim's name. Else 0."""
    if any(words.is_one_of(at, "copulas") or words.end_of(at, "gains") for at in range(end)):
        return 0
    return next(filter(None, (words.end_of(at, "strikes") for at in range(1, end - 1))), 0)


def check_opening(scan: AnyScan) -> None:
    """Refuse if only the opening story says who the line is about, or which way it goes."""
    words, manner, story = scan.words, scan.command.manner, scan.filled[STORY][0]
    is_directed = scan.directions() or any(
        words.key(piece.start)[:1] in "+-" or piece.value.sets
        for piece in scan.filled.get(AMOUNT, ())
    )
    people = (find_at(words, characters, at) for at in range(story.start, story.end))
    has_others = any(one and not one.fit.is_weak for one in people)
    is_struck = _end_of_a_blow(words, story.end)
    has_no_object = words.is_one_of(story.start + 1, "directions")
    is_done_to_them = (
        is_struck
        or has_no_object
        or words.is_one_of(story.start, "copulas")
        or words.end_of(story.start, "gains")
    )
    is_whose_unsure = story.start > 0 and (
        has_others
        or scan.signature.takes_dice
        or (manner.is_dealt and not (is_done_to_them or _is_taken(scan)))
    )
    if is_whose_unsure or scan.told() or (manner.counts == "holding" and not is_directed):
        scan.refuse(story.start, f'"{scan.typed(story.start)}" means nothing here.')


def _is_taken(scan: AnyScan) -> bool:
    return any(scan.words.end_of(piece.start, "suffers") for piece in scan.pieces)
