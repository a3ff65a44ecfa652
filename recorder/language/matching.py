"""What the tokens at one position can be taken for. The longest match wins, and then the surest."""

from collections.abc import Iterator

from msgspec.structs import replace

from recorder.language.directions import DIRECTIONS, is_story
from recorder.language.known import Fit, Match
from recorder.language.names import character_at, sheet_at
from recorder.language.parameters import Slot
from recorder.language.scan import AnyScan, Piece
from recorder.language.signature import AMOUNT, DICE, SECRET
from rules.core.base import Id


def piece_at(scan: AnyScan, at: int) -> Piece | None:
    verb = scan.verb
    found = [*_by_cue(scan, at), *_of_no_slot(scan, at)]
    if verb and verb.start == at:
        found.append(Piece(at, verb.end, "verb"))
    else:
        found += _by_value(scan, at)
        if scan.is_play and all(piece.fit.is_weak for piece in found):
            found += _by_start_of_a_flag(scan, at)
    return max(found, key=lambda piece: _rank(scan, piece), default=None)


def _rank(scan: AnyScan, piece: Piece) -> tuple[bool, int, int, Fit]:
    slot, fit = piece.slot, piece.fit
    if piece.role != "value" or slot is None:
        order = {"denial": 9, "direction": 6, "verb": 5, "filler": 3}.get(piece.role, 1)
        return True, piece.end, order, fit
    is_a_file = scan.command.manner.reads_a_file and not scan.typed(piece.start).isalpha()
    if fit == Fit.ANY_WORD and (scan.lacks(slot) or is_a_file):
        return True, piece.end, 9, fit
    if scan.filled.get(slot.name) and not (slot.takes_many or scan.command.manner.several):
        order = 4  # The piece only repeats a slot's value.
    elif piece.is_cued:
        order = 7 if not fit.is_weak else 2
    else:
        order = 9 if scan.lacks(slot) and fit >= Fit.FIRST_WORD else 4 if slot.implied else 8
    return not fit.is_weak or (piece.is_cued and piece.end > piece.start + 1), piece.end, order, fit


def is_open(scan: AnyScan, slot: Slot, value: object = None) -> bool:
    """Whether the slot can take a value. A filled slot may still accept the same value again."""
    pieces = scan.filled.get(slot.name)
    if not pieces or slot.takes_many:
        return True
    can_be_text = scan.signature.texts or slot.kind is None or slot.kind.shape == "number"
    if value is not None and pieces[-1].value == value and not can_be_text:
        return True
    if not scan.command.manner.several or slot.spellings:
        return False
    if slot is not scan.signature.subject:
        return True
    # A further name follows a name, a row's last word, or a word such as `to`.
    before = scan.pieces[-1]
    if before.role == "link":
        return not any(p.role == "link" and _aims(scan, p.start) for p in scan.pieces[-2:])
    return before.role == "value" or bool(scan.tokens[before.end - 1].pause)


def _aims(scan: AnyScan, at: int) -> bool:
    """Whether the word aims at the next name, which then fills a slot only by that slot's cue."""
    return scan.words.is_one_of(at, "aiming")


def _by_value(scan: AnyScan, at: int) -> Iterator[Piece]:
    is_first_word = True
    for slot in scan.signature.slots.values():
        kind = slot.kind
        if kind is None or kind.match is None:
            continue
        if not (slot.needs_no_cue or kind.shape in ("thing", "number")):
            continue
        if kind.shape == "word" and not (is_first_word and is_open(scan, slot)):
            continue
        is_first_word &= kind.shape != "word"
        if (match := kind.match(scan, at)) is None:
            continue
        cue_end = _cue_after(scan, slot, match.end)
        if not (cue_end or slot.needs_no_cue) or not is_open(scan, slot, match.value):
            continue
        piece = _value(slot, at, cue_end or match.end, match, is_cued=bool(cue_end))
        if cue_end or kind.shape != "thing" or _stands_alone(scan, piece):
            yield piece


def _value(slot: Slot, start: int, end: int, match: Match, *, is_cued: bool) -> Piece:
    value = (match.value,) if slot.repeats else match.value
    is_loose = match.fit.is_weak or (slot.implied and slot.kind and slot.kind.shape == "thing")
    yields = bool(is_loose) and not (is_cued or slot.is_required)
    return Piece(start, end, "value", slot, value, match.fit, is_cued, yields, match=match)


def _stands_alone(scan: AnyScan, piece: Piece) -> bool:
    """Whether a name counts for its slot, with no cue to say so."""
    words, start, slot = scan.words, piece.start, piece.slot
    assert slot
    if piece.fit.is_weak and words.is_one_of(start, "small"):
        return scan.has_its_verb and slot.is_required  # `tick what`, for "What is in the crate".
    has_an_article = words.goes_on(start) and words.is_one_of(start - 1, "determiners")
    before = start - 1 - has_an_article
    is_a_link = any(p.role == "link" and p.start == before for p in scan.pieces[-2:])
    if is_a_link and _aims(scan, before):
        return False
    if is_a_link and scan.filled.get(slot.name) and words.end_of(before, "reason"):
        piece.yields = True  # As in "pays 1 cred for crew uniforms".
    if is_a_link and scan.filled.get(slot.name) and words.key(before) in ("for", "on", "of", "in"):
        amounts = scan.filled.get(AMOUNT, ())
        if amounts and scan.filled[slot.name][0].start < amounts[0].start:
            return False  # In "dex takes 2 stress for kira", she takes none.
    if piece.fit < Fit.WHOLE and (slot.implied or scan.verb is None):
        # A whole word of someone's name is theirs, although a clock's name has it too.
        other = sheet_at(scan, start)
        is_anothers = other and not other.rivals and not _are_one(scan, other.value, piece.value)
        if other and is_anothers and (other.end, other.fit) > (piece.end, piece.fit):
            return False
        if (
            other
            and is_anothers
            and other.end == piece.end
            and not other.fit.is_weak
            and slot.implied
        ):
            return False
    if slot.is_wary and has_an_article:
        piece.doubt = f"the {slot.noun}"
        return not piece.fit.is_weak
    return not (
        slot.implied and piece.fit.is_weak and len(words.key(start)) < 3 and words.key(start)
    )


def _are_one(scan: AnyScan, sheet: Id, value: object) -> bool:
    """Whether a sheet and a value are the same person. A contact may have a card of its name."""
    is_a_contact = isinstance(value, str) and value[:1] == "k" and value[1:2].isdigit()
    names = scan.state.names() if is_a_contact else None
    return sheet == value or bool(names and names[sheet] == names[Id(str(value))])


def _cue_after(scan: AnyScan, slot: Slot, at: int) -> int:
    """Where a cue such as the `assists` of "dex assists" ends, or 0."""
    words = scan.words
    if not words.goes_on(at):
        return 0
    end, subject = words.end_of(at, "after", *_keys(scan, slot)), scan.signature.subject
    is_the_verb = end and scan.verb and scan.verb.start == at and slot is not subject
    if is_the_verb and scan.lacks(subject) and not character_at(scan, end):
        return 0  # In "juno heals with sol", she is the one who is healed.
    if (
        end
        or scan.lacks(scan.signature.subject)
        or (words.goes_on(at + 1) and words.key(at + 1).isalpha())
    ):
        return end
    # Once the line has its subject, "dex assist" is as clear as "dex assists".
    is_a_person = slot.kind and slot.kind.everyone and not slot.needs_no_cue
    return at + 1 if is_a_person and slot.adds_dice and words.key(at) == slot.key else 0


def _keys(scan: AnyScan, slot: Slot) -> tuple[str, str]:
    return slot.key, f"{scan.name}.{slot.key}"


def _cues(scan: AnyScan, at: int) -> Iterator[tuple[Slot, int]]:
    words, signature = scan.words, scan.signature
    for parts, slot in signature.flags_by_word.get(words.key(at), ()):
        more = range(at + 1, at + len(parts))
        if all(words.goes_on(n) and words.key(n) == parts[n - at] for n in more):
            yield slot, at + len(parts)
    for tag in words.tags(at) if scan.is_play else ():
        if tag.role == "secret":
            yield signature.slots[SECRET], tag.end
        elif tag.role == "before":
            yield from ((s, tag.end) for s in signature.slots.values() if tag.of in _keys(scan, s))


def _by_cue(scan: AnyScan, at: int) -> Iterator[Piece]:
    words, subject = scan.words, scan.signature.subject
    for slot, end in _cues(scan, at):
        is_a_link = end == at + 1 and words.is_one_of(at, "links")
        if slot.kind and slot.kind.everyone and subject and not scan.value(subject.name):
            is_only_a_link = is_a_link and not _aims(scan, at) and scan.lacks(subject)
            if is_only_a_link or words.end_of(at, "hands"):
                continue  # In "give 2 cred to kira" and "give kira 2 cred", she is the subject.
        piece = after_cue(scan, slot, at, end, Fit.WHOLE)
        if piece and not is_a_link:
            yield piece
        elif piece and piece.role != "text":
            is_a_value = piece.role == "value"
            if is_a_value and _is_wholly_another(scan, piece, end):
                continue
            is_called_so = words.key(piece.end - 1) == slot.key
            if (
                is_a_value
                and slot.is_wary
                and words.is_one_of(end, "articles")
                and not is_called_so
                and not (
                    scan.filled.get(DICE) and words.key(at) != "to" and not words.goes_on(piece.end)
                )
            ):
                piece.doubt = f"the {slot.noun}"
            piece.yields |= is_a_value and not slot.is_required
            yield piece


def _is_wholly_another(scan: AnyScan, piece: Piece, at: int) -> bool:
    """Whether another slot matches in full. In "pushes on rig", the action beats Cloaking Rig."""
    others = _by_value(scan, at) if piece.fit < Fit.WHOLE else ()
    return any(o.fit == Fit.WHOLE and o.end >= piece.end and o.slot != piece.slot for o in others)


def _by_start_of_a_flag(scan: AnyScan, at: int) -> Iterator[Piece]:
    key = scan.words.key(at)
    if len(key) < 2 or key in scan.words.classes["small"] or not scan.signature.takes_dice:
        return
    names = sorted((name for name in scan.signature.flags if name.startswith(key)), key=len)
    names = [name for name in names if not scan.signature.flags[name].is_hidden]
    if not names or not all(name.startswith(names[0]) for name in names) or names[0] == "message":
        return
    if piece := after_cue(scan, scan.signature.flags[names[0]], at, at + 1, Fit.PREFIX):
        piece.yields = True
        yield piece


def after_cue(scan: AnyScan, slot: Slot, start: int, end: int, fit: Fit) -> Piece | None:
    """A flag or a cue with its value. A piece of the role "text" is a cue whose text follows."""
    words, tokens, kind = scan.words, scan.tokens, slot.kind
    if kind is None:
        can_be_set = is_open(scan, slot) or slot.name == SECRET
        return _switch(scan, slot, start, end, fit) if can_be_set else None
    text_start = end + (end < len(tokens) and tokens[end].kind == "sign")
    has_a_colon = text_start < len(tokens) and tokens[text_start].kind == "colon"
    at = text_start + has_a_colon
    if at == len(tokens) and scan.is_unfinished and is_open(scan, slot) and slot.spellings:
        scan.awaited = slot
        return Piece(start, at, "filler")
    is_marked = at > end or tokens[start].kind == "flag"
    may_pause = is_marked or slot.if_bare is not None
    if kind.match and at < len(tokens) and (may_pause or words.goes_on(at) or tokens[at].lead):
        for place in dict.fromkeys((at, words.past(at, "determiners"), words.past(at, "links"))):
            match = kind.match(scan, place)
            if not (match and is_open(scan, slot, match.value)):
                continue
            if not (has_a_colon and match.fit.is_weak):
                stop = _cue_after(scan, slot, match.end) or match.end
                cued = replace(match, fit=min(fit, match.fit))
                return _value(slot, start, stop, cued, is_cued=True)
    if kind.is_text and is_open(scan, slot):
        return Piece(start, text_start, "text", slot, fit=fit, is_cued=True)
    return None


def _switch(scan: AnyScan, slot: Slot, start: int, end: int, fit: Fit) -> Piece | None:
    """Match a switch.

    An everyday word such as `past` counts only if no sentence goes on from it.
    """
    words, value = scan.words, 1 if slot.repeats else True
    if scan.tokens[start].kind == "flag":
        return Piece(start, end, "value", slot, value, is_cued=True)
    is_everyday = end == start + 1 and words.is_one_of(start, "everyday")
    if words.goes_on(end) and slot.name != SECRET:
        is_known_next = words.tags(end + 1) or words.key(end + 1)[:1].isdigit()
        if words.is_one_of(end, "determiners") and not is_known_next:
            return None
        if is_everyday and not words.tags(end) and _is_a_name(scan, end):
            return None
    before = scan.pieces[-1] if scan.pieces and words.goes_on(start) else None
    follows_the_verb = before and before.slot and before.slot.name in scan.command.manner.implied_by
    if is_everyday and follows_the_verb and before and before.fit == Fit.FIRST_WORD:
        return None  # As in "skulks past".
    yields = is_everyday or slot.name == SECRET or fit.is_weak
    return Piece(start, end, "value", slot, value, fit, is_cued=True, yields=yields)


def _is_a_name(scan: AnyScan, at: int) -> bool:
    things = (s.kind for s in scan.signature.uncued if s.kind and s.kind.shape == "thing")
    return any(kind.match and kind.match(scan, at) for kind in things)


def _of_no_slot(scan: AnyScan, at: int) -> Iterator[Piece]:
    words = scan.words
    has_an_amount = AMOUNT in scan.signature.slots and scan.is_play
    for tag in words.tags(at):
        if tag.role in ("name", "verbs") and tag.of in scan.keys:
            # In "level 3 harm", the second verb is the command's own name, and is not text.
            said = scan.verb if scan.verb and at >= scan.verb.end else None
            is_spare = bool(said and (tag.role == "verbs" or said.fit > Fit.INNER_WORD))
            yield Piece(at, tag.end, "verb", yields=is_spare)
        elif tag.role in ("filler", "naming") and tag.of in scan.scopes:
            last = scan.tokens[tag.end - 1]
            ends_the_verb = tag.of in scan.keys and last.pause == "," and last.text.islower()
            yields = tag.role == "filler" and scan.has_its_verb and not ends_the_verb
            yield Piece(at, tag.end, "filler", yields=yields)
        elif tag.role in DIRECTIONS and has_an_amount and not is_story(scan, at):
            signed = (p for p in scan.filled.get(AMOUNT, ()) if words.key(p.start)[:1] == "+")
            if tag.end == len(scan.tokens) and tag.role == "raises" and any(signed):
                continue  # In "+50 creds advance", the sign already gives the direction.
            yield Piece(at, tag.end, "direction", value=tag.role, yields=scan.has_its_verb)
        elif tag.role == "denial" and scan.old is not None:
            yield from _denial(scan, at, tag.end)
    key = words.key(at)
    if (
        scan.is_play
        and key in words.classes["links"]
        and (words.goes_on(at + 1) or not key.isalpha())
    ):
        is_passive = key in words.classes["copulas"] and words.key(at + 1).endswith("ed")
        if not (is_passive and scan.signature.takes_dice and not words.tags(at + 1)):
            yield Piece(at, at + 1, "link", yields=True)
    elif scan.tokens[at].kind == "sign" and scan.pieces and scan.is_play:
        yield Piece(at, at + 1, "link", yields=True)


def _denial(scan: AnyScan, start: int, at: int) -> Iterator[Piece]:
    """Match a denial in a correction: `no push` and `not desperate` take that off the line."""
    at = scan.words.past(at, "articles")
    if at >= len(scan.tokens):
        return
    for slot, end in _cues(scan, at):
        whole = after_cue(scan, slot, at, end, Fit.WHOLE)
        yield Piece(start, whole.end if whole and whole.role == "value" else end, "denial", slot)
    for slot in scan.signature.uncued:
        match = slot.kind and slot.kind.match and slot.kind.match(scan, at)
        if match and not match.fit.is_weak and scan.old and scan.old.get(slot.name) == match.value:
            yield Piece(start, _cue_after(scan, slot, match.end) or match.end, "denial", slot)
