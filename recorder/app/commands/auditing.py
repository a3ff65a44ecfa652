"""Checking the campaign, and the dice."""

from typing import Annotated

from recorder.answers.audits import Audited
from recorder.answers.dice import Statistics
from recorder.app.commands.options import WantsJson
from recorder.app.outcome import Outcome, Request
from recorder.campaign import audit as checking
from recorder.campaign.stats import stats_of
from recorder.language.command import command
from recorder.language.kinds import SESSION
from recorder.language.parameters import option, switch
from recorder.store.failures import Damaged


@command("audit", "audit --json")
def audit(
    request: Request,
    as_json: WantsJson = False,
    rebuild: Annotated[bool, switch("--rebuild-cache", "First make the cache anew.")] = False,
) -> Outcome:
    """Check the hash chain, the cache, and each entry against the rules."""
    try:
        if rebuild:
            request.campaign.rebuild_cache()
        report = checking.audit(request.campaign)
    except Damaged as damage:
        report = checking.Audit(0, [checking.damage_finding(damage)])
    return Outcome(
        [Audited(report).or_json(as_json)], check_failed=not report.ok, tells_of_loss=True
    )


@command("stats", "stats --session 3")
def stats(
    request: Request,
    session: Annotated[int | None, option("--session", SESSION, "Only this session.")] = None,
    as_json: WantsJson = False,
) -> Outcome:
    """Compare each character's results with the exact odds, and test the dice."""
    history = request.campaign.history()
    timeline = history.timeline
    if session is not None:
        history.check_session(session)
        timeline = [e for e, its in zip(timeline, history.sessions, strict=True) if its == session]
    found = stats_of(timeline)
    rollers = {history.names[who] if who else "(the GM)": t for who, t in found.records.items()}
    return Outcome([Statistics(found, rollers).or_json(as_json)])
