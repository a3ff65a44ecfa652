"""Declaring a command: its slots, its help, who may use it, and its controls on a seat."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Literal, Self, TypeVar, get_args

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
"""The least that may use a command: any seat, the GM's seat, or only the terminal."""
OwnCheck = Callable[[Any, Id, Any], Intent]
"""From an intent, a player's character and the players' state to the intent that is recorded."""
Controls = Callable[[Any, Id], Iterable[Any]]
"""From a state and a character to the rows of controls for a seat."""


class Listing(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What is known of a command before its module is imported: see `app/indexing.py`."""

    name: str = ""
    """By default, its function's name with spaces. It may have a blank for a game's term."""
    other_names: tuple[str, ...] = ()
    seat: Rank = "host"
    needs: str = ""
    """It is only in the games that have this."""
    gives_way: bool = False
    """The game's file names it, so it is left out if another command has that name."""
    unnamed: str = ""
    """A line may mean it without naming it: "always", or while the state has this attribute."""
    is_always_tried: bool = False
    """Without its verb, it is as likely as any other reading of the line."""


class Manner(Struct, frozen=True, kw_only=True):
    """What a line of play may do, besides filling its slots."""

    several: bool = False
    """It can be done to several names at once, as one entry."""
    owns_secret: bool = False
    """--secret hides the thing that it makes, rather than the entry."""
    implied_by: tuple[str, ...] = ()
    """Any of these slots stands for its verb."""
    when_bare: str = ""
    """The line that it stands for when no word follows it."""
    may_lack_a_verb: bool = False
    """Its check decides on a line that has neither a verb nor any of those slots."""
    is_split: bool = False
    """Its subject stands between the two words of its name."""
    reads_a_file: bool = False
    answers: str = ""
    """The slot that names the entry which it answers. Without that, it answers the latest."""
    is_dealt: bool = False
    """Whoever acts in its story is seldom the one that it happens to."""
    counts: Literal["", "toll", "harm", "holding"] = ""
    """What its amount is of. A toll rises as it is spent, and harm as health is lost.

    A story may give a holding the other sign, as "bribes the guard, 2 cred" does.
    """


class Command:
    """Its function is given the application's Request, and returns an Outcome."""

    SHARED_SLOTS: ClassVar[tuple[Slot, ...]] = ()
    SEAT: ClassVar[Rank] = "gm"

    def __init__(
        self,
        function: Callable[..., Any],
        examples: tuple[str, ...],
        *,
        channels: tuple[Channel, ...] = EVERY_CHANNEL,
        players: Mapping[type[Intent], OwnCheck] | None = None,
        button: tuple[str, str] | None = None,
        **keywords: Any,
    ) -> None:
        """The keywords are those of Listing and Manner.

        With `players`, any seat may use it, and each intent that it lists has that check.
        `button` is a seat's panel and a label, for a form that is made from the slots.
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
        """Adds a function that makes its controls, where those depend on the state."""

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
    """It works on files or on the machine, so no seat may use it. Typer parses its line."""

    SEAT = "host"


class ReferenceCommand(Command):
    """Its function is given a Context, and yields the text of a game's rules."""


class PlayCommand(Command):
    """Its function is given a Context, and returns an intent, which becomes one entry."""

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
        """Marks the function from a state and an intent to the values of the slots.

        It gives only those that the intent has no field of the same name for, or None for
        another command's intent. A command needs none if there are no such slots, and its
        function's annotation names its intent.
        """

        def keep(recall: F) -> F:
            self.recall, self.makes = recall, kinds  # type: ignore[assignment]
            return recall

        return keep

    def can_make(self, intent: Intent) -> bool:
        returned = self.function.__annotations__["return"]
        return type(intent) in (self.makes or get_args(returned) or (returned,))


class ShortFor(PlayCommand):
    """It is read as a line of play is. Its function returns the line that it stands for."""


def play_command(*examples: str, **options: Any) -> Callable[[Callable[..., Intent]], PlayCommand]:
    """A line of play, which can be amended or inserted."""
    return lambda function: PlayCommand(function, examples, **options)


def short_for(*examples: str, **options: Any) -> Callable[[Callable[..., str]], ShortFor]:
    return lambda function: ShortFor(function, examples, **options)


def reference_command(*examples: str) -> Callable[[Callable[..., Iterable[Block]]], Command]:
    return lambda function: ReferenceCommand(function, examples)


def command(*examples: str, **options: Any) -> Callable[[Callable[..., object]], Command]:
    """One that looks at the campaign, or corrects it."""
    return lambda function: Command(function, examples, **options)


def file_command(*examples: str, **options: Any) -> Callable[[Callable[..., object]], Command]:
    return lambda function: FileCommand(function, examples, **options)
