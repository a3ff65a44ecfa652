"""The outcome of a line that has made an entry."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from recorder.answers.entries import QuotedLine, Recorded, SessionMark, SessionOpening
from recorder.app.commands_table import CATALOG
from recorder.app.outcome import Outcome, Request
from recorder.campaign.disclosure import disclosure_of, has_secrets, players_state
from recorder.campaign.file import CampaignFile
from recorder.campaign.receipt import Receipt
from recorder.campaign.telling import told
from recorder.store.entries import Entry
from rules.core.base import HOUSE, Names
from rules.core.changes import Change, clock_changes, names_of_both, sheet_changes
from rules.core.engine import EngineRules
from rules.core.game import Game
from rules.core.game_loading import GameLoaded
from rules.core.rolls import Roll
from rules.core.sessions import SessionEnded, SessionStarted
from rules.core.sheets import CharacterAdded
from rules.core.state import Due
from rules.core.timeline import walk
from rules.errors import Problem


def outcome_of(campaign: CampaignFile, receipt: Receipt, *, shows_story: bool = False) -> Outcome:
    report = _report(campaign, receipt)
    outcome = Outcome([replace(report, story=receipt.entry.note) if shows_story else report])
    if receipt.dry_run:
        return outcome
    outcome.entry, outcome.changed_campaign = receipt.entry, True
    if any(isinstance(event, GameLoaded) for event in receipt.entry.events):
        outcome.warnings += shadowed_names(receipt.after.game)
    if receipt.entry.op == "amend":
        outcome.warnings += _setbacks_left(campaign, receipt)
    if _ends_a_session(receipt):
        outcome.follow_ups.append(_back_up)
    if _starts_a_session(receipt.entry) and receipt.after.session > 1:
        outcome.follow_ups.append(_remind)
    return outcome


def _setbacks_left(campaign: CampaignFile, receipt: Receipt) -> Iterator[str]:
    """A warning, if the amendment has turned a bad roll into a success that still has its cost."""
    from recorder.campaign.knock_on import setbacks_left_by

    entry, old = receipt.entry, (event for line in receipt.removed for event in line.events[:1])
    if any(isinstance(roll, Roll) and roll.tone() in ("partial", "failure") for roll in old):
        timeline = campaign.recent_history(since=entry.line_id).timeline
        if left := setbacks_left_by(entry, timeline):
            numbers = " ".join(str(line.line_id) for line in left)
            yield f"Its consequences still stand. `undo {numbers}` strikes them."


def shadowed_names(game: Game) -> Iterator[str]:
    """A warning for each word in a game's file that is already a command's name."""
    first_rows = {row.name.split()[0]: row for row in reversed(CATALOG.of(game).shadowed)}
    for row in reversed(first_rows.values()):
        word, _, rest = row.name.partition(" ")
        owner = "crew" if game.crew.track(row.made_for) else "WHO"
        line = f"job {rest}" if rest else f"mark {owner} {row.made_for or word} AMOUNT"
        yield f"`{word}` is a command already, so type `{line}` for the game's own."


def _report(campaign: CampaignFile, receipt: Receipt) -> Recorded:
    entry, before, after = receipt.entry, receipt.before, receipt.after
    old, new = (SessionMark(state.session, state.session_open) for state in (before, after))
    disclosure, names = disclosure_of(campaign, receipt), _names(receipt)
    return Recorded(
        number=entry.number,
        op=entry.op,
        target=entry.target,
        targets=receipt.targets,
        said=entry.said,
        secret=entry.secret,
        seen=disclosure.seen,
        dry_run=receipt.dry_run,
        told=told(entry.events, names),
        sessions=None if old == new else (old, new),
        changes=tuple(
            change
            for change in sheet_changes(before, after, names)
            if not _is_a_new_row(change, entry)
        ),
        clock_changes=tuple(clock_changes(before, after)),
        closed_clocks=tuple(receipt.closed_clocks),
        overruled=tuple(receipt.overruled),
        remarks=tuple(receipt.remarks),
        secrecy=disclosure.notices,
        dues=_newly_urgent(campaign.rules, receipt),
        opening=_opening(campaign, receipt),
        removed=_quoted(receipt.removed),
        added=_quoted(receipt.added),
        findings=tuple(receipt.findings),
        settled=tuple(finding.entry for finding in receipt.settled),
        names_of_commands=tuple(_names_of_commands(receipt)),
    )


def _names(receipt: Receipt) -> Names:
    names = names_of_both(receipt.before, receipt.after)
    made = filter(None, (event.makes() for event in receipt.entry.events))
    names.update((thing, name) for thing, name in made if thing not in names)
    return names


def _newly_urgent(rules: EngineRules, receipt: Receipt) -> tuple[Due, ...]:
    """The dues that the entry has made urgent. At a session's end, all new dues count."""
    is_the_end = SessionEnded() in receipt.entry.events
    dues = rules.dues if is_the_end else rules.urgent_dues
    urgent = list(dues(receipt.after))
    already = set(dues(receipt.before)) if urgent else set()
    hidden = " --secret" if receipt.entry.secret else ""
    return tuple(replace(due, line=due.line + hidden) for due in urgent if due not in already)


def _opening(campaign: CampaignFile, receipt: Receipt) -> SessionOpening | None:
    entry, state = receipt.entry, receipt.after
    if not _starts_a_session(entry):
        return None
    dues = tuple(campaign.rules.dues(state))
    # An urgent due was already shown by the line that caused it.
    given = set(campaign.rules.urgent_dues(receipt.before) if state.session > 1 else ())
    if state.session > 1:
        given |= _owed_since_the_start(campaign, state.session - 1, set(dues) - given)
    # The opening is read aloud, so it must hold no secret. Removing secrets reads the whole log,
    # which is too slow for each session in a file of lines, so give only a count there.
    if campaign.store.database.in_transaction and has_secrets(state):
        return SessionOpening((), (), (), waiting=len(dues))
    known = players_state(campaign, state)
    public = set(campaign.rules.dues(known))
    new = tuple(due for due in dues if due in public and due not in given)
    if state.session == 1:
        return SessionOpening((), (), new, waiting=len(dues) - len(new))
    clocks = tuple(clock for clock in known.clocks.values() if clock.visibility == "public")
    return SessionOpening(tuple(known.standing()), clocks, new, waiting=len(dues) - len(new))


def _owed_since_the_start(campaign: CampaignFile, session: int, dues: set[Due]) -> set[Due]:
    """The dues that were owed at the start of `session`, and have been owed ever since."""
    if not dues:
        return dues
    history, has_started = campaign.recent_history(session=session), False
    for entry, state in walk(history.start(), history.timeline):
        if has_started and not (dues := dues.intersection(campaign.rules.dues(state))):
            break
        if entry and state.session == session - 1 and SessionStarted in map(type, entry.events):
            has_started = True
    return dues if has_started else set()


def _quoted(entries: Iterable[Entry]) -> tuple[QuotedLine, ...]:
    return tuple(QuotedLine(entry.line_id, entry.said) for entry in entries)


def _names_of_commands(receipt: Receipt) -> Iterator[str]:
    commands = CATALOG.of(receipt.after.game).first_words
    added = (event.name for event in receipt.entry.events if isinstance(event, CharacterAdded))
    return (name for name in added if name.lower() in commands)


def _starts_a_session(entry: Entry) -> bool:
    return entry.op == "play" and any(isinstance(e, SessionStarted) for e in entry.events)


def _ends_a_session(receipt: Receipt) -> bool:
    before, entry = receipt.before, receipt.entry
    starts_the_next = before.session_open and receipt.after.session > before.session
    return entry.op == "play" and (starts_the_next or SessionEnded() in entry.events)


def _back_up(request: Request) -> Outcome:
    from recorder.store.backups import keep_session_backup

    try:
        keep_session_backup(request.campaign.log)
    except Problem as problem:
        return Outcome(warnings=[f"The session is recorded, but no backup was made. {problem}"])
    return Outcome()


def _remind(request: Request) -> Outcome:
    """Show `previously`, unless a file of lines has played on since the session started."""
    from exports.notebook.previously import previously
    from recorder.answers.notebook import Previously
    from recorder.app.documents import own_templates
    from recorder.campaign.history import edition_of

    campaign = request.campaign
    with campaign.store.reading():
        if not _starts_a_session(campaign.log.entry(campaign.present()[0])):
            return Outcome()
    players = edition_of(campaign.history())
    told = previously(players, players.state.session - 1, own_templates(request.handle))
    return Outcome([Previously(told)])


def _is_a_new_row(change: Change, entry: Entry) -> bool:
    """Whether a loaded game has only added a number to the house rules, as a playbook's dots."""
    is_loaded = bool(entry.events) and isinstance(entry.events[0], GameLoaded)
    return is_loaded and change.who == HOUSE and change.before is None
