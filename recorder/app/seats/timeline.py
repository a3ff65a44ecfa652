"""The campaign's lines in plain sentences, and the GM's controls for correcting each."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from exports.sentences import sentence
from recorder.app.commands_table import CATALOG
from recorder.app.following import Sight
from recorder.app.seats.forms import amending_form
from recorder.app.seats.jargon import without_jargon
from recorder.campaign.file import CampaignFile
from recorder.campaign.knock_on import AffectedTimeline, amendment_to_a_success, setbacks_left_by
from recorder.language.controls import Control, Row, letting_go, opening, question
from recorder.language.intents import recalled
from recorder.language.words import in_quotes
from recorder.store.entries import Entry
from recorder.store.resolution import Resolution
from rules.core.base import Id
from rules.core.changes import clock_changes, sheet_changes
from rules.core.rolls import Thrown
from rules.core.timeline import fold, made_in
from rules.wording import only_if, shortened

_LOOKS_BACK = 500
_LONGEST = 160
_MOST_FINDINGS = 20
_FIXES = {
    "refit": "Apply the rules again",
    "accept": "Let it stand",
    "undo": "Undo it",
    "redo": "Bring back what it needs",
}


class Told(Struct, kw_only=True):
    """One line of the timeline, as the GM's lists show it."""

    line_id: int
    text: str
    story: str = ""
    by: str = ""
    session: int = 0
    secret: bool = False
    partly_secret: bool = False
    struck: bool = False
    change: str = ""
    """In the trail of a number: how this line moved it."""
    reveal: Control | None = None


def told(sight: Sight, line: Entry, *, struck: bool = False) -> Told:
    names = sight.history.names
    is_secret = line.secret if struck else line.line_id in sight.gm.secrets.line_ids
    return Told(
        line_id=line.line_id,
        text=sentence(line.events, names),
        story=line.note,
        by=names[Id(line.by)] if line.by else "",
        secret=is_secret,
        partly_secret=line.line_id in sight.gm.partly_seen and not is_secret,
        struck=struck,
        reveal=revealing(line.line_id) if is_secret and not struck else None,
    )


def every_line(sight: Sight) -> Iterator[Told]:
    """All the lines, struck ones too, with the latest first."""
    resolution, sessions = sight.history.resolution, sight.history.sessions_of_entries
    for entry in reversed(list(resolution.in_timeline_order())):
        if entry.op in ("play", "insert"):
            one = told(sight, resolution.version(entry), struck=resolution.is_struck(entry))
            one.session = sessions[entry.number]
            yield one


def revealing(what: str | int) -> Control:
    """The control that reveals a line, or a thing by its name. It asks first."""
    named, words = ("this", str(what)) if isinstance(what, int) else (what, in_quotes(what))
    text = [f"The players will see {named} at once, with all of its history."]
    title = f"Reveal {named}"
    return Control("Reveal", f"reveal {words}", "", (), title, text, "Reveal", is_play=False)


def undoing(sight: Sight) -> Control | None:
    """The control that strikes the latest entry that stands, and names it."""
    recent = Resolution(sight.history.entries[1:][-_LOOKS_BACK:])
    for entry in reversed(recent.entries):
        if entry.op not in ("undo", "redo", "lost") and not recent.is_struck(entry):
            text = _named(sight, entry)
            return Control("Undo", f"undo {entry.number}", text, title=f"Undo: {text}")
    return None


def _named(sight: Sight, entry: Entry) -> str:
    if not entry.is_play:
        return "Letting an entry stand."
    text = shortened(
        f"{sentence(entry.events, sight.history.names)} {entry.note}".strip(), _LONGEST
    )
    return f"The change to: {text}" if entry.op == "amend" else text


def finding_rows(sight: Sight) -> Iterator[Row]:
    yield from _outdated_setbacks(sight)
    entries = sight.history.entries
    for finding in sight.findings[:_MOST_FINDINGS]:
        line = sight.history.resolution.version(entries[finding.entry - 1])
        text = _named(sight, line).removeprefix("The change to: ")
        fixes = [
            Control(label, fix, title=f"{label}: {text}")
            for fix in finding.fixes
            if (label := _FIXES.get(fix.partition(" ")[0]))
        ]
        more = opening("Open", "entry", title=f"Open: {text}", line=finding.entry)
        label, why = f"No longer fits: {text}", without_jargon(finding.message)
        yield Row(label, [*fixes, more], detail=why, key=question(finding.key))


def _outdated_setbacks(sight: Sight) -> Iterator[Row]:
    """Recent rolls that were amended into a success, and still have what their failure cost."""
    recent = sight.history.timeline[-_LOOKS_BACK:]
    for roll in (line for line in recent if line.op == "amend"):
        is_recent = roll.line_id in sight.gm.state.recent_rolls
        turning = is_recent and amendment_to_a_success(sight.history.resolution, roll)
        if turning and (left := setbacks_left_by(turning, recent)):
            text = sentence(left[0].events, sight.history.names)
            numbers = " ".join(str(line.line_id) for line in left)
            undo = Control(_FIXES["undo"], f"undo {numbers}", title=f"Undo it: {text}")
            keep = letting_go(_FIXES["accept"], roll.line_id, f"Let it stand: {text}")
            why = f"Its roll is changed: {sentence(roll.events, sight.history.names)}"
            yield Row(f"No longer fits: {text}", [undo, replace(keep, about="")], detail=why)


def about_a_line(campaign: CampaignFile, sight: Sight, line_id: int) -> tuple[list[str], list[Row]]:
    """Why a line came out as it did, and the controls that correct it."""
    resolution, names = sight.history.resolution, sight.history.names
    line = resolution.version(resolution.entries[line_id - 1])
    typed = f"Recorded as: {shortened(line.said, _LONGEST)}"
    if resolution.is_struck(line):
        redo = Control("Redo", f"redo {line_id}", title=f"Redo: {_named(sight, line)}")
        return ["It has been undone.", typed], [Row("", [redo])]
    if line_id == 1:
        return [typed], []
    with campaign.store.reading():
        before = AffectedTimeline(campaign, line_id).state_before(line_id)
    after = fold(before.copy(), [line])
    throws = [event for event in line.events if isinstance(event, Thrown)]
    why = [f"Dice: {' '.join(map(str, one.dice.faces))}. {one.working(names)}" for one in throws]
    why += map(str, sheet_changes(before, after, names))
    why += (
        f"{one.after.name} {one.before.ticks} → {one.after.ticks}"
        for one in clock_changes(before, after)
        if one.before and one.after and one.before.ticks != one.after.ticks
    )
    found = recalled(CATALOG.of(before.game), line, campaign.log.codec.intent(line), before)
    controls = [amending_form(before, line_id, found.reading)] if found and found.is_exact else []
    return [*why, typed], [Row("", [*controls, *_corrections(sight, line)])]


def _corrections(sight: Sight, line: Entry) -> Iterator[Control]:
    line_id, text = line.line_id, _named(sight, line).removeprefix("The change to: ")
    if made_in([line]):
        warning = [text, "Every later entry that needs it is undone too. Redo brings them back."]
        yield Control(
            "Undo", f"undo {line_id} --cascade", text=warning, submit="Undo", is_play=False
        )
    else:
        yield Control("Undo", f"undo {line_id}", title=f"Undo: {text}")
    yield from only_if(line.op == "amend", Control("Undo the change", f"undo {line.number}"))
    if line_id not in sight.gm.secrets.line_ids:
        yield Control("Hide", f"hide {line_id}", title=f"Hide from the players: {text}")
