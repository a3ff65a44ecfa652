"""What the sheets of every game share. A view is plain data: dicts, lists, text and numbers."""

from base64 import b64encode
from typing import Any

from rules.core.base_sheets import Character
from rules.core.game import Game
from rules.core.state import AnyState, Clock

View = dict[str, Any]

NOT_OF_THE_CREW = "not of the crew"


def page(template: str, key: str, title: str, **content: Any) -> View:
    """One sheet. `key` is what `sheet WHO` finds it by: an id, "crew" or "clocks".

    Its `rows` are the ids of what its tables list, for reading a form back.
    """
    frame = {"template": f"{template}.html.j2", "kind": template.rpartition("/")[2], "rows": {}}
    return frame | {"key": key, "title": title, **content}


def as_blank(view: Any) -> Any:
    """With `is_blank` on each track, so that a 0 leaves its box empty for the pencil."""
    if isinstance(view, dict):
        inner = {key: as_blank(value) for key, value in view.items()}
        return inner | {"is_blank": True} if "filled" in view else inner
    return list(map(as_blank, view)) if isinstance(view, list) else view


def picture(image: bytes | None) -> str:
    return f"data:image/jpeg;base64,{b64encode(image).decode()}" if image else ""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def standing(character: Character, game: Game) -> list[str]:
    """Whatever sets a character apart from the cast."""
    flags = {"secret": character.secret, game.say(NOT_OF_THE_CREW): character.npc}
    flags[character.status] = character.status != "present"
    return [flag for flag, holds in flags.items() if holds]


def clock_view(clock: Clock, *, gm: bool = False) -> View:
    """To players, a clock that they know by name only has a size of 0."""
    known = gm or clock.visibility == "public"
    return {
        "name": clock.name,
        "size": clock.size if known else 0,
        "ticks": clock.ticks if known else 0,
        "secret": gm and clock.visibility != "public",
        "name_only": clock.visibility == "name-only",
        "owner": "",
    }


def clock_views(state: AnyState, *, gm: bool = False) -> list[View]:
    crew = state.game.say("The crew")
    owners = {key: state.sheet(who).name or crew for key, who in state.clock_owners().items()}
    return [
        clock_view(clock, gm=gm) | {"owner": owners.get(key, "")}
        for key, clock in state.clocks.items()
    ]
