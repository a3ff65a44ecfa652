"""Matching typed names of abilities against those that the game's file lists."""

from rules.core.game import Game
from rules.core.ruling import AnyRuling
from rules.names import comparable


def abilities_named(game: Game, text: str) -> list[str]:
    """Split the text at commas only if each part is a listed ability: prose has commas too."""
    parts, known = text.split(","), set(map(comparable, game.ability_names()))
    are_listed = comparable(text) not in known and all(comparable(part) in known for part in parts)
    return list(map(str.strip, parts)) if are_listed else [text]


def remark_on_a_typo(ruling: AnyRuling, name: str, text: str) -> None:
    """Suggest a listed ability if the typed name is close to one.

    The name may have run on into the text, so both are tried.
    """
    from difflib import get_close_matches

    known = {comparable(one): one for one in ruling.state.game.ability_names()}
    for typed in (name, f"{name} {text}") if comparable(name) not in known else ():
        if close := get_close_matches(comparable(typed)[:60], known, 1, 0.8):
            ruling.remark(f"The game has no {typed}. If you meant {known[close[0]]}, `amend` it.")
            return
