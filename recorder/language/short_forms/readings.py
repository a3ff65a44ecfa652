"""Reading a line by its short forms. They are tried in a fixed order, so it has one meaning."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from recorder.campaign.parsed_line import Doubt, ParsedLine
from recorder.campaign.rehearsal import refusal_of, rehearse
from recorder.language.calls import Bound, Call, bind_command, parse_play
from recorder.language.command import Command, PlayCommand
from recorder.language.dice_words import are_digit_faces
from recorder.language.english import EVERYONE
from recorder.language.grammar import Grammar
from recorder.language.rewrite import Rewrite
from recorder.language.short_forms import stories
from recorder.language.short_forms.arguments import Manner, sorted_shortly
from recorder.language.short_forms.endings import flags_ending
from recorder.language.short_forms.gm_notes import with_gm_notes_whole
from recorder.language.short_forms.known_names import KnownNames
from recorder.language.short_forms.openings import calls_of
from recorder.language.short_forms.several import lines_for_each
from recorder.language.short_forms.stories import COLON, Parted
from recorder.language.spelling import flag_words
from recorder.language.words import SortedWords, Word, as_line
from rules.core.base import Event
from rules.core.state import AnyState
from rules.core.together import together
from rules.errors import AgainstTheRules, NotUnderstood, Problem

_MANNERS = (Manner(), Manner(long_values=True), Manner(bare_story=True))
_MOST_WORDS = 300
"""Before the story, in a line with no free text. Each is tried in many ways."""


class Reading(Struct, frozen=True):
    meaning: ParsedLine | Bound
    long_form: str
    """Empty for a line about several names, which has none."""
    story: Sequence[Word] = ()


def read_shortly(
    grammar: Grammar, words: Sequence[Word], state: AnyState, other_than: str = ""
) -> Reading | None:
    """None if the line names no command. Raises the problem of the last one that it could mean."""
    problem, apart = None, stories.with_colon_apart(words)
    calls = calls_of(grammar, apart, state)
    takes_free_text = any(call.command.signature.text_from is not None for call in calls)
    if not takes_free_text and (whole := with_gm_notes_whole(words)) is not words:
        calls = calls_of(grammar, apart := stories.with_colon_apart(whole), state)
    for call in calls:
        is_too_long = call.command.signature.text_from is None and _is_too_long(apart)
        if is_too_long or call.name.split()[0] == other_than:
            continue
        try:
            return _read_call(call, state, as_line(words))
        except Problem as found:
            if call.is_final(found):
                raise
            problem = found
    if problem:
        raise problem
    return None


def added_shortly(
    name: str, command: Command, words: Sequence[Word], state: AnyState, *, splits_digits: bool
) -> Iterator[SortedWords]:
    """The ways to read the words of `also` for an earlier line's command."""
    # The line's own command would stand before these words.
    whole = with_gm_notes_whole([Word(name), *words])[1:]
    if _is_too_long(apart := stories.with_colon_apart(whole)):
        return
    for parted in stories.partings(apart, command.signature, None):
        for manner in _MANNERS[:2]:
            with suppress(Problem):
                added = sorted_shortly(command, parted.words, state, manner, added=True)
                added.flags += parted.flags
                yield _spelled_out(name, command, added, state, splits_digits, added=True)


def _is_too_long(words: Sequence[Word]) -> bool:
    return stories.story_start(words) > _MOST_WORDS


def _read_call(call: Call, state: AnyState, said: str) -> Reading:
    """Raises the first problem that it meets, if no way works."""
    problems: list[Problem] = []
    if call.command.signature.line_from is not None:
        return _read_holder(call, state)
    for parted in stories.partings(call.words, call.command.signature, _text_at(call, state)):
        ways: list[Callable[..., Reading | None]] = [
            partial(_read_one, manner=manner) for manner in _MANNERS
        ]
        if isinstance(call.command, PlayCommand) and call.command.several:
            ways.insert(1, _read_several)
        for way in ways:
            try:
                stories.check_ending(parted, call.command.signature)
                if reading := way(call, parted, state, said):
                    return reading
            except Problem as problem:
                if call.is_final(problem):
                    raise
                problems.append(problem)
    raise _one_at_a_time(call, state) or problems[0]


def _one_at_a_time(call: Call, state: AnyState) -> Problem | None:
    """The refusal of `all`, where a command takes one name."""
    command, first = call.command, call.command.signature.kinds[:1]
    if not (isinstance(command, PlayCommand) and first and first[0].everyone and call.words):
        return None
    typed = call.words[0].text.lower()
    if command.several or typed not in EVERYONE or KnownNames(first, state).matching(typed):
        return None
    return NotUnderstood(f"`{call.name}` takes one name at a time.", "Type a line for each.")


def _read_holder(call: Call, state: AnyState) -> Reading:
    """A command such as `amend` holds a line, which is read later, at its place in the story."""
    words = sorted_shortly(call.command, call.words, state, Manner())
    bound = bind_command(call.name, call.command, words, lambda: state)
    return Reading(bound, _long_form(call.name, words))


def _text_at(call: Call, state: AnyState) -> int | None:
    signature = call.command.signature
    if signature.text_from is None:
        return None
    words, at = call.words, 0
    for kind in signature.kinds[: signature.text_from]:
        if at < len(words) and words[at] is not COLON:
            at = KnownNames([kind], state).word_at(words, at)[1]
    return at


def _read_one(call: Call, parted: Parted, state: AnyState, said: str, manner: Manner) -> Reading:
    name, command = call.name, call.command
    if not isinstance(command, PlayCommand):
        words = _sorted(call, parted, state, manner, False)
        return Reading(bind_command(name, command, words, lambda: state), _long_form(name, words))

    def read(splits_digits: bool) -> tuple[ParsedLine, SortedWords]:
        words = _sorted(call, parted, state, manner, splits_digits)
        return parse_play(name, command, words, state, said), words

    parsed, words = read(False)
    has_digits = any(are_digit_faces(w.text.rpartition("=")[2]) for w in words.positional)
    if has_digits and (refusal := refusal_of(parsed, state)):
        with suppress(Problem):
            split, split_words = read(True)
            if not (isinstance(refusal, AgainstTheRules) and refusal_of(split, state)):
                parsed, words = split, split_words
    parsed.doubt = parsed.doubt or _doubt_of_story(call, parted, words, state)
    return Reading(parsed, _long_form(name, words), parted.story)


def _read_several(call: Call, parted: Parted, state: AnyState, said: str) -> Reading | None:
    name, command = call.name, call.command
    assert isinstance(command, PlayCommand)
    each = [
        parse_play(name, command, _sorted(call, replace(parted, words=words), state), state, said)
        for words in lines_for_each(command, parted.words, state)
    ]
    if not each:
        return None
    parsed = replace(each[0], intent=together([line.intent for line in each]))
    return Reading(parsed, "", parted.story)


def _sorted(
    call: Call,
    parted: Parted,
    state: AnyState,
    manner: Manner = _MANNERS[0],
    splits_digits: bool = False,
) -> SortedWords:
    words = sorted_shortly(call.command, parted.words, state, manner)
    if parted.story and "message" not in call.command.signature.flags:
        raise NotUnderstood(f"`{call.name}` takes no story.", call.command.hint)
    if parted.story and "--message" in dict(words.flags):
        raise NotUnderstood("This line has two stories.", "Give it after a colon, or after -m.")
    if parted.story and call.name == "roll" and len(words.positional) == 1:
        raise NotUnderstood("A name and a story are no roll.", "For the story alone, use `note`.")
    words.flags += parted.flags
    return _spelled_out(call.name, call.command, words, state, splits_digits)


def _spelled_out(
    name: str,
    command: Command,
    words: SortedWords,
    state: AnyState,
    splits_digits: bool,
    *,
    added: bool = False,
) -> SortedWords:
    """Let each kind spell out its own short forms: the values of flags, and then from the end."""

    def events_of(trial: SortedWords) -> Sequence[Event]:
        assert isinstance(command, PlayCommand)
        return rehearse(parse_play(name, command, trial, state), state, forced=True).events

    signature = command.signature
    for at, (flag, value) in enumerate(words.flags):
        kind = signature.flags[flag.lstrip("-")].kind
        if value and kind and kind.spell_out:
            alone = SortedWords([], [value])
            kind.spell_out(Rewrite(state, alone, 0, events_of))
            words.flags[at] = flag, alone.positional[0]
    for position, kind in reversed(list(enumerate(signature.kinds))):
        start = 0 if added else min(position, signature.leading)
        if kind.spell_out and words.positional[start:] and (not added or kind.recognises):
            kind.spell_out(Rewrite(state, words, start, events_of, splits_digits))
    return words


def _doubt_of_story(
    call: Call, parted: Parted, words: SortedWords, state: AnyState
) -> Doubt | None:
    """A story stands whole, even if it ends in `secret`, or in a flag with a name."""
    story, flags = flags_ending(parted.story, call.command.signature, state)
    if len(flags) < 2 and flags != [Word("--secret")]:
        return None
    kept = [flag for flag in words.flags if flag[0] != "--message"]
    line = _long_form(call.name, SortedWords([*kept, *Parted([], story).flags], words.positional))
    ending = as_line(parted.story[len(story) :])
    return Doubt(f'"{ending}" was taken as part of the story.', f"{line} {as_line(flags)}")


def _long_form(name: str, words: SortedWords) -> str:
    parts = [*words.positional, *words.inner_line, *flag_words(words.flags)]
    return f"{name} {as_line(parts)}".rstrip()
