"""Which wording each report has. mypy fails if one has none."""

import json
from collections.abc import Iterable
from typing import assert_never

from recorder.answers import (
    audits,
    checkups,
    dice,
    entries,
    files,
    help,
    history,
    merges,
    notebook,
    seats,
    state,
)
from recorder.answers.json_forms import json_form
from recorder.app.recorded import Recorded
from recorder.app.reports import (
    AlreadyRecorded,
    AsJson,
    BackedUp,
    Backups,
    Batch,
    CardList,
    Checkup,
    ClockList,
    CommandHelp,
    CommandList,
    CommandsFound,
    Created,
    DemoPlayed,
    DemoReady,
    EntriesLetGo,
    Fields,
    FormsRead,
    Found,
    GameExported,
    GameHelp,
    Games,
    LeftOut,
    LogImported,
    MergeDone,
    Odds,
    Owed,
    Previously,
    Rebuilt,
    Reference,
    Report,
    RestoredTo,
    Salvaged,
    Seats,
    Shown,
    Statistics,
    TemplatesWritten,
    Trail,
    VaultWritten,
    Written,
)
from recorder.campaign.audit import Audit
from recorder.campaign.listing import Listing
from recorder.text.blocks import Block, Blocks, Verbatim, paragraph
from rules.wording import count


def report_text(report: Report, width: int | None) -> Iterable[Block]:
    match report:
        case Recorded():
            return entries.entry_text(report)
        case Seats():
            return seats.seats_text(report)
        case AlreadyRecorded():
            return seats.already_recorded_text(report)
        case Shown():
            return state.shown_text(report)
        case Owed():
            return state.owed_text(report)
        case Fields():
            return state.fields_text(report)
        case CardList():
            return notebook.list_text(report)
        case ClockList():
            return state.clocks_text(report.state, or_say_so=True)
        case Found():
            return notebook.found_text(report)
        case Previously():
            return notebook.previously_text(report)
        case VaultWritten():
            return files.vault_text(report)
        case Listing():
            return history.listing_text(report)
        case Trail():
            return history.trail_text(report)
        case Audit():
            return audits.audit_text(report)
        case Odds():
            return dice.odds_text(report)
        case Statistics():
            return dice.statistics_text(report)
        case Created():
            return files.created_text(report)
        case Games():
            return files.games_text(report)
        case GameExported():
            return files.game_exported_text(report)
        case DemoPlayed():
            return files.demo_played_text(report)
        case DemoReady():
            return files.demo_ready_text(report)
        case Written():
            return files.written_text(report)
        case TemplatesWritten():
            return files.templates_text(report)
        case FormsRead():
            return files.forms_read_text(report)
        case LeftOut():
            return files.left_out_text(report)
        case LogImported():
            return files.log_imported_text(report)
        case BackedUp():
            return files.backed_up_text(report)
        case Backups():
            return files.backups_text(report)
        case RestoredTo():
            return files.restored_text(report)
        case Salvaged():
            return files.salvaged_text(report)
        case Checkup():
            return checkups.checkup_text(report)
        case CommandList():
            return help.command_list_text(report)
        case GameHelp():
            return help.game_help_text(report, width)
        case CommandsFound():
            return help.commands_found_text(report)
        case CommandHelp():
            return help.command_help_text(report, width)
        case MergeDone():
            return merges.merge_text(report)
        case Rebuilt():
            return merges.rebuilt_text(report)
        case EntriesLetGo():
            return merges.let_go_text(report)
        case Reference():
            return report.blocks
        case AsJson():
            return [Verbatim(json.dumps(json_form(report.report), indent=2) + "\n")]
        case Batch():
            return _batch_text(report, width)
        case _:
            assert_never(report)


def _batch_text(batch: Batch, width: int | None) -> Blocks:
    for report in batch.reports:
        yield from report_text(report, width)
    made = count(batch.entries, "entry", "entries")
    yield paragraph(f"Dry run: {made} would be recorded." if batch.dry_run else f"Recorded {made}.")
