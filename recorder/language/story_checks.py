"""Whether the words that were left over are safe to keep as the story."""

from recorder.language.known import Fit, is_a_slip_for
from recorder.language.leftovers import is_a_throw
from recorder.language.names import Everyone, character_at, characters, index
from recorder.language.scan import AnyScan, Piece
from recorder.language.signature import AMOUNT, DICE
from recorder.language.sticking import is_mistyped, refuse_word

_SHORTEST_REASON = 5
_THROWING = ("rolls", "rolled", "rolling", "gets", "getting", "a", "an")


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
    if isinstance(everyone := scan.value("who"), Everyone):
        for at in (at for at in span if character_at(scan, at) in everyone):
            message = f'"{scan.typed(at)}" could be left out, or be a part of the story.'
            scan.refuse(at, message, "Start with `everyone but NAME`, or put a colon first.")
    if _changes_a_term(scan, run) or _names_who_did_it(scan, run):
        refuse_word(scan, run.end - 1)
    if scan.filled.get(AMOUNT) and words.end_of(run.start, "remainder") == run.end:
        refuse_word(scan, run.start)  # `alarm 2 to go` does not add 2.
    if len(span) == 1 and words.goes_on(run.start) and words.end_of(run.start, "name"):
        refuse_word(scan, run.start)  # `paid upkeep` does not settle a bargain.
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
    """A lone die that may be a count, such as the 3 of "kira scraps with 3 guards"."""
    words = scan.words
    for dice in scan.filled.get(DICE, ())[:1]:
        is_inside = words.goes_on(dice.start) and words.goes_on(dice.end) and not dice.is_cued
        if not is_inside or (is_a_throw(scan, dice) and words.key(dice.end) != "of"):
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
    """Whether the story changes a term, as "to risky" does in "from desperate to risky"."""
    term = next((p.slot for p in scan.pieces if p.end == run.start and p.role == "value"), None)
    if not (term and term.kind and term.kind.match and term.kind.shape == "term"):
        return False
    other = term.kind.match(scan, run.end - 1) if run.end - run.start <= 2 else None
    return bool(other and other.fit == Fit.WHOLE)


def _names_who_did_it(scan: AnyScan, run: Piece) -> bool:
    """Whether the story names the real roller, as in "dex gets hacked by kira"."""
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
    """Whether the words are clearly story. A word or two may be an unknown name or term."""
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
    """Whether one word is safe as a story, as in `xp kira 1 beliefs`.

    A short word, or one with a capital, may be someone's name.
    """
    text, verb, dice = scan.tokens[at].text, scan.verb, scan.filled.get(DICE)
    is_named = verb is not None and verb.fit > Fit.INNER_WORD
    is_placed = (dice[0].end <= at or verb) if dice else (is_named and scan.filled.get(AMOUNT))
    if not (is_placed and text.islower() and len(text) >= _SHORTEST_REASON - bool(dice)):
        return False
    return not any(is_a_slip_for(text, name) for name in index(scan.words, characters).words)


def _leads_to_the_verb(scan: AnyScan, run: Piece) -> bool:
    """Whether words before the verb are the subject's deed: "kira picks the lock with rig"."""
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
