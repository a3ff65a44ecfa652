"""Filling one command's slots from a line, in one pass from left to right."""

from recorder.language.known import Fit
from recorder.language.leftovers import take_leftover, take_text
from recorder.language.matching import after_cue, is_open, piece_at
from recorder.language.names import Everyone, without_exceptions
from recorder.language.parameters import Slot
from recorder.language.scan import AnyScan, Piece
from recorder.language.signature import DICE, FORCE, STORY
from recorder.language.sticking import refuse_flag, refuse_missing, refuse_value, refuse_word
from recorder.language.story_checks import check_story
from recorder.language.words import Word
from rules import names

# No line of play has these flags, so they may also follow a correction's inner line.
_ANYWHERE = ("--dry-run", "--cascade")
_MOST_AFTER_A_COLON = 40


def fill(scan: AnyScan) -> None:
    """Fill the slots, or raise a Problem that points at the word where the reading stopped."""
    tokens, inner = scan.tokens, scan.signature.inner_line
    while scan.at < len(tokens):
        token = tokens[scan.at]
        if inner and _starts_the_inner_line(scan):
            _take_inner_line(scan, inner)
        elif token.kind == "flag" and not token.label:
            _take_flag(scan)
        elif token.kind == "colon":
            _take_colon(scan)
        elif _take_exceptions(scan):
            continue
        elif (piece := piece_at(scan, scan.at)) is None or _is_only_text(scan, piece):
            take_leftover(scan)
        elif piece.role == "link" and _is_a_reason(scan):
            story = scan.line.cut(scan.at, len(tokens))
            slot = scan.signature.slots[STORY]
            scan.add(Piece(scan.at, len(tokens), "text", slot, story, is_cued=True))
        elif piece.role == "text":
            _take_flags_text(scan, piece)
        else:
            scan.add(piece)
    _check_pieces(scan)


def _take_exceptions(scan: AnyScan) -> bool:
    """Take a late exception, as at the end of `everyone takes 1 stress except dex`."""
    for piece in scan.filled.get("who", ())[-1:]:
        is_everyone = isinstance(piece.value, Everyone)
        rest = without_exceptions(scan.words, piece.value, scan.at) if is_everyone else None
        if rest and not scan.words.goes_on(rest.end):
            piece.value = rest.value
            scan.add(Piece(scan.at, rest.end, "filler"))
            return True
    return False


def _is_only_text(scan: AnyScan, piece: Piece) -> bool:
    """Whether a command such as `note` is past its verb, so that all the rest is its text."""
    signature = scan.signature
    if not (scan.has_its_verb and signature.texts and signature.arguments == signature.texts[:1]):
        return False
    slot = signature.texts[0]
    is_prose = slot.kind is not None and slot.kind.shape == "prose"
    is_a_value = piece.role == "value" and piece.slot and piece.slot.kind
    is_kept = is_a_value or (piece.role == "filler" and not piece.yields)
    return is_prose and scan.old is None and not scan.filled.get(slot.name) and not is_kept


def _is_a_reason(scan: AnyScan) -> bool:
    """Whether the last words are a reason, as in `4 heat for the job`, and so are the story."""
    words, at = scan.words, scan.at
    if not (words.end_of(at, "reason") and words.key(at + 1) == "the") or scan.missing():
        return False
    is_last = at + 3 == len(scan.tokens) and bool(words.end_of(at + 2, "occasion"))
    return is_last and not scan.filled.get(STORY) and not scan.signature.texts


def _starts_the_inner_line(scan: AnyScan) -> bool:
    if not scan.has_its_verb or len(scan.missing()) > 1:
        return False
    token = scan.tokens[scan.at]
    is_own_flag = token.kind == "flag" and token.key in scan.signature.flags
    has_its_number = any(scan.filled.get(slot.name) for slot in scan.signature.arguments)
    if is_own_flag and not has_its_number:
        return False
    piece = None if has_its_number else piece_at(scan, scan.at)
    return not (piece and piece.role == "value" and not piece.is_cued)


def _take_inner_line(scan: AnyScan, slot: Slot) -> None:
    start, end = scan.at, len(scan.tokens)
    words: list[Word] = []
    for word in scan.line.words_from(start):
        own = scan.signature.flags.get(word.text[2:]) if word.text in _ANYWHERE else None
        if own and not word.quoted:
            scan.add(Piece(start, end, "value", own, True))
        else:
            words.append(word)
    scan.add(Piece(start, end, "value", slot, words))


def _take_flag(scan: AnyScan) -> None:
    at, token = scan.at, scan.tokens[scan.at]
    slot = scan.signature.flags.get(token.key)
    if slot is None:
        if piece := piece_at(scan, at):  # A list takes `-Rope`.
            return scan.add(piece)
        refuse_flag(scan, at)
    if slot.kind is None and token.joined:
        scan.refuse(at, f"{slot.flag} takes no value.", f"Type just {slot.flag}.")
    if not is_open(scan, slot) and slot.name not in (FORCE, STORY):
        scan.refuse(at, f"{slot.flag} is given twice, and counts once.", "Drop one.")
    following = scan.tokens[at + 1 : at + 2]
    if slot.kind and not slot.kind.is_text and following and following[0].text == "":
        return scan.add(Piece(at, at + 2, "filler"))  # An empty value counts as not given.
    if slot.name == STORY:
        return _take_story(scan, at + 1)
    if (piece := after_cue(scan, slot, at, at + 1, Fit.WHOLE)) is None:
        refuse_value(scan, slot, at + 1)
    return _take_flags_text(scan, piece) if piece.role == "text" else scan.add(piece)


def _take_flags_text(scan: AnyScan, cue: Piece) -> None:
    slot, tokens, at = cue.slot, scan.tokens, cue.end
    assert slot
    is_dashed = tokens[cue.start].kind == "flag"
    has_dice = bool(scan.filled.get(DICE))
    if at < len(tokens) and tokens[at].kind == "colon" and not has_dice:
        at += 1
    is_absent = at == len(tokens) or tokens[at].kind in ("flag", "colon")
    if not is_absent and tokens[at].kind != "quoted" and slot.if_bare is not None:
        piece = piece_at(scan, scan.words.past(at, "links"))
        is_absent = bool(
            piece and not piece.fit.is_weak and not piece.yields and piece.role != "text"
        )
        is_absent |= bool(piece and piece.role == "filler" and _only_slots_follow(scan, at))
        if not is_absent and has_dice and tokens[at - 1].pause:
            scan.doubts.append((at, f"the {slot.noun}"))
            is_absent = not scan.leans_to_terms
    if is_absent and slot.if_bare == "":
        return scan.add(Piece(cue.start, cue.end, "filler"))  # Its text may come later.
    if is_absent and slot.if_bare is not None:
        return scan.add(Piece(cue.start, cue.end, "value", slot, slot.if_bare, cue.fit, True))
    if is_absent:
        return refuse_value(scan, slot, at) if is_dashed else take_leftover(scan)
    scan.add(Piece(cue.start, at, "filler"))
    return take_text(scan, slot, at, is_one_word=not scan.is_play and bool(scan.missing()))


def _end_of_story(scan: AnyScan, start: int) -> int:
    """Where a story ends: at the next flag with dashes, or at the end of the line."""
    tokens = scan.tokens
    flags = (n for n in range(start, len(tokens)) if tokens[n].kind == "flag")
    return next(flags, len(tokens))


def _take_colon(scan: AnyScan) -> None:
    at, signature = scan.at, scan.signature
    end = _end_of_story(scan, at + 1)
    wants_more = scan.missing() or not scan.has_its_verb or _awaits_its_text(scan)
    is_a_comment = scan.tokens[at].key != ":"
    if end == at + 1 or (wants_more and not is_a_comment) or _only_slots_follow(scan, at + 1, True):
        scan.add(Piece(at, at + 1, "filler"))
    elif STORY not in signature.slots:
        scan.refuse(at + 1, f"`{scan.name}` takes no story.")
    else:
        _take_story(scan, at + 1)


def _awaits_its_text(scan: AnyScan) -> bool:
    """Whether a colon starts the command's own text. On a note, `amend N: TEXT` replaces that."""
    texts = [slot for slot in scan.open_texts() if slot.kind and slot.kind.shape == "prose"]
    if scan.old is None:
        return bool(texts)
    is_the_story = "text" in scan.old and any(slot.is_required for slot in texts)
    return is_the_story and not (scan.is_adding or scan.old.get(STORY))


def _only_slots_follow(scan: AnyScan, start: int, needs_a_number: bool = False) -> bool:
    """Whether slots take all of the words from here, as after the colon of `dex scrap: 5 4`."""
    end, count, was_at = _end_of_story(scan, start), len(scan.pieces), scan.at
    end = next((n for n in range(start, end) if scan.tokens[n].kind == "colon"), end)
    if end - start > _MOST_AFTER_A_COLON or (scan.filled.get(DICE) and needs_a_number):
        return False
    scan.at = start
    while scan.at < end and (piece := piece_at(scan, scan.at)):
        if piece.fit.is_weak or piece.role == "text" or piece.doubt:
            break
        scan.add(piece)
    new = scan.pieces[count:]
    has_a_number = any(
        scan.tokens[n].is_number for piece in new for n in range(piece.start, piece.end)
    )
    are_slots = scan.at >= end and (has_a_number or not needs_a_number)
    scan.take_back(count)
    scan.at = was_at
    return are_slots


def _take_story(scan: AnyScan, start: int) -> None:
    """Take the story after a colon or -m. Nothing in it is read as dice or a flag."""
    tokens, slot, mark = scan.tokens, scan.signature.slots[STORY], start - 1
    end = _end_of_story(scan, start)
    if start == end:
        refuse_value(scan, slot, start)
    is_flag = tokens[mark].kind == "flag"
    if is_flag and any(piece.role == "text" for piece in scan.filled.get(STORY, ())):
        scan.refuse(mark, "This line has two stories.", "Give it after a colon, or after -m.")
    first_word = scan.line.word_end(start)
    is_one_word = is_flag and (tokens[start].kind == "quoted" or bool(scan.missing()))
    if first_word < end and (is_one_word or tokens[start].kind == "quoted" or is_flag):
        are_dice = all(token.is_number for token in tokens[first_word:end])
        is_closed = tokens[start].kind == "quoted" or are_dice
        has_a_text_to_come = tokens[start].kind == "quoted" and scan.open_texts()
        if (is_flag and (scan.missing() or has_a_text_to_come)) or (
            is_closed and _only_slots_follow(scan, first_word)
        ):
            end = first_word
    elif is_flag and tokens[mark].joined:
        end = first_word
    scan.add(Piece(mark, start, "filler"))
    if scan.is_play and tokens[end - 1].kind == "word":
        end = _before_a_late_slot(scan, start, end)
    scan.add(Piece(start, end, "text", slot, scan.line.cut(start, end), is_cued=True))


def _before_a_late_slot(scan: AnyScan, start: int, end: int) -> int:
    """Where the story ends.

    Dice or `clock vault` at its end may be meant for the rules, so they are noted as a doubt.
    """
    tokens, words, at = scan.tokens, scan.words, end
    has_dice = scan.filled.get(DICE) or scan.old is not None or end < len(tokens)
    if scan.signature.takes_dice and not has_dice:
        while at - 1 > start and tokens[at - 1].is_number:
            at -= 1
    for first in range(max(start + 1, end - 4), end - 1) if at == end else ():
        slot = scan.signature.flags.get(words.key(first))
        is_a_flag = (
            slot
            and slot.kind
            and slot.kind.shape == "thing"
            and not words.is_one_of(first, "small")
        )
        if (
            slot
            and is_a_flag
            and not words.is_one_of(first - 1, "determiners")
            and not words.is_one_of(first - 1, "links")
            and not scan.filled.get(slot.name)
        ):
            piece = after_cue(scan, slot, first, first + 1, Fit.WHOLE)
            if piece and piece.end == end and not piece.fit.is_weak:
                at = first
                break
    if at == end:
        last = next(
            (n for n in range(end - 1, max(start, end - 5), -1) if tokens[n - 1].pause == ","), 0
        )
        is_counted = last and any(words.end_of(n, "play") for n in range(last, end))
        at = (
            last if is_counted and tokens[last].is_number and _only_slots_follow(scan, last) else at
        )
    if at < end:
        scan.doubts.append((at, "meant for the rules"))
    return at if scan.leans_to_terms else end


def _check_pieces(scan: AnyScan) -> None:
    told = scan.told()
    for piece in scan.pieces:
        if piece.match and piece.match.rivals:
            rivals = piece.match.rivals
            at = next(
                n for n in range(piece.end - 1, piece.start - 1, -1) if _starts(scan, piece, n)
            )
            problem = names.ambiguous(scan.typed(at), [name for name, _ in rivals])
            scan.stuck_on = piece.slot
            scan.raise_at(at, problem)
        if piece.doubt:
            scan.doubts.append((piece.end - 1, piece.doubt))
        # A word that is cut short counts in a terse line, and is too unsure in a sentence.
        is_unsure = (
            piece.fit.is_weak and piece.slot and not (piece.slot.is_required or piece.is_cued)
        )
        is_linked = scan.words.key(piece.start - 1) == "as"  # "as" may be short for `assist`.
        if is_unsure and (is_linked or any(_are_attached(scan, piece, run) for run in told)):
            refuse_word(scan, piece.start)
        if _may_be_an_adjective(scan, piece):
            message = f'"{scan.typed(piece.start)}" could be meant for the rules, or be story.'
            scan.refuse(piece.start, message, "Put the story after a colon.")
    for run in told:
        check_story(scan, run)
    if not scan.is_unfinished:
        refuse_missing(scan)


def _may_be_an_adjective(scan: AnyScan, term: Piece) -> bool:
    """Whether a term may be only an adjective, as in "with limited time" and "the great door"."""
    words, slot = scan.words, term.slot
    if not (slot and slot.kind and slot.kind.shape == "term" and scan.signature.takes_dice):
        return False
    if slot.is_required or term.is_cued or slot.name in scan.command.manner.implied_by:
        return False
    noun = next((piece for piece in scan.pieces if piece.start == term.end), None)
    if not (noun and words.goes_on(term.start) and words.goes_on(term.end)):
        return False
    if words.is_one_of(term.end, "small"):
        return False
    if noun.role == "story":
        return words.is_one_of(term.start - 1, "links")
    is_a_thing = noun.slot and noun.slot.kind and noun.slot.kind.shape == "thing"
    return bool(is_a_thing) and not noun.is_cued and words.is_one_of(term.start - 1, "determiners")


def _are_attached(scan: AnyScan, piece: Piece, run: Piece) -> bool:
    """Whether a piece and a story are in one clause, with at most one word between them."""
    if run.start == piece.end:
        return scan.words.goes_on(piece.end)
    between = range(run.end, piece.start + 1)
    return 0 < len(between) <= 2 and all(map(scan.words.goes_on, between))


def _starts(scan: AnyScan, piece: Piece, at: int) -> bool:
    """Whether the piece's value starts here, after any cue."""
    kind = piece.slot and piece.slot.kind
    match = kind and kind.match and kind.match(scan, at)
    return at == piece.start or bool(match and match.rivals)
