"""What a seat can tap. Each control stands for a line, and its inputs add words to that line."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Literal

from msgspec import Struct

from recorder.language.words import in_quotes
from rules.core.base import Id
from rules.core.state import AnyState


class Input(Struct, frozen=True, omit_defaults=True):
    kind: Literal["switch", "choice", "text", "dice"]
    label: str
    words: str = ""
    """The words that the input adds to the line. For a text input, {} stands for the text."""
    options: Sequence[tuple[str, str]] = ()
    """A choice's labels, each with its words. Unless the input is `needed`, the first is chosen."""
    value: str = ""
    """The starting value: a text, the words of a choice's option, or any text for a switch on."""
    needed: bool = False
    may_be_empty: bool = False
    """Whether an empty text still adds its words, which clears a field."""
    is_rare: bool = False
    """Whether the input is folded away at first."""


class Control(Struct, frozen=True, omit_defaults=True):
    """A button on a seat. With no inputs a tap sends its line, and otherwise it opens a form."""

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
    fills: bool = False
    """Whether a tap only puts the line in the GM's line box, to be finished there."""


class Row(Struct, frozen=True):
    label: str
    controls: Sequence[Control] = ()
    line_id: int = 0
    """The line id of the entry that the row answers, if any. The row is secret if that entry is."""


class Panel(Struct, frozen=True):
    key: str
    title: str
    rows: Sequence[Row] = ()
    is_open: bool = False


def question(*facts: object) -> str:
    """A digest for a control's `about`, which changes whenever any of the facts does."""
    return sha256(repr(facts).encode()).hexdigest()[:16]


def toggle(label: str, words: str, *, is_on: bool = False, is_rare: bool = False) -> Input:
    return Input("switch", label, words, value="on" if is_on else "", is_rare=is_rare)


def choice(
    label: str, options: Iterable[tuple[str, str]], *, chosen: str = "", is_rare: bool = False
) -> Input:
    return Input("choice", label, options=list(options), value=chosen, is_rare=is_rare)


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
        Control(sign, f"{step:+}".join(line.rsplit("{}", 1)), title=f"{label} {sign}")
        for step, sign in zip(steps, signs, strict=True)
    ]
    return Row(f"{label} {held}".replace(" -", " −"), controls)


def others_than(state: AnyState, who: Id, *, npcs_only: bool = False) -> list[str]:
    """The others who are present: player characters, and then NPCs with the newest first."""
    present = [
        sheet for key, sheet in state.characters.items() if key != who and sheet.status == "present"
    ]
    npcs = [sheet.name for sheet in present[::-1] if sheet.npc]
    return npcs if npcs_only else [sheet.name for sheet in present if not sheet.npc] + npcs
