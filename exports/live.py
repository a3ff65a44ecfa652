"""The players' page: the sheets' own views, the latest rolls, and the sessions that are over."""

from collections.abc import Iterator, Mapping
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from exports import fonts, recaps
from exports.documents import Formats, Imprint, printable, recap_html, sheets_job
from exports.edition import Edition
from exports.games import sheet_of, sheets_of, views_of
from exports.notebook.cards import HEADINGS, Kind, Notebook
from exports.sheets.model import SheetView
from exports.sheets.screens import page_view
from exports.templating.rendering import BUILT_IN, Renderer
from exports.views import View, clock_views
from rules.core.base import CREW, Event, Id, Names
from rules.core.portraits import portraits_in
from rules.core.rolls import Roll, Thrown
from rules.core.sessions import SceneStarted, SessionStarted
from rules.core.timeline import revised

MOST_ROLLS = 6
_IN_THE_NOTEBOOK: tuple[Kind, ...] = ("thread", "npc", "place", "faction")
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".woff": "font/woff"}
_RENDERER = Renderer()


class Asset(NamedTuple):
    content: bytes
    media_type: str


class LiveView:
    """One moment of the campaign. `board` is the part of the page that changes."""

    def __init__(self, edition: Edition, *, for_the_gm: bool = False) -> None:
        assert edition.gm == for_the_gm
        self._edition = edition
        self._recaps: dict[int, bytes] = {}
        self._images = portraits_in(edition.timeline)
        names = {who: f"{sha256(one).hexdigest()[:16]}.jpg" for who, one in self._images.items()}
        self.portraits = {names[who]: image for who, image in self._images.items()}
        self._view = live_view(edition, {who: f"portrait/{name}" for who, name in names.items()})

    @cached_property
    def board(self) -> str:
        return self.board_of(None)

    def board_of(self, seat: View | None) -> str:
        """The board, with a seat's own questions and controls if a seat is given."""
        return _RENDERER.html("live/board.html.j2", **self._view, seat=seat)

    def page(self, board: str = "", seat: str = "", *, paused: bool = False) -> str:
        """The whole page. `seat` is "player", with its `board`, or "gm", whose script loads one."""
        frame = {"name": self._view["name"], "seat": seat, "paused": paused}
        return _RENDERER.html("live/page.html.j2", board=board if seat else self.board, **frame)

    def sheet(self, who: Id, own_templates: Path | None) -> Formats:
        """One sheet, as `crewlog sheet` prints it."""
        state, renderer = self._edition.state, Renderer(own_templates)
        imprint = Imprint(state.game.title, state.name, state.session, self._edition.entry)
        return printable(renderer, sheets_job(renderer, sheets_of(self._edition, [who]), imprint))

    def recap(self, session: int, own_templates: Path | None) -> bytes | None:
        """A session's `crewlog recap` page, with a link back. None until that session has ended."""
        if all(listed["number"] != session for listed in self._view["recaps"]):
            return None
        if session not in self._recaps:
            told = recaps.recap(self._edition, session)
            html = recap_html(Renderer(own_templates), told).content
            way_back = _RENDERER.html("live/way_back.html.j2").encode()
            self._recaps[session] = html.replace(b"<body>", b"<body>" + way_back, 1)
        return self._recaps[session]


def error_page(message: str, way_back: str) -> str:
    """A self-contained error page. `way_back` is empty if the link itself is at fault."""
    return _RENDERER.html("live/error.html.j2", message=message, way_back=way_back)


def live_view(edition: Edition, portraits: Mapping[str, str]) -> View:
    """The page's data. Portraits are links, or each would be sent again with every change."""
    state = edition.state
    players = (who for who, sheet in state.characters.items() if not sheet.npc)
    *cast, crew = (
        replace(sheet_of(state, who), portrait=portraits.get(who, "")) for who in (*players, CREW)
    )
    titles, scene = _titles_and_scene(edition)
    ended = range(state.session - state.session_open, 0, -1)
    return {
        "name": state.name,
        "session": state.session,
        "is_open": state.session_open,
        "title": titles.get(state.session, ""),
        "scene": scene if state.session_open else "",
        "cast": list(map(page_view, sorted(cast, key=lambda sheet: bool(sheet.flags)))),
        "is_gm": edition.gm,
        "gm_notes": {who: sheet.gm_notes for who, sheet in state.characters.items()},
        "crew": _crew_card(crew),
        "clocks": list(clock_views(state, gm=edition.gm).values()),
        "now": views_of(state.ENGINE).now(state),
        "notebook": _notebook(edition),
        "rolls": list(_latest_rolls(edition)),
        "recaps": [{"number": number, "title": titles.get(number, "")} for number in ended],
    }


def _crew_card(crew: SheetView) -> View:
    """The crew's card. A roster's people are on the page already, so its card may be empty."""
    if crew.kind == "crew":
        heading = " · ".join(filter(None, (crew.name, crew.role))) or f"The {crew.called}"
        return page_view(crew) | {"heading": heading, "is_shown": True}
    sections = [one for one in crew.sections if all(w.field for w in one.everything())]
    card = page_view(replace(crew, side=None, top=[], sections=sections))
    return card | {"heading": "Held together", "is_shown": bool(card["groups"] or card["rows"])}


@cache
def assets() -> dict[str, Asset]:
    """Every file that the page may ask for, by its name."""
    own = (BUILT_IN / "live").iterdir()
    shipped = [*own, *(fonts.FOLDER / face.file for face in fonts.TEXT_FACES)]
    faces = fonts.font_css(fonts.TEXT_FACES, lambda path: path.name)
    return {"fonts.css": Asset(faces.encode(), _MEDIA_TYPES[".css"])} | {
        path.name: Asset(path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for path in shipped
        if path.suffix in _MEDIA_TYPES
    }


def _notebook(edition: Edition) -> list[View]:
    notebook = Notebook(edition.state, gm=edition.gm)
    lists = (
        {
            "title": HEADINGS[kind],
            "kind": kind,
            "cards": [c for c in notebook.of_kind(kind) if "closed" not in c.flags],
        }
        for kind in _IN_THE_NOTEBOOK
    )
    return [listed for listed in lists if listed["cards"]]


def _titles_and_scene(edition: Edition) -> tuple[dict[int, str], str]:
    titles, scene = {}, ""
    for beat, session in zip(edition.timeline, edition.sessions, strict=True):
        if session not in titles and beat.opens_session:
            titles[session], scene = "", ""
        match beat.events[0]:
            case SessionStarted(title=title):
                is_secret = title and beat.line_id in edition.secrets.line_ids
                titles[session], scene = title + " (secret)" * bool(is_secret), ""
            case SceneStarted(title=title):
                scene = title + " (secret)" * (beat.line_id in edition.secrets.line_ids)
    return titles, scene


def _latest_rolls(edition: Edition) -> Iterator[View]:
    """The latest rolls, newest first, each as revised by any line that reached back to it."""
    timeline, names = edition.timeline, edition.names
    start, found = len(timeline), 0
    while start and found < MOST_ROLLS:
        start -= 1
        found += any(isinstance(event, Thrown) for event in timeline[start].events)
    tail = timeline[start:]
    picks: dict[Id, Event] = {}
    for beat, events in zip(reversed(tail), reversed(revised(tail)), strict=True):
        if events and events[0].following() == "own roll":
            picks[next(events[0].ids())] = events[0]
        if throws := [event for event in events if isinstance(event, Thrown)]:
            if isinstance(headline := events[0], Thrown):
                (who, *what), main = headline.heading(names), headline
            else:
                # The headline is a downtime activity or an entanglement, and its last throw counts.
                who, what, main = headline.tell(names), [], throws[-1]
            pick = picks.pop(main.who, None) if main.who and isinstance(main, Roll) else None
            yield _throw(main, names) | {
                "pick": pick.tell(names) if pick else "",
                "line_id": beat.line_id,
                "secret": beat.line_id in edition.secrets.line_ids,
                "partly_secret": beat.line_id in edition.partly_seen,
                "who": who,
                "what": " · ".join(what),
                "note": beat.note,
                "others": [_throw(throw, names) for throw in throws if throw is not main],
            }


def _throw(throw: Thrown, names: Names) -> View:
    # A called result is drawn as a die only if one die decides. Otherwise it is a total.
    is_total = throw.dice.source == "called" and not throw.kept()
    return {
        "who": throw.tell(names),
        "faces": [] if is_total else list(throw.dice.faces),
        "kept": list(throw.kept()),
        "plain": set(throw.sides()) != {6},
        "verdict": throw.verdict(),
        "outcome": throw.tone() or "",
        "working": throw.working(names),
    }
