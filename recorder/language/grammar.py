"""From a line's first words to the command that they name, in the long form."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from recorder.files.locating import names_a_file
from recorder.language.calls import Call
from recorder.language.catalog import Catalog
from recorder.language.words import Word
from rules import names
from rules.core.game import Game
from rules.core.state import AnyState, by_name
from rules.errors import NotUnderstood, Problem, Refusal
from rules.wording import series

StateOf = Callable[[], AnyState | None]
"""Gives None where there is no campaign. It is called only if the state matters."""


class Grammar:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog

    def call_of(self, words: Sequence[Word], state_of: StateOf) -> Call:
        """A first word is an exact command; else a character, who rolls; else a prefix."""
        catalog, first, rest = self.catalog, words[0].text.lower(), words[1:]
        if first in catalog.first_words(None):
            if rest and catalog.may_go_on_in_a_game(first, second := rest[0].text.lower()):
                with suppress(Problem):
                    if (state := state_of()) and second in catalog.subcommands(state.game, first):
                        return self._with_subcommand(state.game, first, rest)
            return self._exactly(None, words, state_of)
        state = state_of()
        game = state.game if state else None
        if first in catalog.first_words(game):
            return self._exactly(game, words, state_of)
        if roll := self._as_roll(words, state):
            return roll
        try:
            return self._with_subcommand(game, self._by_prefix(words[0].text, state), rest)
        except NotUnderstood:
            if game:
                self._check_not_of_another_game(game, first)
            raise

    def _check_not_of_another_game(self, game: Game, first: str) -> None:
        catalog = self.catalog
        others = [
            other.title for other in catalog.first_games() if first in catalog.first_words(other)
        ]
        if others or catalog.lacks(game, first):
            raise Refusal(
                f"`{first}` is a command of {series(others) or 'other games'},"
                f" and this campaign plays {game.title}.",
                "`crewlog --help` lists each game's own.",
            )

    def may_start_with_a_name(self, words: Sequence[Word], state_of: StateOf) -> bool:
        """Whether the first word is a later command's, and also names a clock or a sheet."""
        first = words[0].text.lower()
        if not words[1:] or self.catalog.first_words(None).get(first, 1) == 1:
            return False
        with suppress(Problem):
            if not names_a_file(words[1].text) and (state := state_of()):
                return bool(names.matches(first, by_name(state.named_sheets() | state.clocks)))
        return False

    def _exactly(self, game: Game | None, words: Sequence[Word], state_of: StateOf) -> Call:
        """A line that was a roll before a command of that name was added still is."""
        first, rest = words[0].text.lower(), words[1:]
        if self.catalog.first_words(game)[first] > 1 and rest and not names_a_file(rest[0].text):
            with suppress(Problem):  # `restore` must work on a campaign that cannot be read.
                if roll := self._as_roll(words, state_of()):
                    return roll
        return self._with_subcommand(game, first, rest)

    def _as_roll(self, words: Sequence[Word], state: AnyState | None) -> Call | None:
        if state and names.matches(
            words[0].text, ((name, name) for name in _character_names(state))
        ):
            return Call("roll", self.catalog.load(state.game, "roll"), words)
        return None

    def _with_subcommand(self, game: Game | None, first: str, rest: Sequence[Word]) -> Call:
        catalog = self.catalog
        options = catalog.subcommands(game, first)
        typed = rest[0].text.lower() if rest else ""
        found = [name for name in options if name == typed] or [
            name for name in options if typed and name.startswith(typed)
        ]
        if len(found) == 1:
            return Call(f"{first} {found[0]}", catalog.load(game, f"{first} {found[0]}"), rest[1:])
        if first in catalog.names(game):
            return Call(first, catalog.load(game, first), rest)
        raise NotUnderstood(
            f"`{first}` goes on with {series(options, 'or')}.",
            catalog.load(game, f"{first} {options[0]}").hint,
        )

    def _by_prefix(self, typed: str, state: AnyState | None) -> str:
        releases = self.catalog.first_words(state.game if state else None)
        found = [name for name in releases if typed and name.startswith(typed.lower())]
        # A command that was added later takes no prefix from an earlier one.
        earliest = min((releases[name] for name in found), default=0)
        found = [name for name in found if releases[name] == earliest]
        found = [name for name in found if not (name[-1] == "s" and name[:-1] in found)]
        found = found or [name for name in releases if typed.lower() == f"{name}s"]
        if len(found) == 1:
            return found[0]
        if found:
            choices = series(found, "or")
            raise NotUnderstood(f'"{typed}" could be {choices}.', "Type more of the word.")
        from difflib import get_close_matches

        hints = []
        if close := get_close_matches(typed.lower(), releases, 2, 0.7):
            hints.append(f"Did you mean {series(close, 'or')}?")
        if state and state.characters:
            hints.append(f"The characters are {series(_character_names(state))}.")
        raise NotUnderstood(
            f'"{typed}" is neither a command nor a character.',
            " ".join([*hints, "`help` lists the commands."]),
        )


def _character_names(state: AnyState) -> list[str]:
    return [name for c in state.characters.values() for name in (c.name, *c.former_names)]
