"""The state now, or as it was; what is due; and what can be set."""

from typing import Annotated, Any

from msgspec.structs import replace

from recorder.answers.state import Fields, Owed, Shown
from recorder.app.commands.options import At, AtSession, WantsJson, check_one_moment
from recorder.app.outcome import Outcome, Request
from recorder.campaign.disclosure import marked, players_state, unknown_to
from recorder.campaign.file import CampaignFile
from recorder.campaign.history import History
from recorder.language.command import command
from recorder.language.kinds import SHEET, text
from recorder.language.names import sheet_named
from recorder.language.parameters import argument, switch
from recorder.language.suggestions import plain
from rules.core.base import HOUSE
from rules.core.base_sheets import Character, Sheet
from rules.core.fields import Choice, Contents, Field, Number, Switch
from rules.core.notebook_sheets import Faction, Place, Thread
from rules.core.state import AnyState, by_name
from rules.core.timeline import fold
from rules.errors import UnknownName
from rules.names import matches

_CLOCKS = "clocks"
# The name stays as typed, since it is looked up at the moment that is shown.
_PART = text("WHO", "name").suggesting(lambda at: (*SHEET.suggest(at), *plain((_CLOCKS, HOUSE))))


@command("show", "show kira", "show crew --at 30", "show --json")
def show(
    request: Request,
    who: Annotated[str, argument(_PART, "Any name, crew, clocks or house.")] = "",
    at: At = None,
    session: AtSession = None,
    everything: Annotated[bool, switch("--all", "List every line in which they came up.")] = False,
    as_json: WantsJson = False,
) -> Outcome:
    """Show the table at a glance, or one whole sheet and where it came up."""
    check_one_moment(at, session)
    entry, state = _moment(request.campaign, at, session)
    if not who:
        urgent = list(request.campaign.rules.urgent_dues(state))
        shown = Shown(entry, state, "table", dues=urgent)
    elif who.lower() in (_CLOCKS, HOUSE) or _is_only_a_clock(state, who):
        shown = Shown(entry, state, "house" if who.lower() == HOUSE else "clocks")
    else:
        shown = Shown(entry, state, "sheet", sheet_named(state, who), everything=everything)
        if not as_json:
            shown = _with_its_story(shown, request.campaign.history(at), session)
        if not as_json and at is None and session is None:
            shown = _with_secret_changes(shown, players_state(request.campaign, state))
    return Outcome([shown.or_json(as_json)])


@command("next")
def next_(request: Request, as_json: WantsJson = False) -> Outcome:
    """List what waits and what is owed, by person, each with the line to type."""
    state = request.campaign.state
    dues = request.campaign.rules.dues
    owed = Owed(marked(dues(state), dues(players_state(request.campaign, state))), state.names())
    return Outcome([owed.or_json(as_json)])


@command("fields")
def fields(request: Request) -> Outcome:
    """List the fields that `add` and `set` take."""
    state = request.campaign.state
    sheets = {"A character": state.new_character(), "The crew": state.crew}
    sheets |= {"A faction": Faction(), "A place": Place(), "A thread": Thread()}
    return Outcome(
        [Fields({name: _fields_by_kind(state, sheet) for name, sheet in sheets.items()})]
    )


def _is_only_a_clock(state: AnyState, typed: str) -> bool:
    try:
        sheet_named(state, typed)
    except UnknownName:
        return bool(matches(typed, by_name(state.clocks)))
    return False


def _with_its_story(shown: Shown, history: History, session: int | None) -> Shown:
    from exports.notebook.cards import Notebook
    from exports.notebook.passages import appearances, passages

    assert shown.sheet
    notebook = Notebook(shown.state, gm=True)
    timeline = passages(history.timeline, history.sessions, history.names)
    so_far = (passage for passage in timeline if session is None or passage.session <= session)
    appeared = appearances(shown.sheet, so_far, notebook.mentions)
    return replace(shown, card=notebook.cards[shown.sheet], appearances=appeared)


def _with_secret_changes(shown: Shown, theirs: AnyState) -> Shown:
    """Add what secret lines have changed, such as harm or stress, to the card's secret values."""
    assert shown.card and shown.sheet
    listed = shown.card.secret_values
    labels = tuple(f"{text.partition(':')[0]} " for text in listed)
    changes = unknown_to(theirs, shown.state).get(shown.sheet, ())
    more = [change for change in changes if not change.startswith(labels)]
    return replace(shown, card=replace(shown.card, secret_values=[*listed, *more]))


def _moment(campaign: CampaignFile, at: int | None, session: int | None) -> tuple[int, AnyState]:
    """An entry's number and the state there: now, after an entry, or at a session's end."""
    if session is not None:
        history = campaign.history()
        timeline = history.through_session(session)
        return timeline[-1].line_id, fold(history.start(), timeline)
    return campaign.present() if at is None else (at, campaign.state_at(at))


def _fields_by_kind(state: AnyState, sheet: Sheet) -> dict[str, list[str]]:
    kinds: dict[str, list[str]] = {}
    for field in state.fields_of(sheet):
        kinds.setdefault(_kind(field), []).append(field.name)
    if forms := sheet.special_fields_in(state.game):
        kinds.setdefault("numbers", []).extend(forms)
    if isinstance(sheet, Character) and state.personal_rules():
        kinds["house rules, for them alone"] = list(state.personal_rules())
    return kinds


def _kind(field: Field) -> str:
    if isinstance(field, Choice):
        return "|".join(field.options)
    kinds: dict[Any, str] = {Number: "numbers", Switch: "yes|no", Contents: "lists (=, +=, -=)"}
    return next((name for kind, name in kinds.items() if isinstance(field, kind)), "text")
