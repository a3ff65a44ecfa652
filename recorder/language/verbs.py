"""Finding the words that name a command, wherever they stand."""

from collections.abc import Iterator

from msgspec import Struct

from recorder.language.catalog import Table
from recorder.language.known import Fit
from recorder.language.scan import Verb
from recorder.language.tagged import Tagged
from recorder.language.tokens import keys_of

_LATEST_VERB = 16
"""A verb is looked for only among this many first tokens."""
_LATEST_PREFIX = 4
_VERBS = ("name", "verbs")


class Candidate(Struct, frozen=True):
    """A command that a line may mean. One with no verb is implied, as by an action."""

    name: str
    verb: Verb | None = None


def named_by_verbs(words: Tagged, table: Table, start: int = 0) -> list[Candidate]:
    """The commands that verbs name, from left to right. At each token the longest phrase wins."""
    found: dict[str, Candidate] = {}
    covered = 0
    for at in _head(words, start):
        here = list(_at(words, table, at))
        best = max(((c.verb.end, c.verb.fit == Fit.WHOLE) for c in here if c.verb), default=(0, 0))
        for one in here:
            assert one.verb
            is_inflected = one.verb.fit == Fit.FIRST_WORD and one.verb.end == best[0] and best[1]
            if one.verb.end == best[0] > covered and not (is_inflected and not at):
                found.setdefault(one.name, one)
        covered = max(covered, best[0])
    return list(found.values())


def named_by_prefixes(words: Tagged, table: Table) -> Iterator[Candidate]:
    """The commands that a prefix may name, as in `res dex`, `ilse str 1` and `sess end`."""
    for at in _head(words)[:_LATEST_PREFIX]:
        key = words.key(at)
        if not key.isalpha() or words.is_one_of(at, "small") or (at and len(key) < 3):
            continue
        for name, row in table.rows.items() if not words.end_of(at, "name") else ():
            first, *second = keys_of(name)[:2] if " " in name else keys_of(name)
            if at and not row.may_be_play:
                continue
            if (at and second and second[0].startswith(key)) or (
                first.startswith(key) and not second
            ):
                yield Candidate(name, Verb(at, at + 1, Fit.PREFIX))
            elif first.startswith(key) and _goes_on_with(words, at + 1, second[0]):
                yield Candidate(name, Verb(at, at + 2, Fit.PREFIX))


def _goes_on_with(words: Tagged, at: int, second: str) -> bool:
    return words.key(at).isalpha() and second.startswith(words.key(at)) and words.goes_on(at)


def _head(words: Tagged, start: int = 0) -> range:
    """The tokens before the story.

    A colon after the first word or two starts no story by itself.
    """
    tokens = words.tokens[: start + _LATEST_VERB]
    for at, token in enumerate(tokens):
        has_a_verb = (tag.role in _VERBS for before in range(at) for tag in words.tags(before))
        is_a_story = token.kind == "colon" and (at > 2 or any(has_a_verb))
        if is_a_story or (token.kind == "flag" and token.key in ("m", "message")):
            return range(start, at)
    return range(start, len(tokens))


def _at(words: Tagged, table: Table, at: int) -> Iterator[Candidate]:
    tokens = words.tokens
    if at and (
        (tokens[at - 1].joined and tokens[at - 1].key.isalpha()) or tokens[at - 1].kind == "flag"
    ):
        return
    for tag in words.tags(at):
        if tag.role not in _VERBS or (tokens[tag.end - 1].joined and words.key(tag.end).isalpha()):
            continue
        typed = tuple(token.key for token in tokens[at : tag.end])
        for name in table.by_key.get(tag.of, ()) if tag.role == "verbs" else (tag.of,):
            row = table.rows[name]
            if tag.role == "name":
                is_exact = any(typed == keys_of(one) for one in (name, *row.other_names))
                fit = Fit.WHOLE if is_exact else Fit.FIRST_WORD
            else:
                fit = Fit.INNER_WORD
            # In "place New Haven", the capital shows that the name has begun.
            has_a_name = fit != Fit.WHOLE and tag.end > at + 1 and not tokens[at].has_a_capital
            if has_a_name and tokens[tag.end - 1].has_a_capital and words.goes_on(tag.end):
                continue
            if row.may_be_play or _is_led_in(words, at) or name == "also":
                yield Candidate(name, Verb(at, tag.end, fit))


def _is_led_in(words: Tagged, at: int) -> bool:
    return all(words.is_one_of(before, "lead_ins") for before in range(at))
