"""Declaring a command: its function, its examples, and where it can be typed."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, TypeVar, get_args

from recorder.campaign.parsed_line import Doubt, ParsedLine
from recorder.language.dialect import Dialect
from recorder.language.kinds import Message
from recorder.language.parameters import switch
from recorder.language.signature import Parameter, Signature, parameters_of
from recorder.language.words import SortedWords
from recorder.text.blocks import Block
from rules.core.base import Intent

Channel = Literal["shell", "prompt", "file", "api", "seat"]
"""How a line reaches crewlog. A file's lines come through `run`."""

EVERY_CHANNEL: tuple[Channel, ...] = get_args(Channel)

IntentT = TypeVar("IntentT", bound=Intent)
Spell = Callable[[Any, IntentT], SortedWords | None]
"""From a Speller and an intent to the command's words, without dice, -m, --secret or --force."""
Doubter = Callable[[Any, Any, ParsedLine], Doubt | None]


class Command:
    """Its function is given the application's Request, and returns an Outcome."""

    SHARED_OPTIONS: ClassVar[tuple[Parameter[Any], ...]] = ()

    def __init__(
        self,
        function: Callable[..., Any],
        examples: tuple[str, ...],
        *,
        channels: tuple[Channel, ...] = EVERY_CHANNEL,
        bare_flags: bool = False,
    ) -> None:
        self.function = function
        self._examples = examples
        self._dialect: Dialect | None = None
        self.channels = channels
        self._bare_flags = bare_flags

    def fitted_to(self, dialect: Dialect) -> Self:
        fitted = object.__new__(type(self))
        cached = ("signature", "examples", "bare_flags")
        fitted.__dict__ = {key: value for key, value in vars(self).items() if key not in cached}
        fitted._dialect = dialect
        return fitted

    @cached_property
    def signature(self) -> Signature:
        declared = (*parameters_of(self.function), *self.SHARED_OPTIONS)
        return Signature(self._dialect.parameters(declared) if self._dialect else declared)

    @cached_property
    def examples(self) -> tuple[str, ...]:
        dialect = self._dialect
        return dialect.examples(self._examples, self.signature) if dialect else self._examples

    @property
    def description(self) -> str:
        text = self.function.__doc__ or ""
        return self._dialect.game.say(text) if self._dialect else text

    @cached_property
    def bare_flags(self) -> bool:
        """Whether flags may drop their dashes. They may wherever words come in any order."""
        return self._bare_flags or any(k.terms or k.recognises for k in self.signature.kinds)

    @property
    def summary(self) -> str:
        return self.description.partition("\n")[0]

    @property
    def hint(self) -> str:
        return f"For example: {self.examples[0]}"

    def usage(self, name: str) -> str:
        return " ".join([name, *self.signature.labels()])


class ReferenceCommand(Command):
    """Its function is given a ParseContext, and yields the text of a game's rules."""


class PlayCommand(Command):
    """Its function is given a ParseContext, and returns an intent, which becomes one entry."""

    SHARED_OPTIONS = (
        Parameter("message", get_args(Message)[1], ""),
        Parameter("secret", switch("--secret", "Keep it from the players' documents."), False),
        Parameter("force", switch("--force", "Record it although the rules refuse."), False),
    )

    def __init__(
        self,
        function: Callable[..., Intent],
        examples: tuple[str, ...],
        *,
        bare_flags: bool,
        owns_secret: bool,
        when_bare: str,
        several: bool,
        bare_story: bool,
    ) -> None:
        super().__init__(function, examples, bare_flags=bare_flags)
        self.owns_secret = owns_secret
        self.when_bare = when_bare
        self.several = several
        self.bare_story = bare_story
        self.doubt: Doubter | None = None
        self.spellings: dict[type[Intent], Spell[Any]] = {}

    def spells(self, kind: type[IntentT]) -> Callable[[Spell[IntentT]], Spell[IntentT]]:
        """Marks the function that spells this kind of intent. It gives None for another's."""

        def keep(spell: Spell[IntentT]) -> Spell[IntentT]:
            self.spellings[kind] = spell
            return spell

        return keep

    def doubts(self, doubt: Doubter) -> Doubter:
        """Marks the function that tells, from a state, an intent and its line, of a likely slip."""
        self.doubt = doubt
        return doubt


def play_command(
    *examples: str,
    bare_flags: bool = False,
    owns_secret: bool = False,
    when_bare: str = "",
    several: bool = False,
    bare_story: bool = False,
) -> Callable[[Callable[..., Intent]], PlayCommand]:
    """A line of play, which can be amended or inserted.

    `bare_flags`   its flags may drop their dashes, although its words come in a fixed order
    `owns_secret`  --secret hides the thing that it makes, rather than the entry
    `when_bare`    the line that it stands for when no word follows it
    `several`      it can be done to several names at once, as one entry
    `bare_story`   any words after its own are the story, with no colon
    """
    return lambda function: PlayCommand(
        function,
        examples,
        bare_flags=bare_flags,
        owns_secret=owns_secret,
        when_bare=when_bare,
        several=several,
        bare_story=bare_story,
    )


def reference_command(*examples: str) -> Callable[[Callable[..., Iterable[Block]]], Command]:
    return lambda function: ReferenceCommand(function, examples)


def command(
    *examples: str, channels: tuple[Channel, ...] = EVERY_CHANNEL
) -> Callable[[Callable[..., object]], Command]:
    return lambda function: Command(function, examples, channels=channels)
