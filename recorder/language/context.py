"""What a line is parsed against, and finding the things that it names."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Generic, TypeVar

from recorder.language.dice_words import read_dice
from rules import names
from rules.core.base import CREW, Id
from rules.core.notebook_sheets import Thread
from rules.core.state import AnyState, by_name
from rules.dice import MAIN_SLOT, Throw
from rules.errors import NotUnderstood, Refusal, UnknownName
from rules.wording import quoted, some_of

_MOST_THREADS = 4

S_co = TypeVar("S_co", bound=AnyState, covariant=True)


class ParseContext(Generic[S_co]):
    """One line while it is being parsed."""

    def __init__(
        self, state_of: Callable[[], S_co], hint: str = "", *, revising: bool = False
    ) -> None:
        self._state_of = state_of
        self.hint = hint
        """The command's example, for a refusal."""
        self.examples: Sequence[str] = ()
        self.revising = revising
        """Words have been added to an old line, so a later word replaces an earlier one."""
        self.values: dict[str, Any] = {}
        """The parameters that have been read so far, by name."""
        self.dice: dict[str, Throw] = {}

    @cached_property
    def state(self) -> S_co:
        """It is fetched when first needed, since some commands work without a campaign."""
        return self._state_of()

    @property
    def who(self) -> Id:
        """The value of the command's parameter `who`."""
        who: Id = self.values["who"]
        return who

    @property
    def secret(self) -> bool:
        return bool(self.values.get("secret"))

    def misread(self, message: str) -> NotUnderstood:
        return NotUnderstood(message, self.hint)

    def character(self, typed: str) -> Id:
        hint = f"`add {quoted(typed)}` adds one, with --npc for an ally or an enemy."
        return find_in(self.state.characters, typed, "character", hint)

    def maybe_character(self, typed: str | None) -> Id | None:
        return None if typed is None else self.character(typed)

    def character_or_crew(self, typed: str) -> Id:
        return _character_or_crew(self.state, typed)

    def are_secret(self, characters: Iterable[Id]) -> bool:
        return all(self.state.character(who).secret for who in characters)

    def sheet(self, typed: str) -> Id:
        return sheet_named(self.state, typed)

    def clock(self, typed: str) -> Id:
        hint = f"`clock new {quoted(typed)} 6` makes one."
        return find_in(self.state.clocks, typed, "clock", hint)

    def set_dice(self, words: Sequence[str], slot: str = MAIN_SLOT) -> Throw | None:
        """The dice go beside the intent, not in it, so that an amendment can keep them."""
        if throw := read_dice(words):
            self.dice[slot] = throw
        return throw


AnyContext = ParseContext[AnyState]


def find_in(
    things: Mapping[Id, Any],
    typed: str,
    kind: str,
    hint: str = "",
    also: Sequence[tuple[str, Id]] = (),
) -> Id:
    """By its name; else by one that it has had; else by a nickname."""
    named = [*by_name(things), *also]
    if not names.matches(typed, named):
        former = [(name, key) for key, thing in things.items() for name in thing.former_names]
        others = [(name, key) for key, thing in things.items() for name in thing.nicknames()]
        named = next((some for some in (former, others) if names.matches(typed, some)), named)
    return names.find(typed, named, kind, hint)


def spellings_of(things: Iterable[Any]) -> Iterator[list[str]]:
    """For `Kind.known`."""
    return ([thing.name, *thing.former_names, *thing.nicknames()] for thing in things if thing.name)


def sheet_named(state: AnyState, typed: str) -> Id:
    """A character, the crew, or any other sheet but the house rules. Characters come first."""
    if _is_the_groups_word(state, typed):
        return CREW
    if names.matches(typed, [*by_name(state.characters), (CREW, CREW)]):
        exact = [w for w, s in state.sheets().items() if s.name.lower() == typed.lower() != ""]
        return exact[0] if exact and typed.lower() != CREW else _character_or_crew(state, typed)
    others = state.named_sheets() | ({CREW: state.crew} if state.crew.name else {})
    try:
        return find_in(others, typed, "character", also=[(CREW, CREW)])
    except UnknownName:
        if thread := thread_among(state.open_threads(), typed) or thread_among(
            state.threads, typed
        ):
            return thread
        raise


def thread_among(threads: Mapping[Id, Thread], typed: str) -> Id | None:
    """The one that has these words, in any order. Raises if several have."""
    found = names.with_words(typed, by_name(threads))
    if len({names.comparable(text) for text, _ in found}) > 1:
        choices = some_of([f'"{text}"' for text, _ in found], _MOST_THREADS)
        raise Refusal(f'Several threads have "{typed}": {choices}.', "Type more of its words.")
    return found[-1][1] if found else None


def _is_the_groups_word(state: AnyState, typed: str) -> bool:
    is_its_word = typed.lower() == state.game.words.get(CREW, "").lower() != ""
    return is_its_word and not names.matches(typed, by_name(state.named_sheets()))


def _character_or_crew(state: AnyState, typed: str) -> Id:
    if _is_the_groups_word(state, typed):
        return CREW
    return find_in(state.characters, typed, "character", also=[(CREW, CREW)])
