"""The small changes that may turn a refused line into the one that was meant.

None of them drops or moves a word that may be meant for the rules. Whether a changed line would be
accepted is for `offers.py` to find out.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from recorder.app.commands_table import CATALOG
from recorder.language import names
from recorder.language.directions import DIRECTIONS
from recorder.language.field_words import fields_known
from recorder.language.known import Known, is_a_slip_for, nearest
from recorder.language.parameters import Slot
from recorder.language.scan import AnyScan, Scan
from recorder.language.signature import AMOUNT, DICE
from recorder.language.sticking import words_expected
from recorder.language.story_checks import count_among_dice
from recorder.language.vocabulary import every_phrase, vocabulary
from recorder.language.words import in_quotes
from rules.core.base import CREW, Id
from rules.errors import AgainstTheRules, Problem, UnknownName

_MOST_FILLINGS = 16
_MOST_MENDINGS = 4
_FEW = 3


class Change(NamedTuple):
    line: str
    at: int | None = None
    """Where the new word starts in `line`. That word must be understood, and not taken as story."""
    is_a_guess: bool = False
    """Whether this is one of many similar changes, which are offered only if few of them fit."""
    blames: int | None = None
    """The index of the token that this change mends, if the refusal blamed another."""


Repair = Callable[[AnyScan, Problem], Iterator[Change]]


def _replaced(scan: AnyScan, start: int, end: int, text: str) -> Change:
    first, last, source = scan.tokens[start], scan.tokens[end - 1], scan.line.source
    at = first.start + len(first.lead)
    return Change(source[:at] + text + source[last.end - len(last.tail) :], at)


def _inserted(scan: AnyScan, before: int, text: str) -> Change:
    tokens, source = scan.tokens, scan.line.source
    if not before:
        return Change(f"{source[: tokens[0].start]}{text} {source[tokens[0].start :]}")
    at = tokens[before - 1].end - len(tokens[before - 1].tail)
    return Change(f"{source[:at]} {text}{source[at:]}")


def _stuck_at(scan: AnyScan, problem: Problem) -> int | None:
    """The index of the token at fault. A refusal by the rules gives only a name to look for."""
    if scan.stuck_at is not None:
        return scan.stuck_at if scan.stuck_at < len(scan.tokens) else None
    name = problem.name.lower() if isinstance(problem, UnknownName) else None
    return next((at for at, token in enumerate(scan.tokens) if token.text.lower() == name), None)


def _with_the_missing_bonus(scan: AnyScan, problem: Problem) -> Iterator[Change]:
    if isinstance(problem, AgainstTheRules):
        for dice in scan.filled.get(DICE, ())[:1]:
            yield from (_inserted(scan, dice.start, bonus) for bonus in problem.fits_with)


def _with_a_d(scan: AnyScan, problem: Problem) -> Iterator[Change]:
    """Change a bonus such as `+1` to `+1d`."""
    at = scan.stuck_at
    key = "" if at is None else scan.words.key(at)
    if at is not None and scan.signature.takes_dice and key[:1] in "+-" and key[1:].isdigit():
        yield _replaced(scan, at, at + 1, f"{key}d")


def _with_each_sign(scan: AnyScan, problem: Problem) -> Iterator[Change]:
    is_a_holding = scan.command.manner.counts == "holding"
    for amount in scan.filled.get(AMOUNT, ())[:1] if is_a_holding else ():
        if amount.start == scan.stuck_at and (key := scan.words.key(amount.start)).isdigit():
            yield from (_replaced(scan, amount.start, amount.end, sign + key) for sign in "-+")


def _with_each_rival(scan: AnyScan, problem: Problem) -> Iterator[Change]:
    at, slot = scan.stuck_at, scan.stuck_on
    if at is None or at >= len(scan.tokens) or not (slot and slot.kind and slot.kind.match):
        return
    is_ambiguous = any(piece.match and piece.match.rivals for piece in scan.pieces)
    match = slot.kind.match(scan, at) if is_ambiguous else None
    if match and not scan.tokens[match.end - 1].joined:
        for name, value in match.rivals[:_MOST_FILLINGS]:
            yield _replaced(scan, at, match.end, _written(scan, slot, name, value))


def _written(scan: AnyScan, slot: Slot, name: str, value: object) -> str:
    if slot.kind and slot.kind.shape == "term":
        return slot.kind.write(scan.state, value)
    is_a_thing = isinstance(value, str) and value in scan.state.names()
    return names.written(scan.state, Id(str(value))) if is_a_thing else in_quotes(name)


def _with_a_word_mended(scan: AnyScan, problem: Problem) -> Iterator[Change]:
    """Respell the word at which the reading stopped, or else an unknown word near it."""
    if (stuck_at := _stuck_at(scan, problem)) is None:
        return
    yield from _mendings(scan, stuck_at, is_at_fault=True)
    if scan.stuck_at is not None:
        unread = (
            p for p in scan.pieces if p.role == "story" or (p.role == "text" and not p.is_cued)
        )
        earlier = [at for piece in unread for at in range(piece.start, piece.end) if at < stuck_at]
        later = range(stuck_at + 1, len(scan.tokens))
        for at in (*earlier[:_FEW], *later[:_FEW]):
            yield from _mendings(scan, at, is_at_fault=False)


def _mendings(scan: AnyScan, at: int, *, is_at_fault: bool) -> Iterator[Change]:
    token, found = scan.tokens[at], list[str]()
    if token.kind == "flag" and is_at_fault:
        flags = [name for name in scan.signature.flags if len(name) > 1]
        begun = [name for name in flags if len(token.key) > 1 and name.startswith(token.key)]
        found = [f"--{name}" for name in begun or nearest(token.key, flags)]
    elif token.kind == "quoted" and is_at_fault:
        every = {name.lower(): name for name in _known_at(scan, at).names()}
        found = [in_quotes(every[name]) for name in nearest(token.text.lower(), every)]
    elif token.key.isalpha() and not _is_a_known_word(scan, at):
        expected = [*_known_at(scan, at).words, *_fields(scan)]
        # A command that is not a line of play may accept any word. Add its expected words only if
        # the parser got stuck.
        if scan.is_play or scan.stuck_at is not None:
            expected += (word for word, _ in words_expected(scan))
            slips = [one for one in (*expected, *_any_words(scan)) if is_a_slip_for(token.key, one)]
            swapped = [one for one in slips if sorted(one) == sorted(token.key)]
            found = nearest(token.key, swapped or slips)
        found = found or (nearest(token.key, expected) if is_at_fault else [])
        found = [one for one in found if len(one) > 2 and one not in scan.words.classes["small"]]
    for word in found[:_MOST_MENDINGS]:
        yield _replaced(scan, at, at + 1, word)._replace(blames=None if is_at_fault else at)


def _is_a_known_word(scan: AnyScan, at: int) -> bool:
    """Whether the word is spelled correctly and only misplaced, so respelling would not help."""
    words = scan.words
    name = names.find_at(words, names.sheets_and_clocks, at)
    is_a_name = name is not None and not name.fit.is_weak
    return (
        is_a_name
        or words.is_one_of(at, "small")
        or words.key(at) in vocabulary().numbers
        or bool(words.tags(at))
    )


def _known_at(scan: AnyScan, at: int) -> Known:
    """The names or terms of the slot that this word was meant for; or else the campaign's names."""
    slots = (scan.stuck_on, *(piece.slot for piece in scan.pieces if piece.start <= at < piece.end))
    for slot in slots:
        if slot and slot.kind and slot.kind.known:
            return slot.kind.known(scan)
    return names.index(scan.words, names.sheets_and_clocks)


def _fields(scan: AnyScan) -> Sequence[str]:
    if "edits" not in scan.signature.slots:
        return ()
    who, state = scan.value("who"), scan.state
    sheet = state.sheets().get(Id(who)) if isinstance(who, str) else None
    sheet = sheet or next(iter(state.characters.values()), None)
    return fields_known(scan, sheet).words if sheet else ()


def _any_words(scan: AnyScan) -> Iterator[str]:
    """Words of every command, since the best attempt may not be the command that was meant."""
    table = CATALOG.of(scan.state.game)
    yield from (word for name in table.rows for word in name.split())
    yield from names.index(scan.words, names.sheets_and_clocks).words
    for name in ["roll"] if scan.old is None else dict(table.play_commands()):
        yield from (word for word, _ in words_expected(_unread_as(scan, name)))
    yield from _words_of_secrecy()
    for phrase in every_phrase("", scan.state.game.engine):
        if phrase.words[0].isalpha() and phrase.role in ("verbs", "play"):
            yield phrase.words[0]


def _unread_as(scan: AnyScan, name: str) -> AnyScan:
    return Scan(scan.words, name, (), CATALOG.of(scan.state.game).load(name), None)


@cache
def _words_of_secrecy() -> list[str]:
    """The words that mark a secret and are long enough for a typo of them to be recognised."""
    alone = (p.words[0] for p in every_phrase("") if p.role == "secret" and not p.words[1:])
    return [word for word in alone if len(word) > _FEW + 1]


def _hints_at_a_secret(scan: AnyScan, span: range) -> bool:
    """Whether a word may be a mistyped mark of secrecy, which must not become a public story."""
    keys = (scan.words.key(at) for at in span)
    return not scan.words.is_secret and any(
        is_a_slip_for(key, word) for key in keys for word in _words_of_secrecy()
    )


def _with_the_missing_slot(scan: AnyScan, problem: Problem) -> Iterator[Change]:
    slot, at = scan.stuck_on, scan.stuck_at
    if at is None or not (slot and slot.kind and slot.kind.known and scan.lacks(slot)):
        return
    values = [piece for piece in scan.pieces if piece.role == "value"]
    is_the_subject = slot is scan.signature.subject
    # If words remain, the one at fault may be an unknown name or term, and no slot is missing.
    if at < len(scan.tokens) and not (is_the_subject and values):
        return
    if not (scan.has_its_verb or scan.filled.get(DICE)) or (scan.told() and is_the_subject):
        return
    leading = (
        p for p in scan.pieces if p.role == "verb" or (p.slot and p.slot is scan.signature.subject)
    )
    position = max((piece.end for piece in leading), default=0)
    if is_the_subject and (not scan.is_long_form or scan.command.manner.is_split):
        position = 0
    for text, is_a_guess in _fillings(scan, slot):
        yield _inserted(scan, position, f"{slot.flag} {text}".lstrip())._replace(
            is_a_guess=is_a_guess
        )


def _fillings(scan: AnyScan, slot: Slot) -> Iterator[tuple[str, bool]]:
    """Values for a missing slot, each with whether it is a guess. The last roller is not one."""
    kind, state = slot.kind, scan.state
    assert kind and kind.known
    if kind.everyone:
        latest = state.last_roll.who if state.last_roll else None
        cast = list(state.cast())
        every = dict.fromkeys([*([latest] if latest in cast else []), *cast[:_MOST_FILLINGS]])
        yield from ((names.written(state, who), who != latest) for who in every if who)
    elif kind.join:  # A value of this kind, such as a field's edit, is more than a name.
        return
    elif len(listed := (known := kind.known(scan)).names()) <= _MOST_FILLINGS:
        for name in listed:
            if match := known.value_of(name):
                yield _written(scan, slot, name, match.value), True


def _with_a_second_word(scan: AnyScan, problem: Problem) -> Iterator[Change]:
    """Complete a lone first word, such as `session`, to each command that starts with it."""
    if len(scan.tokens) == 1:
        for name in CATALOG.of(scan.state.game).family(scan.words.key(0)):
            if " " in name:
                change = _replaced(scan, 0, 1, name)
                yield Change(change.line, is_a_guess=True)


def _with_a_colon(scan: AnyScan, problem: Problem) -> Iterator[Change]:
    """Put a colon before the words that look like a story. Dice after them move before it."""
    at, tokens, source = scan.stuck_at, scan.tokens, scan.line.source
    if at is None or not (scan.is_play and scan.has_its_verb) or scan.missing():
        return
    count = count_among_dice(scan)
    unread = next((run.start for run in scan.told() if run.start <= at < run.end), at)
    unread = count.start if count else unread
    read = [p for p in scan.pieces if p.end <= unread and p.role not in ("link", "filler")]
    roles = {piece.role for piece in read}
    if "value" not in roles or not roles.isdisjoint(("story", "text")):
        return
    start = read[-1].end
    stop = end = next(
        (n for n in range(start, len(tokens)) if tokens[n].kind == "flag"), len(tokens)
    )
    has_its_numbers = any(token.is_number for token in tokens[:start])
    at = count.start if count else at
    is_between_numbers = tokens[start - 1].is_number and tokens[stop - 1].is_number
    if scan.signature.takes_dice and is_between_numbers and not tokens[start - 2].is_number:
        return  # In "parkour 3 floors 8", either may be the dice.
    if scan.signature.takes_dice and not has_its_numbers:
        while stop > start and tokens[stop - 1].is_number:
            stop -= 1
    story = range(start, stop)
    if at not in story or len(story) < 2 - has_its_numbers or tokens[start - 1].joined:
        return
    if _is_only_story(scan, story, may_count=has_its_numbers or stop < end):
        head = source[: tokens[start].start].rstrip(" ,;")
        dice = f" {source[tokens[stop].start : tokens[end - 1].end]}" if stop < end else ""
        text = source[tokens[start].start : tokens[stop - 1].end].rstrip(",")
        yield Change(f"{head}{dice}: {text}{source[tokens[end - 1].end :]}")


def _is_only_story(scan: AnyScan, span: range, *, may_count: bool) -> bool:
    """Whether the words can safely be offered as a story.

    A name or a number at their start is more likely meant for the rules.
    """
    words, tokens = scan.words, scan.tokens
    first = next((at for at in span if not words.is_one_of(at, "small")), span.start)
    is_a_count = words.key(first - 1) == "the" or count_among_dice(scan)
    if names.character_at(scan, first) or (tokens[first].is_number and not is_a_count):
        return False
    has_play = any(_is_play(scan, at) or (tokens[at].is_number and not may_count) for at in span)
    is_for_all = words.end_of(span.stop - 1, "everyone")
    return not (has_play or is_for_all or _hints_at_a_secret(scan, span))


def _is_play(scan: AnyScan, at: int) -> bool:
    """Whether the word may be meant for the rules. After "the", it is only a noun."""
    words, token = scan.words, scan.tokens[at]
    if token.kind in ("sign", "colon", "flag") or (token.is_number and not token.key.isdigit()):
        return True
    if words.end_of(at, "remainder"):
        return True
    if words.key(at - 1) == "the" or words.is_one_of(at, "small"):
        return False
    is_a_term = scan.knows(at) and not names.find_at(words, names.sheets_and_clocks, at)
    roles = {tag.role for tag in words.tags(at)}
    return (
        (is_a_term and not token.is_number)
        or words.is_one_of(at, "hedges")
        or not roles.isdisjoint(("play", "name"))
    )


def _as_a_note(scan: AnyScan, problem: Problem) -> Iterator[Change]:
    """Offer the line as a note, if it has no number, command, game term or player character."""
    words, span, roll = scan.words, range(len(scan.tokens)), _unread_as(scan, "roll")
    is_a_sentence = len(span) > 2 and any(words.is_one_of(at, "small") for at in span)
    if scan.stuck_at is None or not is_a_sentence or scan.is_long_form:
        return
    commands = CATALOG.of(scan.state.game).first_words
    if any(is_a_slip_for(words.key(0), name) for name in commands if len(name) > _FEW + 1):
        return
    if not (_hints_at_a_secret(scan, span) or any(_looks_like_play(roll, at) for at in span)):
        yield Change(f"note {scan.line.cut(0, len(span))}{' --secret' * words.is_secret}")


def _looks_like_play(roll: AnyScan, at: int) -> bool:
    words = roll.words
    if roll.tokens[at].is_number or vocabulary().numbers.get(words.key(at), 1) != 1:
        return True
    if (who := names.character_at(roll, at)) and not roll.state.characters[who].npc:
        return True
    is_a_noun = words.is_one_of(at - 1, "determiners") or words.is_one_of(at, "small")
    is_the_crews = words.end_of(at - 1, "crew") or words.key(at - 1) == CREW if at else False
    roles = ("verbs", *DIRECTIONS) if is_the_crews else ("verbs",)
    return _is_play(roll, at) or (
        not is_a_noun and any(tag.role in roles for tag in words.tags(at))
    )


REPAIRS: Sequence[Repair] = (
    _with_the_missing_bonus,
    _with_a_d,
    _with_each_sign,
    _with_each_rival,
    _with_a_word_mended,
    _with_the_missing_slot,
    _with_a_second_word,
    _with_a_colon,
    _as_a_note,
)
"""The repairs, with the surest first. Only the first one that gives an offer is used."""
FURTHER_REPAIRS: Sequence[Repair] = (_with_a_d, _with_each_rival, _with_a_word_mended)
"""The repairs to try on a line that has already had one word changed."""
