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
    """What it adds. A text's have {} for the text."""
    options: Sequence[tuple[str, str]] = ()
    """A choice's labels, each with its words. Unless it is `needed`, the first is chosen."""
    value: str = ""
    """A text's at first; the words of a choice's option; for a switch, anything turns it on."""
    needed: bool = False
    may_be_empty: bool = False
    """An empty text still adds its words, which clears a field."""
    is_rare: bool = False
    """It is folded away."""


class Control(Struct, frozen=True, omit_defaults=True):
    """One with no inputs is sent at a tap. Any other opens a form."""

    label: str
    line: str
    detail: str = ""
    inputs: Sequence[Input] = ()
    title: str = ""
    """The whole of what it does, where its label leans on its row."""
    text: Sequence[str] = ()
    submit: str = ""
    preview: Literal["", "pool", "odds"] = ""
    about: str = ""
    """It answers a question, and is refused once that has changed."""
    fills: bool = False
    """Its line is unfinished, and goes into the GM's line box."""


class Row(Struct, frozen=True):
    label: str
    controls: Sequence[Control] = ()
    line_id: int = 0
    """That of the entry which it answers, if it answers one. It is secret if that entry is."""


class Panel(Struct, frozen=True):
    key: str
    title: str
    rows: Sequence[Row] = ()
    is_open: bool = False


def question(*facts: object) -> str:
    """For `about`: the same for as long as these are."""
    return sha256(repr(facts).encode()).hexdigest()[:16]


def toggle(label: str, words: str, *, is_on: bool = False, is_rare: bool = False) -> Input:
    return Input("switch", label, words, value="on" if is_on else "", is_rare=is_rare)


def choice(
    label: str, options: Iterable[tuple[str, str]], *, chosen: str = "", is_rare: bool = False
) -> Input:
    return Input("choice", label, options=list(options), value=chosen, is_rare=is_rare)


def decision(label: str, options: Iterable[tuple[str, str]]) -> Input:
    """A choice that a hasty tap must not make."""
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
# The option is the other way to give a result, which is a number.
POOL_DICE = Input("dice", _ROLLED, options=[("Or only the die that counts", "total")])
SUMMED_DICE = Input("dice", _ROLLED, options=[("Or the total, with every bonus", "total")])
STORY_INPUT = Input("text", "What happens, in a line", "-m {}")


def stepper(label: str, held: object, line: str, steps: Sequence[int] = (-1, 1)) -> Row:
    """`line` has {} for its amount."""
    signs = (f"{step:+}".replace("-", "−") for step in steps)
    controls = [
        Control(sign, f"{step:+}".join(line.rsplit("{}", 1)), title=f"{label} {sign}")
        for step, sign in zip(steps, signs, strict=True)
    ]
    return Row(f"{label} {held}".replace(" -", " −"), controls)


def others_than(state: AnyState, who: Id, *, npcs_only: bool = False) -> list[str]:
    """The player characters, and then the NPCs from the latest on."""
    present = [
        sheet for key, sheet in state.characters.items() if key != who and sheet.status == "present"
    ]
    npcs = [sheet.name for sheet in present[::-1] if sheet.npc]
    return npcs if npcs_only else [sheet.name for sheet in present if not sheet.npc] + npcs
