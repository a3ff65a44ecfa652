"""One line for several names: `stress all 1`, `cred kira +1 dex +1`, `clock close alarm vault`."""

from collections.abc import Iterator, Sequence

from recorder.language.command import Command
from recorder.language.english import EVERYONE
from recorder.language.short_forms.known_names import KnownNames
from recorder.language.words import Word
from rules.amounts import is_amount
from rules.core.state import AnyState
from rules.errors import Refusal

MOST_NAMES = 50

_JOINERS = ("and", "&", ",", "each")
_OF_AN_AMOUNT = ("to", "=", "+", "-")


def lines_for_each(command: Command, words: Sequence[Word], state: AnyState) -> list[list[Word]]:
    """The command's words for each name. Names share the words after them, and all share flags."""
    subject, flags = command.signature.kinds[0], command.signature.flags
    known, words = KnownNames([subject], state), list(_without_commas(words))
    groups: list[tuple[list[Word], list[Word]]] = []
    shared: list[Word] = []
    at = 0
    while at < len(words):
        word, end = known.word_at(words, at)
        if word.flag or (
            groups and not word.quoted and word.text in flags and not _sets(words, at)
        ):
            shared = words[at:]
            break
        at, rest = end, groups[-1][1] if groups else []
        can_be_a_name = not rest or is_amount(rest[-1].text) or "=" in rest[-1].text
        if can_be_a_name and word.text in _JOINERS:
            continue
        if can_be_a_name and (named := _named(word, known, command, state)):
            if rest or not groups:
                groups.append(([], []))
            groups[-1][0].extend(named)
        elif groups:
            rest.append(word)
        else:
            return []
    lines = [[name, *rest, *shared] for named, rest in groups for name in named[: MOST_NAMES + 1]]
    if len(lines) > MOST_NAMES:
        raise Refusal(f"One line takes {MOST_NAMES} names at most.", "Split it in two.")
    return lines


def _sets(words: Sequence[Word], at: int) -> bool:
    """`to 2` is an amount, though `to` may also be a flag."""
    return words[at].text == "to" and at + 1 < len(words) and is_amount(words[at + 1].text)


def _named(word: Word, known: KnownNames, command: Command, state: AnyState) -> list[Word]:
    typed, everyone = word.text.lower(), command.signature.kinds[0].everyone
    if not word.quoted and (is_amount(typed) or typed in _OF_AN_AMOUNT):
        return []
    found = known.matching(word.text)
    if everyone and typed in EVERYONE and typed not in map(str.lower, found):
        if not (cast := [Word.of(name) for name in everyone(state)]):
            raise Refusal("No player character is present.", "Name someone.")
        return cast
    return [word] if found else []


def _without_commas(words: Sequence[Word]) -> Iterator[Word]:
    """`kira,dex` and `kira,` as plain words. A comma in a field's value stays."""
    for word in words:
        if word.quoted or word.flag or "=" in word.text or "," not in word.text:
            yield word
        else:
            yield from map(Word, filter(None, word.text.split(",")))
