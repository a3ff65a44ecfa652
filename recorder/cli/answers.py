"""The answer to a line: what it was, what changed, and what is due because of it."""

from collections.abc import Iterable

from recorder.campaign.disclosure import secrecy_notices
from recorder.campaign.file import CampaignFile
from recorder.campaign.findings import Finding
from recorder.campaign.receipt import Receipt
from recorder.cli.telling import changes, dial, headline, ticked, told
from recorder.cli.terminal import Span, Terminal
from rules.core.base import Event, Names
from rules.core.game import Game
from rules.core.rolls import Thrown
from rules.core.sessions import SessionStarted
from rules.core.state import AnyState, Due
from rules.wording import count

INDENT = 4
_MOST_LISTED = 20
_VERBS = {
    "undo": "Strikes",
    "redo": "Restores",
    "amend": "Amends",
    "accept": "Accepts the finding on",
}


def answer(out: Terminal, campaign: CampaignFile, receipt: Receipt) -> None:
    game, entry, names = campaign.game, receipt.entry, receipt.before.names()
    names.update(receipt.after.names())
    names.update(made for e in entry.events if (made := e.makes()) and made[0] not in names)
    number = Span("Dry run: " if receipt.dry_run else f"#{entry.number} ", "strong")
    changed = list(changes(receipt.before, receipt.after, closing=entry.op == "play"))
    changed += [
        f"{ticked(c.before, c.after)}, closed since" for c in receipt.closed_clocks if c.after
    ]
    events = [e for e in told(entry.events, names) if not (changed and e.only_counts)]
    marks = Span(" (secret)" if entry.secret else "", "quiet")
    if entry.op != "play":
        _say_correction(out, receipt, names, number)
    elif events:
        _say_events(out, events, names, (number, marks))
    else:
        out.say(
            number, changed.pop(0) if changed else f"{entry.said}: no change", marks, hang=INDENT
        )
    out.say_all(changed, indent=INDENT, hang=2)
    if not changed and entry.op != "play":
        out.say("No number changes.", indent=INDENT)
    for text in receipt.overruled:
        out.say(Span(f"Forced: {text}", "mixed"), indent=INDENT)
    for text in receipt.remarks:
        out.say(Span(text, "notice"), indent=INDENT, hang=5 if text.startswith(" ") else 2)
    for text in secrecy_notices(campaign, receipt):
        out.say(Span(text, "mixed"), indent=INDENT, hang=2)
    if urgent := [due for due in game.dues(receipt.after) if due.urgent]:
        already = set(game.dues(receipt.before))
        say_dues(out, (due for due in urgent if due not in already), INDENT)
    if entry.op == "play" and any(isinstance(event, SessionStarted) for event in entry.events):
        _say_where_things_stood(out, game, receipt.after)
    _say_knock_on(out, receipt)


def say_dues(out: Terminal, dues: Iterable[Due], indent: int = 0) -> None:
    for due in dues:
        text = Span(due.text, "mixed" if due.urgent else "")
        out.say(text, "  ›  ", Span(due.line, "strong"), indent=indent, hang=2)


def say_finding(out: Terminal, finding: Finding, indent: int = 0) -> None:
    place = f"entry {finding.entry}" if finding.entry else "the file"
    out.say(Span(place, "strong"), f": {finding.message}", indent=indent, hang=2)
    if finding.line:
        out.say(Span(finding.line, "quiet"), indent=indent + 2)
    if finding.fixes:
        out.say("Settle it with: ", Span("  or  ".join(finding.fixes), "strong"), indent=indent + 2)


def _say_where_things_stood(out: Terminal, game: Game, state: AnyState) -> None:
    standing = [*state.standing(), *map(dial, state.clocks.values())]
    if state.session > 1 and standing:
        out.say(Span("Where things stood:", "strong"), indent=INDENT)
        for text in standing:
            out.say(text, indent=INDENT + 2, hang=2)
    say_dues(out, game.dues(state), INDENT)


def _say_events(
    out: Terminal, events: list[Event], names: Names, around_first: tuple[Span, Span] | None = None
) -> None:
    for index, event in enumerate(events):
        if around_first and not index:
            out.say(around_first[0], *headline(event, names), around_first[1], hang=INDENT)
        else:
            out.say(*headline(event, names), indent=INDENT, hang=2)
        if isinstance(event, Thrown) and (working := event.working(names)):
            out.say(Span(working, "quiet"), indent=INDENT + 2 * bool(index))


def _say_correction(out: Terminal, receipt: Receipt, names: Names, number: Span) -> None:
    entry = receipt.entry
    verb = _VERBS.get(entry.op, "Inserts after")
    out.say(number, f"{verb} #{entry.target}")
    for sign, lines in (("−", receipt.removed), ("+", receipt.added)):
        for line in lines[:_MOST_LISTED]:
            out.say(Span(f"{sign} #{line.place} ", "quiet"), line.said, indent=INDENT, hang=2)
        if len(lines) > _MOST_LISTED:
            out.say(f"{sign} and {len(lines) - _MOST_LISTED} more", indent=INDENT)
    if any(isinstance(event, Thrown) for event in entry.events):
        _say_events(out, [e for e in told(entry.events, names) if not e.only_counts], names)


def _say_knock_on(out: Terminal, receipt: Receipt) -> None:
    if receipt.settled:
        places = ", ".join(f"#{finding.entry}" for finding in receipt.settled[:_MOST_LISTED])
        out.say(Span(f"Settled: {places}", "notice"), indent=INDENT)
    if found := receipt.findings:
        lines = count(len(found), "later entry no longer fits", "later entries no longer fit")
        out.say(
            Span(f"{lines}. What was played stands until you settle it.", "mixed"), indent=INDENT
        )
    for finding in found[:_MOST_LISTED]:
        say_finding(out, finding, INDENT)
    if len(found) > _MOST_LISTED:
        out.say(f"`audit` lists the other {len(found) - _MOST_LISTED}.", indent=INDENT)
    if receipt.dry_run:
        out.say("Nothing was recorded.", indent=INDENT)
