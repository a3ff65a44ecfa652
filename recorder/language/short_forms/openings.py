"""Which command a line means, when a name comes first or its verb is inflected."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from recorder.language import english
from recorder.language.calls import Call
from recorder.language.command import Command, PlayCommand
from recorder.language.grammar import Grammar
from recorder.language.kinds import CHARACTER, CLOCK, SHEET
from recorder.language.short_forms.field_lines import field_line
from recorder.language.short_forms.known_names import KnownNames
from recorder.language.short_forms.several import MOST_NAMES
from recorder.language.short_forms.stories import COLON
from recorder.language.words import Word, from_line
from rules.amounts import is_amount, is_number
from rules.core.base import CREW
from rules.core.state import AnyState
from rules.errors import Problem
from rules.wording import only_if

_SHORTEST_VERB = 3
_MONEY = ("cred", "bitcred", "bitcreds", "credit")


def calls_of(grammar: Grammar, words: Sequence[Word], state: AnyState) -> list[Call]:
    """The commands that the line could mean, the likeliest first."""
    if len(words) > 1 and words[0].text.lower() == "secret" and not words[0].quoted:
        rest = words[2:] if words[1] is COLON else words[1:]
        if rest and (calls := _Opening(grammar, rest, state).calls()):
            return [Call(c.name, c.command, [*c.words, Word("--secret")]) for c in calls]
    return _Opening(grammar, words, state).calls()


def verbs_after(grammar: Grammar, name: Word, start: str, state: AnyState) -> Iterator[str]:
    """For Tab: the verbs that start so, and can follow this name."""
    opening = _Opening(grammar, [name], state)
    for verb in (*opening.verbs, *opening.phrases):
        if verb.startswith(start) and any(opening.said_of([name], verb, [])):
            yield verb


class _Opening:
    def __init__(self, grammar: Grammar, words: Sequence[Word], state: AnyState) -> None:
        self.grammar, self.catalog = grammar, grammar.catalog
        self.words, self.state, self.game = list(words), state, state.game
        self.phrases = self.catalog.phrases(self.game)
        self.verbs: dict[str, list[str]] = {}
        """The commands that each word can mean. `close` means `clock close`."""
        for name in self.catalog.names(self.game):
            self.verbs.setdefault(name.split()[-1], []).append(name)
        self.known = KnownNames([SHEET, CLOCK], state)
        self.characters = KnownNames([CHARACTER], state)
        self.roll = self.catalog.load(self.game, "roll").signature
        self.roll_terms = {term.lower() for term in self.roll.terms(state)}

    def calls(self) -> list[Call]:
        found: list[Call] = []
        ways = (
            self._turned_round,
            self._in_the_long_form,
            self._verb_first,
            self._name_second,
            self._name_first,
            self._after_roll,
            self._by_field,
        )
        for way in ways:
            with suppress(Problem):
                found += (call for call in way() if call not in found)
        others = [call for call in found if call.name != "roll"]
        return others if others and self._has_a_verb() else found

    def _has_a_verb(self) -> bool:
        """`dex assists kira` is no roll of Dex's with Kira's help."""
        _, rest = self._subjects()
        typed = rest[0].text.lower() if rest else ""
        is_inflected = english.stem_in(typed, (*self.verbs, *self.phrases)) not in ("", typed)
        return is_inflected and not english.stem_in(typed, self.roll_terms)

    def _call(self, name: str, words: Sequence[Word]) -> Call:
        return Call(name, self.catalog.load(self.game, name), list(words))

    def _turned_round(self) -> Iterator[Call]:
        """As in `new clock` and `end session`."""
        name = " ".join(word.text.lower() for word in reversed(self.words[:2]))
        if " " in name and name in self.catalog.names(self.game):
            yield self._call(name, self.words[2:])

    def _in_the_long_form(self) -> Iterator[Call]:
        yield self.grammar.call_of(self.words, lambda: self.state)

    def _verb_first(self) -> Iterator[Call]:
        first, *rest = self.words
        if verb := english.stem_in(first.text, self.phrases):
            if "{}" not in self.phrases[verb]:
                yield self._phrase(verb, [], rest)
            elif rest:
                name, end = self.known.word_at(rest, 0)
                yield self._phrase(verb, [name], rest[end:])
        elif verb := english.stem_in(first.text, self.catalog.first_words(self.game)):
            second = english.stem_in(rest[0].text, self.verbs) if rest else ""
            if f"{verb} {second}" in self.catalog.names(self.game):
                yield self._call(f"{verb} {second}", rest[1:])
            elif verb in self.catalog.names(self.game):
                yield self._call(verb, rest)
        elif (verb := english.stem_in(first.text, self.verbs)) and rest:
            name, end = self.known.word_at(rest, 0)
            yield from self.said_of([name], verb, rest[end:])

    def _name_first(self) -> Iterator[Call]:
        subjects, rest = self._subjects()
        if not subjects:
            return
        if len(subjects) == 1 and self.characters.matching(subjects[0].text):
            yield self._call("roll", [*subjects, *rest])
            if rest and english.stem_in(rest[0].text, self.roll_terms):
                return  # `vera contact marl` is that move, even with a contact who is unknown.
        if rest and "=" in rest[0].text[1:] and not rest[0].quoted:
            yield self._call("set", [*subjects, *rest])
        elif found := self._verb_in(rest) or self._payment_in(rest) or self._filler_as_verb(rest):
            yield from self.said_of(subjects, *found)
        elif rest and is_amount(rest[0].text) and not self.characters.matching(subjects[0].text):
            yield from self.said_of(subjects, "tick", rest)

    def _subjects(self) -> tuple[list[Word], list[Word]]:
        """The names that the line starts with, and the rest of it."""
        words, at = self.words, 0
        subjects: list[Word] = []
        while at < len(words) and len(subjects) <= MOST_NAMES:
            start = (
                at + 1 if subjects and words[at].text in ("and", "&") and words[at + 1 :] else at
            )
            word, end = self.known.word_at(words, start)
            word = word if word.quoted else Word(word.text.rstrip(","))
            is_name = word.text.lower() in english.EVERYONE or self.known.matching(word.text)
            if subjects and not self._is_whole_name(word):
                break
            if not is_name or word is COLON or word.flag:
                break
            subjects.append(word)
            at = end
        return subjects, words[at:]

    def _is_whole_name(self, word: Word) -> bool:
        """After the first name, a word that is also a verb or a term is that instead."""
        typed = word.text.lower()
        taken = (*self.verbs, *self.phrases, *self.roll.flags, *self.roll_terms)
        if english.stem_in(typed, taken) or any(name.startswith(typed) for name in taken):
            return False
        return not is_amount(typed)

    def _verb_in(self, words: list[Word]) -> tuple[str, list[Word]] | None:
        """The verb, and the words for it. An amount can come before it: `takes 2 stress`."""
        filler = (
            english.stem_in(words[0].text, (*english.GAINING, *english.LOSING)) if words[1:] else ""
        )
        rest = words[1:] if filler else words
        if rest[1:] and rest[0].text in ("a", "an", "the", "their", "his", "her"):
            rest = rest[1:]
        amount = rest[:1] if rest[1:] and is_amount(rest[0].text) else []
        rest = rest[len(amount) :]
        if not rest or rest[0].quoted or not (verb := self._verb(rest[0].text)):
            return None
        after = [*amount, *rest[1:]]
        if filler in english.LOSING:
            after = after or only_if(filler == "spend", Word("1"))
            if not after or not is_number(after[0].text):
                return None
            after[0] = Word(f"-{after[0].text.lstrip('+-−')}")
        return verb, after

    def _payment_in(self, words: list[Word]) -> tuple[str, list[Word]] | None:
        """As in `pays 40`, `pays 40 to dex` and `gives dex 2 cred`."""
        money = self.catalog.of_game(self.game).money
        if not (money and words[1:] and (verb := english.stem_in(words[0].text, english.OF_MONEY))):
            return None
        payee, at = self.known.word_at(words, 1)
        to = [Word("--to"), payee] if self._is_name(payee) else []
        amount, *rest = words[at if to else 1 :] or [payee]
        if not amount.text.isdigit():
            return None
        if rest and english.stem_in(rest[0].text, (money, *_MONEY)):
            rest = rest[1:]
        elif verb in self.catalog.of_game(self.game).not_of_money:
            return None
        return money, [Word(f"-{amount.text}") if verb in english.LOSING else amount, *to, *rest]

    def _filler_as_verb(self, words: list[Word]) -> tuple[str, list[Word]] | None:
        """As in `marks angry` and `spends 2`, where no other verb follows."""
        verb = english.stem_in(words[0].text, (*self.verbs, *self.phrases)) if words else ""
        return (verb, words[1:]) if verb in (*english.GAINING, *english.LOSING) else None

    def _after_roll(self) -> Iterator[Call]:
        """As in `roll engines` and `roll damage ghost`."""
        if (
            len(self.words) > 1
            and self.words[0].text.lower() == "roll" != self.words[1].text.lower()
        ):
            calls = _Opening(self.grammar, self.words[1:], self.state).calls()
            yield from (call for call in calls if call.command.signature.takes_dice)

    def _by_field(self) -> Iterator[Call]:
        if words := field_line(self.words, self.state, self.verbs):
            yield self._call("set", words)

    def _verb(self, typed: str) -> str:
        verbs = (*self.verbs, *self.phrases)
        if verb := english.stem_in(typed, verbs):
            return verb
        starting = [verb for verb in verbs if verb.startswith(typed.lower())]
        releases = self.catalog.first_words(self.game)
        starting = [verb for verb in starting if releases.get(verb) == 1] or starting
        return starting[0] if len(typed) >= _SHORTEST_VERB and len(starting) == 1 else ""

    def said_of(self, subjects: list[Word], verb: str, rest: list[Word]) -> Iterator[Call]:
        is_crew = [word.text.lower() for word in subjects] == [CREW]
        if verb in self.phrases and ("{}" in self.phrases[verb] or is_crew):
            yield self._phrase(verb, subjects, rest)
            return
        for name in self.verbs.get(verb, ()):
            command = self.catalog.load(self.game, name)
            if is_crew and not self._is_about(command, None):
                yield Call(name, command, rest)
            elif self._is_about(command, subjects[0]) and not self._has_object(command, rest):
                yield Call(name, command, [*subjects, *rest])

    def _is_about(self, command: Command, subject: Word | None) -> bool:
        """Whether its first argument can name this subject; or, with None, any sheet."""
        first = command.signature.kinds[:1]
        if not first or not first[0].known:
            return False
        if subject is None or subject.text.lower() in english.EVERYONE:
            return first[0].everyone is not None
        return bool(KnownNames(first, self.state).matching(subject.text))

    def _has_object(self, command: Command, rest: list[Word]) -> bool:
        """`doc heals moth` is not said of both."""
        several = isinstance(command, PlayCommand) and command.several
        return several and bool(rest) and self._is_name(rest[0])

    def _is_name(self, word: Word) -> bool:
        return (
            not is_amount(word.text) and len(word.text) > 2 and bool(self.known.matching(word.text))
        )

    def _name_second(self) -> Iterator[Call]:
        """An amount or a term can come before the name: `tick 2 on alarm`, `resist prowess dex`."""
        call = self.grammar.call_of(self.words, lambda: self.state)
        if len(call.words) < 2:
            return
        first, *rest = call.words
        if is_amount(first.text) or (call.command.bare_flags and not self._is_name(first)):
            is_link = rest[0].text in english.LINKS and len(rest) > 1
            name, end = self.known.word_at(rest, int(is_link))
            if not is_amount(name.text) and self._is_about(call.command, name):
                yield Call(call.name, call.command, [name, first, *rest[end:]])

    def _phrase(self, verb: str, subjects: list[Word], rest: list[Word]) -> Call:
        before, _, after = self.phrases[verb].partition("{}")
        named = subjects if "{}" in self.phrases[verb] else []
        words = [*from_line(before), *named, *from_line(after), *rest]
        return self.grammar.call_of(words, lambda: self.state)
