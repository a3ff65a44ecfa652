"""Reading a player's line, by the players' own state. It need not name their own character."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from recorder.app.commands_table import PARSER
from recorder.app.hints.help import is_for_help
from recorder.app.hints.offers import add_offers
from recorder.app.seats.permissions import (
    check_command,
    check_is_open,
    check_takes_no_name,
    permitted,
)
from recorder.campaign.parsed_line import ParsedLine, refusal_of
from recorder.language.attempts import Attempt
from recorder.language.intents import parsed_line
from recorder.language.names import character_at, written
from recorder.language.reading import Reading
from recorder.language.signature import AMOUNT
from recorder.language.words import Word, as_line, words_of
from rules.core.base import Id
from rules.core.sheets import SetFields
from rules.core.state import AnyState
from rules.errors import Forbidden, NotUnderstood, Refusal

_AIMED_AT_ANOTHER = ("help", "contact", "offer", "damage")


def meaning_of(words: Sequence[Word], who: Id, known: AnyState) -> ParsedLine | Reading:
    """Read a player's words as a line of play that this seat may record, or as an undo."""
    words = _as_their_move(words, who, known) or words
    if is_for_help(words):
        raise Forbidden("`help` is the GM's.", "Ask the GM.")
    words = _as_their_own(words, who, known)
    try:
        return _checked(words, who, known)
    except (NotUnderstood, Refusal) as problem:
        add_offers(problem, words, known, check=lambda offer: _checked(offer, who, known))
        raise


def _as_their_move(words: Sequence[Word], who: Id, known: AnyState) -> Sequence[Word] | None:
    """Add the player's name to a line aimed at someone else, as `help ghost 5 4` is."""
    if not words[1:] or words[0].typed.lower() not in _AIMED_AT_ANOTHER:
        return None
    named = [*words_of(written(known, who)), *words]
    tried = PARSER.best(named, lambda: known)
    people = [character_at(tried.scan, at) for at in range(len(tried.scan.tokens))]
    verb = tried.scan.verb
    first = next(iter(people[verb.end :]), None) if verb else None
    if tried.scan.name == "damage" and first and not known.characters[first].npc:
        return None  # That is how the GM rolls a squadmate's damage.
    is_theirs = tried.is_understood and tried.scan.name in ("roll", "offer", "damage")
    return named if is_theirs and people.count(who) <= len(named) - len(words) else None


def _as_their_own(words: Sequence[Word], who: Id, known: AnyState) -> Sequence[Word]:
    """Add the player's name to the line, unless it already has a subject."""
    best = PARSER.best(words, lambda: known)
    scan, subject = best.scan, best.scan.signature.subject
    starts_with_a_name = bool(scan.tokens) and character_at(scan, 0) is not None
    has_a_subject = bool(subject and scan.filled.get(subject.name))
    if starts_with_a_name or (best.reading and (has_a_subject or not subject)):
        return words
    for named in _with_the_name(words, best, words_of(written(known, who))):
        tried = PARSER.best(named, lambda: known)
        is_theirs = tried.scan.is_play and tried.scan.who == who and tried.scan.has_its_verb
        is_the_same = not best.scan.is_long_form or tried.scan.name == best.scan.name
        is_no_worse = tried.is_understood or not (has_a_subject or best.is_understood)
        if is_theirs and is_the_same and is_no_worse and not _may_name_another(tried):
            return named
    return words


def _may_name_another(named: Attempt) -> bool:
    """Whether one unknown word follows the added name.

    In `dxe scrap 6`, the first word is a mistyped name, and must not become the story of the
    player's own roll.
    """
    name = named.scan.pieces[0] if named.scan.pieces else None
    return any(
        name and (run.start, run.end) == (name.end, name.end + 1) for run in named.scan.told()
    )


def _with_the_name(
    words: Sequence[Word], best: Attempt, name: Sequence[Word]
) -> Iterator[list[Word]]:
    """The words with the name put after the command's name, and then with it at the start."""
    verb = best.scan.verb
    if (
        verb
        and best.scan.is_long_form
        and best.scan.line.words is words
        and _ends_a_word(best, verb.end)
    ):
        at = best.scan.tokens[verb.end - 1].word + 1
        yield [*words[:at], *name, *words[at:]]
    yield [*name, *words]


def _ends_a_word(best: Attempt, end: int) -> bool:
    """Whether a typed word ends just before token `end`. `spend:` is one word of two tokens."""
    tokens = best.scan.tokens
    return end == len(tokens) or tokens[end].word != tokens[end - 1].word


def _checked(words: Sequence[Word], who: Id, known: AnyState) -> ParsedLine | Reading:
    best = PARSER.best(words, lambda: known)
    if best.is_understood or best.scan.has_its_verb:
        check_command(known.game, best.scan.name, is_gm=False)
    check_is_open(best.scan.words, best.reading)
    if best.problem:
        raise best.problem
    assert best.reading
    if not best.reading.is_play:
        return best.reading
    line = parsed_line(_with_xp_in_passing(best, known), known, as_line(words))
    line = replace(line, intent=permitted(line, who, known))
    if problem := refusal_of(line, known):
        raise problem
    if isinstance(line.intent, SetFields) and line.intent.who == who:
        check_takes_no_name(line.intent, known)
    return line


def _with_xp_in_passing(best: Attempt, known: AnyState) -> Reading:
    """Mark XP as extra if it is signed or a session is open, so the XP questions stay due."""
    scan, reading = best.scan, best.reading
    assert reading
    amounts = scan.filled.get(AMOUNT, ())
    is_a_step = any(scan.words.key(piece.start)[:1] in "+-" for piece in amounts)
    if "extra" in scan.signature.slots and (is_a_step or known.session_open):
        return reading.with_values(extra=True)
    return reading
