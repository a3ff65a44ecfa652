"""A command with its words, and parsing those into its values or into a line of play."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

from recorder.campaign.parsed_line import ParsedLine
from recorder.language.binding import bind
from recorder.language.command import Command, PlayCommand
from recorder.language.context import AnyContext, ParseContext
from recorder.language.flags import sort_words
from recorder.language.words import SortedWords, Word
from rules.core.base import Intent
from rules.core.state import AnyState


class Call(Struct, frozen=True):
    name: str
    command: Command
    words: Sequence[Word]
    """Those after the command's name."""

    @property
    def is_play(self) -> bool:
        return isinstance(self.command, PlayCommand)

    def bound(self, state_of: Callable[[], AnyState]) -> AnyContext:
        """For a command that is no line of play: a context with its values."""
        context = ParseContext(state_of, self.command.hint)
        bind(self.name, self.command.signature, sort_words(self.command, self.words), context)
        return context

    def parsed(self, state: AnyState, said: str) -> ParsedLine:
        assert isinstance(self.command, PlayCommand)
        words = sort_words(self.command, self.words, state)
        return parse_play(self.name, self.command, words, state, said)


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
    bind(name, command.signature, words, context)
    values: dict[str, Any] = dict(context.values)
    note, secret, forced = values.pop("message"), values.pop("secret"), values.pop("force")
    intent: Intent = command.function(context, **values)
    secret = secret and not command.owns_secret
    return ParsedLine(
        intent=intent.made_aside() if secret else intent,
        said=said,
        dice=context.dice,
        note=note.strip(),
        secret=secret,
        forced=forced,
    )
