"""The kinds of slot that the commands of 2d6 games share."""

from collections.abc import Callable, Iterable, Iterator
from operator import add
from typing import Annotated

from msgspec.structs import replace

from recorder.language import numbers
from recorder.language.context import Context
from recorder.language.kinds import CHARACTER, terms_of
from recorder.language.known import Known, Match, Thing, known
from recorder.language.names import listed
from recorder.language.parameters import Kind, option
from recorder.language.scan import Scan
from recorder.language.suggestions import Cursor, Suggestion, named
from recorder.language.tokens import keys_of
from recorder.language.words import in_quotes
from rules import limits
from rules.core.base import Id
from rules.pbta.abilities import name_of
from rules.pbta.character import PbtaCharacter
from rules.pbta.state import PbtaState

PbtaContext = Context[PbtaState]
PbtaCursor = Cursor[PbtaState]
PbtaScan = Scan[PbtaState]

_LARGEST_MODIFIER = 100


def rollable(state: PbtaState) -> Iterator[tuple[str, str]]:
    """Each stat, and each move by its short name, with the stat or the move's id."""
    yield from ((stat, stat) for stat in state.game.stats)
    yield from ((move.short, key) for key, move in state.house.moves.items())


def _moves(state: PbtaState) -> Iterator[Thing]:
    """A move goes by its short name, its whole name, and the initials of a long one."""
    for key, move in state.house.moves.items():
        words = keys_of(move.name)
        initials = " ".join(word if word == "and" else word[0] for word in words)
        spelled = initials if "and" in words else initials.replace(" ", "")
        yield key, (move.short,)
        yield key, (move.name, *([spelled] if words[2:] else []))
        if "and" in words:
            yield (
                key,
                (" ".join(word for word in words if word != "and"), move.name.replace("&", "n")),
            )


def _stats(state: PbtaState) -> Iterator[Thing]:
    for name, stat in state.game.stats.items():
        yield name, (name,)
        yield from ((name, (word,)) for word in (stat.label, *stat.aliases) if word)


def _moves_and_stats(state: PbtaState) -> Iterator[Thing]:
    yield from _moves(state)
    yield from _stats(state)


def sheet_at(cursor: PbtaCursor) -> PbtaCharacter | None:
    return cursor.state.characters[cursor.who] if cursor.who else None


def move_suggestions(state: PbtaState, sheet: PbtaCharacter | None) -> Iterator[Suggestion]:
    """Suggest the moves, with the character's best first."""
    moves = state.house.moves.values()
    for move in sorted(moves, key=lambda move: -(sheet.rating(move.stat) or 0) if sheet else 0):
        if move.playbook and sheet and move.name not in map(name_of, sheet.moves):
            continue
        stat = state.game.label(move.stat).title()
        rating = sheet.rating(move.stat) if sheet else None
        stat += "" if rating is None else f" {rating:+}"
        yield Suggestion(move.short, f"{stat} · {move.name}", move.name)


def _stat_suggestions(cursor: PbtaCursor) -> Iterator[Suggestion]:
    sheet = sheet_at(cursor)
    return (Suggestion(s, f"{sheet.stats[s]:+}" if sheet else "") for s in cursor.state.game.stats)


def owned(
    label: str, noun: str, of: Callable[[PbtaCharacter], Iterable[Thing]], adding: str = ""
) -> Kind:
    """A kind for something on the line's character's sheet, or on any sheet until one is named."""

    def things(state: PbtaState, who: Id | None) -> tuple[Thing, ...]:
        who = who or (state.choosing[-1] if state.choosing else None)
        owners = [state.characters[who]] if who else state.cast().values()
        return tuple(thing for sheet in owners for thing in of(sheet))

    def every(scan: PbtaScan) -> Known:
        return known(things(scan.state, scan.who), False)

    return Kind(
        label,
        "thing",
        lambda scan, at: every(scan).match(scan.tokens, at),
        suggest=lambda at: (named(spellings[0]) for _, spellings in things(at.state, at.who)),
        known=every,
        noun=noun,
        adding=adding,
    )


def or_any_name(kind: Kind) -> Kind:
    """Extend a kind to accept any name after its flag, even one that is not on the sheet."""

    def match(scan: PbtaScan, at: int) -> Match | None:
        assert kind.match
        found, end = kind.match(scan, at), scan.line.word_end(at)
        if (
            found
            or not at
            or scan.tokens[at - 1].kind != "flag"
            or scan.tokens[at].kind in ("flag", "colon")
        ):
            return found
        return Match(end, scan.line.cut(at, end), texts=((at, end),))

    return replace(kind, match=match)


MODIFIER = Kind(
    "+N|-N",
    "number",
    lambda scan, at: None if scan.words.key(at) == "-" else numbers.signed_at(scan, at),
    read=lambda _, n: limits.within("The modifier", n, -_LARGEST_MODIFIER, _LARGEST_MODIFIER),
    write=lambda _, modifier: f"{modifier:+}",
    noun="modifier",
    join=add,
)
STAT = terms_of("STAT", "stat", _stats, suggest=_stat_suggestions)
MOVE = terms_of("MOVE", "move", _moves, suggest=lambda at: move_suggestions(at.state, sheet_at(at)))
MOVE_OR_STAT = terms_of(
    "MOVE|STAT",
    "move or stat",
    _moves_and_stats,
    suggest=lambda at: [*move_suggestions(at.state, None), *_stat_suggestions(at)],
)
"""A slot of this kind holds a move's id, or a stat."""
CONTACT = replace(
    owned("NAME", "contact", lambda c: ((key, (one.name,)) for key, one in c.contacts.items())),
    write=lambda state, contact: in_quotes(state.names()[contact]),
)
WEAPON = owned(
    "WEAPON", "weapon", lambda c: listed(w.name for w in c.weapons), "`weapon` adds one."
)


Target = Annotated[Id | None, option("--target", CHARACTER, "Whom it is aimed at.", implied=True)]
WeaponInUse = Annotated[
    str,
    option("--weapon", or_any_name(WEAPON), "The weapon in use.", implied=True).only_with(
        "weapons"
    ),
]
