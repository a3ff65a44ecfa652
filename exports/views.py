"""What every document shares. A view is plain data: dicts, lists, text and numbers."""

from base64 import b64encode
from typing import Any

from msgspec.structs import replace

from rules.core.base import Id
from rules.core.base_sheets import Sheet
from rules.core.game import OwnFields, Track
from rules.core.state import AnyState, Clock
from rules.wording import capital, ended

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


def track_ledger(state: AnyState, sheet: Sheet, own: OwnFields) -> dict[str, str]:
    """The values of the game's own tracks, for a recap's before-and-after table."""
    return {
        capital(state.game.label(t.name)): str(sheet.own.get(t.name, t.start)) for t in own.tracks
    }


def rules_view(state: AnyState) -> View:
    """The game's tracks and tables for the reference card. A track with no text is left out."""
    game = state.game
    return {
        "tracks": [
            {"name": capital(game.label(track.name)), "text": text}
            for owner, own in (("", game.character), (game.say("The {crew}'s."), game.crew))
            for track in own.tracks
            if (text := _about(replace(track, high=state.top_of(track)), owner))
        ],
        "tables": [
            {"name": capital(name.replace("_", " ")), "entries": list(entries)}
            for name, entries in game.tables.items()
        ],
    }


def _about(track: Track, owner: str) -> str:
    extent = "" if track.high is None else f"{track.low} to {track.high}.".replace("-", "−")
    start = f"Starts at {track.start}." if track.start else ""
    full = track.full and f"When it is full: {ended(track.full)}"
    return " ".join(filter(None, (owner, extent, start, ended(track.about), full)))
