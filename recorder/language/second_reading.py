"""Whether a line that its long form takes could mean something else by the short forms.

Most cannot, and are spared the time of a second reading.
"""

from collections.abc import Sequence
from itertools import pairwise

from recorder.language.calls import Call
from recorder.language.dice_words import are_digit_faces, is_count
from recorder.language.grammar import Grammar
from recorder.language.signature import Signature
from recorder.language.words import SortedWords, Word
from rules import names
from rules.core.state import AnyState


def may_read_otherwise(grammar: Grammar, call: Call, placed: SortedWords, state: AnyState) -> bool:
    signature = call.command.signature
    own = placed.positional[signature.leading :]
    if any(":" in w.text or are_digit_faces(w.text.rpartition("=")[2]) for w in placed.positional):
        return True
    if any(kind.spell_out and not kind.recognises for kind in signature.kinds):
        terms = signature.terms(state)
        if not all(word.text.isdigit() or "=" in word.text or word.text in terms for word in own):
            return True
    if signature.text_from is not None and own and _may_hold_more(own, signature, state):
        return True
    if _has_an_open_value(call, placed):
        return True
    if call.name == "roll" and len(call.words) > 1:
        second = call.words[1].text.lower()
        if second in grammar.catalog.first_words(state.game) or second in signature.flags:
            return True
    if any(name[-1:].isdigit() for name in state.names().values()):
        return True
    return _has_a_contested_nickname(call.words, state)


def _has_a_contested_nickname(words: Sequence[Word], state: AnyState) -> bool:
    """As when `doc` is one character's callsign, and the start of Dock guard or of a contact."""
    typed, cast = {word.text.lower() for word in words}, state.characters
    used = ((n, who) for who, one in cast.items() for n in one.nicknames() if n.lower() in typed)
    return any(
        names.matches(nickname, ((name, key) for key, name in state.names().items() if key != who))
        for nickname, who in used
    )


def _may_hold_more(text: Sequence[Word], signature: Signature, state: AnyState) -> bool:
    """Free text may have a flag's word in it, or start with the rest of a name."""
    if any(word.text in signature.flags or word.typed.endswith("”") for word in text):
        return True
    first = names.unaccented(text[0].text)
    things = (thing for kind in signature.kinds if kind.known for thing in kind.known(state))
    return any(" " in name and first in names.unaccented(name) for one in things for name in one)


def _has_an_open_value(call: Call, placed: SortedWords) -> bool:
    """A flag's text may be a short form itself, or may be meant to run on."""
    for flag, value in placed.flags:
        kind = call.command.signature.flags[flag.lstrip("-")].kind
        if not (value and kind):
            continue
        if kind.spell_out and not value.text.isalpha():
            return True
        following = (after for word, after in pairwise(call.words) if word is value)
        is_open = kind.is_prose and (not value.quoted or value.typed.endswith("”"))
        if is_open and any(not (word.flag or is_count(word)) for word in following):
            return True
    return False
