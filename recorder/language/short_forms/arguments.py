"""Sorting a command's words when names have no quotes, and flags no dashes."""

from collections.abc import Sequence
from difflib import get_close_matches
from itertools import count

from msgspec import Struct

from recorder.language import english
from recorder.language.command import Command, PlayCommand
from recorder.language.dice_words import is_count
from recorder.language.flags import gives_way, sort_words
from recorder.language.parameters import Option
from recorder.language.short_forms.endings import flags_ending, secret_opening
from recorder.language.short_forms.known_names import KnownNames
from recorder.language.short_forms.stories import ends_in_a_number
from recorder.language.signature import REQUIRED
from recorder.language.words import SortedWords, Word, as_free_text
from rules import names
from rules.core.state import AnyState
from rules.errors import NotUnderstood

_SHORTEST_PREFIX = 3
_TYPO = 0.8
# Each word that may stand anywhere is tried against every name and term.
_MOST_IN_ANY_ORDER = 60


class Manner(Struct, frozen=True):
    """How far words are taken to run on. The strictest is tried first."""

    long_values: bool = False
    """A flag's text goes on until a word that means something else."""
    bare_story: bool = False


def sorted_shortly(
    command: Command, words: Sequence[Word], state: AnyState, manner: Manner, *, added: bool = False
) -> SortedWords:
    """As `sort_words`, which still checks the flags once each has its dashes."""
    sorter = _Sorter(command, words, state, manner, added)
    if inner_line := sorter.sort():
        return sort_words(command, [*sorter.flags, *sorter.placed, *inner_line], state)
    return SortedWords(sort_words(command, sorter.flags, state).flags, sorter.placed)


class _Sorter:
    def __init__(
        self, command: Command, words: Sequence[Word], state: AnyState, manner: Manner, added: bool
    ) -> None:
        self.command, self.signature = command, command.signature
        self.words, self.state, self.manner = words, state, manner
        self.leading = 0 if added else self.signature.leading
        self.text_from = None if added else self.signature.text_from
        self.cuts_short = (added or command.bare_flags) and manner == Manner()
        self.terms = [(term, term) for term in self.signature.terms(state)]
        self.exact_terms = {term.lower() for term, _ in self.terms}
        self.known = KnownNames(self.signature.kinds, state)
        self.known_last = KnownNames(self.signature.kinds[self.leading :], state)
        self._known_by: dict[str, KnownNames] = {}
        self.at = 0
        self._end_of_prose = -1
        self.placed: list[Word] = []
        self.flags: list[Word] = []

    def sort(self) -> Sequence[Word]:
        """Fill `flags` and `placed`. Gives the line that the command holds, if any."""
        words, steps = self.words, count()
        while self.at < len(words):
            word = words[self.at]
            if self.command.bare_flags and next(steps) > _MOST_IN_ANY_ORDER:
                raise NotUnderstood("That line has too many words.", "A story goes after a colon.")
            if word.text == "--" and not word.quoted and not self._is_in_text():
                self.placed += words[self.at + 1 :]
                break
            if word.flag:
                self._take_dashed(word)
            elif (
                self.signature.line_from is not None
                and len(self.placed) >= self.signature.line_from
            ):
                return words[self.at :]
            elif len(self.placed) < self.leading:
                self._place(*self._known_at(len(self.placed)).word_at(words, self.at))
            elif self.text_from is not None:
                self._take_text()
            elif not (self._take_story() or self._take_bare_flag() or self._take_implied()):
                self._take_other()
        self._part_text_from_flags()
        return ()

    def _place(self, word: Word, end: int) -> None:
        self.placed.append(word)
        self.at = end

    def _known_at(self, position: int) -> KnownNames:
        return KnownNames([self.signature.kinds[position]], self.state)

    def _known_for(self, option: Option) -> KnownNames:
        if option.name not in self._known_by:
            self._known_by[option.name] = KnownNames([option.kind], self.state)
        return self._known_by[option.name]

    def _is_in_text(self) -> bool:
        return self.text_from is not None and len(self.placed) > self.text_from

    def _take_text(self) -> None:
        self._place(*self.known_last.word_at(self.words, self.at))

    def _part_text_from_flags(self) -> None:
        if self.text_from is None or len(self.placed) <= self.text_from:
            return
        text, argument = self.placed[self.text_from :], self.signature.arguments[self.text_from]
        if "secret" in self.signature.flags and secret_opening(text):
            text, self.flags = text[1:], [*self.flags, Word("--secret")]
        is_needed = argument.default is REQUIRED or argument.declared.kind.is_prose
        text, flags = flags_ending(text, self.signature, self.state, keep=int(is_needed))
        self.placed[self.text_from :] = text
        self.flags += flags

    def _take_dashed(self, word: Word) -> None:
        option = self.signature.flags.get((word.flag or "").lower())
        self.at += 1
        self.flags.append(word)
        if option:
            self._take_value(option)

    def _take_value(self, option: Option) -> None:
        words, kind = self.words, option.kind
        if kind is None or self.at >= len(words) or words[self.at].flag:
            return
        known = self._known_for(option)
        if self._is_link() and known.matching(words[self.at + 1].text):
            self.at += 1
        value, end = known.word_at(words, self.at)
        runs_on = self.manner.long_values and not (kind.known or value.quoted)
        if runs_on and kind.is_prose:
            while end < len(words) and not (words[end].flag or self._means_something(words[end])):
                end += 1
            value = Word.of(as_free_text(words[self.at : end]))
        self.flags.append(value)
        self.at = end
        if kind.is_prose and not value.quoted:
            self._end_of_prose = end

    def _take_bare_flag(self) -> bool:
        word = self.words[self.at]
        if word.quoted or self.known_last.run_at(self.words, self.at):
            return False
        pair = "-".join(w.text.lower() for w in self.words[self.at : self.at + 2])
        if self.at + 1 < len(self.words) and pair in self.signature.flags:
            option, self.at = self.signature.flags[pair], self.at + 2
        elif found := self._flag_named(word):
            option, self.at = found, self.at + 1
        else:
            return self._take_name_and_flag()
        self.flags.append(Word(option.name))
        self._take_value(option)
        return True

    def _take_name_and_flag(self) -> bool:
        """As in `dex assists`."""
        for option in self._options():
            name, end = self._known_for(option).word_at(self.words, self.at)
            verb = self.words[end].text.lower() if end < len(self.words) else ""
            is_said_of_them = verb != option.name[2:] and english.stem_in(verb, [option.name[2:]])
            if is_said_of_them and self._known_for(option).matching(name.text):
                self.flags += [Word(option.name), name]
                self.at = end + 1
                return True
        return False

    def _flag_named(self, word: Word) -> Option | None:
        typed, flags = word.text.lower(), self.signature.flags
        if not typed[:1].isalpha() or english.stem_in(typed, self.exact_terms):
            return None
        if not self.command.bare_flags and self._is_part_of_a_sentence(word):
            return None
        if typed == "secret" and self.command.bare_flags and self._is_an_adjective():
            return None
        if self._is_link() and (
            self._is_term(following := self.words[self.at + 1])
            or (typed == "to" and is_count(following))
        ):
            return None  # As in `resist dex with prowess`, and `cred kira to 0`.
        if len(typed) > 1 and (stem := english.stem_in(typed, flags)) and len(stem) > 1:
            terms = list(self.exact_terms) if len(self.placed) == self.leading > 0 else []
            return None if gives_way(flags[stem], typed, self.state, terms) else flags[stem]
        can_be_short = self.cuts_short or (
            self.command.bare_flags and len(typed) >= _SHORTEST_PREFIX
        )
        starting = sorted(self.signature.flags_starting(typed), key=len)
        if not (can_be_short and starting) or names.matches(typed, self.terms):
            return None
        return flags[starting[0]] if all(n.startswith(starting[0]) for n in starting) else None

    def _is_part_of_a_sentence(self, word: Word) -> bool:
        """A new name or a field's text may have a flag's word in it: "The secret door"."""
        if word.text[:1].isupper() or english.ends_a_noun_phrase(self.placed[self.leading :]):
            return True
        is_last = self.at + 1 == len(self.words)
        return word.text in ("force", "message") and not is_last

    def _is_an_adjective(self) -> bool:
        """As in `acquire secret plans`."""
        return any(
            word.text.isalpha()
            and word.text.islower()
            and not (self._means_something(word) or self._is_named(word))
            for word in self.words[self.at + 1 : self.at + 2]
        )

    def _take_implied(self) -> bool:
        word = self.words[self.at]
        if self.manner.bare_story or self._is_term(word) or self.known_last.matching(word.text):
            return False
        if self._end_of_prose == self.at:
            return False  # The clock in `bargain tick alarm` is the bargain's.
        for option in (option for option in self._options() if option.implied):
            known = self._known_for(option)
            name, end = known.word_at(self.words, self.at)
            is_name = len(name.text) >= _SHORTEST_PREFIX and known.matching(name.text)
            if is_name and not is_count(name) and Word(option.name) not in self.flags:
                self.flags += [Word(option.name), name]
                self.at = end
                return True
        return False

    def _take_other(self) -> None:
        words = self.words
        word, end = self.known_last.word_at(words, self.at)
        pair = "-".join(w.text.lower() for w in words[self.at : self.at + 2])
        if end > self.at + 1 or word.quoted:
            self._place(word, end)
        elif pair != word.text.lower() and pair in self.exact_terms:
            self._place(Word(pair), self.at + 2)
        elif self._is_link() and self.command.bare_flags and self._is_named(words[self.at + 1]):
            self.at += 1
        elif (stem := english.stem_in(word.text, self.exact_terms)) and not self._is_known(word):
            self._place(Word(stem), end)
        else:
            self._place(word, end)

    def _take_story(self) -> bool:
        """Only once the line is complete, and never from a word that could be a slip."""
        word, command = self.words[self.at], self.command
        if not (self.manner.bare_story and isinstance(command, PlayCommand)):
            return False
        if len(self.placed) < sum(a.default is REQUIRED for a in self.signature.arguments):
            return False
        is_capital = word.text[:1].isupper() or word.quoted
        if not is_capital and (self._means_something(word) or self._is_a_typo(word)):
            return False
        end = next((n for n in range(self.at, len(self.words)) if self.words[n].flag), None)
        story = list(self.words[self.at : end])
        follows_a_number = self.at > 0 and is_count(self.words[self.at - 1])
        is_sentence = is_capital and follows_a_number and (word.quoted or len(story) > 1)
        self.manner = Manner()  # Only the first word that means nothing can start it.
        if not (command.bare_story or is_sentence) or ends_in_a_number(story):
            return False
        self.at += len(story)
        story, flags = flags_ending(story, self.signature, self.state)
        self.flags += [Word("--message"), Word.of(as_free_text(story)), *flags]
        return True

    def _options(self) -> list[Option]:
        return [
            o.declared for o in self.signature.options if o.declared.kind and o.declared.kind.known
        ]

    def _is_link(self) -> bool:
        words, at = self.words, self.at
        return at + 1 < len(words) and not words[at].quoted and words[at].text in english.LINKS

    def _is_term(self, word: Word) -> bool:
        return bool(
            english.stem_in(word.text, self.exact_terms) or names.matches(word.text, self.terms)
        )

    def _is_known(self, word: Word) -> bool:
        return bool(self.known_last.matching(word.text))

    def _is_named(self, word: Word) -> bool:
        if is_count(word):
            return False
        implied = (self._known_for(option) for option in self._options() if option.implied)
        is_link = word.text in english.LINKS
        return (
            is_link
            or self._is_term(word)
            or any(k.matching(word.text) for k in (self.known_last, *implied))
        )

    def _means_something(self, word: Word) -> bool:
        typed = word.text.lower()
        if word.quoted or typed in english.LINKS[-2:]:
            return False
        recognised = any(k.recognises(word.text) for k in self.signature.kinds if k.recognises)
        if recognised or is_count(word) or (typed in self.signature.flags and len(typed) > 1):
            return True
        known = (*self.exact_terms, *self.signature.flags)
        return len(typed) > _SHORTEST_PREFIX and any(name.startswith(typed) for name in known)

    def _is_a_typo(self, word: Word) -> bool:
        known = [*self.exact_terms, *self.signature.flags]
        return bool(get_close_matches(word.text.lower()[:40], known, 1, _TYPO))
