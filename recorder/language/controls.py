"""What a seat can tap. Each control stands for a line, and its inputs add words to that line."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Literal

from msgspec import Struct

from recorder.language.words import in_quotes
from rules.core.base import Id
from rules.core.state import AnyState

_MOST_NPCS = 24


class Input(Struct, frozen=True, omit_defaults=True):
    kind: Literal["switch", "choice", "text", "number", "dice", "fixed"]
    """A fixed input is not shown, and only puts its words between the others'."""
    label: str
    words: str = ""
    """The words that the input adds to the line. For a text or a number, {} stands for it."""
    options: Sequence[tuple[str, str]] = ()
    """A choice's labels, each with its words. Unless the input is `needed`, the first is chosen."""
    value: str = ""
    """The starting value: a text, the words of a choice's option, or any text for a switch on."""
    needed: bool = False
    edits: bool = False
    """Whether the input adds its words only once it is changed, even if that is to nothing."""
    limits: tuple[int, int] | None = None
    """A number's lowest and highest."""
    signed: bool = False
    is_long: bool = False
    is_rare: bool = False
    """Whether the input is folded away at first."""
    is_the_gms: bool = False
    """Whether a player's seat leaves the input out."""


class Control(Struct, frozen=True, omit_defaults=True):
    """A button on a seat. With inputs or a `submit`, a tap opens a form. Otherwise it sends."""

    label: str
    line: str
    detail: str = ""
    inputs: Sequence[Input] = ()
    title: str = ""
    """A full description, for a label that makes sense only within its row."""
    text: Sequence[str] = ()
    submit: str = ""
    preview: Literal["", "pool", "odds"] = ""
    about: str = ""
    """A digest of the question that the control answers. A tap is refused if that has changed."""
    repeats: bool = False
    """Whether several quick taps are each meant, as on +1."""
    is_secret: bool = False
    """Whether the line must be secret, since what it answers is."""
    is_play: bool = True
    """Whether the form makes a line of play, which can be tried out and can be secret."""
    opens: str = ""
    """Instead of sending its line, a tap opens the pane at this address."""
    downloads: str = ""
    code: str = ""
    """The address of a QR code to show. The line is then the link that it stands for."""


class Row(Struct, frozen=True):
    label: str
    controls: Sequence[Control] = ()
    line_id: int = 0
    """The line id of the entry that the row answers, if any. The row is secret if that entry is."""
    detail: str = ""
    story_first: bool = False
    """Whether the story of that entry, if it has one, says best what the row is about."""
    boxes: Sequence[Control] = ()
    filled: int = 0
    """For a track: a control for each box, and how many of them are filled."""
    key: str = ""
    is_secret: bool = False
    reveal: Control | None = None


class Panel(Struct, frozen=True):
    key: str
    title: str
    rows: Sequence[Row] = ()
    is_open: bool = False
    """Whether it starts unfolded. Of the GM's own panels, the open ones make the row of tools."""


def address_of(path: str, query: Mapping[str, object]) -> str:
    from urllib.parse import urlencode  # Imported late, since a line of play never needs it.

    return f"{path}?{urlencode(query)}" if query else path


def opening(label: str, pane: str, *, title: str = "", **query: object) -> Control:
    return Control(label, "", title=title, opens=address_of(pane, query))


def download(label: str, what: str, *, title: str = "", **query: object) -> Control:
    return Control(label, "", title=title, downloads=address_of(f"download/{what}", query))


def question(*facts: object) -> str:
    """A digest for a control's `about`, which changes whenever any of the facts does."""
    return sha256(repr(facts).encode()).hexdigest()[:16]


def toggle(label: str, words: str, *, is_on: bool = False, is_rare: bool = False) -> Input:
    return Input("switch", label, words, value="on" if is_on else "", is_rare=is_rare)


def choice(
    label: str, options: Iterable[tuple[str, str]], *, chosen: str = "", is_rare: bool = False
) -> Input:
    return Input("choice", label, options=list(options), value=chosen, is_rare=is_rare)


def number_input(
    label: str, start: int, words: str = "{}", *, signed: bool = False, highest: int = 999
) -> Input:
    limits = (-highest if signed else 0, highest)
    return Input("number", label, words, value=str(start), limits=limits, signed=signed)


def decision(label: str, options: Iterable[tuple[str, str]]) -> Input:
    """A choice with no default, so that a hasty tap cannot make it."""
    return Input("choice", label, options=list(options), needed=True)


def optional(label: str, flag: str, names: Iterable[str], *, is_rare: bool = False) -> list[Input]:
    """A choice of one name or none. With no names, there is no input."""
    options = [(name, f"{flag} {in_quotes(name)}".strip()) for name in names]
    return [choice(label, [("None", ""), *options], is_rare=is_rare)] if options else []


def needed_text(label: str, words: str = "{}") -> Input:
    return Input("text", label, words, needed=True)


def letting_go(label: str, line_id: int, title: str) -> Control:
    return Control(label, f"let go --on {line_id}", title=title, about=question("let go", line_id))


_ROLLED = "Dice from the table: tap each one’s face"
# The one option is for typing the result as a number, instead of each die's face.
POOL_DICE = Input("dice", _ROLLED, options=[("Or only the die that counts", "total")])
SUMMED_DICE = Input("dice", _ROLLED, options=[("Or the total, with every bonus", "total")])
STORY_INPUT = Input("text", "What happens, in a line", "-m {}")


def stepper(label: str, held: object, line: str, steps: Sequence[int] = (-1, 1)) -> Row:
    """A row of buttons that raise or lower a number. `line` has {} for the amount."""
    signs = (f"{step:+}".replace("-", "−") for step in steps)
    controls = [
        Control(sign, f"{step:+}".join(line.rsplit("{}", 1)), title=f"{label} {sign}", repeats=True)
        for step, sign in zip(steps, signs, strict=True)
    ]
    return Row(f"{label} {held}".replace(" -", " −"), controls)


def others_than(state: AnyState, who: Id, *, npcs_only: bool = False) -> list[str]:
    """The others who are present: player characters, and then the newest NPCs."""
    present = [
        sheet for key, sheet in state.characters.items() if key != who and sheet.status == "present"
    ]
    npcs = [sheet.name for sheet in present[::-1] if sheet.npc][:_MOST_NPCS]
    return npcs if npcs_only else [sheet.name for sheet in present if not sheet.npc] + npcs
