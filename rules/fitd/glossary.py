"""A few words on each of a game's terms, for Tab, `?` and the printouts."""

from functools import cache
from typing import Any

from rules.fitd.game import FitdGame, Playbook
from rules.wording import ended


def glossary(game: FitdGame) -> dict[str, Any]:
    return game.remembered("glossary", lambda: _glossary(game))


def xp_prompts(game: FitdGame, playbook: Playbook) -> list[str]:
    return _with_own(list(map(ended, playbook.xp)), glossary(game)["xp"]["prompts"])


def xp_questions(game: FitdGame, book: Playbook, name: str, *, of_the_crew: bool) -> list[str]:
    asked = glossary(game)["xp"]["crew_questions" if of_the_crew else "questions"]
    own = [
        ended(trigger) if of_the_crew else f"For {name}: {ended(trigger)}" for trigger in book.xp
    ]
    return _with_own(own, [question.format(name) for question in asked])


def _with_own(own: list[str], usual: list[str]) -> list[str]:
    """A playbook's triggers replace the first usual one, or all of them if it has as many."""
    return own if len(own) >= len(usual) else [*(own or usual[:1]), *usual[1:]]


def _glossary(game: FitdGame) -> dict[str, Any]:
    shared, actions = _of_the_engine(), game.actions.items()
    kind = "with_a_ship" if game.has("ship") else "without_a_ship"
    crew_questions = [shared["xp"][kind], *shared["xp"]["crew_questions"]]
    return shared | {
        "attributes": game.attributes,
        "actions": {name: action.about for name, action in actions},
        "uses": {name: action.use or action.about for name, action in actions},
        "traumas": game.traumas,
        "common_items": game.items,
        "bargains": {"kinds": game.say(shared["bargains"]["kinds"])},
        "xp": shared["xp"] | {"crew_questions": list(map(game.say, crew_questions))},
    }


@cache
def _of_the_engine() -> dict[str, Any]:
    import tomllib  # Imported late, since a line of play never needs it.
    from importlib.resources import files

    return tomllib.loads(files("rules.fitd").joinpath("glossary.toml").read_text("utf-8"))
