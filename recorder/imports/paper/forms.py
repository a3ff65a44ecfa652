"""Making one entry's steps of the forms in an import."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from recorder.campaign.editions import edition_of
from recorder.campaign.file import CampaignFile
from recorder.imports.paper.merging import Merge
from recorder.imports.paper.resending import Sending, remembered
from recorder.imports.paper.returned import Returned
from recorder.imports.paper.trial import Trial
from recorder.imports.report import TooMuchWork, clipped
from recorder.store.rows import Head
from rules.core.state import AnyState
from rules.errors import Problem, Refusal
from rules.titles import TITLES

SheetReaders = Mapping[str, Callable[[Merge[Any]], None]]
"""A game's way to merge each kind of sheet."""

_LONGEST_NAME = 200


def merged(sheets: Sequence[Returned], campaign: CampaignFile, readers: SheetReaders) -> Trial:
    """Call it while the campaign is held for writing."""
    head, state = campaign.last_seen
    trial = Trial(state, head.number + 1)
    history = campaign.history()
    earlier, taken = remembered(history), []

    @cache
    def public() -> AnyState:
        return edition_of(history).state

    for sheet in sheets:
        _check_origin(sheet, campaign, readers)
        sending = Sending(sheet, earlier)
        if not sending.filled.changed_from(sending.printed):
            continue
        merge: Merge[AnyState] = Merge(trial, sending, public)
        try:
            readers[sheet.origin.kind](merge)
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


def _check_origin(sheet: Returned, campaign: CampaignFile, readers: SheetReaders) -> None:
    origin, state = sheet.origin, campaign.last_seen[1]
    # A campaign's own sheet is known by its first entry, since `games load` can change the key.
    is_own = origin.campaign == campaign.log.row(1).hash
    if not (is_own or origin.game == state.game.key) or origin.kind not in readers:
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
    is_past = 0 < origin.entry <= campaign.last_seen[0].number
    if is_past and campaign.store.has(Head(origin.entry, origin.entry_hash)):
        return
    # Since a `restore`, other lines may have given the same ids to other things.
    ids = {origin.key, *(thing for listed in origin.rows.values() for thing in listed)}
    for made, thing in (state.named_sheets() | state.clocks).items():
        if made in ids and not any(map(sheet.printed.mentions, (thing.name, *thing.former_names))):
            raise Refusal(
                f"{sheet.file} was printed from a copy of the campaign that has gone another way.",
                "Print the sheet again, and make the changes on that.",
            )
