"""What both engines' lines about abilities share."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from recorder.language import names as known_names
from recorder.language.kinds import phrase
from recorder.language.known import Fit, Match, Thing
from recorder.language.parameters import Kind
from recorder.language.scan import AnyScan
from recorder.language.suggestions import Suggestion, named
from rules import names
from rules.core.state import AnyState

_LONGEST_NAME = 6
_SHORT_NAME = 3


def _listed(state: AnyState) -> Iterator[Thing]:
    return known_names.listed(state.game.ability_names())


def _name_at(scan: AnyScan, at: int) -> Match | None:
    """An ability's name is one that the game lists, or runs to a colon, or is all of a few words.

    Otherwise it is one word, and the rest says what it does.
    """
    words, tokens = scan.words, scan.tokens
    is_passed_over = any(tag.role in ("filler", "naming") for tag in words.tags(at))
    if not (scan.has_its_verb and scan.value("who")) or scan.value("name") is not None:
        return None
    if tokens[at].kind == "quoted":
        return Match(at + 1, tokens[at].text.strip())
    if tokens[at].kind != "word" or (is_passed_over and tokens[at].text.islower()):
        return None
    if (listed := known_names.find_at(words, _listed, at)) and listed.fit == Fit.WHOLE:
        return listed
    end = at + 1
    while words.goes_on(end) and end <= at + _LONGEST_NAME and tokens[end].kind != "quoted":
        end += 1
    has_capitals = all(
        not t.text.islower() or words.is_one_of(n, "small")
        for n, t in enumerate(tokens[at:end], at)
    )
    is_a_sentence = tokens[end - 1].pause == "." and tokens[end - 1].text.islower()
    is_marked = end < len(tokens) and (
        tokens[end].kind in ("colon", "quoted") or tokens[end - 1].pause == ","
    )
    is_short = end <= at + _SHORT_NAME and not (tokens[at].has_a_capital and not has_capitals)
    if end > at + _LONGEST_NAME or is_a_sentence or not (is_marked or has_capitals or is_short):
        end = scan.line.word_end(at)
        if all(words.goes_on(n) and tokens[n].has_a_capital for n in (end, end + 1)):
            scan.refuse(end, "It is unclear where the name ends.", "Put a colon after it.")
    return Match(end, scan.line.cut(at, end), Fit.FIRST_WORD, texts=((at, end),))


def ability_name(suggest: Callable[[Any], Iterable[Suggestion]]) -> Kind:
    return replace(phrase("NAME", "ability's name"), match=_name_at, suggest=suggest)


def check_is_an_ability(scan: AnyScan) -> None:
    """Refuse loose words as a new ability's name, as in `kira advances on the guards`."""
    for piece in scan.filled.get("ability", ()):
        first, before = scan.tokens[piece.start], scan.tokens[piece.start - 1]
        is_cued = before.kind == "flag" or scan.words.end_of(piece.start - 1, "before", "ability")
        is_listed = names.matches(piece.value, ((n, n) for n in scan.state.game.ability_names()))
        if (
            first.text[:1].islower()
            and first.kind != "quoted"
            and not (is_cued or is_listed or before.key == "ability")
        ):
            hint = "A new ability goes after --ability, and a story after a colon."
            scan.refuse(piece.start, f'"{scan.typed(piece.start)}" means nothing here.', hint)


def offered(
    typed: str, lists: Iterable[Iterable[Any]], held: Iterable[str]
) -> Iterator[Suggestion]:
    """The abilities that Tab offers, leaving out those already held.

    The sheet's own playbook is used, or every playbook if none of its abilities fits.
    """
    own, every = map(list, lists)
    is_own = names.matches(typed, ((one.name, one) for one in own)) if typed else own
    known = set(held)
    return (
        named(one.name, one.text) for one in (own if is_own else every) if one.name not in known
    )
