"""The campaign book: every recap, a page for each character, charts, and a who's who."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from exports.book.room import life_that_fits
from exports.book.volumes import in_volumes
from exports.book.whos_who import whos_who
from exports.documents import Imprint, part, recap_for_print
from exports.edition import Edition
from exports.games import table_profiles, teller_of
from exports.notebook.cards import Notebook
from exports.printers.job import FREE_MEMORY, Job, PageNumbers
from exports.recap.life import Biographer
from exports.recap.model import Recap
from exports.recap.voice import Style
from exports.recaps import Corrections, recaps
from exports.sheets.model import Line
from exports.templating.rendering import Renderer
from exports.views import View
from rules.core.base import CREW
from rules.dice import OUTCOMES

_STYLES = ("recap.css", "book.css", "profile.css")
_MOST_DEEDS, _LONGEST_BRIEF_ITEM = 8, 40


def book_job(
    renderer: Renderer,
    edition: Edition,
    imprint: Imprint,
    corrections: Corrections | None = None,
    volume: range | None = None,
) -> Job:
    """The book's print job.

    With a `volume`, only those sessions are told, but the sheets are as the whole edition leaves
    them.
    """
    style = Style(renderer.own)
    sessions = list(recaps(edition, corrections, volume, style))
    book = {"imprint": imprint._asdict(), "volume": "", **overview(edition, sessions)}
    if volume:
        first, last = volume[0], volume[-1]
        book["volume"] = f"Session {first}" if first == last else f"Sessions {first} to {last}"
    profiles = profiles_of(edition, sessions, style)
    notebook = Notebook(edition.state, gm=edition.gm)
    book["people"] = whos_who(edition, notebook, sessions, {profile["key"] for profile in profiles})

    def front(pages: PageNumbers) -> str:
        return renderer.html("book.html.j2", book=book, sheets=profiles, pages=pages)

    def back(pages: PageNumbers) -> str:
        return renderer.html("whos-who.html.j2", book=book, pages=pages)

    chapters = [partial(recap_for_print, renderer, recap) for recap in sessions]
    for profile in profiles:
        chapters.append(
            partial(renderer.html, "profile.html.j2", profile=profile, imprint=book["imprint"])
        )
    if sessions:
        chapters.append(partial(renderer.html, "charts.html.j2", book=book))
    parts = [front, *map(part, chapters), *([back] if book["people"] else [])]
    numbers = volume or range(1, edition.state.session + 1)
    way_out = in_volumes(numbers, len(numbers) // 2) if len(numbers) > 1 else FREE_MEMORY
    return Job(_STYLES, parts, has_contents=True, if_memory_fails=way_out)


def profiles_of(edition: Edition, sessions: Sequence[Recap], style: Style) -> list[View]:
    """The upright page of each player character, and the crew's."""
    profiles, teller = table_profiles(edition), teller_of(edition.rules.key)
    for profile in profiles:
        if gm_notes := edition.state.sheet(profile["key"]).gm_notes:
            profile["lists"].append({"title": "GM notes", "lines": [Line(gm_notes)]})
        for one in profile["lists"]:
            lines = one["lines"]
            one["is_brief"] = all(not x.lead and len(x.text) <= _LONGEST_BRIEF_ITEM for x in lines)
        who = profile["key"]
        life = who != CREW and life_that_fits(
            Biographer(edition, teller, who, sessions, style), profile
        )
        profile |= {"life": life or None, "deeds": [] if life else _deeds(who, sessions)}
    return profiles


def _deeds(who: str, sessions: Sequence[Recap]) -> list[View]:
    """The crew's weightiest highlights, in the order in which they happened."""
    deeds = [(r.number, h) for r in sessions for h in r.highlights if h.who == who]
    kept = sorted(deeds, key=lambda deed: -deed[1].weight)[:_MOST_DEEDS]
    return [{"session": deed[0], "highlight": deed[1]} for deed in deeds if deed in kept]


def overview(edition: Edition, sessions: Sequence[Recap]) -> View:
    """The campaign from end to end, for the cover and the charts."""
    teller = teller_of(edition.rules.key)
    possible = teller.outcomes(edition.state)
    everyone = {member.id: member for recap in sessions for member in recap.cast}
    strain: dict[str, list[int]] = {who: [] for who in everyone}
    outcomes: dict[str, Counter[str]] = {who: Counter() for who in everyone}
    marks, length = [], 0
    for recap in sessions:
        marks.append((length, recap.number))
        played = {member.id: member.strain for member in recap.cast}
        span = max(map(len, played.values()), default=1)
        length += span
        for who, values in strain.items():
            values += played.get(who) or (values[-1:] or [0]) * span
            outcomes[who].update(outcome for roller, outcome in recap.rolls if roller == who)
    return {
        "sessions": [
            {
                "number": r.number,
                "title": r.title,
                "date": r.date,
                "secret": r.secret_title,
                "summary": r.summary,
                "secret_summary": r.secret_summary,
                "outcomes": [OUTCOMES.index(outcome) for _, outcome in r.rolls],
            }
            for r in sessions
        ],
        "cast": [
            {
                "name": member.name,
                "role": member.role,
                "player": member.player,
                "secret": member.secret,
                "strain": strain[who],
                "outcomes": {outcome: outcomes[who][outcome] for outcome in possible},
                "rolls": outcomes[who].total(),
            }
            for who, member in everyone.items()
        ],
        "outcomes": possible,
        "strain_name": teller.strain_name(edition.state),
        "strain_top": max((recap.strain_top for recap in sessions), default=0),
        "session_marks": marks,
    }
