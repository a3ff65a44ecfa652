"""What every document shares. A view is plain data: dicts, lists, text and numbers."""

from base64 import b64encode
from typing import Any

from rules.core.base import Id
from rules.core.state import AnyState, Clock

View = dict[str, Any]


def picture(image: bytes | None) -> str:
    return f"data:image/jpeg;base64,{b64encode(image).decode()}" if image else ""


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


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


def clock_views(state: AnyState, *, gm: bool = False) -> dict[Id, View]:
    crew = state.game.say("The {crew}")
    owners = {key: state.sheet(who).name or crew for key, who in state.clock_owners().items()}
    return {
        key: clock_view(clock, gm=gm) | {"owner": owners.get(key, "")}
        for key, clock in state.clocks.items()
    }
