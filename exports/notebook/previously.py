"""Half a minute to read aloud, before play goes on."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from exports.edition import Edition
from exports.games import teller_of
from exports.recap.loose_ends import loose_ends
from exports.recap.model import Recap
from exports.recap.people import People
from exports.recap.prose import as_a_sentence
from exports.recap.short import most_wanted
from exports.recap.voice import Style, Voice, wording_for
from exports.recap.weights import SMALL, moments_of
from exports.recaps import recap
from exports.templating.folder import TemplateFolder
from exports.text.direction import isolated_value
from rules.core.rolls import Thrown
from rules.core.sessions import SessionSummarised
from rules.wording import capital, ended, only_if, shortened

_WORDS = 90
"""The number of words that take about half a minute to read aloud."""
_WORDS_OF_LOOSE_ENDS = 30
_LONGEST_SUMMARY = 360
_LONGEST_SENTENCES = 200
_GRAVE = 8
"""The weight of a highlight such as a trauma."""


class Reminder(Struct, frozen=True):
    campaign: str
    session: int
    title: str
    story: str
    loose_ends: list[str]


def last_played(edition: Edition) -> int:
    """The last session played, or 0. An open session counts once it has a roll or a summary."""
    state = edition.state
    its_own = (
        b for b, its in zip(edition.timeline, edition.sessions, strict=True) if its == state.session
    )
    events = (event for beat in its_own for event in beat.events)
    is_played = any(isinstance(event, Thrown | SessionSummarised) for event in events)
    return state.session - (state.session_open and not is_played)


def next_session(players: Edition, folder: TemplateFolder | None) -> tuple[int, Reminder | None]:
    """The number of the session to prepare, with the reminder of the one before it."""
    last = last_played(players)
    return last + 1, previously(players, last, folder) if last else None


def previously(edition: Edition, session: int, folder: TemplateFolder | None = None) -> Reminder:
    """A session's reminder. Its loose ends are the present ones, including any noted since."""
    told, state = recap(edition, session, style=Style(folder)), edition.state
    teller = teller_of(edition.rules.key)
    voice = Voice(wording_for(state.game, teller.own_wording(state), folder), state.game)
    people = People(state.characters, edition.names, teller.callsign)
    ends = list(loose_ends(teller, state, people, voice, edition.secrets))
    first = [end for end in ends if end.kind == state.game.say("The {job}")]
    hurt = [end for end in ends if end.kind in ("Harm", capital(teller.strain_name(state)))]
    pressing = dict.fromkeys([*first, *(end for end in ends if end.is_story), *hurt])
    texts = [shortened(end.text, _LONGEST_SENTENCES) for end in pressing]
    kept = list(_within(_WORDS_OF_LOOSE_ENDS, texts))
    story = _story(told, voice, _WORDS - len(" ".join(kept).split()))
    return Reminder(told.campaign, session, told.title, story, kept)


def _story(told: Recap, voice: Voice, words: int) -> str:
    """Any death first. Then the table's summary with any grave turn, or else the best moments."""
    cast = {member.id for member in told.cast}
    deaths = [one for one in told.highlights if one.label == "Death" and one.who in cast]
    lead = [ended(one.text) for one in deaths]
    words -= len(" ".join(lead).split())
    if summary := as_a_sentence(isolated_value(shortened(told.summary, _LONGEST_SUMMARY))):
        grave = [ended(h.text) for h in told.highlights if h.weight >= _GRAVE and h not in deaths]
        turns = _within(words - len(summary.split()), grave, at_least=False)
        return " ".join([*lead, summary, *turns])
    lead = lead or only_if(told.headline, ended(told.headline))
    dying = [m for m in moments_of(told.scenes) if m.outcome == "dead" and m.about in cast]
    before = set(map(id, takewhile(lambda m: m not in dying[:1], moments_of(told.scenes))))
    wanted = [moment for moment in most_wanted(told) if id(moment) in before]
    wanted = [m for m in wanted if m.is_featured or m.weight >= SMALL] or wanted
    texts = {moment.line_id: shortened(moment.gist, _LONGEST_SUMMARY) for moment in wanted}
    chosen = set(_within(words - len(told.headline.split()), list(texts.values())))
    in_order = dict.fromkeys(texts.get(moment.line_id, "") for moment in moments_of(told.scenes))
    rest = " ".join(text for text in in_order if text in chosen)
    opener = voice.say("opener.before_a_death") if deaths and rest else ""
    return " ".join([*lead, opener + rest]).strip()


def _within(words: int, texts: list[str], *, at_least: bool = True) -> Iterator[str]:
    """The texts that fit in `words`, in order. With `at_least`, the first is always kept."""
    for index, text in enumerate(texts):
        if len(text.split()) <= words or (at_least and not index):
            words -= len(text.split())
            yield text
