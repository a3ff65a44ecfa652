"""Completing a word, for the prompt and for the shell. Each parameter's kind says what fits."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from recorder.language.calls import Call
from recorder.language.command import Command, PlayCommand
from recorder.language.flags import sort_words
from recorder.language.grammar import Grammar
from recorder.language.kinds import ADDED_WORDS, CLOCK, SHEET
from recorder.language.parameters import Kind
from recorder.language.short_forms.arguments import Manner, sorted_shortly
from recorder.language.short_forms.known_names import KnownNames
from recorder.language.short_forms.openings import calls_of, verbs_after
from recorder.language.short_forms.stories import COLON, STORY_FLAGS, with_colon_apart
from recorder.language.signature import REQUIRED
from recorder.language.suggestions import (
    AnyCursor,
    Cursor,
    Suggestion,
    characters,
    fitting,
    named,
    plain,
)
from recorder.language.words import SortedWords, Word
from rules.core.state import AnyState
from rules.errors import Problem
from rules.wording import only_if

# This stands for the word being typed, so that the parser's own sorting says what that word is.
_AT_CURSOR = Word("\0", quoted=True)


def complete(
    grammar: Grammar, words: Sequence[Word], typed: str, state: AnyState | None
) -> list[Suggestion]:
    """What could stand after `words`, and start as `typed`."""
    with suppress(Problem):
        return _Completion(grammar, typed, state).after(words)
    return []


class _Completion:
    def __init__(self, grammar: Grammar, typed: str, state: AnyState | None) -> None:
        self.grammar = grammar
        self.catalog = grammar.catalog
        self.typed = typed
        self.state = state
        self.game = state.game if state else None

    def after(self, words: Sequence[Word], *, play_only: bool = False) -> list[Suggestion]:
        if not words:
            return list(self._first_words(play_only))
        if any(word is COLON for word in with_colon_apart(words)):
            return []
        first = words[0].text.lower()
        if first == "help":
            return list(self._first_words(play_only)) if len(words) == 1 else []
        found: list[Suggestion] = []
        if len(words) == 1 and (seconds := self.catalog.subcommands(self.game, first)):
            found = [
                Suggestion(one.text, self.catalog.load(self.game, f"{first} {one.text}").summary)
                for one in fitting(self.typed, plain(seconds))
            ]
            if first not in self.catalog.names(self.game):
                return found
        if self.state is None:
            return found + self._in_call(self.grammar.call_of(words, lambda: None))
        calls = calls_of(self.grammar, words, self.state)
        # Once a verb follows a name, the rest is that command's, unless it is also a roll's flag.
        if calls and calls[0].name == "roll" and not self._goes_on_a_roll(calls[0]):
            calls = calls[-1:]
        found += self._in_call(calls[0]) if calls else []
        return found or self._verbs(words, self.state)

    def _goes_on_a_roll(self, roll: Call) -> bool:
        return len(roll.words) > 1 and roll.words[1].text.lower() in roll.command.signature.flags

    def _verbs(self, words: Sequence[Word], state: AnyState) -> list[Suggestion]:
        name, end = KnownNames([SHEET, CLOCK], state).word_at(words, 0)
        if end < len(words) or not self.typed:
            return []
        return list(plain(verbs_after(self.grammar, name, self.typed.lower(), state)))

    def _first_words(self, play_only: bool) -> Iterator[Suggestion]:
        catalog, game = self.catalog, self.game
        cast = characters(self.state) if self.state else ()
        for one in fitting(self.typed, [*cast, *plain(catalog.first_words(game))]):
            if one.name:
                yield one
            elif one.text not in catalog.names(game):
                yield replace(one, about=", ".join(catalog.subcommands(game, one.text)))
            elif isinstance(command := catalog.load(game, one.text), PlayCommand) or not play_only:
                yield replace(one, about=command.summary)

    def _in_call(self, call: Call) -> list[Suggestion]:
        command = call.command
        words = [*call.words, _AT_CURSOR]
        if self.state is None or command.signature.line_from is not None:
            placed = sort_words(command, words, self.state)
        elif _is_in_a_story(call.words):
            flags = _flags(command, SortedWords(), "--") if self.typed[:1] == "-" else ()
            return fitting(self.typed, flags)
        else:
            placed = sorted_shortly(command, words, self.state, Manner())
        if not placed.inner_line:
            return self._in_command(command, placed)
        if self.state and ADDED_WORDS in command.signature.kinds:
            return self._added(placed.inner_line, self.state)
        if self.typed.startswith("-") and len(placed.inner_line) == 1:
            return fitting(self.typed, _flags(command, placed, "--"))
        return self.after(placed.inner_line[:-1], play_only=True)

    def _added(self, words: Sequence[Word], state: AnyState) -> list[Suggestion]:
        """`also` takes the words of whichever line it adds to."""
        found: list[Suggestion] = []
        for name in self.catalog.of_game(state.game).often_added_to:
            command = self.catalog.load(state.game, name)
            try:
                placed = sort_words(command, words, state, added=True)
            except Problem:
                continue
            if placed.flags and _is_cursor(placed.flags[-1][1]):
                return self._in_command(command, placed)
            found += _flags(command, placed, "--" if self.typed.startswith("-") else "")
            found += map(named, command.signature.terms(state))
        return fitting(self.typed, found)

    def _in_command(self, command: Command, placed: SortedWords) -> list[Suggestion]:
        typed, flags = self.typed, command.signature.flags
        before = [word.text for word in placed.positional if not _is_cursor(word)]
        if placed.flags and _is_cursor(placed.flags[-1][1]):
            kind = flags[placed.flags[-1][0].lstrip("-")].kind
            return fitting(typed, _values([kind], Cursor(typed, self.state, before)))
        if not typed.startswith("-"):
            return fitting(typed, self._for_arguments(command, placed, before))
        flag, equals, value = typed.partition("=")
        if not equals or flag.lstrip("-") not in flags:
            return fitting(typed, _flags(command, placed, "--"))
        values = _values([flags[flag.lstrip("-")].kind], Cursor(value, self.state, before))
        return [replace(one, text=f"{flag}={one.text}") for one in fitting(value, values)]

    def _for_arguments(
        self, command: Command, placed: SortedWords, before: list[str]
    ) -> list[Suggestion]:
        signature, position = command.signature, len(before)
        if position < signature.leading:
            kinds, within = signature.kinds[position : position + 1], []
        else:
            within = before[signature.leading :]
            in_text = bool(within) and signature.text_from is not None
            kinds = [] if in_text else signature.kinds[signature.leading :]
        found = _values(kinds, Cursor(self.typed, self.state, before, within))
        if isinstance(command, PlayCommand) and command.several and self.typed:
            subject = signature.kinds[0]
            found += _values([subject], Cursor(self.typed, self.state, before)) if position else []
            found += plain(only_if(subject.everyone and not position, "all"))
        if command.bare_flags and position >= signature.leading:
            # As in a line, a later release's flag gives way to a name or a term.
            is_taken = self.typed and fitting(self.typed, found)
            flags = _flags(command, placed, "")
            return [
                *found,
                *(f for f in flags if signature.flags[f.text].release == 1 or not is_taken),
            ]
        is_complete = position >= sum(a.default is REQUIRED for a in signature.arguments)
        if not is_complete or signature.text_from is not None or fitting(self.typed, found):
            return found
        return list(_flags(command, placed, "" if self.typed else "--"))


def _is_in_a_story(words: Sequence[Word]) -> bool:
    return any(word.flag in STORY_FLAGS for word in words[:-1]) and not words[-1].quoted


def _is_cursor(word: Word | None) -> bool:
    return word is not None and word.text == _AT_CURSOR.text


def _values(kinds: Iterable[Kind | None], cursor: AnyCursor) -> list[Suggestion]:
    found: list[Suggestion] = []
    for kind in filter(None, kinds):
        with suppress(Problem):  # There is no campaign, or an earlier word names nothing.
            found += kind.suggest(cursor)
    return found


def _flags(command: Command, placed: SortedWords, dashes: str) -> Iterator[Suggestion]:
    given = dict(placed.flags)
    for option in (parameter.declared for parameter in command.signature.options):
        if option.repeats or option.name not in given:
            yield Suggestion(dashes + option.name.lstrip("-"), option.help)
