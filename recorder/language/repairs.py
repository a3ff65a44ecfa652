"""Finding the line that was probably meant, when one is refused. It is offered, and never taken."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from recorder.campaign.parsed_line import ParsedLine
from recorder.campaign.rehearsal import refusal_of
from recorder.language.calls import Bound
from recorder.language.completion import complete
from recorder.language.dice_words import is_count
from recorder.language.english import LINKS, OF_MONEY, stem_in
from recorder.language.grammar import Grammar
from recorder.language.kinds import CLOCK, LINE_OF_PLAY, SHEET
from recorder.language.short_forms.known_names import KnownNames
from recorder.language.short_forms.openings import calls_of
from recorder.language.short_forms.stories import COLON, story_start, with_colon_apart
from recorder.language.typos import with_typos_mended
from recorder.language.understanding import parser_of, understand_at
from recorder.language.words import Word, as_line, from_line
from rules import names
from rules.amounts import is_number
from rules.core.dues import short_name
from rules.core.state import AnyState
from rules.errors import AgainstTheRules, NameTaken, NotUnderstood, Problem, UnknownName

# Each try reads the whole line, so these bound the work.
_MOST_WORDS = 14
_LONGEST_LINE = 1000
_LONGEST_UNTRIED = 4
_SHORT_WORD = 3
_FOR_SECRET = ("secret", "secretly", "hidden", "hide", "private", "gm")
_NAMED_IN_PLAY = ("character", "clock", "faction", "contact")

Words = list[Word]


def meant_line(grammar: Grammar, words: Sequence[Word], state: AnyState, problem: Problem) -> str:
    """The first small change that gets the line recorded. Empty if there is none."""
    if len(as_line(words)) > _LONGEST_LINE or _reads_a_file(grammar, words, state):
        return ""
    # Any other order of the words would only dodge a taken name, or publish the notes.
    if isinstance(problem, NameTaken) or any("gm_note" in word.text.lower() for word in words[1:]):
        return ""
    apart = with_colon_apart(words)
    mark = story_start(apart)
    head, story = apart[:mark], apart[mark:]
    if not head:
        return ""
    is_secret = any((word.flag or word.text).lower() in _FOR_SECRET for word in head)
    for repaired, may_be_no_play in _repairs(grammar, head, story, state, problem):
        # An offer must not publish what was meant to be hidden.
        if is_secret and not _has_secret_flag(repaired := _flagged_secret(repaired)):
            continue
        line = _as_typed(repaired)
        is_new = line not in ("", _as_typed(apart))
        if is_new and _works(grammar, from_line(line), state, may_be_no_play):
            return line
    return ""


def _flagged_secret(words: Words) -> Words:
    mark = story_start(words)
    head = (Word("--secret") if w.text.lower() in _FOR_SECRET else w for w in words[:mark])
    return [*head, *words[mark:]]


def _has_secret_flag(words: Words) -> bool:
    return any(word.flag == "secret" for word in words)


def _repairs(
    grammar: Grammar, head: Words, story: Words, state: AnyState, problem: Problem
) -> Iterator[tuple[Words, bool]]:
    """Each with whether it may be another command than a line of play."""
    if isinstance(problem, AgainstTheRules):
        if problem.fits_with:
            yield [*head, Word(problem.fits_with), *story], False
        return
    if any(word.text.lower() in _FOR_SECRET for word in head):
        yield [*head, *story], False
    # Only a line of play can be tried out, so any other must be short, and refused for a word.
    is_for_a_word = isinstance(problem, NotUnderstood | UnknownName)
    needs_no_try = is_for_a_word and len(head) <= _LONGEST_UNTRIED
    for mended in with_typos_mended(grammar, head[:_MOST_WORDS], state):
        yield [*mended, *head[_MOST_WORDS:], *story], needs_no_try
    for words in _with_counts_before_the_story(head, story):
        yield words, False
    if len(head) <= _MOST_WORDS:
        for words in (*_completed(grammar, head, state), *_reordered(head, state)):
            yield [*words, *story], False
    # A name that is unknown may well be new, so the line is not cut short at it.
    may_be_new = isinstance(problem, UnknownName) and problem.kind in _NAMED_IN_PLAY
    if _is_narration(grammar, head, story, state):
        yield [Word("note"), *head, *story], False
    if may_be_new and not _trails_off(head):
        return
    if not story:
        for words in _with_a_colon(grammar, head, state):
            yield words, False
    commands = grammar.catalog.first_words(state.game)
    if head[0].text in commands and any(word.text in commands for word in head[1:3]):
        yield [*head[1:], *story], False  # As in `clock tick alarm`, and `set dex stress +2`.


def _with_counts_before_the_story(head: Words, story: Words) -> Iterator[Words]:
    text = [word for word in story[1:] if not word.flag]
    end = len(text)
    while end > 1 and is_count(text[end - 1]):
        end -= 1
    if end < len(text):
        yield [*head, *text[end:], COLON, *text[:end], *(word for word in story[1:] if word.flag)]


def _completed(grammar: Grammar, head: Words, state: AnyState) -> Iterator[Words]:
    """With the `d` of a bonus, a subcommand, or the name of whoever rolled last."""
    yield [Word(f"{w.text}d") if is_number(w.text) and w.text[0] in "+-" else w for w in head]
    seconds = grammar.catalog.subcommands(state.game, head[0].text.lower())
    if not (head[1:] and head[1].text.lower() in seconds):
        # Any words would do for a new thing's name, so that is tried last.
        in_order = sorted(seconds, key=lambda second: second == "new")
        yield from ([head[0], Word(second), *head[1:]] for second in in_order)
    who = state.last_roll.who if state.last_roll else None
    # Any words at all would do for the roller's new name.
    if who and head[0].text.lower() != "rename" and (roller := state.characters.get(who)):
        name = Word.of(short_name(state, roller))
        if any(
            names.matches(word.text, [(roller.name, who)])
            for word in head[:2]
            if not is_count(word)
        ):
            return
        yield [name, *head]
        yield [head[0], name, *head[1:]]


def _is_narration(grammar: Grammar, head: Words, story: Words, state: AnyState) -> bool:
    """A name, and then only words: `guard is down`."""
    known = KnownNames([SHEET], state)
    name, end = known.word_at(head, 0)
    rest = [*head[end:], *story]
    is_a_clause = len(rest) > 1 or any(word.text.endswith(("s", "ed")) for word in rest)
    if not is_a_clause or not known.matching(name.text) or any(map(is_count, head[end:])):
        return False
    roll = grammar.catalog.load(state.game, "roll")
    terms = {term.lower() for term in roll.signature.terms(state)}
    return not any(word.text.lower() in terms for word in head[end : end + 1])


def _trails_off(head: Words) -> bool:
    """Whether several words follow the line's numbers, as a story without its colon does."""
    return any(map(is_count, head)) and not any(is_count(w) or "=" in w.text for w in head[-2:])


def _reordered(head: Words, state: AnyState) -> Iterator[Words]:
    """With a known name one word earlier, or a number moved."""
    known = KnownNames([SHEET, CLOCK], state)
    is_name = [len(word.text) > 2 and bool(known.matching(word.text)) for word in head[:3]]
    # `doc heals moth` is about Moth.
    if is_name == [True, False, True] and not stem_in(head[1].text, OF_MONEY):
        yield head[1:]
    for at in range(1, len(is_name)):
        if is_name[at] and not any(is_name[:at]):
            yield [*head[: at - 1], head[at], head[at - 1], *head[at + 1 :]]
    for at in [n for n, word in enumerate(head) if is_count(word)][:2]:
        others = [*head[:at], *head[at + 1 :]]
        for to in (len(others), *range(2, min(len(others), 4))):
            yield [*others[:to], head[at], *others[to:]]


def _with_a_colon(grammar: Grammar, head: Words, state: AnyState) -> Iterator[Words]:
    """The longest start that is a line keeps the most. One small word is a slip, and no story."""
    end = len(head)
    while end > 1 and is_count(head[end - 1]):
        end -= 1
    people = KnownNames([SHEET], state)
    starts_with_a_name = head[0].text.lower() not in grammar.catalog.first_words(state.game)
    if not (starts_with_a_name or any(map(is_count, head))):
        return
    for at in range(min(end - 1, _MOST_WORDS), int(starts_with_a_name), -1):
        first = head[at].text
        if is_count(head[at]) or head[at].flag:
            return  # A number is part of the line.
        is_spent = is_number(head[at - 1].text) and head[at - 1].text[0] == "-"
        if (first in LINKS[:-2] and not is_spent) or (head[at - 1].text in LINKS and at + 1 == end):
            continue  # So is `to kira`, unless the amount says already which way it goes.
        is_known = len(first) > 2 and (
            people.matching(first) or _is_offered(grammar, head, at, state)
        )
        if first[:1].isupper() or (end - at > 1 and not is_known):
            yield [*head[:at], *head[end:], COLON, *head[at:end]]


def _is_offered(grammar: Grammar, head: Words, at: int, state: AnyState) -> bool:
    typed = head[at].text
    return len(typed) > _SHORT_WORD and bool(complete(grammar, head[:at], typed, state))


def _works(grammar: Grammar, words: Words, state: AnyState, may_be_no_play: bool) -> bool:
    with suppress(Problem):
        if _reads_a_file(grammar, words, state):
            return False
        meaning = understand_at(grammar, words, state)
        if isinstance(meaning, Bound) and LINE_OF_PLAY in meaning.command.signature.kinds:
            parser_of(grammar, meaning.context.values["line"])(state)
        if isinstance(meaning, ParsedLine):
            return not (meaning.doubt or refusal_of(meaning, state))
        return may_be_no_play
    return False


def _reads_a_file(grammar: Grammar, words: Sequence[Word], state: AnyState) -> bool:
    with suppress(Problem):
        return any(call.reads_a_file for call in calls_of(grammar, words, state))
    return False


def _as_typed(words: Words) -> str:
    """A colon goes on the word before it, as people type it."""
    if COLON not in words[1:]:
        return as_line(words)
    at = words.index(COLON, 1)
    return f"{as_line(words[:at])}: {as_line(words[at + 1 :])}".rstrip()
