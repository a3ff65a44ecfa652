"""The kinds of slot that every game has, and the declarations that many commands share."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from msgspec.structs import replace

from recorder.files.locating import expanded
from recorder.language import names, numbers, suggestions
from recorder.language.command import STORY_SLOT
from recorder.language.known import Fit, Known, Match, Thing, is_a_slip_for, known
from recorder.language.names import Things, find_at, index
from recorder.language.parameters import Kind, argument
from recorder.language.scan import AnyScan
from recorder.language.signature import STORY
from recorder.language.suggestions import AnyCursor, Suggestion, plain
from recorder.language.words import in_quotes
from rules import limits
from rules.amounts import Amount
from rules.core.base import CREW, Id
from rules.core.state import AnyState
from rules.dice import Throw
from rules.errors import NotUnderstood
from rules.titles import TITLES

Terms = Collection[str] | Callable[[Any], Collection[str]]
"""A list of words, or a function from the game to one."""
_LONGEST_NAME = 40
Matcher = Callable[[Any, int], Match | None]
"""A function that matches a value, given a Scan and a token's index."""


def as_is(state: object, value: object) -> str:
    return str(value)


def number(what: str, low: int = -limits.NUMBER, high: int = limits.NUMBER) -> Kind:
    """A kind for a number. `what` starts the sentence of a refusal, as "The size" does."""
    return Kind(
        "N",
        "number",
        numbers.number_at,
        read=lambda _, value: limits.within(what, value, low, high),
        write=as_is,
        noun=what.lower().removeprefix("the ").removeprefix("a "),
    )


def _word_at(scan: AnyScan, at: int) -> Match | None:
    token, end = scan.tokens[at], scan.line.word_end(at)
    if token.kind == "quoted" and (not at or scan.tokens[at - 1].kind != "sign"):
        return Match(at + 1, token.text, Fit.ANY_WORD)
    is_whole = token.kind != "flag" and (not at or scan.tokens[at - 1].word != token.word)
    return Match(end, scan.line.words[token.word].text, Fit.ANY_WORD) if is_whole else None


def word(label: str, read: Callable[[Any, str], Any] | None = None) -> Kind:
    """Any one word, which `read` may still refuse."""
    return Kind(label, "word", _word_at, read=read, noun=label.lower())


def _some_text(noun: str, scan: AnyScan, start: int, end: int) -> str:
    if not (found := scan.line.cut(start, end)):
        scan.refuse(start, f"The {noun} is empty.", "Type its text.")
    return found


def text(label: str, noun: str) -> Kind:
    """Free text that keeps its commas and colons."""
    return Kind(label, "prose", take=partial(_some_text, noun), noun=noun)


def phrase(label: str, noun: str) -> Kind:
    """Free text that ends at a comma, or where a story starts."""
    return replace(text(label, noun), shape="name")


def _new_name(scan: AnyScan, start: int, end: int) -> str:
    """Take words as a new name. Refuse any that read as a sentence or as another command."""
    words, tokens = scan.words, scan.tokens
    if tokens[start].kind == "quoted" and end == start + 1:
        return tokens[start].text
    if tokens[start].kind == "sign" or (end > start + 1 and tokens[start + 1].kind == "sign"):
        scan.refuse(start, f'"{scan.typed(start)}" is a field, and the name comes first.')
    # After `clock new`, a name may be a sentence. After `clock` alone, that is likely a typo.
    is_terse = scan.verb is None or scan.verb.end == scan.verb.start + 1
    for at in range(start, min(end, start + _LONGEST_NAME)):
        token = tokens[at]
        is_signed = token.kind == "sign" or (
            token.key[:1] in ("+", "-") and not tokens[at - 1].joined
        )
        is_bare = not (token.joined or tokens[at - 1].joined or token.text[:1].isupper())
        is_a_verb = words.is_one_of(at, "copulas") or words.end_of(at, "play")
        is_unlikely = is_a_verb or (at == start and _starts_no_name(scan, at, end))
        is_unlikely = is_unlikely or (words.key(at) == "to" and at + 1 == end)
        if is_signed or (is_terse and is_bare and is_unlikely):
            message = f'"{scan.typed(at)}" is unlikely in a name.'
            scan.refuse(at, message, "If it is a part of it, put the name in quotes.")
    if (name := scan.line.cut(start, end)).count("(") > name.count(")"):
        scan.refuse(end - 1, "The name ends inside a bracket.", "Put the name in quotes.")
    is_led_in = tokens[start].text == "for" and end > start + 1 and tokens[start + 1].has_a_capital
    if is_led_in and names.sheet_at(scan, start + 1):
        scan.refuse(start, '"for" could start its name, or say whose it is.')
    return scan.line.cut(start + is_led_in, end)


def _starts_no_name(scan: AnyScan, at: int, end: int) -> bool:
    """Whether this is a count, a command's name, or a typo such as the "nwe" of `clock nwe`."""
    words = scan.words
    is_a_count = numbers.number_at(scan, at) and end > at + 1
    is_a_command = words.end_of(at, "name") and not words.is_one_of(at, "everyday")
    is_mistyped = " " in scan.name and is_a_slip_for(words.key(at), scan.name.split()[1])
    return bool(is_a_count or is_a_command or is_mistyped)


def thing(label: str, noun: str, things: Things, **more: Any) -> Kind:
    """A kind for something that the campaign has named. The keywords are those of Kind."""
    kind = Kind(
        label,
        "thing",
        lambda scan, at: find_at(scan.words, things, at),
        write=names.written,
        known=lambda scan: index(scan.words, things),
        noun=noun,
    )
    return replace(kind, **more)


def _spelled_terms(terms: Callable[[Any], Iterable[Thing]], state: AnyState) -> Iterator[Thing]:
    synonyms = state.game.synonyms
    for value, spellings in terms(state):
        more = (other for spelling in spellings for other in synonyms.get(spelling.lower(), ()))
        yield value, (*spellings, *more)


def terms_of(label: str, noun: str, terms: Callable[[Any], Iterable[Thing]], **more: Any) -> Kind:
    """A kind for a word of the game, in any form. `terms` is given the state."""

    def every(scan: AnyScan) -> Known:
        return scan.words.known(terms, lambda: _spelled_terms(terms, scan.state), are_terms=True)

    def match(scan: AnyScan, at: int) -> Match | None:
        if (terms, at) not in (matches := scan.words.matches):
            matches[terms, at] = every(scan).match(scan.tokens, at)
        return matches[terms, at]

    def write(state: AnyState, value: object) -> str:
        name = next((spellings[0] for one, spellings in terms(state) if one == value), str(value))
        return name if name.replace("-", "").replace("_", "").isalpha() else in_quotes(name)

    def suggest(cursor: AnyCursor) -> Iterator[Suggestion]:
        return (suggestions.named(spellings[0]) for _, spellings in terms(cursor.state))

    kind = Kind(label, "term", match, write=write, suggest=suggest, known=every, noun=noun)
    return replace(kind, **more)


def term(label: str, noun: str, terms: Terms, **more: Any) -> Kind:
    """A kind for one of a list of terms. With no label, help shows the list."""

    def listed(state: AnyState) -> Iterator[Thing]:
        return names.listed(terms(state.game) if callable(terms) else terms)

    return terms_of(label or ("" if callable(terms) else "|".join(terms)), noun, listed, **more)


def one_of(noun: str, options: Collection[str]) -> Kind:
    """A word of a fixed list, for a command that needs no campaign."""
    every = known(tuple(names.listed(options)), True)
    return Kind(
        "|".join(options),
        "term",
        lambda scan, at: every.match(scan.tokens, at),
        suggest=lambda _: plain(options),
        known=lambda _: every,
        noun=noun,
    )


def best_of(*matchers: Matcher) -> Matcher:
    """The longest and surest of their matches. The first wins a tie."""

    def match(scan: AnyScan, at: int) -> Match | None:
        found = filter(None, (matcher(scan, at) for matcher in matchers))
        return max(found, key=lambda one: (not one.fit.is_weak, one.end, one.fit), default=None)

    return match


def dice(splits_digits: numbers.SplitsDigits) -> Kind:
    match = partial(numbers.dice_at, splits_digits=splits_digits)
    return Kind("DICE", "number", match, write=numbers.written_dice, noun="dice")


def handed_over(amount: Amount, other_payer: Id | None) -> Amount:
    """What the receiver of --to gains. The giver's amount needs no minus."""
    if amount.sets or other_payer:
        raise NotUnderstood(
            "--to hands over an amount from whoever is named first.", "Give only that."
        )
    return Amount(abs(amount.value))


def _entry_at(scan: AnyScan, at: int) -> Match | None:
    start = scan.words.end_of(at, "entry") or at
    if scan.words.key(at) == "last":
        return Match(at + 1, scan.state.line_id)
    return numbers.count_at(scan, start) if scan.words.key(start)[:1].isdigit() else None


def thread_at(scan: AnyScan, at: int) -> Match | None:
    """Match a thread by one of its words, or several in quotes, unless a sheet has that name."""
    is_one_word = scan.tokens[at].kind == "quoted" or not scan.words.is_one_of(at, "small")
    if not (scan.verb and is_one_word and scan.state.threads) or names.sheet_at(scan, at):
        return None
    if scan.filled.get("who") or scan.tokens[at].kind not in ("word", "quoted"):
        return None
    thread = names.thread_named(scan.state, scan.tokens[at].text)
    return Match(at + 1, thread, Fit.INNER_WORD) if thread else None


def _characters_and_crew(cursor: AnyCursor) -> Iterable[Suggestion]:
    return (*suggestions.characters(cursor.state), Suggestion(CREW))


def _game_files(typed: str) -> Iterable[Suggestion]:
    found = suggestions.paths(typed) if typed else ()
    return (one for one in found if one.goes_on or one.text.lower().endswith(".toml"))


def _finding(things: Things) -> Matcher:
    return lambda scan, at: find_at(scan.words, things, at)


_ADDS_A_CHARACTER = "`add {}` adds one, with --npc for an ally or an enemy."

TEXT = Kind("TEXT", "prose", noun="text")
NAME = Kind("NAME", "name", take=_new_name, noun="name")
CHARACTER = thing(
    "WHO",
    "character",
    names.characters,
    match=best_of(_finding(names.characters), names.everyone_at),
    suggest=lambda at: suggestions.characters(at.state),
    adding=_ADDS_A_CHARACTER,
    everyone=True,
)
CHARACTER_OR_CREW = thing(
    "WHO|crew",
    "character",
    names.characters_and_crew,
    match=best_of(_finding(names.characters_and_crew), names.crew_at, names.everyone_at),
    suggest=_characters_and_crew,
    adding=_ADDS_A_CHARACTER,
    everyone=True,
)
SHEET = thing(
    "WHO",
    "character",
    names.sheets,
    match=best_of(names.sheet_at, names.crew_at, names.everyone_at, thread_at),
    suggest=lambda at: suggestions.sheets(at.state),
    adding=_ADDS_A_CHARACTER,
    everyone=True,
)
CLOCK = thing(
    "CLOCK",
    "clock",
    names.clocks,
    suggest=lambda at: suggestions.clocks(at.state),
    adding="`clock new {} 6` makes one.",
)
FACTION = thing(
    "FACTION",
    "faction",
    names.factions,
    suggest=suggestions.factions,
    adding="`faction new {}` adds one.",
)
ENTRY = Kind("N", "number", _entry_at, write=as_is, noun="entry's number")
SESSION = number("The session")
AMOUNT = Kind(
    "AMOUNT", "number", numbers.amount_at, read=numbers.checked_amount, write=as_is, noun="amount"
)
DICE = dice(lambda scan, digits: True)
GAME = word("GAME").suggesting(lambda at: [*plain(TITLES, TITLES), *_game_files(at.typed)])
FILE_NAME = word("FILE").suggesting(lambda at: suggestions.paths(at.typed))
"""A file's name as it was typed, since `-` may stand for standard input."""
PATH = replace(FILE_NAME, read=lambda _, typed: expanded(Path(typed)))
LINE_OF_PLAY = Kind("LINE...", "line", noun="line of play")
ADDED_WORDS = Kind("WORDS...", "line", noun="words")
"""Words for the command of an earlier line."""


def _receiver_at(scan: AnyScan, at: int) -> Match | None:
    """Match the receiver: Moth, in "drone wounds Moth 2" and "Anvil gives Moth +1 forward"."""
    assert CHARACTER.match
    words, verb, first = scan.words, scan.verb, CHARACTER.match(scan, at)
    if first is None or scan.filled.get("who"):
        return first
    is_the_verb = verb and verb.start == first.end and words.key(verb.start).endswith("s")
    start = verb.end if verb and is_the_verb else words.end_of(first.end, "passes_on")
    second = (
        names.find_at(words, names.characters, words.past(start, "articles")) if start else None
    )
    if second is None or second.fit.is_weak:
        return first
    story = scan.line.cut(at, second.end)
    return replace(second, also=((STORY, story),) if is_the_verb else ())


Who = Annotated[Id, argument(CHARACTER)]
Receiving = Annotated[Id, argument(replace(CHARACTER, match=_receiver_at))]
"""A subject who may be named after someone else, for effects that cost the giver nothing."""
WhoOrCrew = Annotated[Id, argument(CHARACTER_OR_CREW)]
By = Annotated[Amount, argument(AMOUNT, '+2 or 2 adds, -2 takes away, "to 2" sets.')]
Dice = Annotated[Throw | None, argument(DICE)]
Message = Annotated[str, STORY_SLOT]
