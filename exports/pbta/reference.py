"""The reference card, from the moves that the campaign plays by."""

from collections.abc import Iterable

from exports.pbta.sheets import effect_of, marked_on_failure
from exports.views import View, rules_view, signed
from rules.pbta.effect_words import with_effects
from rules.pbta.game import PbtaGame
from rules.pbta.moves import Choice, Move, Result
from rules.pbta.state import PbtaState
from rules.wording import capital, ended, titled

_BONUSES = range(-2, 4)


def reference(state: PbtaState) -> View:
    game, moves = state.game, state.house.moves.values()
    in_order = sorted(moves, key=lambda move: (move.playbook, move.kind == "combat"))
    chances = [game.scale.chances(bonus) for bonus in _BONUSES]
    return dict(
        template="pbta/reference.html.j2",
        game=_terms(game),
        credit=game.credit,
        moves=[_move(game, move) for move in in_order],
        has_long_bands=any(
            len(b) > 3 for m in (None, *moves) for b in game.scale_for(m).bands().values()
        ),
        bonuses=[signed(bonus) for bonus in _BONUSES],
        bands=[
            {
                "total": band,
                "outcome": outcome,
                "odds": [f"{float(chance[outcome]):.0%}" for chance in chances],
            }
            for outcome, band in game.scale.bands().items()
        ],
        example=in_order[0].short if in_order else next(iter(game.stats)),
        stats=[
            {"name": game.stat_label(name), "text": stat.about} for name, stat in game.stats.items()
        ],
        conditions=[
            {"name": one.label, "text": effect_of(state, one)} for one in game.conditions.values()
        ],
        playbooks=[
            {"name": titled(key.replace("-", " ")), "text": _about_a_playbook(game, key)}
            for key in game.playbooks
        ],
        limits=[
            signed(n) if n is not None else "" for n in (game.least_modifier, game.most_modifier)
        ],
        xp_prompts=list(map(ended, game.xp)),
        **rules_view(state),
    )


def _terms(game: PbtaGame) -> View:
    return {
        "gm": game.gm,
        "dice": str(game.scale),
        "bands": [
            {"total": band, "outcome": outcome, "label": game.verdicts.get(outcome, "")}
            for outcome, band in game.scale.bands().items()
        ],
        "on_failure": marked_on_failure(game),
        "has": {"weapons": game.has("weapons")},
    }


def _about_a_playbook(game: PbtaGame, key: str) -> str:
    book = game.playbooks[key]
    stats = (
        f"{game.label(n)} {signed(v) if n in game.stats else v}" for n, v in book.numbers.items()
    )
    return " ".join(filter(None, (ended(book.about), ended(", ".join(stats)))))


def _move(game: PbtaGame, move: Move) -> View:
    """A move's card. A list that several results pick from is printed once, apart from them."""
    bands = game.scale_for(move).bands()
    lists = {outcome: move.choices_on(outcome) for outcome in bands}
    is_shared = bool(move.choices) and list(lists.values()).count(move.choices) > 1
    shared = move.choices if is_shared else ()

    def told(choices: Iterable[Choice]) -> list[str]:
        return [with_effects(game, choice.text, choice.effects) for choice in choices]

    return {
        "name": move.name,
        "short": move.short,
        "combat": move.kind == "combat",
        "stat": game.stat_label(move.stat),
        "playbook": titled(move.playbook.replace("-", " ")),
        "trigger": _trigger(game, move),
        "reminder": move.reminder,
        "choices": told(shared),
        "results": [
            {
                "total": band,
                "text": _told(game, move.result(outcome)),
                "own_choices": told(lists[outcome]) if lists[outcome] != shared else [],
            }
            for outcome, band in bands.items()
        ],
    }


def _trigger(game: PbtaGame, move: Move) -> str:
    """Capitalise a trigger from the game's file, which is written to follow a name.

    Any other stays as it was typed.
    """
    filed = {one.get("trigger") for one in game.rules["moves"].values()}
    return capital(move.trigger) if move.trigger in filed else move.trigger


def _told(game: PbtaGame, result: Result) -> str:
    text = with_effects(game, result.meaning(), result.effects)
    if not result.picks:
        return text or game.say("The {gm} decides.")
    picks = game.say("The {gm} picks") if result.chooser == "mc" else "Pick"
    number = f"up to\u00a0{result.picks}" if result.optional else result.picks
    return f"{text} {picks}\u00a0{number}.".strip()
