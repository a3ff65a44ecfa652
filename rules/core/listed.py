"""Typed names of abilities, beside those that the game's file lists."""

from rules.core.game import Game
from rules.core.ruling import AnyRuling
from rules.names import comparable


def abilities_named(game: Game, text: str) -> list[str]:
    """An ability's text may have commas, so they part only names that the game lists."""
    parts, known = text.split(","), set(map(comparable, game.ability_names()))
    are_listed = comparable(text) not in known and all(comparable(part) in known for part in parts)
    return list(map(str.strip, parts)) if are_listed else [text]


def remark_on_a_typo(ruling: AnyRuling, name: str, text: str) -> None:
    """For an ability that was given as it was typed. Its name may have run on into the text."""
    from difflib import get_close_matches

    known = {comparable(one): one for one in ruling.state.game.ability_names()}
    for typed in (name, f"{name} {text}") if comparable(name) not in known else ():
        if close := get_close_matches(comparable(typed)[:60], known, 1, 0.8):
            ruling.remark(f"The game has no {typed}. If you meant {known[close[0]]}, `amend` it.")
            return
