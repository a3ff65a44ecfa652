"""The words that no slot knows. They are the command's text or its story, or else a mistake.

tam sways the checkpoint guard desperate 3 1
          ^   ^ the first unknown word
          |                    ^ from here on, the slots take all of the clause again
          the story reaches back over the small words before it
"""

from recorder.language.matching import is_open, piece_at
from recorder.language.names import character_at
from recorder.language.parameters import Slot
from recorder.language.scan import AnyScan, Piece
from recorder.language.signature import AMOUNT, DICE, SECRET, STORY
from recorder.language.sticking import refuse_value, refuse_word

_LONGEST_ENDING = 24
"""How many tokens after a text can still go to slots. The limit keeps the work linear."""
_MOST_RUNS = 2


def take_leftover(scan: AnyScan) -> None:
    unknown, token = scan.at, scan.tokens[scan.at]
    slot = _open_text(scan)
    if token.kind == "flag" or not (slot or (scan.is_play and _may_tell(scan))):
        refuse_word(scan, unknown)
    if slot is None:
        _check_is_no_cue(scan, unknown)
    start = _reach_back(scan, for_text=slot is not None)
    if slot:
        take_text(scan, slot, start, unknown=unknown)
    else:
        _take_story(scan, start, unknown)


def _check_is_no_cue(scan: AnyScan, at: int) -> None:
    """Refuse a cue's unknown value. In `clock valut` and `assist marl`, the name is at fault."""
    words, slot = scan.words, scan.signature.flags.get(scan.words.key(at))
    is_a_word = words.is_one_of(at, "everyday") or words.is_one_of(at - 1, "determiners")
    if slot and slot.kind and slot.kind.shape == "thing" and not is_a_word and is_open(scan, slot):
        refuse_value(scan, slot, at + 1)


def _open_text(scan: AnyScan) -> Slot | None:
    if scan.is_adding or (scan.is_play and scan.lacks(scan.signature.subject)):
        return None
    if not scan.has_its_verb and not (scan.signature.subject and scan.verb):
        return None
    return next(iter(scan.open_texts()), None)


def _may_tell(scan: AnyScan) -> bool:
    """Whether a story may start here.

    A roll's story can come before its numbers. Any other can do so only as a whole clause.
    """
    missing = [slot for slot in scan.missing() if slot.name != AMOUNT]
    if not scan.signature.takes_dice:
        is_a_clause = not scan.words.goes_on(scan.at) and not scan.lacks(scan.signature.subject)
        has_more = _end_of_clause(scan, scan.at) < len(scan.tokens)
        return scan.has_its_verb and (not missing or (is_a_clause and has_more))
    return not scan.lacks(scan.signature.subject) and (scan.has_its_verb or bool(scan.filled))


def _reach_back(scan: AnyScan, *, for_text: bool) -> int:
    """Take back the pieces that start the unknown word's phrase, and return where it starts."""
    pieces, tokens, words = scan.pieces, scan.tokens, scan.words
    count, at, unknown = len(pieces), scan.at, scan.at
    while count:
        piece = pieces[count - 1]
        is_attached = words.goes_on(at) or piece.role in ("link", "filler")
        if piece.role == "value" and piece.slot and piece.slot.kind and at < unknown:
            is_attached = False  # In `vault with a laser`, the story starts after the name.
        is_half_a_word = tokens[piece.end - 1].joined and not (
            piece.role == "verb" and not piece.yields
        )
        is_said_of_them = (
            for_text and piece.role == "link" and words.is_one_of(piece.start, "copulas")
        )
        if piece.role in ("text", "story") or (is_said_of_them and scan.signature.subject):
            break
        if not (is_half_a_word or (piece.yields and is_attached) or _is_in_doubt(scan, piece, at)):
            break
        if piece.role == "link" and not words.key(piece.start).isalpha():
            break
        is_a_name = piece.slot and piece.slot.kind and not piece.fit.is_weak
        if is_a_name and not is_half_a_word and not for_text and _opens_a_phrase(scan, piece):
            if scan.leans_to_terms:
                break
            scan.doubts.append((piece.start, f"the {piece.slot.noun if piece.slot else ''}"))
        count, at = count - 1, piece.start
    scan.take_back(count)
    scan.at = at
    return at


def _opens_a_phrase(scan: AnyScan, piece: Piece) -> bool:
    """Whether a name just before a story may be meant for its slot. After an article, it is not."""
    words = scan.words
    if piece.is_cued:
        is_a_source = piece.slot and piece.slot.kind and piece.slot.kind.everyone
        return bool(is_a_source) or not words.is_one_of(piece.start + 1, "determiners")
    return not (words.goes_on(piece.start) and words.is_one_of(piece.start - 1, "small"))


def _is_in_doubt(scan: AnyScan, piece: Piece, at: int) -> bool:
    """Whether a term just before a story may be the first word of that story."""
    slot, words = piece.slot, scan.words
    if not (piece.role == "value" and slot and not slot.is_required and words.goes_on(at)):
        return False
    is_a_word = piece.end == piece.start + 1 and words.key(piece.start).isalpha()
    if not is_a_word or slot.name in (DICE, *scan.command.manner.implied_by) or not scan.is_play:
        return False
    if words.is_one_of(piece.start - 1, "determiners") and words.goes_on(piece.start):
        return scan.signature.takes_dice or slot.kind is None
    if scan.signature.takes_dice and (scan.filled.get(DICE) or not words.goes_on(piece.start)):
        if slot.kind is None and not scan.leans_to_terms:
            scan.doubts.append((piece.start, slot.flag))
        return not scan.leans_to_terms
    return False


def _end_of_clause(scan: AnyScan, at: int) -> int:
    at += 1
    while scan.words.goes_on(at):
        at += 1
    return at


def _take_story(scan: AnyScan, start: int, unknown: int) -> None:
    stop = _end_of_clause(scan, unknown)
    is_complete = bool(scan.filled.get(DICE)) or not scan.signature.takes_dice
    end = stop
    for at in range(max(unknown + 1, stop - _LONGEST_ENDING), stop):
        if ending := _ending(scan, at, stop):
            if not is_complete or _is_the_missing_amount(scan, start, ending):
                end = at
            elif all(piece.slot is None or piece.slot.name != AMOUNT for piece in ending):
                scan.doubts.append((at, "meant for the rules"))
                end = at if scan.leans_to_terms else stop
            break
    before = scan.pieces[-1] if scan.pieces else None
    if before and before.role == "story" and before.end == start:
        before.end = scan.at = end
        return
    told = scan.told()
    if len(told) >= _MOST_RUNS or (told and not scan.filled.get(DICE)):
        refuse_word(scan, unknown)
    run = Piece(start, end, "story", scan.signature.slots[STORY], is_cued=scan.has_its_verb)
    run.yields = is_complete
    scan.add(run)


def _is_the_missing_amount(scan: AnyScan, start: int, ending: list[Piece]) -> bool:
    """Whether the ending is an amount that the line needs, as in `xp for beliefs 1`.

    In `takes stress from deck 3`, the line is whole without it.
    """
    amount = next((piece for piece in ending if piece.slot and piece.slot.name == AMOUNT), None)
    if amount is None or scan.filled.get(AMOUNT) or not scan.words.end_of(start, "reason"):
        return False
    is_signed = scan.words.key(amount.start)[:1] in "+-"
    return is_signed or (scan.lacks(amount.slot) and not scan.directions())


def _ending(scan: AnyScan, start: int, stop: int, text: Slot | None = None) -> list[Piece]:
    """The pieces that would take every token from `start` to `stop` or the dice. Empty if none.

    Only sure matches count, and the first must not follow an article or half a word.
    """
    words, tokens, count, was_at = scan.words, scan.tokens, len(scan.pieces), scan.at
    follows_on = words.goes_on(start)
    if tokens[start - 1].joined or (
        follows_on and words.is_one_of(start - 1, "determiners") and not tokens[start].is_number
    ):
        return []
    scan.add(Piece(start, start, "text", text, ""))
    while scan.at < stop and (piece := piece_at(scan, scan.at)):
        is_first = not any(one.role == "value" for one in scan.pieces[count:])
        is_loose = piece.role == "value" and piece.slot and piece.yields and is_first
        if (piece.fit.is_weak and is_first) or piece.doubt or (is_loose and follows_on):
            break
        if piece.role == "text":
            scan.at = stop
            scan.pieces.append(Piece(piece.start, stop, "value", is_cued=True))
            break
        scan.add(piece)
        if piece.slot and piece.slot.name == DICE and not text:
            stop = min(stop, scan.at) if is_a_throw(scan, piece) else stop
    pieces = scan.pieces[count + 1 :]
    is_taken = scan.at >= stop and any(piece.role == "value" for piece in pieces)
    scan.take_back(count)
    scan.at = was_at
    return pieces if is_taken else []


def is_a_throw(scan: AnyScan, piece: Piece) -> bool:
    """Whether the piece is surely dice. One number with words after it may be a count."""
    return piece.end > piece.start + 1 or scan.words.is_one_of(piece.end, "small")


def take_text(
    scan: AnyScan, slot: Slot, start: int, *, unknown: int | None = None, is_one_word: bool = False
) -> None:
    kind, first = slot.kind, start if unknown is None else unknown
    assert kind
    if is_one_word or (scan.tokens[start].kind == "quoted" and _is_closed(scan, slot, start)):
        end = scan.line.word_end(start) if is_one_word else start + 1
    else:
        end = _end_of_text(scan, slot, first)
    if not scan.has_its_verb and not slot.spellings:
        # Text before the verb could be another's action: "hob stabs kira, level 2 harm".
        is_apart = scan.tokens[end - 1].pause
        if not is_apart or any(character_at(scan, at) for at in range(start, end)):
            refuse_word(scan, first)
    value = kind.take(scan, start, end)
    scan.add(Piece(start, end, "text", slot, (value,) if slot.repeats else value))


def _is_closed(scan: AnyScan, slot: Slot, at: int) -> bool:
    """Whether a quoted word is the whole text. It is for a name, but prose may go on."""
    if slot.spellings or not slot.kind or slot.kind.shape == "name":
        return True
    return not scan.words.goes_on(at + 1) or bool(
        _ending(scan, at + 1, _end_of_clause(scan, at + 1), slot)
    )


def _end_of_text(scan: AnyScan, slot: Slot, first: int) -> int:
    tokens, is_a_name = scan.tokens, bool(slot.kind and slot.kind.shape == "name")
    stop = first + 1
    while stop < len(tokens) and tokens[stop].kind != "flag":
        if is_a_name and (tokens[stop].kind == "colon" or _ends_a_name(scan, slot, stop)):
            break
        stop += 1
    for at in range(max(first + 1, stop - _LONGEST_ENDING), stop):
        if (ending := _ending(scan, at, stop, slot)) and _is_no_text(scan, slot, at, ending):
            return at
    return stop


def _ends_a_name(scan: AnyScan, slot: Slot, at: int) -> bool:
    """Whether a name ends here: at a comma, or where a slot such as a field starts."""
    words, token = scan.words, scan.tokens[at]
    if scan.tokens[at - 1].pause == "," and not words.is_one_of(at, "suffixes"):
        return scan.is_play and not slot.repeats
    if "(" in token.lead and ")" not in token.tail and "edits" in scan.signature.slots:
        return True
    if scan.tokens[at - 1].joined or token.kind == "sign":
        return False
    for other in scan.signature.uncued:
        if other.kind and other.kind.ends_a_name and other.kind.match:
            count, was_at = len(scan.pieces), scan.at
            scan.add(Piece(at - 1, at, "text", slot, ""))
            match = other.kind.match(scan, at)
            scan.take_back(count)
            scan.at = was_at
            if match:
                return True
    return False


def _is_no_text(scan: AnyScan, slot: Slot, at: int, ending: list[Piece]) -> bool:
    """Whether the last words of a text go to the slots that could take them."""
    words, is_a_name = scan.words, bool(slot.kind and slot.kind.shape == "name")
    values = [piece for piece in ending if piece.role == "value"]
    first = values[0]
    if not words.goes_on(at):
        return True
    if (first.slot and first.slot.name == SECRET) or scan.tokens[first.start].has_a_capital:
        return False
    is_led_in = ending[0].role in ("link", "filler") and words.key(at) not in ("of", "with")
    if is_led_in and is_a_name and not (first.is_cued or scan.signature.takes_dice):
        return False  # As in `clock new Legion closes in 8`, and `Race to the ship 6`.
    if first.slot is None or scan.lacks(first.slot) or first.slot.name == DICE:
        return True
    if is_a_name or (
        first.is_cued and first.slot.kind and not words.is_one_of(first.start, "small")
    ):
        return True
    if not scan.is_play or words.is_one_of(at, "small") or words.is_one_of(at - 1, "small"):
        return False
    scan.doubts.append((first.start, first.slot.flag or f"the {first.slot.noun}"))
    return scan.leans_to_terms
