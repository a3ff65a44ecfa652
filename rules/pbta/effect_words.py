"""What a move's effects do, in a few words."""

from collections.abc import Iterable

from rules.pbta.game import PbtaGame
from rules.pbta.moves import Effect

_WHOM = {"roller": "", "squad": " for the others", "target": " for the target"}


def with_effects(game: PbtaGame, text: str, effects: Iterable[Effect]) -> str:
    told = ", ".join(filter(None, (_told(game, effect) for effect in effects)))
    return f"{text} ({told})".lstrip() if told and game.tell_effects else text


def _told(game: PbtaGame, effect: Effect) -> str:
    whom = _WHOM.get(effect.who, f" for an {effect.who}")
    if condition := game.conditions.get(effect.condition):
        return f"{'clear' if effect.do == 'clear' else 'mark'} {condition.label}{whom}"
    if not effect.amount:
        return ""
    return (
        f"{effect.amount:+}".replace("-", "−") + f" {game.label(effect.marks or effect.do)}{whom}"
    )
