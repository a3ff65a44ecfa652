"""Declaring a command: its slots, its help, who may use it, and its controls on a seat."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Literal, NamedTuple, Self, TypeVar, get_args

from msgspec import Struct
from msgspec.structs import replace

from recorder.language.dialect import Dialect
from recorder.language.parameters import Kind, Slot, option, switch
from recorder.language.signature import FORCE, SECRET, STORY, Signature, slots_of
from recorder.text.blocks import Block
from rules.core.base import Id, Intent

Channel = Literal["shell", "prompt", "file", "api", "seat"]
"""How a line reaches crewlog. A file's lines come through `run`."""

EVERY_CHANNEL: tuple[Channel, ...] = get_args(Channel)

Values = dict[str, Any]
"""What a line gives to a command's slots, by their names."""
Recall = Callable[[Any, Any], Values | None]
Check = Callable[[Any], None]
F = TypeVar("F", Recall, Check)

STORY_SLOT = option(
    "--message", Kind("TEXT", "prose", noun="story"), "The story of this line.", "-m"
)


Rank = Literal["player", "gm", "host"]
"""The lowest rank that may use a command: any seat, the GM's seat, or only the terminal."""
OwnCheck = Callable[[Any, Id, Any], Intent]
"""Checks an intent, given a player's character and the players' state. Returns what to record."""
Controls = Callable[[Any, Id], Iterable[Any]]
"""A function that gives a seat's rows of controls, from a state and a character."""


class Button(NamedTuple):
    """A command's button on a seat. Its form is made from the command's slots."""

    panel: str
    label: str
    asks: Mapping[str, str] | None = None
    """The slots to ask for, each with its label. By default: arguments, switches and the story."""
    shown_if: Callable[[Any], object] = lambda state: True


class Listing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What is known of a command before its module is imported: see `app/indexing.py`."""

    name: str = ""
    """The command's name, by default its function's with spaces. It may hold a game's {term}."""
    other_names: tuple[str, ...] = ()
    seat: Rank = "host"
    needs: str = ""
    """A feature that a game must have for the command to exist in it."""
    gives_way: bool = False
    """Whether the name comes from the game's file, and so yields to a command of the same name."""
    unnamed: str = ""
    """When a line may omit the verb: "always", or while this attribute of the state is true."""
    is_always_tried: bool = False
    """Whether the command is tried without its verb even if another reading is already complete."""


class Manner(Struct, frozen=True, kw_only=True):
    """What a line of play may do, besides filling its slots."""

    several: bool = False
    """Whether one line can apply the command to several names, as one entry."""
    owns_secret: bool = False
    """Whether --secret hides the thing that the command makes, rather than the entry."""
    implied_by: tuple[str, ...] = ()
    """The slots that imply the command when the line has no verb."""
    when_bare: str = ""
    """The line that the command stands for when no word follows it."""
    may_lack_a_verb: bool = False
    """Whether the command's own check decides on a line with no verb and no `implied_by` slot."""
    is_split: bool = False
    """Whether the subject goes between the two words of the name, as in `downtime kira vice`."""
    reads_a_file: bool = False
    answers: str = ""
    """The slot that names the entry which the line answers. If unfilled, the latest is answered."""
    is_dealt: bool = False
    """Whether the subject suffers it, as with harm, so whoever acts in the story is another."""
    counts: Literal["", "toll", "harm", "holding"] = ""
    """What the amount counts. A toll rises as it is spent, and harm rises as health is lost.

    A holding is something owned. Its story may reverse the sign, as in "bribes the guard, 2 cred".
    """


class Command:
    """A command whose function is given the application's Request, and returns an Outcome."""

    SHARED_SLOTS: ClassVar[tuple[Slot, ...]] = ()
    SEAT: ClassVar[Rank] = "gm"

    def __init__(
        self,
        function: Callable[..., Any],
        examples: tuple[str, ...],
        *,
        channels: tuple[Channel, ...] = EVERY_CHANNEL,
        players: Mapping[type[Intent], OwnCheck] | None = None,
        button: Button | None = None,
        **keywords: Any,
    ) -> None:
        """The keywords are those of Listing and Manner.

        With `players`, any seat may use the command, and each intent listed has its check.
        """
        listed = {key: keywords.pop(key) for key in Listing.__struct_fields__ if key in keywords}
        listed.setdefault("seat", self.SEAT if players is None else "player")
        self.listing = Listing(**listed)
        self.players, self.button = players or {}, button
        self.controls: list[tuple[str, Controls]] = []
        self.function = function
        self._examples = examples
        self._dialect: Dialect | None = None
        self.channels = channels
        self.manner = Manner(**keywords)
        self.line_checks: list[Check] = []

    def fitted_to(self, dialect: Dialect) -> Self:
        fitted = object.__new__(type(self))
        cached = ("signature", "examples")
        fitted.__dict__ = {key: value for key, value in vars(self).items() if key not in cached}
        fitted._dialect = dialect
        return fitted

    def checks(self, check: Check) -> Check:
        """Adds a function that is given the finished Scan, and refuses a line in doubt."""
        self.line_checks.append(check)
        return check

    def on_seats(self, panel: str) -> Callable[[Controls], Controls]:
        """Adds a function that makes the command's controls for a panel, from the state."""

        def keep(controls: Controls) -> Controls:
            self.controls.append((panel, controls))
            return controls

        return keep

    @cached_property
    def signature(self) -> Signature:
        declared = (*slots_of(self.function), *self.SHARED_SLOTS)
        return Signature(self._dialect.slots(declared) if self._dialect else declared)

    @cached_property
    def examples(self) -> tuple[str, ...]:
        dialect = self._dialect
        return dialect.examples(self._examples, self.signature) if dialect else self._examples

    @property
    def description(self) -> str:
        text = self.function.__doc__ or ""
        return self._dialect.game.say(text) if self._dialect else text

    @property
    def summary(self) -> str:
        return self.description.partition("\n")[0]

    @property
    def hint(self) -> str:
        return f"For example: {self.examples[0]}"

    def usage(self, name: str) -> str:
        return " ".join(self.spelled(name, self.signature.labels()))

    def spelled(self, name: str, arguments: list[str]) -> list[str]:
        if not self.manner.is_split:
            return [name, *arguments]
        first, second = name.split()
        return [first, *arguments[:1], second, *arguments[1:]]

    def with_defaults(self, values: Mapping[str, Any]) -> Values:
        return {name: values.get(name, slot.default) for name, slot in self.signature.slots.items()}


class FileCommand(Command):
    """A command that works on files or the machine, so no seat may use it.

    Typer parses its line.
    """

    SEAT = "host"


class ReferenceCommand(Command):
    """A command whose function is given a Context, and yields the text of a game's rules."""


class PlayCommand(Command):
    """A command whose function is given a Context, and returns the intent for one entry."""

    SHARED_SLOTS = (
        replace(STORY_SLOT, name=STORY, default=""),
        replace(
            switch("--secret", "Keep it from the players' documents.").rival_for("sight"),
            name=SECRET,
            default=False,
        ),
        replace(
            switch("--force", "Record it although the rules refuse."), name=FORCE, default=False
        ),
    )
    recall: Recall | None = None
    makes: tuple[type[Intent], ...] = ()

    def recalls(self, *kinds: type[Intent]) -> Callable[[F], F]:
        """Marks the function that recovers the slots' values from a state and a stored intent.

        That function gives only the slots that have no field of the same name in the intent, or
        None for another command's intent. A command needs no such function if it has no such slots
        and its return annotation names its intent.
        """

        def keep(recall: F) -> F:
            self.recall, self.makes = recall, kinds  # type: ignore[assignment]
            return recall

        return keep

    def can_make(self, intent: Intent) -> bool:
        returned = self.function.__annotations__["return"]
        return type(intent) in (self.makes or get_args(returned) or (returned,))


class ShortFor(PlayCommand):
    """A shorthand that is read like a line of play. Its function returns the full line."""


def play_command(*examples: str, **options: Any) -> Callable[[Callable[..., Intent]], PlayCommand]:
    """Declare a line of play, which can be amended or inserted."""
    return lambda function: PlayCommand(function, examples, **options)


def short_for(*examples: str, **options: Any) -> Callable[[Callable[..., str]], ShortFor]:
    return lambda function: ShortFor(function, examples, **options)


def reference_command(*examples: str) -> Callable[[Callable[..., Iterable[Block]]], Command]:
    return lambda function: ReferenceCommand(function, examples)


def command(*examples: str, **options: Any) -> Callable[[Callable[..., object]], Command]:
    """Declare a command that looks at the campaign, or corrects it."""
    return lambda function: Command(function, examples, **options)


def file_command(*examples: str, **options: Any) -> Callable[[Callable[..., object]], Command]:
    return lambda function: FileCommand(function, examples, **options)
