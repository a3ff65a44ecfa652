"""A control's inputs as a Discord form, which has room for five fields, and its answers as a tap.

Fields and options are named by digests, so a form still works after a restart.
"""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from recorder.app.channel import limits
from recorder.app.channel.controls import key_of
from recorder.app.channel.messages import as_text, label, of_lines
from recorder.app.seats.keys import GM
from recorder.app.seats.taps import Stale, Tap
from recorder.language.controls import Control, Input, question, toggle
from rules.core.base import Id
from rules.errors import Refusal
from rules.wording import only_if

_SECRET = toggle("Secret: the players see nothing of it", "--secret")
_TICKS = "ticks"

Answers = Mapping[str, Sequence[str]]
"""Each field's text, or the keys of its chosen options."""


class Option(Struct, frozen=True):
    label: str
    key: str
    is_chosen: bool = False


class FormField(Struct, frozen=True):
    """A list if it has options, and otherwise a text."""

    label: str
    key: str
    is_needed: bool = False
    options: Sequence[Option] = ()
    takes_several: bool = False
    value: str = ""
    is_long: bool = False
    about: str = ""


class Form(Struct, frozen=True):
    title: str
    seat: Id
    key: str
    text: str
    fields: Sequence[FormField]


def form_of(control: Control, seat: Id, about: str, draft: Answers) -> Form:
    """`about` is shown at its top, and `draft` is what was in it when it went out of date."""
    inputs = [one for one in _inputs(control, seat) if one.kind not in ("dice", "fixed")]
    # Switches share one list, and so do as many of the optional choices as must make way.
    ticks = [one for one in inputs if one.kind == "switch" or (one.is_rare and _is_optional(one))]
    apart = sorted((one for one in inputs if one not in ticks), key=_rank)
    while len(apart) + bool(ticks) > limits.FORM_FIELDS:
        spare = [one for one in apart if _is_optional(one) and _fits(ticks, one)]
        is_spared = bool(spare) and apart[-1].kind != "number" and not apart[-1].is_rare
        ticks += spare[-1:] * is_spared
        apart.remove(spare[-1] if is_spared else apart[-1])
    options = [option for one in inputs if one in ticks for option in _ticks(one)]
    several = FormField("Any of these", _TICKS, False, options[: limits.CHOICES], True)
    fields = [_field(one) for one in inputs if one in apart]
    if options:
        fields.insert(sum(field.is_needed for field in fields[:1]), several)
    fields = [_as_drafted(field, draft) for field in fields]
    fields[:1] = (replace(field, about=label(about, limits.CHOICE)) for field in fields[:1])
    has_room = len(fields) < limits.FORM_FIELDS
    text = of_lines(map(as_text, control.text)) if has_room else ""
    title = " ".join(filter(None, (control.title or control.label, control.detail)))
    return Form(label(title, limits.FORM_LABEL), seat, key_of(control), text, fields)


def _as_drafted(field: FormField, draft: Answers) -> FormField:
    if field.key not in draft:
        return field
    given = draft[field.key]
    options = [
        replace(one, is_chosen=one.key in given or (one.is_chosen and field.takes_several))
        for one in field.options
    ]
    return replace(field, options=options, value="" if options else "".join(given))


def _inputs(control: Control, seat: Id) -> list[Input]:
    may_hide = seat == GM and control.is_play and not control.is_secret
    return [*control.inputs, *only_if(may_hide, _SECRET)]


def _is_optional(one: Input) -> bool:
    return one.kind == "choice" and not (one.needed or one.value or one.options[0][1])


def _fits(ticks: Sequence[Input], another: Input) -> bool:
    return sum(len(list(_ticks(one))) for one in (*ticks, another)) <= limits.CHOICES


def _rank(one: Input) -> tuple[bool, bool, bool]:
    """The last is the first to go."""
    return not one.needed, one.is_rare, one.kind == "number"


def _key(one: Input, words: str = "") -> str:
    # A switch's label may count something that changes, such as the gambits that are left.
    return question(one.words, "" if one.kind == "switch" else one.label, words)


def _ticks(one: Input) -> Iterator[Option]:
    if one.kind == "switch":
        yield Option(label(one.label, limits.CHOICE), _key(one), bool(one.value))
    for text, words in one.options[1:]:
        yield Option(label(f"{one.label}: {text}", limits.CHOICE), _key(one, words))


def _field(one: Input) -> FormField:
    options = {
        _key(one, words): Option(label(text, limits.CHOICE), _key(one, words), words == _usual(one))
        for text, words in one.options[: limits.CHOICES]
    }
    return FormField(
        label(one.label, limits.FORM_LABEL),
        _key(one),
        one.needed,
        list(options.values()),
        value=one.value[: limits.FORM_TEXT],
        is_long=one.is_long,
    )


def _usual(choice: Input) -> str | None:
    """The words of the option that counts if none is chosen."""
    every = [words for _, words in choice.options]
    return None if choice.needed else choice.value if choice.value in every else every[0]


def tap_of(control: Control, seat: Id, answers: Answers, id: str) -> Tap:
    inputs, words, values = _inputs(control, seat), [control.line], []
    texts = {_key(one) for one in inputs if one.kind in ("text", "number")}
    chosen = {key for field, keys in answers.items() if field not in texts for key in keys}
    known = {_key(one, said) for one in inputs for said in ("", *dict(one.options).values())}
    if chosen - known:
        raise Stale("That has changed since the form was opened.")
    for one in inputs:
        typed = "".join(answers.get(_key(one), [one.value])).strip()
        is_as_it_was = one.edits and typed == one.value[: limits.FORM_TEXT].strip()
        if one.kind == "choice":
            words.append(_choice(one, chosen))
        elif one.kind == "switch":
            is_on = _key(one) in chosen if _TICKS in answers else bool(one.value)
            words.append(one.words * is_on)
        elif one.kind == "fixed":
            words.append(one.words)
        elif one.kind == "number" and not is_as_it_was:
            words.append(one.words.format(_number(one, typed or one.value)))
        elif one.kind == "text" and (typed or one.edits) and not is_as_it_was:
            words.append(one.words)
            values.append(typed)
    words += only_if(control.is_secret, "--secret")
    return Tap(" ".join(filter(None, words)), id, tuple(values), control.about)


def _choice(one: Input, chosen: set[str]) -> str:
    picked = list(dict.fromkeys(said for _, said in one.options if _key(one, said) in chosen))
    if picked[1:] or (words := picked[0] if picked else _usual(one)) is None:
        raise Refusal(f"{one.label}: choose one.")
    return words


def _number(one: Input, typed: str) -> str:
    low, high = one.limits or (0, 999)
    numbers = {f"{n:{sign}}": n for n in range(low, high + 1) for sign in ("", "+")}
    if (number := numbers.get(typed.replace("−", "-"))) is None:
        raise Refusal(f"{one.label} is a whole number from {low} to {high}.")
    return f"{number:+}" if one.signed else str(number)
