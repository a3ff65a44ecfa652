"""Bringing in a whole log, or sheets from elsewhere."""

from typing import Annotated

from recorder.campaign.parsed_line import ParsedLine
from recorder.cli.command import Note, argument, tool
from recorder.cli.commands.correcting import DryRun
from recorder.cli.desk import Desk
from recorder.cli.terminal import Span
from recorder.files.locating import path_for_new
from recorder.imports.logs import is_log, log_text
from recorder.imports.sheets import read_files, sheets_in
from recorder.keeping.transfer import import_log
from rules.core.state import AnyState
from rules.errors import Refusal
from rules.wording import count


@tool("import roster.csv --dry-run", "import kira.json ship.json", "import haul.jsonl")
def import_(
    desk: Desk,
    files: Annotated[
        list[str], argument("FILE...", "CSV, Markdown, TOML, Foundry JSON, or an exported log.")
    ],
    dry_run: DryRun = False,
    message: Note = "",
) -> None:
    """Add sheets from a roster or from Foundry VTT; or make a campaign from an exported log.

    Sheets come in as one entry, which can be undone. Whatever has no place is listed.
    """
    sources = read_files(files)
    if any(map(is_log, sources)):
        if len(sources) > 1 or desk.within:
            raise Refusal("A whole log makes a new campaign.", "Import it alone, from the shell.")
        name, text = sources[0].name, log_text(sources.pop())
        _import_log(desk, name, text, dry_run=dry_run)
        return
    unplaced: list[str] = []

    def read(state: AnyState) -> ParsedLine:
        intent, unplaced[:] = sheets_in(sources, state)
        return ParsedLine(intent=intent, said=desk.line, note=message)

    desk.answer(desk.campaign.record(read, dry_run=dry_run))
    if unplaced:
        desk.out.say(Span("Could not place:", "mixed"))
    for text in unplaced:
        desk.out.say(text, indent=2, hang=2)
    for source in sources:
        if source.doubt:
            desk.out.say(Span(source.doubt, "notice"))


def _import_log(desk: Desk, file: str, text: str, *, dry_run: bool) -> None:
    campaign = import_log(text, file, lambda name: path_for_new(desk.named, name))
    last, state = campaign.present()
    what = f"{state.name}, {count(last, 'entry', 'entries')}, to {campaign.path}"
    if dry_run:
        campaign.close()
        desk.out.say(f"Dry run: this would import {what}")
    else:
        campaign.save()
        desk.out.say(f"Imported {what}")
