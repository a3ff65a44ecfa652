"""What `?` says in a pool game."""

from collections.abc import Iterator

from recorder.games.own_text import explain_own, own_topics
from recorder.text.blocks import Blocks, Span, items, paragraph
from rules.fitd.glossary import glossary
from rules.fitd.state import FitdState
from rules.fitd.terms import GM_CHOICES
from rules.wording import only_if

_KINDS = {
    "actions": "an action",
    "attributes": "an attribute",
    "positions": "a position",
    "effects": "an effect",
    "harm": "a level of harm",
    "traumas": "a trauma",
}
_BANDS = {"partial": "4–5", "failure": "1–3"}


def lines(state: FitdState) -> Iterator[tuple[str, str]]:
    game, house = state.game, state.house
    actions = list(game.actions)
    first, second, third = (actions[n % len(actions)] for n in (1, 7, -1))
    attribute = list(game.attributes)[1 % len(game.attributes)]
    gambit = "gambit · " if game.has("gambits") else ""
    rated = game.ship_systems[1:2] or (game.quality,)
    playbook = "".join(
        f"{name} " for name in list(house.playbooks)[3:4] or list(house.playbooks)[:1]
    )
    crew = (
        f"set crew {game.type_field} {next(iter(house.ships))}"
        if house.ships
        else "`fields` lists them"
    )
    recovery = "dex recovers doctor sol"
    yield f"kira {first} desperate great 6 4: Cuts the feed", "after a colon, the story"
    yield f"  push · {gambit}assist dex · bargain heat · +1d", "no dice typed: it rolls"
    yield "  clock vault door · setup dex · secret", "names need no quotes"
    yield (
        f"group kira {second} kira=6,2 dex=3 · gather dex {third}",
        f"fortune 2d · roll {rated[0]}",
    )
    yield "harm dex 2 Shot · complication minor heat: Sirens", "consequence dex worse"
    yield f"dex resists {attribute} 4 · kira protects dex", "or `dex armor`"
    yield f"stress all 1 · {game.money} kira -2 to dex · heat +1", "several at once; xp too"
    yield "flashback kira 1 Bribed a guard · carry dex Rope", "load kira light"
    yield f"add Kira Voss {playbook}{first} 1 · add Marl npc", crew
    yield game.say("{job} start Heist · engagement 2d 5 3 · {job} end"), "`next` lists what is due"
    yield f"payoff 6 split · dex vice 4 · dex {game.say('{cool_down}')} {third}", recovery
    more = [
        *only_if(game.has("rep"), "payoff 6 tier 2 · develop"),
        *only_if(game.has("prison"), "incarcerate dex"),
        *(f"mark dex {track.name} 1" for track in game.character.tracks[:1]),
    ]
    yield from only_if(more, (" · ".join(more), "cohort Rats gang" if game.has("cohorts") else ""))
    yield "faction new Red Sun tier 2 · faction status red -1", "-1 lowers; `to -1` sets"


def topics(state: FitdState) -> Iterator[tuple[str, str]]:
    game = state.game
    yield from ((word, word) for kind in _KINDS for word in glossary(game)[kind])
    yield from ((kind, kind) for kind in _KINDS if kind != "harm")
    yield from ((name, name) for name in state.known_values("abilities"))
    yield from ((name, name) for name in (*game.playbooks, *game.crews))
    yield from ((word, word) for word in glossary(game)["standing"] if game.has("rep"))
    yield from own_topics(game)
    yield from ((one.name, one.name) for one in game.holdings(state.crew.ship).values())


def explain(state: FitdState, topic: str) -> Blocks:
    game, terms = state.game, glossary(state.game)
    if topic in _KINDS:
        for word, about in terms[topic].items():
            yield paragraph(Span(f"{word.title():10} ", "strong"), about, hang=11)
        return
    if topic in terms["standing"] and game.has("rep"):
        yield paragraph(Span(topic.title(), "strong"), f": {terms['standing'][topic]}.", hang=2)
        return
    held = game.holding(state.crew.ship, topic)
    if held and held.name == topic and topic not in game.ability_names():
        yield paragraph(str(held), hang=2)
        return
    if (kind := next((kind for kind in _KINDS if topic in terms[kind]), None)) is None:
        yield from explain_own(state, topic, game.playbooks | game.crews)
        return
    attribute, about = game.attribute_of(topic), terms[kind][topic]
    what = f"an action of {attribute.title()}" if attribute else _KINDS[kind]
    yield paragraph(Span(topic.title(), "strong"), f", {what}{about and ': '}{about}.", hang=2)
    cast = state.cast().values()
    if attribute:
        yield items((f"{sheet.name} {sheet.actions[topic]}d" for sheet in cast), indent=2)
    elif topic in game.attributes:
        yield items((f"{sheet.name} {state.attributes(sheet)[topic]}d" for sheet in cast), indent=2)
    for (position, outcome), choices in GM_CHOICES.items():
        if position == topic:
            yield paragraph(Span(f"{_BANDS[outcome]}  ", "strong"), choices, indent=2, hang=5)
