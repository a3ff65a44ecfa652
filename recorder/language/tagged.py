"""A line with its tags. Every reading that is tried shares them, so each is worked out once."""

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import cached_property
from typing import Any

from msgspec import Struct

from recorder.language.known import Known, Match, Thing, known
from recorder.language.lexicon import Lexicon, Tag
from recorder.language.tokens import Line
from recorder.language.vocabulary import vocabulary
from rules.core.state import AnyState

_STATES_INDEXED = 4
"""A server reads the GM's state and the players', each before a line and after it."""


class _Indexes(Struct):
    """A state's indexes, which are kept since each keystroke needs them."""

    state: AnyState
    line_id: int
    """The state's line id, which shows whether it has been played on since."""
    of_names: dict[Hashable, Known] = {}
    of_the_rest: dict[Hashable, Known] = {}


_latest: list[_Indexes] = []


def index_of(
    state: AnyState,
    key: Hashable,
    things: Callable[[], Iterable[Thing]],
    *,
    are_terms: bool = False,
    are_names: bool = False,
) -> Known:
    """The index of `things`, cached under `key`. The list must depend only on the state.

    If it depends only on what sheets and clocks are called, `are_names` keeps it for longer.
    """
    global _latest
    found = next((one for one in _latest if one.state is state), None)
    if found is None or found.line_id != state.line_id:
        usable = [one for one in _latest if one.state.line_id == one.line_id]
        alike = next((one for one in usable if _name_alike(one.state, state)), None)
        found = _Indexes(state, state.line_id, alike.of_names if alike else {})
        _latest = [found, *usable[: _STATES_INDEXED - 1]]
    indexes = found.of_names if are_names else found.of_the_rest
    if key not in indexes:
        indexes[key] = known(tuple(things()), are_terms)
    return indexes[key]


def _name_alike(old: AnyState, new: AnyState) -> bool:
    """Whether every sheet and clock has the same names in both states."""

    def names(thing: Any) -> tuple[object, ...] | None:
        secret = getattr(thing, "secret", False)
        return thing and (thing.name, thing.former_names, thing.nicknames(), secret)

    tables = ("characters", "factions", "places", "clocks")
    return (
        old.game.terms == new.game.terms
        and all(len(getattr(old, table)) == len(getattr(new, table)) for table in tables)
        and all(names(old.clocks.get(key)) == names(clock) for key, clock in new.clocks.items())
        and all(
            names(old.sheet_if_any(key)) == names(new.sheet(key)) for key in new.unshared_with(old)
        )
    )


class Tagged:
    def __init__(self, line: Line, lexicon: Lexicon, state_of: Callable[[], AnyState]) -> None:
        self.line = line
        self.tokens = line.tokens
        self.lexicon = lexicon
        self.state_of = state_of
        self.classes = vocabulary().classes
        self.is_secret = False
        """Whether a mark of secrecy has been taken out of the line."""
        self.is_forced = False
        self.matches: dict[tuple[object, int], Match | None] = {}
        self._tags: dict[int, list[Tag]] = {}

    @cached_property
    def state(self) -> AnyState:
        """The state. It is fetched when first needed, since some commands need no campaign."""
        return self.state_of()

    def tags(self, at: int) -> list[Tag]:
        if (tags := self._tags.get(at)) is None:
            tags = self.lexicon.tags_at(self.line, at) if at < len(self.tokens) else []
            self._tags[at] = tags
        return tags

    def end_of(self, at: int, role: str, *owners: str) -> int:
        """Where the longest phrase with this role that starts here ends, or 0."""
        for tag in self.tags(at):
            if tag.role == role and (not owners or tag.of in owners):
                return tag.end
        return 0

    def key(self, at: int) -> str:
        """The token's key. Empty outside the line, and for a token that is not a plain word."""
        is_word = 0 <= at < len(self.tokens) and self.tokens[at].kind == "word"
        return self.tokens[at].key if is_word else ""

    def is_one_of(self, at: int, name: str) -> bool:
        return self.key(at) in self.classes[name]

    def goes_on(self, at: int) -> bool:
        """Whether this token is in the same clause as the one before it."""
        tokens = self.tokens
        if not 0 < at < len(tokens) or tokens[at - 1].pause:
            return False
        return {tokens[at - 1].kind, tokens[at].kind}.isdisjoint(("flag", "colon"))

    def past(self, at: int, name: str) -> int:
        """The first token from here on that is not of that class, among the next few."""
        start = at
        while at < start + 3 and self.is_one_of(at, name) and self.goes_on(at + 1):
            at += 1
        return at

    def known(
        self, key: Hashable, things: Callable[[], Iterable[Thing]], *, are_terms: bool = False
    ) -> Known:
        return index_of(self.state, key, things, are_terms=are_terms)

    def without(self, dropped: Collection[int], *, as_marks: bool = True) -> "Tagged":
        """The same line, in which these tokens no longer count."""
        line: Any = object.__new__(Line)
        vars(line).update(vars(self.line))
        line.tokens = []
        line.left_out = [*line.left_out]
        for at, token in enumerate(self.tokens):
            if at not in dropped:
                line.tokens.append(token)
            elif token.kind == "flag" and not token.label:
                line.left_out.append(token)
            elif line.tokens and not line.tokens[-1].pause and token.pause:
                line.tokens[-1] = line.tokens[-1].ending(token.pause)
        line.left_out.sort(key=lambda flag: flag.start)
        shorter = Tagged(line, self.lexicon, self.state_of)
        shorter.is_secret, shorter.is_forced = self.is_secret or as_marks, self.is_forced
        return shorter
