"""Forms that are made from a command's slots: for a new line, and for changing a recorded one."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from recorder.games.engines import engine_of
from recorder.language.command import PlayCommand
from recorder.language.controls import STORY_INPUT, Control, Input, choice, number_input, toggle
from recorder.language.names import written
from recorder.language.parameters import Slot
from recorder.language.reading import Reading, words_for
from recorder.language.signature import AMOUNT, DICE, FORCE, SECRET, STORY
from recorder.language.suggestions import Cursor
from recorder.language.words import in_quotes
from rules.amounts import Amount
from rules.core.base import CREW, Id
from rules.core.state import AnyState
from rules.wording import capital, only_if

_MOST_OPTIONS = 40


def form_for(state: AnyState, who: Id, name: str, command: PlayCommand) -> Iterator[Control]:
    """A command's form, unless it needs a choice and there is nothing to choose."""
    assert command.button
    signature, button = command.signature, command.button
    subject = signature.subject if who != CREW else None
    labels = button.asks
    if labels is None:
        usual = [*signature.arguments, *(slot for slot in signature.options if not slot.kind)]
        labels = {s.name: "" for s in usual if s.name not in (SECRET, FORCE)} | {STORY: ""}
    slots = (signature.slots[key] for key in labels if key in signature.slots)
    inputs = []
    for slot in (slot for slot in slots if slot is not subject):
        one = _input(state, {"who": who} if subject else {}, slot, labels[slot.name])
        if one.kind == "choice" and not any(words for _, words in one.options):
            if slot.is_required:
                return
        else:
            inputs.append(one)
    line = " ".join(command.spelled(name, [written(state, who)] if subject else []))
    label = state.game.say(button.label)
    title = f"{label} · {state.sheet(who).name}" if subject else ""
    rolls = any(one.kind == "dice" for one in inputs)
    submit = "Roll" if rolls else "Record" if inputs else label
    yield Control(label, line, "", inputs, title, submit=submit, preview="pool" if rolls else "")


def amending_form(state: AnyState, line_id: int, reading: Reading) -> Control:
    """A form that opens on a recorded line. `state` is the one just before that line."""
    signature, values = reading.command.signature, reading.values
    if reading.rows[1:]:  # A line about several names keeps them, and takes only another story.
        kept = reading.with_values(**{STORY: None}).written(state)
        inputs = [Input("fixed", "", kept), replace(STORY_INPUT, value=values.get(STORY, ""))]
    else:
        last = [signature.slots[key] for key in (DICE, STORY) if key in signature.slots]
        shown = [s for s in signature.slots.values() if s not in last and not s.is_hidden]
        order = [*sorted(shown, key=lambda slot: bool(slot.flag)), *last]
        inputs = [one for slot in order for one in _as_recorded(state, values, slot)]
        verbs = reading.command.spelled(reading.name, ["{}"])
        at = verbs.index("{}")
        inputs[1:1] = (Input("fixed", "", word) for word in verbs[at + 1 :])
        inputs.insert(0, Input("fixed", "", " ".join(verbs[:at])))
    text = only_if(
        any(one.kind == "dice" for one in inputs), "Its dice stay, unless you tap others."
    )
    line = f"amend {line_id}"
    return Control("Amend", line, inputs=inputs, text=text, submit="Amend", is_play=False)


def _as_recorded(state: AnyState, values: dict[str, Any], slot: Slot) -> Iterator[Input]:
    """A slot's input, set to what the line had. What no input can show stays as it is."""
    held, words = values.get(slot.name), " ".join(words_for(state, [slot], values))
    is_flagged = slot.kind and slot.flag and slot.name not in (STORY, DICE)
    one = _input(state, values, slot, _label(slot.flag[2:]) if is_flagged else "")
    one = replace(one, is_rare=bool(slot.flag) and not words and slot.name != STORY)
    is_a_count = isinstance(held, int) and slot.kind and slot.kind.write(state, held) == str(held)
    if (
        slot.name in (SECRET, FORCE)
        or slot.flag == "--on"
        or (slot.takes_many and slot.name != DICE)
    ):
        yield from only_if(words, Input("fixed", "", words))
    elif one.kind == "dice" and not slot.takes_many:
        yield replace(one, edits=True)
    elif one.kind == "switch":
        yield replace(one, value="on" if held else "")
    elif one.kind == "text" and (slot.name == STORY or words.endswith(in_quotes(str(held)))):
        yield replace(one, value=held or "")
    elif one.kind == "choice" and (options := _with_the_held(state, one, held, words)):
        yield replace(one, options=options, value=words)
    elif isinstance(held, Amount) and not held.sets and not slot.flag:
        yield number_input(one.label, held.value, signed=True)
    elif is_a_count and isinstance(held, int):
        yield replace(number_input(one.label, held), words=f"{slot.flag} {{}}".lstrip())
    else:
        yield from only_if(words, Input("fixed", "", words))


def _with_the_held(state: AnyState, one: Input, held: object, words: str) -> list[tuple[str, str]]:
    """A choice's options, with the recorded value among them. Empty if there is no other."""
    options = [
        (label if o else "As it stands", o) for label, o in one.options if o != words or not o
    ]
    if words:
        label = state.names().get(Id(held)) if isinstance(held, str) else None
        label = label or _label(words.split(" ", 1)[-1] if words[0] == "-" else words)
        options = [(label, words), *(other for other in options if other[0] != label)]
    return options if options[1:] else []


def _input(state: AnyState, values: dict[str, Any], slot: Slot, label: str) -> Input:
    if slot.kind is None:
        help = slot.help.rstrip(".")
        return toggle(label or capital(state.game.say(help)), slot.flag, is_rare=not label)
    if slot.name in (DICE, STORY):
        shared = STORY_INPUT if slot.name == STORY else engine_of(state).seating().DICE
        return replace(shared, label=label or shared.label)
    label, flag = label or capital(slot.noun), f"{slot.flag} ".lstrip()
    if slot.kind.is_text:
        return Input("text", label, f"{flag}{{}}", needed=slot.is_required)
    options = [
        (one.name or _label(one.text), flag + in_quotes(one.name or one.text))
        if one.name or not one.text.isalnum()
        else (_label(one.text), flag + one.text)
        for one in slot.kind.suggest(Cursor("", state, values))
        if not one.goes_on
    ][:_MOST_OPTIONS]
    if slot.kind.shape == "number" and not options:
        is_optional = bool(slot.flag) and not slot.is_required
        one = number_input(label, 0 if is_optional else 1, signed=slot.name == AMOUNT)
        return replace(one, words=f"{flag}{{}}", edits=is_optional)
    return choice(label, [*only_if(not slot.is_required, ("None", "")), *options])


def _label(word: str) -> str:
    return capital(word.strip('"').replace("-", " "))
