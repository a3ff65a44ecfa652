"""The words that no slot knows. They are the command's text or its story, or else a mistake.

tam sways the checkpoint guard desperate 3 1
          ^   ^ the first unknown word
          |                    ^ from here on, the slots take all of the clause again
          the story reaches back over the small words before it
"""

from recorder.language.known import Fit
from recorder.language.matching import is_open, piece_at
from recorder.language.names import character_at, characters, index
from recorder.language.parameters import Slot
from recorder.language.scan import AnyScan, Piece
from recorder.language.signature import AMOUNT, DICE, SECRET, STORY
from recorder.language.slips import is_a_slip_for
from recorder.language.sticking import is_mistyped, refuse_value, refuse_word

_LONGEST_ENDING = 24
"""How many tokens after a text can still go to slots. It keeps the work linear."""
_MOST_RUNS = 2
_SHORTEST_REASON = 5
_THROWING = ("rolls", "rolled", "rolling", "gets", "getting", "a", "an")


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
    """In `clock valut` and `assist marl`, it is the name that is unknown."""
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
    """A roll's story can come before its numbers. Any other does so only as a whole clause."""
    missing = [slot for slot in scan.missing() if slot.name != AMOUNT]
    if not scan.signature.takes_dice:
        is_a_clause = not scan.words.goes_on(scan.at) and not scan.lacks(scan.signature.subject)
        has_more = _end_of_clause(scan, scan.at) < len(scan.tokens)
        return scan.has_its_verb and (not missing or (is_a_clause and has_more))
    return not scan.lacks(scan.signature.subject) and (scan.has_its_verb or bool(scan.filled))


def _reach_back(scan: AnyScan, *, for_text: bool) -> int:
    """Give back the pieces that are the start of the same phrase, and return where that is."""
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
    """After an article, a name that a story follows is plainly part of that story."""
    words = scan.words
    if piece.is_cued:
        is_a_source = piece.slot and piece.slot.kind and piece.slot.kind.everyone
        return bool(is_a_source) or not words.is_one_of(piece.start + 1, "determiners")
    return not (words.goes_on(piece.start) and words.is_one_of(piece.start - 1, "small"))


def _is_in_doubt(scan: AnyScan, piece: Piece, at: int) -> bool:
    """Whether a term is followed by a story where it may be the first word of that story."""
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
    """As in `xp for beliefs 1`. In `takes stress from deck 3`, the line is whole without it."""
    amount = next((piece for piece in ending if piece.slot and piece.slot.name == AMOUNT), None)
    if amount is None or scan.filled.get(AMOUNT) or not scan.words.end_of(start, "reason"):
        return False
    is_directed = any(piece.role == "direction" for piece in scan.pieces)
    is_signed = scan.words.key(amount.start)[:1] in "+-"
    return is_signed or (scan.lacks(amount.slot) and not is_directed)


def _ending(scan: AnyScan, start: int, stop: int, text: Slot | None = None) -> list[Piece]:
    """The pieces that take all from here to `stop`, or as far as the dice. Empty if there are none.

    Only sure matches count, and the first must not go on from an article or from half a word.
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
            stop = min(stop, scan.at) if _is_a_throw(scan, piece) else stop
    pieces = scan.pieces[count + 1 :]
    is_taken = scan.at >= stop and any(piece.role == "value" for piece in pieces)
    scan.take_back(count)
    scan.at = was_at
    return pieces if is_taken else []


def _is_a_throw(scan: AnyScan, piece: Piece) -> bool:
    """One number with more words after it may as well be a count of something."""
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
        # Before the verb, it could be what someone else does: "hob stabs kira, level 2 harm".
        is_apart = scan.tokens[end - 1].pause
        if not is_apart or any(character_at(scan, at) for at in range(start, end)):
            refuse_word(scan, first)
    value = kind.take(scan, start, end)
    scan.add(Piece(start, end, "text", slot, (value,) if slot.repeats else value))


def _is_closed(scan: AnyScan, slot: Slot, at: int) -> bool:
    """A quoted word is all of a name. It may be only the start of a longer text."""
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
    """A comma does, and so does a field or any other word of a slot that lists things."""
    words, token = scan.words, scan.tokens[at]
    if scan.tokens[at - 1].pause == "," and not words.is_one_of(at, "suffixes"):
        return scan.is_play and not slot.repeats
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
    """Whether the words that slots could take at a text's end are theirs."""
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


def check_story(scan: AnyScan, run: Piece) -> None:
    """Refuse words that were left over, if they may be meant for the rules.

    The run is `is_cued` if it follows the verb, and it `yields` if the line was whole before it.
    """
    words, tokens = scan.words, scan.tokens
    span = range(run.start, run.end)
    is_a_sentence = any(words.is_one_of(at, "small") for at in span)
    if not any(
        token.text[:1].isalnum() or token.kind == "quoted" for token in tokens[run.start : run.end]
    ):
        refuse_word(scan, run.start)
    if count := count_among_dice(scan):
        message = f'"{scan.typed(count.start)}" may be a die, or may count something.'
        scan.refuse(count.start, message, "Give the dice first, and the story after a colon.")
    again = scan.signature.flags.get(words.key(run.start))
    if again and again.adds_dice and scan.filled.get(again.name):
        refuse_word(scan, run.start)
    if _changes_a_term(scan, run) or _names_who_did_it(scan, run):
        refuse_word(scan, run.end - 1)
    if scan.filled.get(AMOUNT) and words.end_of(run.start, "remainder") == run.end:
        refuse_word(scan, run.start)  # `alarm 2 to go` adds no 2.
    if len(span) == 1 and words.goes_on(run.start) and words.end_of(run.start, "name"):
        refuse_word(scan, run.start)  # `paid upkeep` settles no bargain.
    for at in span:
        is_a_noun = words.goes_on(at) and at > run.start and words.is_one_of(at - 1, "determiners")
        is_alone = not (tokens[at].joined or tokens[at - 1].joined) and words.key(at) != ""
        is_play = words.end_of(at, "play") and words.key(at - 1) != "the"
        is_play = is_play and not words.end_of(at, "reasons", *scan.keys)
        is_a_count = tokens[at].is_number and not (character_at(scan, at - 1) and at > run.start)
        if tokens[at].kind == "sign" or (is_alone and (is_play or is_a_count)):
            refuse_word(scan, at)
        if is_alone and not is_a_noun and not words.is_one_of(at, "small"):
            is_checked = not is_a_sentence or (
                at in (run.start, run.end - 1) and len(words.key(at)) > 4
            )
            if (is_checked and is_mistyped(scan, at)) or (not run.yields and _is_a_term(scan, at)):
                refuse_word(scan, at)
    if words.is_one_of(run.end - 1, "hedges") or (
        words.is_one_of(run.start, "hedges")
        and (not run.yields or words.is_one_of(run.start, "conditions"))
    ):
        refuse_word(scan, run.start)
    if not (_is_told_plainly(scan, run) if run.is_cued else _leads_to_the_verb(scan, run)):
        refuse_word(scan, next((at for at in span if not words.is_one_of(at, "small")), run.start))


def count_among_dice(scan: AnyScan) -> Piece | None:
    """The one die of "kira scraps with 3 guards", which stands inside a sentence."""
    words = scan.words
    for dice in scan.filled.get(DICE, ())[:1]:
        is_inside = words.goes_on(dice.start) and words.goes_on(dice.end) and not dice.is_cued
        if not is_inside or (_is_a_throw(scan, dice) and words.key(dice.end) != "of"):
            continue
        before = words.key(dice.start - 1)
        is_an_object = before.endswith(("s", "ed", "ing")) or words.is_one_of(
            dice.start - 1, "links"
        )
        has_a_noun = dice.end == dice.start + 1 and any(
            run.start == dice.end for run in scan.told()
        )
        is_thrown = before in _THROWING or words.end_of(dice.end, "play")
        if is_an_object and has_a_noun and not is_thrown:
            return dice
    return None


def _changes_a_term(scan: AnyScan, run: Piece) -> bool:
    """As "to risky" does, in "from desperate to risky"."""
    term = next((p.slot for p in scan.pieces if p.end == run.start and p.role == "value"), None)
    if not (term and term.kind and term.kind.match and term.kind.shape == "term"):
        return False
    other = term.kind.match(scan, run.end - 1) if run.end - run.start <= 2 else None
    return bool(other and other.fit == Fit.WHOLE)


def _names_who_did_it(scan: AnyScan, run: Piece) -> bool:
    """In "dex gets hacked by kira", it is not Dex who rolls."""
    words = scan.words
    is_passive = words.key(run.start) == "by" and words.key(run.start - 1).endswith("ed")
    return is_passive and scan.signature.takes_dice and bool(character_at(scan, run.start + 1))


def _is_a_term(scan: AnyScan, at: int) -> bool:
    """Whether a slot that is still empty knows this word."""
    for slot in scan.signature.uncued:
        kind = slot.kind
        if kind and kind.match and kind.shape == "term" and not scan.filled.get(slot.name):
            match = kind.match(scan, at)
            if match and match.fit == Fit.WHOLE and not slot.is_hidden:
                return True
    slot_or_none = scan.signature.flags.get(scan.words.key(at))
    return bool(slot_or_none and slot_or_none.adds_dice and not scan.filled.get(slot_or_none.name))


def _is_told_plainly(scan: AnyScan, run: Piece) -> bool:
    """A word or two that stand in a terse line may be a name or a term that crewlog lacks."""
    words, tokens = scan.words, scan.tokens
    if scan.old is not None:
        is_a_sentence = tokens[run.start].has_a_capital or words.is_one_of(run.start, "openers")
        return (run.end - run.start > 2 and is_a_sentence) or tokens[run.start].kind == "quoted"
    if not words.goes_on(run.start) or tokens[run.start].kind == "quoted":
        return True
    is_long = scan.line.word_end(run.start) < run.end
    if not scan.signature.takes_dice:
        # A word just after the number may be its unit, as in "spends 2 hours".
        is_named = any(piece.role == "verb" for piece in scan.pieces)
        is_linked = words.is_one_of(run.start, "links") and not words.is_one_of(
            run.start, "articles"
        )
        is_counted = bool(scan.filled.get(AMOUNT)) or not (
            AMOUNT in scan.signature.slots or "edits" in scan.signature.slots
        )
        is_a_sentence = is_long and words.is_one_of(run.start, "pronouns")
        is_a_reason = is_long or not scan.signature.subject or _is_one_plain_word(scan, run.start)
        return (is_named and is_a_reason) or ((is_linked or is_a_sentence) and is_counted)
    inflected = (p for p in scan.pieces if p.role in ("value", "verb") and p.end == run.start)
    is_in_a_sentence = any(tokens[p.start].key.endswith(("s", "ed", "ing")) for p in inflected)
    other = character_at(scan, run.start)
    is_an_npc = other and scan.state.characters[other].npc
    return bool(is_long or is_in_a_sentence or is_an_npc or _is_one_plain_word(scan, run.start))


def _is_one_plain_word(scan: AnyScan, at: int) -> bool:
    """As in `xp kira 1 beliefs`. A short word, or one with a capital, may be someone's name."""
    text, verb, dice = scan.tokens[at].text, scan.verb, scan.filled.get(DICE)
    is_named = verb is not None and verb.fit > Fit.INNER_WORD
    is_placed = (dice[0].end <= at or verb) if dice else (is_named and scan.filled.get(AMOUNT))
    if not (is_placed and text.islower() and len(text) >= _SHORTEST_REASON - bool(dice)):
        return False
    return not any(is_a_slip_for(text, name) for name in index(scan.words, characters).words)


def _leads_to_the_verb(scan: AnyScan, run: Piece) -> bool:
    """As in "kira picks the lock with rig". It must be a deed of the subject's, and no command."""
    words, start = scan.words, run.start
    if (words.is_one_of(start, "small") and words.goes_on(run.end)) or any(
        (found := character_at(scan, at)) and not scan.state.characters[found].npc
        for at in range(start, run.end)
    ):
        return False
    for tag in words.tags(start):
        if tag.role == "name" or (tag.role == "verbs" and not words.is_one_of(tag.end, "small")):
            return False
    return (
        not words.goes_on(run.end) or words.is_one_of(run.end, "links") or bool(words.tags(run.end))
    )
