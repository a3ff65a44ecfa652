"""Giving each of a command's parameters its words, and reading them by the parameter's kind."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from recorder.language.context import AnyContext
from recorder.language.parameters import Option
from recorder.language.signature import REQUIRED, Signature
from recorder.language.words import SortedWords, Word, as_free_text
from rules import names
from rules.errors import NotUnderstood, UnknownName
from rules.wording import series

_STORY_HINT = "A story goes after a colon."


def bind(name: str, signature: Signature, words: SortedWords, context: AnyContext) -> None:
    """Fill in `context.values`. A kind can see the values of the parameters before its own."""
    typed, unplaced = _shared_out(name, signature, words, context)
    values = context.values
    for argument in signature.arguments:
        key, kind = argument.name, argument.declared.kind
        if key in typed:
            values[key] = kind.read(context, typed[key])
        elif kind.extent != "term":
            values[key] = argument.default
    _bind_terms(signature, unplaced, context)
    given: dict[str, list[Word | None]] = {}
    for spelling, word in words.flags:
        given.setdefault(spelling, []).append(word)
    for option in signature.options:
        found = given.get(option.declared.name)
        values[option.name] = _value(option.declared, found, context) if found else option.default


def match_terms(
    context: AnyContext, words: Iterable[str], terms: Mapping[str, Iterable[str]]
) -> dict[str, str]:
    """Words in any order, by the list that each is in: {"position": "desperate"} for `desp`."""
    named = [(term, (noun, term)) for noun, listed in terms.items() for term in listed]
    found: dict[str, str] = {}
    for typed in words:
        if typed[:-1].isascii() and typed[:-1].isdigit() and typed[-1] in "dD":
            raise NotUnderstood(f'"{typed}" has no sign.', f"For bonus dice, type +{typed}.")
        try:
            noun, term = names.find(typed, named, " or ".join(terms))
        except UnknownName as error:
            hint = f"{error.hint} {_STORY_HINT}".strip()
            raise NotUnderstood(f'"{typed}" means nothing here.', hint) from None
        if found.get(noun, term) != term and not context.revising:
            raise NotUnderstood(f"The {noun} is both {found[noun]} and {term}.", "Give one.")
        found[noun] = term
    return found


def _shared_out(
    name: str, signature: Signature, words: SortedWords, context: AnyContext
) -> tuple[dict[str, Any], list[str]]:
    """What was typed for each argument, by its name; and the words that are left for terms."""
    leading, rest = words.positional[: signature.leading], words.positional[signature.leading :]
    typed: dict[str, Any] = {
        argument.name: word.text
        for argument, word in zip(signature.arguments, leading, strict=False)
    }
    others = signature.arguments[signature.leading :]
    left = [word.text for word in rest]
    for argument in others:
        recognises = argument.declared.kind.recognises
        if recognises and (own := [word for word in left if recognises(word)]):
            typed[argument.name] = own
            left = [word for word in left if not recognises(word)]
    for argument in others:
        match argument.declared.kind.extent:
            case "text" if left:
                typed[argument.name], left = as_free_text(rest), []
            case "words" if left:
                typed[argument.name], left = left, []
            case "line" if line := [*rest, *words.inner_line]:
                typed[argument.name], left = line, []
    for argument in signature.arguments:
        kind = argument.declared.kind
        has_words = bool(rest) if kind.extent == "term" else argument.name in typed
        if argument.default is REQUIRED and not has_words:
            raise context.misread(f"{name}: Missing argument '{kind.label}'.")
    if left and not others:
        raise context.misread(f"{name}: Got unexpected extra argument(s) ({' '.join(left)}).")
    return typed, left


def _bind_terms(signature: Signature, words: Sequence[str], context: AnyContext) -> None:
    """A term's parameter is named for it, such as `position`, and a refusal uses that name."""
    arguments = [a for a in signature.arguments if a.declared.kind.extent == "term"]
    terms = {
        argument.name: list(terms_in(context.state))
        for argument in arguments
        if (terms_in := argument.declared.kind.terms)
    }
    found = match_terms(context, words, terms)
    for argument in arguments:
        noun = argument.name
        if noun not in found and argument.default is REQUIRED:
            raise NotUnderstood(f"The {noun} is missing.", f"Name {series(terms[noun], 'or')}.")
        context.values[noun] = found.get(noun, argument.default)


def _value(option: Option, given: list[Word | None], context: AnyContext) -> Any:
    if option.kind is None:
        return len(given) if option.repeats else True
    values = tuple(option.kind.read(context, word.text) for word in given if word)
    return values if option.repeats else values[-1]
