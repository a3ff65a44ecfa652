"""What `?` says in a 2d6 game."""

from collections.abc import Iterator

from recorder.games.own_text import explain_own, own_topics
from recorder.games.pbta.kinds import rollable
from recorder.games.pbta.move_text import move_text
from recorder.text.blocks import Blocks, Span, items, paragraph
from rules.core.base import Id
from rules.pbta.scale import EDGES
from rules.pbta.state import PbtaState
from rules.wording import capital, ended, only_if, series


def lines(state: PbtaState) -> Iterator[tuple[str, str]]:
    game, moves = state.game, list(state.house.moves.values())
    stats = list(game.stats)
    stat, other = stats[-2 % len(stats)], stats[0]
    plain = [move.short for move in moves if not (move.choices or move.playbook or move.effects())]
    move = plain[-2 % len(plain)] if plain else moves[0].short if moves else other
    aimed = next((move.short for move in moves if move.target != "optional"), move)
    harm, money = game.harm, game.character.track_for("money")
    track = next((t.name for t in game.character.tracks if t.kind == "plain"), harm and harm.name)
    hurt = harm and (harm.command or harm.name)
    yield f"ghost {move} 4 2: Slips past the gate", "after a colon, the story"
    yield f"ghost {move} 9 · anvil {stat} -1 · moves", "a total; no dice: it rolls"
    yield f"patch {aimed} ghost 5 3 · ghost {move} adv", "a target; also dis and stat"
    if any(move.choices or move.result("partial").picks for move in moves):
        yield "choose 2 · choose 2=ghost 4 · choose none", "picks"
    if game.has("weapons"):
        yield "damage ghost rifle sniper" + (f" · {hurt} sniper 2" if harm else ""), "a hit"
    first = [*only_if(harm, "ghost heals 1"), "ghost forward +1"]
    yield " · ".join(first), "a name can come first"
    several = [
        f"{hurt} all 1" if harm else "forward all +1",
        f"{money.command or money.name} ghost -20 to anvil" if money else "ongoing ghost -1",
    ]
    yield " · ".join(several), "several at once"
    marks = [
        *only_if(track and not game.has("weapons"), f"mark ghost {track} 1"),
        *(f"ghost marks {name} · ghost clears {name}" for name in list(game.conditions)[:1]),
        *only_if(game.has("advances") and not game.conditions, f"advance ghost {other}"),
    ]
    yield from only_if(marks, (" · ".join(marks), "any track"))
    nickname = next((f"{b.name} Ghost " for b in game.character.boxes if b.kind == "nickname"), "")
    playbook = "".join(f"{name} " for name in list(game.playbooks)[:1])
    yield f"add Ada Kovacs {playbook}{nickname}{stat} 2", "set ghost FIELD VALUE"
    contact = " · contact patch Old Marl" if game.has("contacts") else ""
    yield f"add Gate guard npc{contact}", "names need no quotes"
    if game.has("weapons"):
        yield "weapon ghost Pulse rifle damage 2d6 · jam ghost", "weapons; ghost reloads"
    yield "ghost gear Rope, Flare · ghost loses rope", "gear"


def topics(state: PbtaState) -> Iterator[tuple[str, str]]:
    moves = {move.name: key for key, move in state.house.moves.items()}
    yield from rollable(state)
    yield from moves.items()
    yield from ((name, name) for name in (*state.game.conditions, *state.game.playbooks))
    yield from ((name, name) for name in state.known_values("moves") if name not in moves)
    yield from own_topics(state.game)


def explain(state: PbtaState, topic: str) -> Blocks:
    game = state.game
    if topic in game.stats:
        stat, about = topic, game.stats[topic].about
        moves = ", ".join(move.name for move in state.house.moves.values() if move.stat == stat)
        what = f", a stat{about and f' ({about})'}: {moves or 'no move uses it'}."
        yield paragraph(Span(game.stat_label(stat), "strong"), what, hang=2)
    elif topic in state.house.moves:
        move = state.move(Id(topic))
        stat = move.stat
        yield from move_text(game, move)
    elif condition := game.conditions.get(topic):
        rolls = series(condition.rolls) or "every roll"
        does = EDGES.get(condition.edge) or (condition.modifier and f"{condition.modifier:+}")
        told = (does and capital(f"{does} for {rolls}"), condition.about)
        yield paragraph(
            Span(condition.label, "strong"), ", a condition. ", *(f"{ended(t)} " for t in told if t)
        )
        return
    else:
        yield from explain_own(state, topic, game.playbooks)
        return
    if stat in game.stats:
        yield items((f"{c.name} {c.stats[stat]:+}" for c in state.cast().values()), indent=2)
