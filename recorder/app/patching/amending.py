"""`amend`, `also` and `hide N`, which all make a patch of their words."""

import re
from collections.abc import Sequence

from recorder.app.commands_table import parser_of
from recorder.app.correcting import pointing_into
from recorder.app.patching.patch import patch_of
from recorder.app.patching.patch_or_line import as_a_line, check_is_no_new_line, replaces
from recorder.app.patching.patch_target import COLON, as_a_story, latest_fitting
from recorder.campaign.corrections import Corrector
from recorder.campaign.receipt import Receipt
from recorder.language.words import Word, as_line
from rules.errors import Problem, TwoReadings

_HIGHEST_TOTAL = 12
"""Up to this, the number in `also 9: TEXT` is a result called out."""
_NUMBER = re.compile(r"(#?)([0-9]{1,9})(:?)")


def amend_with(corrector: Corrector, number: int, words: Sequence[Word]) -> Receipt:
    """Amend an entry. A whole line replaces it, and other words change only what they name."""
    with corrector.campaign.writing(), pointing_into(corrector.line, words):
        patch = patch_of(corrector, number, words, is_adding=False)
        line = as_a_line(patch)
        if not (line and replaces(line, patch)):
            return patch.apply()
        try:
            return corrector.amend(number, parser_of(words))
        except Problem as problem:
            problem.offers = [f"amend {number} {offer}" for offer in problem.offers]
            raise


def add_words(corrector: Corrector, words: Sequence[Word], on: int | None) -> Receipt:
    """Add the words to entry `on`, or else to the latest entry that they fit."""
    with corrector.campaign.writing():
        if on is None:
            on, words = _named_entry(words, corrector.campaign.present()[0])
        with pointing_into(corrector.line, words):
            if on is None:
                return latest_fitting(corrector, words).apply()
            patch = patch_of(corrector, on, words, is_adding=True)
            if patch.problem:
                check_is_no_new_line(patch, on)
            return (as_a_story(patch) or patch).apply()


def hide_entry(corrector: Corrector, number: int) -> Receipt:
    """Hide an entry. For a line such as `npc`, hide the thing that it made."""
    with corrector.campaign.writing(), pointing_into(corrector.line, mark := [Word("--secret")]):
        return patch_of(corrector, number, mark, is_adding=True).apply()


def _named_entry(words: Sequence[Word], last: int) -> tuple[int | None, Sequence[Word]]:
    """Split an entry's number, if there is one, from the other words.

    Examples are `also 34: TEXT`, `also #34 push`, `also on 34 push` and `also push --on 34`.
    """
    typed = [word.typed or word.text for word in words]
    for at, key in enumerate(typed[:-1]):
        found = _NUMBER.fullmatch(typed[at + 1])
        if found and (key == "--on" or (key.lower() == "on" and not at)) and typed[2:]:
            return int(found[2]), [*words[:at], *[COLON] * len(found[3]), *words[at + 2 :]]
    found = _NUMBER.fullmatch(typed[0])
    if not (found and typed[1:]):
        return None, words
    sign, digits, colon = found.groups()
    is_marked = sign or (colon and int(digits) > _HIGHEST_TOTAL and len(digits) < 3)
    if not (is_marked or _HIGHEST_TOTAL < int(digits) <= last):
        return None, words
    if not (sign or colon):
        rest = as_line(words[1:])
        offers = f"also --on {digits} {rest}", f"also {rest} {digits}"
        raise TwoReadings(f"{digits} could be an entry, or a part of the line.", *offers)
    return int(digits), [*[COLON] * len(colon), *words[1:]]
