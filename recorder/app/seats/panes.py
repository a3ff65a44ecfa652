"""What opens over the GM's table. A pane is made only while it is open."""

from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from itertools import dropwhile, islice

from msgspec import Struct
from msgspec.structs import replace

from exports.edition import Edition
from exports.games import sheet_of
from exports.live import IN_THE_NOTEBOOK
from exports.notebook.cards import HEADINGS, Card, Notebook
from exports.notebook.previously import last_played
from exports.recap.untold import untold
from exports.recaps import recap
from exports.sheets.model import Figure, Gauge
from exports.views import View
from recorder.app.following import Sight
from recorder.app.seats.editing import editing_rows, lists_of
from recorder.app.seats.keys import JOIN, seated
from recorder.app.seats.news import with_stories
from recorder.app.seats.panels import CARD, CREWS_PANEL, controls_in, filled, rows_of
from recorder.app.seats.timeline import Told, about_a_line, every_line, revealing, told
from recorder.campaign import why
from recorder.campaign.disclosure import unknown_to
from recorder.campaign.file import CampaignFile
from recorder.games.engines import engine_of
from recorder.language.controls import (
    Control,
    Panel,
    Row,
    address_of,
    download,
    needed_text,
    opening,
)
from recorder.language.words import in_quotes
from rules.core.base import CREW, Id
from rules.core.changes import Change
from rules.core.state import AnyState
from rules.errors import Refusal
from rules.names import unaccented
from rules.wording import only_if

_MOST_LINES = 40
_MOST_CARDS = 30


class Asked(Struct, frozen=True):
    """A request for a pane."""

    campaign: CampaignFile
    sight: Sight
    links: Mapping[Id, str]
    query: Mapping[str, str]

    def number(self, key: str) -> int:
        text = self.query.get(key, "")
        return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else 0

    def thing(self, among: Callable[[Id], object]) -> Id:
        if not among(who := Id(self.query.get("who", ""))):
            raise Refusal("That is no longer in the campaign.")
        return who


class Pane(Struct, kw_only=True):
    title: str
    text: list[str] = []
    card: View | None = None
    """A character's or the crew's whole sheet."""
    note: Card | None = None
    """A card of the notebook."""
    reveal: Control | None = None
    unknown: list[str] = []
    who: str = ""
    search: str = ""
    """The label of the pane's search box, if it has one."""
    panels: list[Panel] = []
    lines: list[Told] = []
    more: Control | None = None
    is_a_menu: bool = False
    """Whether the pane closes once one of its forms has been sent."""


def pane(name: str, asked: Asked) -> Pane:
    try:
        return _PANES[name](asked) if name in _PANES else Pane(title="There is no such page")
    except Refusal as refusal:
        return Pane(title=refusal.message)


def _more(asked: Asked) -> Pane:
    state = asked.sight.gm.state
    own = [one for one in engine_of(state).seating().gm_panels(state) if not one.is_open]
    shared = [Panel("people", "People and places"), Panel("telling", "The story")]
    panels = [replace(one, is_open=True) for one in filled(state, CREW, [*own, *shared])]
    retell = Panel("retell", "The recap", [Row("", [opening("Retell", "retell")])], is_open=True)
    return Pane(title="More", panels=[*panels, *only_if(state.session, retell)], is_a_menu=True)


def _sheet(asked: Asked) -> Pane:
    sight, state = asked.sight, asked.sight.gm.state
    sheet = state.sheet(who := asked.thing(state.sheet_if_any))
    has_a_sheet = who == CREW or who in state.characters
    is_carded = who != CREW and who not in seated(state)
    hide = Control("Hide", f"hide {in_quotes(sheet.name)}", title="Hide from the players")
    editing = [
        *editing_rows(state, who),
        *only_if(who != CREW and not sheet.secret, Row("", [hide])),
    ]
    panels = [
        *_playing(sight.gm, who),
        Panel("edit", "Edit", [Row("", controls_in(editing))], is_open=True),
        Panel("lists", "Lists", lists_of(state, who)),
        Panel("why", "Why is it so?", list(_numbers(state, who)) if has_a_sheet else []),
    ]
    # A due opens the sheet at the panel that settles it.
    first = {"set": "edit"}.get(at := asked.query.get("at", ""), at)
    panels.sort(key=lambda panel: panel.key != first)
    return Pane(
        title=sheet.name or state.game.say("The {crew}"),
        card=sight.gm_view.card_of(who) if has_a_sheet else None,
        note=Notebook(state, gm=True).cards[who] if is_carded or sheet.gm_notes else None,
        reveal=revealing(sheet.name) if sheet.secret else None,
        unknown=unknown_to(sight.players.state, state, [who]).get(who, []),
        who=who,
        panels=[panel for panel in panels if panel.rows],
    )


def _playing(edition: Edition, who: Id) -> Iterator[Panel]:
    state = edition.state
    seating = engine_of(state).seating()
    if who == CREW:
        yield from filled(state, who, [CREWS_PANEL])
    elif who in state.characters:
        yield Panel(
            "waiting",
            "Waiting",
            list(with_stories(seating.questions(state, who), edition)),
            is_open=True,
        )
        own, *rest = seating.panels(state, who)
        is_outsider = state.character(who).is_an_outsider
        rest = [replace(panel, is_open=panel.is_open and not is_outsider) for panel in rest]
        yield from filled(state, who, [own, Panel(CARD, "Deal", is_open=True), *rest])
    else:
        key = "faction" if who in state.factions else "thread" if who in state.threads else "place"
        yield Panel(key, "In play", rows_of(state, who, key), is_open=True)


def _numbers(state: AnyState, who: Id) -> Iterator[Row]:
    parts = (part for widget in sheet_of(state, who).widgets() for part in widget.parts())
    traced = (one for one in parts if isinstance(one, Gauge | Figure) and one.field)
    yield Row(
        "Tap a number for the entries behind it.",
        [
            opening(f"{one.label} {one.value or 0}", "why", who=who, field=one.field)
            for one in traced
        ],
    )


def _clock(asked: Asked) -> Pane:
    state = asked.sight.gm.state
    clock = state.clock(key := asked.thing(state.clocks.get))
    rows = [*rows_of(state, key, "clock"), Row("", [opening("Why is it so?", "why", who=key)])]
    return Pane(
        title=clock.name,
        text=[f"{clock.ticks} of {clock.size}"],
        reveal=None if clock.visibility == "public" else revealing(clock.name),
        panels=[Panel("clock", "This clock", [Row("", controls_in(rows))], is_open=True)],
        is_a_menu=True,
    )


def _why(asked: Asked) -> Pane:
    history, state = asked.sight.history, asked.sight.gm.state
    who = asked.thing(lambda key: key in state.clocks or state.sheet_if_any(key))
    if who in state.clocks:
        title, gauge = state.clock(who).name, why.clock_gauge(who)
    else:
        labels = why.labels_of(state, who, asked.query.get("field", ""))
        title = f"{state.sheet(who).name or state.game.say('The {crew}')} · {labels[0]}"
        gauge = why.sheet_gauge(history, who, labels)
    steps, lines = list(why.trail(history, gauge)), []
    for step in reversed(steps[-5 * _MOST_LINES :]):
        lines.append(line := told(asked.sight, step.entry))
        line.change = Change(who, "", "", step.before, step.after).difference()
    return Pane(title=title, text=only_if(not lines, "No entry has changed it."), lines=lines)


def _timeline(asked: Asked) -> Pane:
    wanted, before = unaccented(asked.query.get("q", "")), asked.number("before")
    lines = every_line(asked.sight)
    if before:
        lines = islice(dropwhile(lambda line: line.line_id != before, lines), 1, None)
    if who := asked.query.get("secrets_of"):
        secret = asked.sight.gm.secrets.line_ids
        touching = {
            line.line_id
            for line in asked.sight.history.timeline
            if line.line_id in secret and any(who in event.touches() for event in line.events)
        }
        lines = (line for line in lines if line.line_id in touching)

    def matches(line: Told) -> bool:
        text = unaccented(f"{line.text} {line.story} {line.by} {'secret' * line.secret}")
        return all(word in text for word in wanted.split("-"))

    found = list(islice(filter(matches, lines), _MOST_LINES + 1))
    query = {key: text for key, text in asked.query.items() if key in ("q", "secrets_of")}
    more = found[_MOST_LINES:] and {"before": str(found[_MOST_LINES - 1].line_id)}
    return Pane(
        title="Secret entries" if who else "Timeline",
        search="Search the timeline",
        text=only_if(not found, "Nothing has those words."),
        lines=found[:_MOST_LINES],
        more=Control("Earlier", "", opens=address_of("timeline", query | more)) if more else None,
    )


def _entry(asked: Asked) -> Pane:
    entries, number = asked.sight.history.entries, asked.number("line")
    if not (0 < number <= len(entries) and entries[number - 1].is_play):
        raise Refusal("There is no such entry.")
    resolution, line_id = asked.sight.history.resolution, entries[number - 1].line_id
    line = resolution.version(entries[line_id - 1])
    one = told(asked.sight, line, struck=resolution.is_struck(line))
    text, rows = about_a_line(asked.campaign, asked.sight, line_id)
    return Pane(
        title=one.text,
        text=[*only_if(one.story, one.story), *text],
        reveal=one.reveal,
        panels=only_if(rows, Panel("correct", "Correct it", rows, is_open=True)),
    )


def _retell(asked: Asked) -> Pane:
    edition = asked.sight.gm
    if not edition.state.session:
        raise Refusal("There is no session to tell of yet.")
    number = max(1, last_played(edition))
    words = [needed_text("What happens, in a few words", "-m {}")]
    rows = [
        Row(
            one.text,
            [Control("Tell it", f"also --on {one.entry}", "", words, one.text, is_play=False)],
            detail=one.scene,
            is_secret=one.secret,
        )
        for one in untold(edition, recap(edition, number))
    ]
    done = "Every moment that matters has its story."
    return Pane(
        title=f"Retell session {number}",
        text=["A few words, such as “splices the lock”, make the recap." if rows else done],
        panels=only_if(rows, Panel("untold", "With no story yet", rows, is_open=True)),
    )


def _notebook(asked: Asked) -> Pane:
    state, wanted = asked.sight.gm.state, unaccented(asked.query.get("q", ""))
    notebook = Notebook(state, gm=True)
    panels = [Panel("people", "Add", rows_of(state, CREW, "people"), is_open=not wanted)]
    for kind in IN_THE_NOTEBOOK:
        cards = [
            card
            for card in reversed(notebook.cards.values())
            if card.kind == kind
            if wanted in unaccented(f"{card.name} {card.role} {card.notes} {card.gm_notes}")
        ]
        rows = [
            Row(
                card.name,
                [opening("Open", "sheet", title=f"Open {card.name}", who=card.key)],
                detail=" · ".join(filter(None, (card.role, *card.flags))),
                is_secret=card.secret,
                reveal=revealing(card.name) if card.secret else None,
            )
            for card in cards[:_MOST_CARDS]
        ]
        rows += only_if(cards[_MOST_CARDS:], Row("Search for the earlier ones."))
        panels += only_if(rows, Panel(kind, f"{HEADINGS[kind]} · {len(cards)}", rows, is_open=True))
    return Pane(title="Notebook", search="Search the notebook", panels=panels)


def _players(asked: Asked) -> Pane:
    def showing(who: Id, whose: str) -> Control:
        link = asked.links[who]
        code = f"code/{who}?{sha256(link.encode()).hexdigest()[:8]}"
        return Control("Show the code", link, title=f"Show the code {whose}", code=code)

    rows = [
        Row(name, [showing(who, f"of {name}"), _renewal(name, in_quotes(name))])
        for who, name in seated(asked.sight.players.state).items()
        if who in asked.links
    ]
    joining = [Control("Open it", "seats open", is_play=False)]
    if JOIN in asked.links:
        joining = [showing(JOIN, "for joining"), Control("Close it", "seats close", is_play=False)]
    for_all = [Row("On it, each player claims a character or makes one.", joining)]
    mine = [Row("Whoever has your link sees every secret.", [_renewal("the GM", "gm")])]
    return Pane(
        title="Players",
        text=["Each player scans their own code." if rows else "Nobody has a seat yet."],
        panels=[
            Panel("joining", "One link for all", for_all, is_open=JOIN in asked.links or not rows),
            *only_if(rows, Panel("links", "The players’ links", rows, is_open=True)),
            Panel("own link", "Your own link", mine),
        ],
    )


def _renewal(name: str, words: str) -> Control:
    text, title = ["The present link stops working, for good."], f"New link for {name}"
    return Control("New link", f"seats renew {words}", "", (), title, text, "Renew", is_play=False)


def _downloads(asked: Asked) -> Pane:
    state = asked.sight.players.state
    sheets = [
        download("Everyone’s", "sheet"),
        *(download(name, "sheet", who=who) for who, name in seated(state).items()),
    ]
    recaps = [
        Row(
            f"Session {number}",
            [
                download("Recap", "recap", title=f"Recap of session {number}", session=number),
                download("A post", "recap", title=f"A post: {number}", session=number, short=1),
                download(
                    "With secrets", "recap", title=f"With secrets: {number}", session=number, gm=1
                ),
            ],
        )
        for number in range(state.session, 0, -1)
    ]
    stories = [
        download(name, "story", title=f"The story of {name}", who=who)
        for who, name in seated(state).items()
    ]
    own = [download("The prep page", "prep"), download("A backup", "backup")]
    panels = [
        Panel("yours", "For you alone: they hold the secrets", [Row("", own)], is_open=True),
        Panel("sheets", "Sheets", [Row("", sheets)], is_open=True),
        *only_if(recaps, Panel("recaps", "Recaps", recaps, is_open=True)),
        *only_if(recaps and stories, Panel("stories", "A character’s story", [Row("", stories)])),
    ]
    return Pane(title="Download", panels=panels)


_PANES: dict[str, Callable[[Asked], Pane]] = {
    "more": _more,
    "sheet": _sheet,
    "clock": _clock,
    "why": _why,
    "timeline": _timeline,
    "entry": _entry,
    "retell": _retell,
    "notebook": _notebook,
    "players": _players,
    "downloads": _downloads,
}
