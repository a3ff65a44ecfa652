"""Making each session's recap from an edition. Only what was logged goes in."""

from collections.abc import Container, Iterator, Mapping

from exports.edition import Edition
from exports.games import teller_of
from exports.recap.across_sessions import AcrossSessions
from exports.recap.model import Recap
from exports.recap.session import SessionRecap
from exports.recap.voice import Style
from exports.views import View
from rules.core.timeline import fold, fold_beat, revised, steps

Corrections = Mapping[int, list[View]]
"""The corrections for the GM's appendix, by session. Each has `entry`, `text` and `reason`."""

_USUAL = Style()


def recap(
    edition: Edition, session: int, corrections: Corrections | None = None, style: Style = _USUAL
) -> Recap:
    """One session's recap. The session must exist: see `History.check_session`."""
    return next(recaps(edition, corrections, (session,), style))


def recaps(
    edition: Edition,
    corrections: Corrections | None = None,
    only: Container[int] | None = None,
    style: Style = _USUAL,
) -> Iterator[Recap]:
    """Each session's recap.

    The timeline is folded once, unless a session reaches back into an earlier one.
    """
    campaign = AcrossSessions(edition, teller_of(edition.rules.key), style)
    state, by_session = edition.rules.blank_state(), campaign.by_session
    wanted = [n for n in range(1, edition.state.session + 1) if only is None or n in only]
    moving = {line_id for line_id, to in campaign.revealed.lines.items() if to.session in wanted}
    for number in range(1, max(wanted, default=0) + 1):
        beats = by_session[number]
        if {line_id for beat in beats for line_id in beat.reaches()} - {b.line_id for b in beats}:
            earlier = [beat for session in range(1, number) for beat in by_session[session]]
            state = edition.rules.blank_state()
            for beat, events in zip(earlier, revised([*earlier, *beats]), strict=False):
                fold_beat(state, beat, events)
        finals = revised(beats)
        if (is_wanted := only is None or number in only) or any(b.line_id in moving for b in beats):
            pairs = zip(steps(state.copy(), beats), finals, strict=True)
            folded = [(beat, final, was, now) for (beat, was, now), final in pairs]
            campaign.set_aside(one for one in folded if one[0].line_id in moving)
        if is_wanted:
            yield SessionRecap(campaign, number, folded).recap((corrections or {}).get(number, []))
        campaign.go_past(beats, finals)
        fold(state, beats)
