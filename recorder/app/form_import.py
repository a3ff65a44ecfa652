"""Importing filled-in sheets, as one entry."""

from collections.abc import Sequence

from recorder.answers.files import FormsRead, LeftOut
from recorder.app.outcome import Outcome, Request
from recorder.app.recording import outcome_of
from recorder.campaign.parsed_line import ParsedLine
from recorder.files.text import label_of
from recorder.games.engines import engine_of
from recorder.imports.paper.forms import merged
from recorder.imports.paper.returned import is_pdf, sheets_returned
from rules.core.together import Together
from rules.errors import Refusal

MOST_FORMS = 20


def import_forms(
    request: Request, files: Sequence[tuple[bytes, str]], story: str, *, dry_run: bool
) -> Outcome:
    if other := next((name for data, name in files if not is_pdf(data, name)), None):
        raise Refusal(f"{other} is not a PDF.", "Import forms and other files in turn.")
    if len(files) > MOST_FORMS:
        raise Refusal(f"One import takes {MOST_FORMS} PDFs at most.", "Import them in turns.")
    campaign = request.campaign
    sheets = [sheet for data, name in files for sheet in sheets_returned(data, label_of(name))]
    outcome = Outcome()
    with campaign.writing():
        state = campaign.last_seen[1]
        trial = merged(sheets, campaign, engine_of(state).form_readers(state.game))
        line = ParsedLine(intent=Together(tuple(trial.steps)), said=request.line, note=story)
        receipt = campaign.record(lambda _: line, dry_run=dry_run) if trial.steps else None
    if receipt:
        outcome = outcome_of(campaign, receipt)
    was_changed = any(sheet.filled.changed_from(sheet.printed) for sheet in sheets)
    outcome.reports.append(FormsRead(trial.conflicts, was_changed, is_news=bool(receipt)))
    outcome.reports.append(LeftOut(list(trial.report.unplaced)))
    return outcome
