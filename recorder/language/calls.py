"""A command with its words, and parsing those into its values or into a line of play."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from recorder.campaign.parsed_line import ParsedLine
from recorder.language.binding import bind
from recorder.language.command import Command, PlayCommand
from recorder.language.context import AnyContext, ParseContext
from recorder.language.kinds import FILE_NAME
from recorder.language.words import SortedWords, Word
from rules.core.base import Intent
from rules.core.state import AnyState
from rules.errors import NotUnderstood, Problem, UnknownName


class Call(Struct, frozen=True):
    name: str
    command: Command
    words: Sequence[Word]
    """Those after the command's name."""

    @property
    def is_play(self) -> bool:
        return isinstance(self.command, PlayCommand)

    @property
    def reads_a_file(self) -> bool:
        """As it is parsed, which can be slow."""
        return self.is_play and FILE_NAME in self.command.signature.kinds

    def is_final(self, problem: Problem) -> bool:
        """Whether its file was refused, so that reading its words again would be a waste."""
        return self.reads_a_file and not isinstance(problem, NotUnderstood | UnknownName)


class Bound(Struct, frozen=True):
    """A command that is no line of play, with its parameters' values."""

    name: str
    command: Command
    context: AnyContext


def bind_command(
    name: str, command: Command, words: SortedWords, state_of: Callable[[], AnyState]
) -> Bound:
    context = ParseContext(state_of, command.hint)
    bind(name, command.signature, words, context)
    return Bound(name, command, context)


def parse_play(
    name: str,
    command: PlayCommand,
    words: SortedWords,
    state: AnyState,
    said: str = "",
    *,
    revising: bool = False,
) -> ParsedLine:
    context = ParseContext(lambda: state, command.hint, revising=revising)
    context.examples = command.examples
    bind(name, command.signature, words, context)
    values: dict[str, Any] = dict(context.values)
    note, secret, forced = values.pop("message"), values.pop("secret"), values.pop("force")
    intent: Intent = command.function(context, **values)
    secret = secret and not command.owns_secret
    parsed = ParsedLine(
        intent=intent.made_aside() if secret else intent,
        said=said,
        dice=context.dice,
        note=note.strip(),
        secret=secret,
        forced=forced,
    )
    parsed.doubt = command.doubt(state, intent, parsed) if command.doubt else None
    return parsed
