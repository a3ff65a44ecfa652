"""What `?` says in Scum and Villainy."""

from collections.abc import Iterator, Sequence

from recorder.text.blocks import Blocks, Span, items, paragraph
from rules.sv.glossary import glossary
from rules.sv.state import SvState
from rules.sv.terms import ATTRIBUTE_OF, ATTRIBUTES, GM_CHOICES

LINES: Sequence[tuple[str, str]] = (
    ("kira hack desperate great 6 4: Cuts the feed", "after a colon, the story"),
    ("  push · gambit · assist dex · bargain heat · +1d", "no dice typed: it rolls"),
    ("  clock vault door · setup dex · secret", "names need no quotes"),
    ("group kira skulk kira=6,2 dex=3 · gather dex sway", "fortune 2d · roll engines"),
    ("harm dex 2 Shot · complication minor heat: Sirens", "consequence dex worse"),
    ("dex resists prowess 4 · kira protects dex", "armor is `also armor`"),
    ("stress all 1 · cred kira -2 to dex · heat +1", "several at once; xp too"),
    ("flashback kira 1 Bribed a guard · carry dex Rope", "load kira light"),
    ("add Kira Voss pilot hack 1 · add Marl npc", "set crew ship stardancer"),
    ("job start Heist · engagement 2d 5 3 · job end", "`next` lists what is due"),
    ("payoff 6 split · dex vice 4 · dex lay low sway", "dex recovers doctor sol"),
    ("faction new Red Sun tier 2 · faction status red -1", "-1 lowers; `to -1` sets"),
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
