"""Bringing in a whole log, or sheets from elsewhere."""

from typing import Annotated

from msgspec.structs import replace

from recorder.answers.files import LeftOut, LogImported
from recorder.app.commands.options import DryRun
from recorder.app.form_import import import_forms
from recorder.app.outcome import Outcome, Request
from recorder.app.recording import outcome_of
from recorder.campaign.parsed_line import ParsedLine
from recorder.files.locating import path_for_new
from recorder.files.text import TextFile
from recorder.games.engines import engine_of
from recorder.imports.foundry.package import names_a_package
from recorder.imports.jsonfiles import is_log, log_text
from recorder.imports.paper.returned import is_pdf
from recorder.imports.roster.workbook import is_workbook
from recorder.imports.sheets import read_files, sheets_in
from recorder.keeping.transfer import import_log
from recorder.language.command import file_command
from recorder.language.kinds import FILE_NAME, Message
from recorder.language.parameters import argument
from rules.core.state import AnyState
from rules.errors import Refusal

_KINDS = "A workbook, CSV, Markdown, TOML, Foundry's JSON or folder, a PDF form, or a log."
_FILES = replace(argument(FILE_NAME.called("FILE..."), _KINDS), repeats=True)


@file_command(
    "import roster.csv --dry-run",
    "import kira.pdf",
    "import kira.json ship.json",
    "import haul.jsonl",
)
def import_(
    request: Request,
    files: Annotated[tuple[str, ...], _FILES],
    dry_run: DryRun = False,
    message: Message = "",
) -> Outcome:
    """Take in a roster, Foundry actors or a filled-in PDF; or make a campaign from a log.

    Sheets come in as one entry, which can be undone. Of a PDF, only what was changed on it is
    taken. Whatever has no place is listed.
    """
    folders = [name for name in files if names_a_package(name)]
    contents = read_files([name for name in files if name not in folders])
    if any(is_pdf(data, name) for data, name in contents):
        if folders:
            raise Refusal("A form is imported apart from a folder.", "Import them in turns.")
        return import_forms(request, contents, message, dry_run=dry_run)
    workbooks = [file for file in contents if is_workbook(*file)]
    sources = [TextFile(*file) for file in contents if not is_workbook(*file)]
    contents.clear()  # A large log must not be held twice.
    if any(map(is_log, sources)):
        if len(files) > 1 or request.actor.channel != "shell":
            raise Refusal("A whole log makes a new campaign.", "Import it alone, from the shell.")
        name, text = sources[0].name, log_text(sources.pop())
        return _import_log(request, name, text, dry_run=dry_run)
    unplaced: list[str] = []

    def parse(state: AnyState) -> ParsedLine:
        placer = engine_of(state).actor_placer
        intent, unplaced[:] = sheets_in(sources, state, placer, workbooks, folders)
        return ParsedLine(intent=intent, said=request.line, note=message)

    outcome = outcome_of(request.campaign, request.campaign.record(parse, dry_run=dry_run))
    outcome.reports.append(LeftOut(unplaced))
    return outcome


def _import_log(request: Request, file: str, text: str, *, dry_run: bool) -> Outcome:
    campaign = import_log(text, file, lambda name: path_for_new(request.handle.named, name))
    entries, state = campaign.present()
    if dry_run:
        campaign.close()
    else:
        campaign.save()
    report = LogImported(state.name, entries, campaign.path, dry_run)
    return Outcome([report], changed_campaign=not dry_run)
