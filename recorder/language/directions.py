"""Which way an amount goes: its number and its sign, with words such as `loses` and `gets back`.

The vocabulary lists each word under its usual way. What the command counts can overrule that:
whoever "spends" stress has more of it. Those words are under `more` and `either` there.
"""

from typing import Literal, cast

from msgspec.structs import replace

from recorder.language.known import Fit
from recorder.language.scan import AnyScan, Piece
from recorder.language.signature import AMOUNT
from rules.amounts import Amount

DIRECTIONS = ("gains", "raises", "lowers", "empties", "hands", "sets")
"""The vocabulary's lists of the words that say which way an amount goes."""

Way = Literal["gains", "raises", "lowers", "empties", "sets", "either", "unclear"]
"""`either` could be up or down. `unclear` could also be a change to someone else's number."""

_GIVE_A_SIGN = "Give it a sign: +2 or -2."
_DOWN = frozenset(("lowers", "empties"))


def is_story(scan: AnyScan, at: int) -> bool:
    """Whether a word of direction is only story, as in "from the fall" or "2 stress falling"."""
    words = scan.words
    if words.is_one_of(at, "small"):
        return False
    if scan.filled.get(AMOUNT) and not words.end_of(at, "gains"):
        is_one_row = not scan.command.manner.several or at + 2 >= len(scan.tokens)
        if words.key(at).endswith("ing") or (scan.directions() and is_one_row):
            return True
    is_a_noun = words.is_one_of(at - 1, "determiners") or words.end_of(at - 1, "reason") == at
    return is_a_noun and words.goes_on(at)


def directed(scan: AnyScan, typed: Piece | None, directions: list[Piece]) -> Amount | None:
    """One row's signed amount, if any. `check_way` refuses one that could go either way."""
    ways = {way_of(scan, piece) for piece in directions}
    if (amount := typed.value if typed else _unsaid_amount(scan, ways)) is None:
        return None
    is_down = not ways.isdisjoint(_DOWN)
    has_a_plus = typed is not None and scan.words.key(typed.start)[:1] == "+"
    is_its_name = scan.is_long_form and bool(directions) and not directions[-1].start  # `heal`
    is_up = "raises" in ways or (has_a_plus and not (is_down and is_its_name))
    is_after_a_set = typed and amount.sets and any(one.start > typed.start for one in directions)
    is_against_its_sign = "raises" in ways and amount.value < 0
    is_torn = (is_up and (is_down or "sets" in ways)) or (is_down and is_after_a_set)
    if "unclear" in ways or is_torn or is_against_its_sign:
        scan.refuse(directions[-1].start, _unclear(scan, directions[-1].start), _GIVE_A_SIGN)
    if typed and not (ways or is_up or amount.sets or amount.value < 0 or scan.is_long_form):
        _check_is_not_spent(scan, typed)
    is_bare_zero = amount.value == 0 and not ways and not scan.is_long_form
    if is_bare_zero and scan.command.manner.counts == "holding":
        return Amount(0, sets=True)  # Nobody types `moth shield 0` to add nothing.
    if "sets" in ways and not is_down:
        return Amount(amount.value, sets=True)
    return Amount(-abs(amount.value)) if is_down and not amount.sets else amount


def check_way(scan: AnyScan) -> None:
    """Refuse a word such as the "regains" of stress, and offer the line with each sign."""
    reading = scan.reading
    piece = next((one for one in scan.directions() if way_of(scan, one) == "either"), None)
    if not (piece and reading and any(not row[AMOUNT].sets for row in reading.rows)):
        return
    if scan.old is not None:
        scan.refuse(piece.start, _unclear(scan, piece.start), _GIVE_A_SIGN)
    each_way = (
        [row | {AMOUNT: Amount(sign * abs(row[AMOUNT].value))} for row in reading.rows]
        for sign in (-1, 1)
    )
    readings = (replace(reading, rows=rows) for rows in each_way)
    scan.either(piece.start, _unclear(scan, piece.start), *readings)


def way_of(scan: AnyScan, direction: Piece) -> Way:
    words, at, subject = scan.words, direction.start, scan.signature.subject
    named = scan.filled.get(subject.name) if subject else None
    follows_the_name = bool(named and named[0].start < at)
    if words.end_of(at, "deals") and follows_the_name:
        return "unclear"  # Whoever deals it does not take it.
    if direction.value == "gains" and _is_taken_from_it(scan, direction):
        return "lowers"
    if own := _own_way(scan, direction):
        return own
    if direction.value != "hands":
        return cast(Way, direction.value)
    # Whoever gives has less; but in "give kira 2", the name is the receiver's.
    if follows_the_name or not named:
        return "lowers"
    return "raises" if words.key(at).startswith("g") else "unclear"


def _own_way(scan: AnyScan, direction: Piece) -> Way | None:
    """The way that the vocabulary gives this word for what the command counts, if any."""
    words, at = scan.words, direction.start
    is_got = any(one.value == "gains" and one.start < at for one in scan.directions())
    if is_got and words.key(at) == "back" and scan.command.manner.counts:
        return "raises" if scan.command.manner.counts == "holding" else "either"
    for tag in (*words.tags(at), *words.tags(at - 1)):
        is_whole = tag.end >= direction.end and not (scan.is_long_form and not at)
        if tag.role in ("more", "either") and tag.of in scan.scopes and is_whole:
            return "raises" if tag.role == "more" else "either"
    return None


def _is_taken_from_it(scan: AnyScan, direction: Piece) -> bool:
    """Whether the amount is taken from what the line changes, as in "takes 2 from her stash"."""
    words, arguments = scan.words, scan.signature.arguments
    if not words.end_of(direction.start, "takes"):
        return False
    own = [p for p in scan.pieces if p.role in ("verb", "filler") or p.slot in arguments]
    ends = (words.end_of(at, "source") for at in range(direction.end, own[-1].end if own else 0))
    sources = {words.past(end, "determiners") for end in ends if end}
    return any(piece.start <= at < piece.end for piece in own for at in sources)


def _unsaid_amount(scan: AnyScan, ways: set[Way]) -> Amount | None:
    """The amount for a line that has no number.

    It is 1 in "takes a wound" and "marks XP". There is none in "drop the alarm", which need not
    mean one tick.
    """
    slot = scan.signature.slots[AMOUNT]
    if any(p.role == "link" and scan.words.key(p.start) in ("a", "an") for p in scan.pieces):
        return Amount(1)
    if ways:
        # In "ghost spends", nothing says what is spent, or how much.
        is_named = scan.verb and not (
            scan.verb.fit == Fit.INNER_WORD
            and any(d.start == scan.verb.start for d in scan.directions())
        )
        is_unsure = ways & {"sets", "empties"} or ("lowers" in ways and not is_named)
        return None if is_unsure else Amount(1)
    terms = (s for s in scan.signature.arguments if s.kind and s.kind.shape == "term")
    if scan.verb and not scan.filled.get(AMOUNT) and any(scan.filled.get(s.name) for s in terms):
        return Amount(1) if scan.old is None else None  # As in `xp kira prowess`.
    default: Amount = slot.default
    return default if scan.verb and scan.old is None and not slot.is_required else None


def _check_is_not_spent(scan: AnyScan, amount: Piece) -> None:
    """Refuse an unsigned amount such as "1 cred for fuel", which may be paid or earned."""
    words = scan.words
    for run in scan.told() if scan.command.manner.counts == "holding" and scan.old is None else ():
        if words.end_of(run.start, "spent_on") and not words.end_of(run.end - 1, "occasion"):
            scan.refuse(amount.start, _unclear(scan, run.start), _GIVE_A_SIGN)


def _unclear(scan: AnyScan, at: int) -> str:
    return f'"{scan.typed(at)}" leaves it unclear which way the amount goes.'
