"""Half a minute to read aloud, before play goes on."""

from collections.abc import Iterator

from msgspec import Struct

from exports.edition import Edition
from exports.games import teller_of
from exports.recap.loose_ends import loose_ends
from exports.recap.model import Recap
from exports.recap.weights import by_weight
from exports.recaps import recap
from rules.core.rolls import Thrown
from rules.core.sessions import SessionSummarised
from rules.wording import capital, ended, shortened

_WORDS = 90
"""The number of words that take about half a minute to read aloud."""
_WORDS_OF_LOOSE_ENDS = 30
_LONGEST_SUMMARY = 360
_LONGEST_SENTENCES = 200
_GRAVE, _WORTH_SAYING = 8, 4
"""The weights of a highlight such as a trauma, and of a moment that is more than routine."""
_OF_THE_STORY = ("The {job}", "Thread", "Clock", "Bargain", "Favour", "Harm")
"""The kinds of loose end that are worth saying aloud, the most pressing first."""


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


def previously(edition: Edition, session: int) -> Reminder:
    """A session's reminder. Its loose ends are the present ones, including any noted since."""
    told, teller = recap(edition, session), teller_of(edition.rules.key)
    unfinished = loose_ends(teller, edition.state, edition.names, edition.secrets, full=False)
    kinds = [
        *map(edition.state.game.say, _OF_THE_STORY),
        capital(teller.strain_name(edition.state)),
    ]
    ends = [
        (kinds.index(kind), shortened(text, _LONGEST_SENTENCES))
        for kind, text in unfinished
        if kind in kinds
    ]
    kept = list(
        _within(_WORDS_OF_LOOSE_ENDS, [text for _, text in sorted(ends, key=lambda e: e[0])])
    )
    story = _story(told, _WORDS - len(" ".join(kept).split()))
    return Reminder(told.campaign, session, told.title, story, kept)


def _story(told: Recap, words: int) -> str:
    """The table's summary, with any grave turn; or else the hook and the weightiest moments."""
    if summary := ended(shortened(told.summary, _LONGEST_SUMMARY)):
        grave = [ended(one.text) for one in told.highlights if one.weight >= _GRAVE]
        return " ".join([summary, *_within(words - len(summary.split()), grave, at_least=False)])
    in_order = [moment for scene in told.scenes for moment in scene.moments if moment.prose]
    hooks = [next((m for m in in_order if m.kind == kind), None) for kind in ("job", "note")]
    weighty = [m for m in by_weight(told.scenes) if m.weight >= _WORTH_SAYING]
    wanted = [*filter(None, hooks), *(weighty or by_weight(told.scenes))]
    texts = {moment.line_id: shortened(moment.gist, _LONGEST_SUMMARY) for moment in wanted}
    chosen = set(_within(words, list(texts.values())))
    told_in_order = dict.fromkeys(texts.get(moment.line_id, "") for moment in in_order)
    return " ".join(text for text in told_in_order if text in chosen)


def _within(words: int, texts: list[str], *, at_least: bool = True) -> Iterator[str]:
    """The texts that fit in `words`, in order. With `at_least`, the first is always kept."""
    for index, text in enumerate(texts):
        if len(text.split()) <= words or (at_least and not index):
            words -= len(text.split())
            yield text
