"""Turning the forms in an import into the steps of one entry."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from exports.forms.stamp import Origin
from exports.games import CLOCKS, sheet_of
from recorder.campaign.file import CampaignFile
from recorder.campaign.history import History, edition_of
from recorder.imports.paper.merging import Merge
from recorder.imports.paper.resending import Sending, remembered
from recorder.imports.paper.returned import Returned
from recorder.imports.paper.trial import Trial
from recorder.imports.paper.widgets import Readers, merge_sheet
from recorder.imports.report import TooMuchWork, clipped
from recorder.store.rows import Head
from rules.core.base import CREW, Id
from rules.core.state import AnyState
from rules.errors import Problem, Refusal
from rules.titles import TITLES

_LONGEST_NAME = 200


def merged(sheets: Sequence[Returned], campaign: CampaignFile, readers: Readers) -> Trial:
    """Merge the sheets into a trial. Call this while holding the campaign's write lock."""
    head, state = campaign.last_seen
    trial = Trial(state, head.number + 1)
    history = campaign.history()
    earlier, taken = remembered(history), []

    @cache
    def public() -> AnyState:
        return edition_of(history).state

    for sheet in (_with_present_ids(sheet, campaign, history) for sheet in sheets):
        _check_origin(sheet, campaign)
        sending = Sending(sheet, earlier)
        if not sending.filled.changed_from(sending.printed):
            continue
        merge: Merge[AnyState] = Merge(trial, sending, public)
        try:
            merge_sheet(merge, readers)
        except TooMuchWork:
            raise
        except Problem as problem:
            raise Refusal(
                f"{sheet.file}, {clipped(merge.title, _LONGEST_NAME)}: {problem.message}",
                problem.hint,
            ) from None
        taken.append(merge.finish())
    if trial.steps:
        trial.steps += taken
    return trial


def _with_present_ids(sheet: Returned, campaign: CampaignFile, history: History) -> Returned:
    """Update a form's ids, which a merge may have renumbered since it was printed.

    The names on the form tell which thing each id meant.
    """
    origin, state = sheet.origin, campaign.last_seen[1]
    if not origin.campaign or _is_of_this_history(origin, campaign):
        return sheet
    names = {thing: [name] for thing, name in state.names().items()}
    for key, thing in (state.named_sheets() | state.clocks).items():
        names[key] += thing.former_names
    moved: dict[str, Id] = {
        history.first_id(thing): thing
        for thing, called in names.items()
        if history.first_id(thing) != thing and any(map(sheet.printed.mentions, called))
    }
    # If the form names both of two things that had one id, it cannot be told which is meant.
    stayed = (
        n for t, called in names.items() if t in moved and t in _ids_in(origin) for n in called
    )
    if any(map(sheet.printed.mentions, stayed)):
        raise _gone_another_way(sheet)
    rows = {table: [moved.get(one, one) for one in ids] for table, ids in origin.rows.items()}
    return sheet._replace(origin=replace(origin, key=moved.get(origin.key, origin.key), rows=rows))


def _check_origin(sheet: Returned, campaign: CampaignFile) -> None:
    origin, state = sheet.origin, campaign.last_seen[1]
    # A campaign's own sheet is known by its first entry, since `games load` can change the key.
    is_own = origin.campaign == campaign.log.row(1).hash
    kinds = ("character", CLOCKS, sheet_of(state, CREW).kind)
    if not (is_own or origin.game == state.game.key) or origin.kind not in kinds:
        game = TITLES.get(origin.game, "another game")
        raise Refusal(
            f"{sheet.file} is a sheet for {game}, and this campaign plays {state.game.title}.",
            "Name its campaign with --campaign.",
        )
    if not origin.campaign:
        return
    if origin.campaign != campaign.log.row(1).hash:
        name = clipped(origin.campaign_name, _LONGEST_NAME)
        raise Refusal(
            f"{sheet.file} was printed from another campaign, {name}.",
            "Name that one with --campaign. To bring a character here, fill in a blank.",
        )
    if _is_of_this_history(origin, campaign):
        return
    # Since a `restore`, other lines may have given the same ids to other things.
    for made, thing in (state.named_sheets() | state.clocks).items():
        called = (thing.name, *thing.former_names)
        if made in _ids_in(origin) and not any(map(sheet.printed.mentions, called)):
            raise _gone_another_way(sheet)


def _is_of_this_history(origin: Origin, campaign: CampaignFile) -> bool:
    is_past = 0 < origin.entry <= campaign.last_seen[0].number
    return is_past and campaign.store.has(Head(origin.entry, origin.entry_hash))


def _ids_in(origin: Origin) -> set[str]:
    return {origin.key, *(thing for listed in origin.rows.values() for thing in listed)}


def _gone_another_way(sheet: Returned) -> Refusal:
    return Refusal(
        f"{sheet.file} was printed from a copy of the campaign that has gone another way.",
        "Print the sheet again, and make the changes on that.",
    )
