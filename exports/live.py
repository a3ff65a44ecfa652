"""The players' page: the sheets' own views, the latest rolls, and the sessions that are over."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from exports import fonts, recaps
from exports.documents import recap_html
from exports.edition import Edition
from exports.game_views import Now
from exports.games import sheet_of, views_of
from exports.notebook.cards import HEADINGS, Kind, Notebook
from exports.recap.voice import Style
from exports.sheets.model import SheetView
from exports.sheets.screens import page_view
from exports.templating.rendering import BUILT_IN, Renderer
from exports.views import View, clock_views
from rules.core.base import CREW, Event, Id, Names
from rules.core.base_sheets import Sheet
from rules.core.portraits import portraits_in
from rules.core.rolls import Roll, Thrown
from rules.core.sessions import SceneStarted, SessionStarted
from rules.core.state import AnyState
from rules.core.timeline import Beat, revised
from rules.wording import series

MOST_ROLLS = 6
_STORIES_BACK = 100
_MOST_CARDS = 30
IN_THE_NOTEBOOK: tuple[Kind, ...] = ("thread", "npc", "place", "faction")
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".woff": "font/woff"}
_RENDERER = Renderer()


class Asset(NamedTuple):
    content: bytes
    media_type: str


class Headings(Struct, frozen=True):
    """What the page takes from the whole timeline. It is carried on from moment to moment."""

    beats: int = 0
    titles: dict[int, Beat | None] = {}
    """For each session, the line that started it, if one did."""
    scene: Beat | None = None
    images: dict[Id, bytes] = {}

    def through(self, edition: Edition) -> "Headings":
        """These headings, brought up to the end of a timeline that starts with their own beats."""
        later = edition.timeline[self.beats :]
        titles, scene = dict(self.titles), self.scene
        for beat, session in zip(later, edition.sessions[self.beats :], strict=True):
            if session not in titles and beat.opens_session:
                titles[session] = scene = None
            if isinstance(beat.events[0], SessionStarted):
                titles[session], scene = beat, None
            elif isinstance(beat.events[0], SceneStarted):
                scene = beat
        return Headings(len(edition.timeline), titles, scene, portraits_in(later, self.images))


class LiveView:
    """One moment of the campaign. `board` is the part of the page that changes."""

    def __init__(
        self, edition: Edition, earlier: "LiveView | None" = None, *, for_the_gm: bool = False
    ) -> None:
        """`earlier` is a view whose timeline this one's goes on from. It only saves work."""
        assert edition.gm == for_the_gm
        self._edition = edition
        self._recaps: dict[int, bytes] = {}
        self._headings: Headings = (earlier._headings if earlier else Headings()).through(edition)
        images = self._headings.images
        files = {who: f"{sha256(one).hexdigest()[:16]}.jpg" for who, one in images.items()}
        self.portraits = {files[who]: image for who, image in images.items()}
        self._links = {who: f"portrait/{name}" for who, name in files.items()}
        self._view: View = msgspec.to_builtins(live_view(edition, self._headings, self._links))
        self._notebook: str = ""
        if earlier and _has_the_same_notebook(earlier._edition.state, edition.state):
            self._notebook = earlier._notebook

    @cached_property
    def board(self) -> str:
        return self.board_of(None)

    def board_of(self, seat: View | None) -> str:
        """The board of the shared page, or of a seat with these questions and controls."""
        if self._edition.gm:
            return self.render("live/gm.html.j2", seat=seat)
        self._notebook = self._notebook or self._render_notebook(_MOST_CARDS)
        board = self.render("live/player.html.j2" if seat else "live/board.html.j2", seat=seat)
        # Users' text is escaped, so only the template can have written this comment.
        return board.replace("<!-- notebook -->", self._notebook)

    def render(self, template: str, **more: Any) -> str:
        return _RENDERER.html_of_plain_data(template, self._view | msgspec.to_builtins(more))

    def page(self, board: str, seat: str = "", *, paused: bool = False) -> str:
        """The whole page. `seat` is "player" or "gm". The GM's has no board: a script loads it."""
        frame = {"name": self._view["name"], "seat": seat, "paused": paused}
        return _RENDERER.html("live/page.html.j2", board=board, **frame)

    def whole_notebook(self) -> str:
        """A page with every card, for a campaign that has more than the board shows."""
        frame = {"name": self._view["name"], "seat": "", "paused": False, "is_still": True}
        return _RENDERER.html("live/page.html.j2", board=self._render_notebook(None), **frame)

    def card_of(self, who: Id) -> View:
        sheet = sheet_of(self._edition.state, who)
        return page_view(replace(sheet, portrait=self._links.get(who, "")))

    def _render_notebook(self, most: int | None) -> str:
        lists = _notebook(self._edition, most)
        return _RENDERER.html("live/notebook.html.j2", notebook=lists, is_whole=most is None)

    def recap(self, session: int, own_templates: Path | None) -> bytes | None:
        """A session's `crewlog recap` page, with a link back. None until that session has ended."""
        if all(listed["number"] != session for listed in self._view["recaps"]):
            return None
        if session not in self._recaps:
            renderer = Renderer(own_templates)
            told = recaps.recap(self._edition, session, style=Style(renderer.own))
            html = recap_html(renderer, told).content
            way_back = _RENDERER.html("live/way_back.html.j2").encode()
            self._recaps[session] = html.replace(b"<body>", b"<body>" + way_back, 1)
        return self._recaps[session]


def joining_page(state: AnyState, unclaimed: Mapping[Id, str]) -> str:
    """`state` is the players'."""
    free = [
        {"who": who, "name": name, "player": state.character(who).player}
        for who, name in unclaimed.items()
    ]
    return _RENDERER.html("live/join.html.j2", name=state.name, unclaimed=free)


def error_page(message: str, way_back: str) -> str:
    """A self-contained error page. `way_back` is empty if the link itself is at fault."""
    return _RENDERER.html("live/error.html.j2", message=message, way_back=way_back)


def live_view(edition: Edition, headings: Headings, portraits: Mapping[Id, str]) -> View:
    """The page's data. Portraits are links, or each would be sent again with every change."""
    state = edition.state
    players = (who for who, sheet in state.characters.items() if not sheet.npc)
    *cast, crew = (
        replace(sheet_of(state, who), portrait=portraits.get(who, "")) for who in (*players, CREW)
    )

    def title_of(beat: Beat | None) -> str:
        return getattr(beat.events[0], "title", "") if beat else ""

    def heading(beat: Beat | None) -> View:
        is_secret = beat and title_of(beat) and beat.line_id in edition.secrets.line_ids
        return {"text": title_of(beat), "secret_in": beat.line_id if beat and is_secret else 0}

    titles = headings.titles
    ended = range(state.session - state.session_open, 0, -1)
    return {
        "name": state.name,
        "session": state.session,
        "is_open": state.session_open,
        "title": heading(titles.get(state.session)),
        "scene": heading(headings.scene if state.session_open else None),
        "cast": list(map(page_view, sorted(cast, key=lambda sheet: bool(sheet.flags)))),
        "is_gm": edition.gm,
        "crew": _crew_card(crew),
        "clocks": [one | {"key": key} for key, one in clock_views(state, gm=edition.gm).items()],
        "now": _with_stories(views_of(state.ENGINE).now(state), edition),
        "rolls": list(_latest_rolls(edition)),
        "recaps": [{"number": number, "title": title_of(titles.get(number))} for number in ended],
    }


def _with_stories(now: Now, edition: Edition) -> Now:
    """Add its story to each line that waits, so that a complication says what it is."""
    notes = {beat.line_id: beat.note for beat in edition.timeline[-_STORIES_BACK:] if beat.note}
    lists = []
    for one in now.pending:
        pairs = zip(one.items, one.line_ids, strict=False)
        told = [f"{item}: {notes[at]}" if at in notes else item for item, at in pairs]
        lists.append(replace(one, items=told or one.items))
    return replace(now, pending=lists)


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
    return {"fonts.css": Asset(faces.encode(), _MEDIA_TYPES[".css"]), "icon.png": _icon()} | {
        path.name: Asset(path.read_bytes(), _MEDIA_TYPES[path.suffix])
        for path in shipped
        if path.suffix in _MEDIA_TYPES
    }


def _icon() -> Asset:
    """The picture on a phone's home screen: a clock with three of its four segments filled."""
    from PIL import Image, ImageDraw

    picture, dial = Image.new("RGB", (1024, 1024), "#0e1116"), (212, 212, 812, 812)
    pen = ImageDraw.Draw(picture)
    pen.pieslice(dial, -90, 180, "#ff9256")
    for line in ((512, 212, 512, 812), (212, 512, 812, 512)):
        pen.line(line, "#0e1116", 28)
    pen.ellipse(dial, outline="#f0f2f5", width=36)
    picture.resize((512, 512), Image.Resampling.LANCZOS).save(content := BytesIO(), "PNG")
    return Asset(content.getvalue(), "image/png")


def _notebook(edition: Edition, most: int | None) -> list[View]:
    """The cards of each kind. If there are more than `most`, the newest are taken."""
    notebook, lists = Notebook(edition.state, gm=edition.gm), []
    for kind in IN_THE_NOTEBOOK:
        every = (card for card in notebook.cards.values() if card.kind == kind)
        keys = [card.key for card in every if "closed" not in card.flags]
        taken = set(keys[-most:] if most else keys)
        if cards := [card for card in notebook.of_kind(kind) if card.key in taken]:
            lists.append({"title": HEADINGS[kind], "kind": kind, "cards": cards, "all": len(keys)})
    return lists


def _has_the_same_notebook(old: AnyState, new: AnyState) -> bool:
    def on_the_cards(sheet: Sheet | None) -> object:
        """All of a sheet that has a card. Of the others, only what a card may quote."""
        if sheet is None or getattr(sheet, "npc", isinstance(sheet, new.OTHER_SHEETS)):
            return sheet
        texts = (getattr(sheet, name, "") for name in ("notes", "wants", "where", "faction"))
        return sheet.name, sheet.nicknames(), list(sheet.ties()), *texts

    is_same_size = len(old.sheets()) == len(new.sheets()) and old.status_max == new.status_max
    return is_same_size and all(
        on_the_cards(old.sheet_if_any(key)) == on_the_cards(new.sheet(key))
        for key in new.unshared_with(old)
    )


def _latest_rolls(edition: Edition) -> Iterator[View]:
    """The latest rolls, newest first, each as revised by any line that reached back to it."""
    timeline, names = edition.timeline, edition.names
    start, found = len(timeline), 0
    while start and found < MOST_ROLLS:
        start -= 1
        found += any(isinstance(event, Thrown) for event in timeline[start].events)
    tail = timeline[start:]
    picks: dict[Id, Sequence[Event]] = {}
    for beat, events in zip(reversed(tail), reversed(revised(tail)), strict=True):
        if events and events[0].following() == "own roll":
            picks[next(events[0].ids())] = events
        if throws := [event for event in events if isinstance(event, Thrown)]:
            if isinstance(headline := events[0], Thrown):
                (who, *what), main = headline.heading(names), headline
            else:
                # The headline is a downtime activity or an entanglement, and its last throw counts.
                who, what, main = headline.tell(names), [], throws[-1]
            pick = picks.pop(main.who, None) if main.who and isinstance(main, Roll) else None
            yield _throw(main, names) | {
                "pick": _pick(pick, names) if pick else "",
                "line_id": beat.line_id,
                "secret": beat.line_id in edition.secrets.line_ids,
                "partly_secret": beat.line_id in edition.partly_seen,
                "who": who,
                "what": " · ".join(what),
                "note": beat.note,
                "others": [_throw(throw, names) for throw in throws if throw is not main],
            }


def _pick(events: Sequence[Event], names: Names) -> str:
    """What was picked, and on whom besides the roller."""
    roller, affected = next(events[0].ids()), (next(event.ids(), "") for event in events[1:])
    others = dict.fromkeys(names[Id(who)] for who in affected if who != roller and who[:1] == "p")
    return events[0].tell(names) + (f" → {series(others)}" if others else "")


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
