"""The keys of a 2d6 game's file."""

import re
from typing import Any

import msgspec
from msgspec.structs import replace

from rules import limits
from rules.core.game import LONGEST_TRACK, Box, Game
from rules.dice import RollOutcome
from rules.engines import starting_state
from rules.errors import Problem
from rules.gamefiles.house_rules import set_rules
from rules.gamefiles.layouts import names_on, with_layouts
from rules.gamefiles.options import marks_in
from rules.gamefiles.parts import LONGEST_LABEL, Part
from rules.gamefiles.sheets import (
    MOST_ITEMS,
    MOST_PLAYBOOKS,
    SHARED_KEYS,
    Namespace,
    abilities_in,
    aliases_in,
    label_for,
    numbers_in,
    own_fields_in,
    playbooks_in,
    starting_abilities,
    xp_triggers,
)
from rules.names import key_of
from rules.pbta.abilities import MOST_BONUS
from rules.pbta.character import STAT_RANGE
from rules.pbta.expressions import read_expression, tidy
from rules.pbta.game import (
    MOST_DICE,
    MOST_SIDES,
    SUBSYSTEMS,
    Ability,
    Condition,
    PbtaGame,
    Playbook,
    Stat,
)
from rules.pbta.movefile import read_effects, read_moves
from rules.pbta.moves import NO_STAT, RESULTS, Move
from rules.pbta.scale import Edge, Scale
from rules.pbta.tops import top_name
from rules.wording import capital, ended

MOST_STATS, MOST_CONDITIONS = 12, 30
HIGHEST_TOTAL = 100
EDGE_WORDS: dict[str, Edge] = {
    "adv": "adv",
    "advantage": "adv",
    "dis": "dis",
    "disadvantage": "dis",
}
_KEYS = (
    *("gm", "group", "stats", "bond", "uses", "dice", "bands", "min_modifier", "max_modifier"),
    *("max_stat", "on_failure", "conditions", "xp", "arrangement", "move"),
    *("mate", "roster", "tell_effects"),
    *SHARED_KEYS,
)
_USUAL_RULES = {"dice": "strict", "wounds_max": 0, "moves": {}}


def read_pbta(file: Part, base: Game, notes: list[str]) -> PbtaGame:
    file.expect(*_KEYS)
    game = PbtaGame(
        **msgspec.structs.asdict(base),
        gm=re.sub("^[Tt]he ", "", file["gm"].words("MC")),
        group=file["group"].words("group"),
        uses=file["uses"].some_of(SUBSYSTEMS),
        least_modifier=file["min_modifier"].optional_number(-MOST_BONUS, 0),
        most_modifier=file["max_modifier"].optional_number(0, MOST_BONUS),
        most_stat=file["max_stat"].optional_number(0, STAT_RANGE),
        xp=xp_triggers(file),
        mate=file["mate"].words("companion"),
        order=_order(file["arrangement"], notes),
        tell_effects=file["tell_effects"].switch(default=True),
    )
    game = _with_sheets(_with_bands(replace(game, rules=_USUAL_RULES), file), file, notes)
    # Moves name conditions and playbooks, which in turn name moves, so read the names first.
    conditions = {name.name(): Condition("") for name in file["conditions"].names(MOST_CONDITIONS)}
    playbooks = {
        key_of(name.label()): Playbook() for name in file["playbooks"].names(MOST_PLAYBOOKS)
    }
    game = replace(game, conditions=conditions, playbooks=playbooks)
    moves = _moves(file, game)
    rolls = [*game.stats, *(move.short for move in moves)]
    failure = file["on_failure"]
    game = replace(
        game,
        conditions=_conditions(file["conditions"], rolls, moves),
        playbooks={
            key: _playbook(key, one, game, rolls, moves)
            for key, one in playbooks_in(file["playbooks"])
        },
        on_failure=read_effects(failure.value, file.file, failure.key, game) if failure else (),
    )
    by_id = {f"m1.{index}": move for index, move in enumerate(moves)}
    rules: dict[str, Any] = _USUAL_RULES | {
        "moves": msgspec.json.decode(msgspec.json.encode(by_id))
    }
    set_rules(rules, file["rules"], starting_state(game))
    return replace(game, rules=rules)


def scale_from(formula: str) -> Scale | None:
    """Parse a dice formula. Returns None for dice that a move cannot roll."""
    try:
        expression = read_expression(formula)
    except Problem:
        return None
    dice = expression.dice
    fits = 0 < len(dice) <= MOST_DICE and all(1 < sides <= MOST_SIDES for sides in dice)
    if not fits or abs(expression.constant) > MOST_BONUS:
        return None
    return Scale(dice, expression.constant)


def namespace_of(game: PbtaGame, notes: list[str], *, of_the_crew: bool = False) -> Namespace:
    """A namespace in which the engine's own words for that sheet are already taken."""
    bare = replace(game, rules=_USUAL_RULES, conditions={"any": Condition("")})
    state = starting_state(bare)
    return Namespace(state, state.crew if of_the_crew else state.new_character(), notes)


def _with_bands(game: PbtaGame, file: Part) -> PbtaGame:
    if (scale := scale_from(file["dice"].label("2d6"))) is None:
        file["dice"].refuse(
            f'write 1 to {MOST_DICE} dice of up to {MOST_SIDES} sides, such as "2d10"'
        )
    bands = file["bands"]
    lowest = {"partial": scale.partial, "success": scale.success, "critical": game.critical}
    verdicts: dict[RollOutcome, str] = {}
    for outcome in RESULTS:
        band = start = bands[outcome]
        if isinstance(band.value, dict):
            start = band["from"] if outcome != "failure" else Part(None, file.file)
            verdicts[outcome] = band["label"].label()
            band.finish()
        elif outcome == "failure" and band:
            band.refuse('a failure is all that is lower, so it takes only { label = "…" }')
        if outcome in lowest:
            lowest[outcome] = start.number(-HIGHEST_TOTAL, HIGHEST_TOTAL, lowest[outcome])
    bands.finish()
    partial, success, critical = lowest.values()
    if not bands["critical"]:
        critical = max(critical, success + 2)
    if not partial <= success < critical:
        bands.refuse(f"they start at {partial}, {success} and {critical}, and must rise in turn")
    bare = critical if bands["critical"] else None
    scale = replace(scale, partial=partial, success=success, critical=bare)
    verdicts = {outcome: label for outcome, label in verdicts.items() if label}
    return replace(game, scale=scale, critical=critical, verdicts=verdicts)


def _with_sheets(game: PbtaGame, file: Part, notes: list[str]) -> PbtaGame:
    names, stats = namespace_of(game, notes), {}
    for name, table in file["stats"].required().named(MOST_STATS):
        stat = stats[name.name()] = Stat(
            label_for(name, table), table["about"].text(), aliases_in(table)
        )
        names.claim(name, (name.name(), stat.label, *stat.aliases))
    own = own_fields_in(file, names, with_dice=True, relabels=True)
    own = replace(own, boxes=tuple(_with_tidy_dice(box, file) for box in own.boxes))
    shared = own_fields_in(file["crew"], namespace_of(game, notes, of_the_crew=True), relabels=True)
    bond = file["bond"].one_of(stats, "")
    game = replace(game, stats=stats, character=own, crew=shared, bond=bond)
    game = with_layouts(game, file, "stats")
    on_the_sheet = names_on(starting_state(game))[0]
    return replace(game, roster=file["roster"].some_of(on_the_sheet))


def are_dice(text: str) -> bool:
    try:
        read_expression(text)
    except Problem:
        return False
    return True


def _with_tidy_dice(box: Box, file: Part) -> Box:
    if box.kind != "dice" or not box.start:
        return box
    if not are_dice(str(box.start)):
        Part(None, file.file, f"fields.{box.name}.start").refuse('write dice such as "2d6+1"')
    return replace(box, start=tidy(str(box.start)))


def _moves(file: Part, game: PbtaGame) -> tuple[Move, ...]:
    listed = file["move"].value
    return read_moves({"move": listed}, file.file, game) if listed not in (None, []) else ()


def _rolls_in(table: Part, rolls: list[str], moves: tuple[Move, ...]) -> tuple[str, ...]:
    """The stats and short move names listed under `for`. A move may also be named in full."""
    shorts = {move.name: move.short for move in moves if move.name not in rolls}
    named = table["for"].some_of([*rolls, *shorts])
    return tuple(dict.fromkeys(shorts.get(name, name) for name in named))


def _conditions(part: Part, rolls: list[str], moves: tuple[Move, ...]) -> dict[str, Condition]:
    return {
        name.name(): Condition(
            label=label_for(name, table) or capital(name.name().replace("_", " ")),
            about=table["about"].text(),
            modifier=modifier,
            rolls=_rolls_in(table, rolls, moves),
            edge=edge,
            boxes=marks_in(table),
        )
        for name, table in part.named(MOST_CONDITIONS)
        for modifier, edge in [_modifier(table["modifier"])]
    }


def _modifier(part: Part) -> tuple[int, Edge]:
    if not isinstance(part.value, str):
        return part.number(-MOST_BONUS, MOST_BONUS), ""
    if (edge := EDGE_WORDS.get(part.text().lower())) is None:
        part.refuse('it must be "adv", "dis", or a whole number with no quotes')
    return 0, edge


def _playbook(
    key: str, table: Part, game: PbtaGame, rolls: list[str], moves: tuple[Move, ...]
) -> Playbook:
    table.expect("about", "stats", "tracks", "items", "abilities", "starts_with", "xp")
    abilities = {
        name: Ability(
            name=name,
            text=one["text"].text(),
            bonus=one["bonus"].number(-MOST_BONUS, MOST_BONUS),
            stat=one["stat"].one_of(game.stats, ""),
            rolls=_rolls_in(one, rolls, moves),
            raises=_raises(one["raises"], game),
        )
        for name, one in abilities_in(table)
    }
    for move in moves:
        if move.playbook == key:
            abilities.setdefault(move.name, Ability(move.name, _summary_of(move, game)))
    tracks = {t.name: (t.low, t.high or limits.NUMBER) for t in game.character.tracks}
    stats = numbers_in(table["stats"], dict.fromkeys(game.stats, (-STAT_RANGE, STAT_RANGE)))
    return Playbook(
        about=table["about"].text(),
        numbers=stats | numbers_in(table["tracks"], tracks),
        abilities=tuple(abilities.values()),
        starts_with=starting_abilities(table, abilities),
        items=table["items"].texts(MOST_ITEMS, 200),
        xp=xp_triggers(table),
    )


def _raises(part: Part, game: PbtaGame) -> tuple[tuple[str, int], ...]:
    tracks = {top_name(track): track.name for track in game.character.tracks}
    raised = numbers_in(part, dict.fromkeys(tracks, (1, LONGEST_TRACK)))
    return tuple((tracks[name], by) for name, by in raised.items())


def _summary_of(move: Move, game: PbtaGame) -> str:
    """The move's trigger and stat, for a sheet. Its results are on the move's card."""
    roll = f"Roll {game.stat_label(move.stat)}." if move.stat != NO_STAT else ""
    return f"{ended(capital(move.trigger))} {roll}".strip()


def _order(table: Part, notes: list[str]) -> tuple[str, ...]:
    order = table["answers"].texts(100, LONGEST_LABEL)
    if [key for key in ("show", "book", "numbers", "book_numbers") if table[key]]:
        notes.append("arrangement: only answers is taken. [sheet] lays out the rest.")
    table.finish()
    return order
