"""What `?` says in Scum and Villainy."""

from collections.abc import Iterator, Sequence

from recorder.games.sv.glossary import glossary
from recorder.text.blocks import Blocks, Span, items, paragraph
from rules.sv.state import SvState
from rules.sv.terms import ATTRIBUTE_OF, ATTRIBUTES, GM_CHOICES

LINES: Sequence[tuple[str, str]] = (
    ("kira hack desperate great 6 4", "a roll; omit the dice to roll"),
    ("  push · gambit · assist dex · bargain heat", "+1d each"),
    ('  clock vault · setup dex · -m "The story"', "tick, set up, tell it"),
    ("group kira skulk kira=6,2 dex=3 · fortune 2d", "other rolls"),
    ("harm dex 2 Shot · complication minor heat", "consequences"),
    ("resist dex prowess · protect kira dex", "and their answers"),
    ("stress kira +2 · heat +1 · gambit -1", "tracks; also cred and xp"),
    ("flashback kira 1 Bribed a guard", "what was done earlier"),
    ("job start The vault · job end · downtime", "the job cycle"),
)

_KINDS = {
    "actions": "an action",
    "attributes": "an attribute",
    "positions": "a position",
    "effects": "an effect",
    "harm": "a level of harm",
    "traumas": "a trauma",
}
_BANDS = {"partial": "4–5", "failure": "1–3"}


def topics(state: SvState) -> Iterator[tuple[str, str]]:
    yield from ((word, word) for kind in _KINDS for word in glossary()[kind])
    yield from ((kind, kind) for kind in _KINDS if kind != "harm")


def explain(state: SvState, topic: str) -> Blocks:
    if topic in _KINDS:
        for word, about in glossary()[topic].items():
            yield paragraph(Span(f"{word.title():11}", "strong"), about, hang=11)
        return
    kind = next(kind for kind in _KINDS if topic in glossary()[kind])
    what = f"an action of {ATTRIBUTE_OF[topic].title()}" if kind == "actions" else _KINDS[kind]
    yield paragraph(Span(topic.title(), "strong"), f", {what}: {glossary()[kind][topic]}.", hang=2)
    cast = state.cast().values()
    if topic in ATTRIBUTE_OF:
        yield items((f"{sheet.name} {sheet.actions[topic]}d" for sheet in cast), indent=2)
    elif topic in ATTRIBUTES:
        yield items((f"{sheet.name} {sheet.attribute(topic)}d" for sheet in cast), indent=2)
    for (position, outcome), choices in GM_CHOICES.items():
        if position == topic:
            yield paragraph(Span(f"{_BANDS[outcome]}  ", "strong"), choices, indent=2, hang=5)
