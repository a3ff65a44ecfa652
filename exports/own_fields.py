"""The views of what a game's file adds to a sheet."""

from collections.abc import Iterable

from exports.fitting.boxes import Line, line
from exports.sheets import View
from rules.core.base_sheets import Sheet
from rules.core.game import Box, Game, OwnFields, OwnValue, Track
from rules.core.state import AnyState
from rules.wording import capital, ended

_MOST_DOTS = 8


def own_views(state: AnyState, sheet: Sheet, own: OwnFields) -> View:
    """What the game's file adds to a sheet: its `tracks`, its `switches` and its other `boxes`."""
    label = state.game.label
    tracks = [(t.name, t.about, state.top_of(t) if not t.low else None, t.kind) for t in own.tracks]
    tracks += [(box.name, box.about, None, "plain") for box in own.boxes if box.kind == "number"]
    return {
        "tracks": [
            {"key": name, "name": capital(label(name)), "about": about, "kind": kind}
            | {"filled": sheet.number(name), "size": top or 0}
            for name, about, top, kind in tracks
        ],
        "switches": [
            {"name": capital(label(box.name)), "about": box.about, "is_on": sheet.own[box.name]}
            for box in own.boxes
            if box.kind == "switch"
        ],
        "boxes": [
            _box_view(box, capital(label(box.name)), sheet.own[box.name])
            for box in own.boxes
            if box.kind not in ("number", "switch")
        ],
    }


def _box_view(box: Box, name: str, value: OwnValue) -> View:
    """`text` is all that it holds. One with options has a line to tick for each."""
    held = value if isinstance(value, list) else [str(value)] if value else []
    lines = [line(item) for item in held]
    if box.options:
        lines = [line(item, ticked=item in held) for item in dict.fromkeys([*box.options, *held])]
    kind = "ticks" if box.options else "text" if box.joined else box.kind
    return {
        "key": box.name,
        "name": name,
        "title": box.printed or name,
        "kind": kind,
        "is_list": box.kind == "list",
        "text": "; ".join(held),
        "lines": lines,
        "prose": box.prose,
    }


def own_facts(sheet: View) -> dict[str, object]:
    """The same in words, for the book and the players' page. Lists are left out."""
    return {
        **{box["name"]: box["text"] for box in sheet["boxes"] if box["kind"] != "list"},
        **{switch["name"]: "yes" for switch in sheet["switches"] if switch["is_on"]},
    }


def own_lists(sheet: View) -> dict[str, list[Line]]:
    return {box["name"]: box["lines"] for box in sheet["boxes"] if box["kind"] == "list"}


def track_ratings(tracks: Iterable[View]) -> list[View]:
    """For the book: dots for a short track, and a number for any other."""
    return [
        one if 0 < one["size"] <= _MOST_DOTS else {"name": one["name"], "value": one["filled"]}
        for one in tracks
    ]


def track_ledger(state: AnyState, sheet: Sheet, own: OwnFields) -> dict[str, str]:
    """For a recap's before and after."""
    return {
        capital(state.game.label(t.name)): str(sheet.own.get(t.name, t.start)) for t in own.tracks
    }


def rules_view(game: Game) -> View:
    """For the reference card."""
    return {
        "tracks": [
            {"name": capital(game.label(track.name)), "text": _about(track, owner)}
            for owner, own in (("", game.character), (game.say("The crew's."), game.crew))
            for track in own.tracks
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
