"""A game's own tracks and tables, for a recap and the reference card."""

from msgspec.structs import replace

from exports.views import View
from rules.core.base_sheets import Sheet
from rules.core.game import OwnFields, Track
from rules.core.state import AnyState
from rules.wording import capital, ended


def track_ledger(state: AnyState, sheet: Sheet, own: OwnFields) -> dict[str, str]:
    """For a recap's before and after."""
    return {
        capital(state.game.label(t.name)): str(sheet.own.get(t.name, t.start)) for t in own.tracks
    }


def rules_view(state: AnyState) -> View:
    """For the reference card. A track of which there is nothing to say is left out."""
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
