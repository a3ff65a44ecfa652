"""Bringing in a whole log, or sheets from elsewhere."""

import re
import unicodedata
from pathlib import PurePath
from typing import Annotated

from recorder.cli.command import Note, argument, tool
from recorder.cli.commands.correcting import DryRun
from recorder.cli.desk import Desk
from recorder.cli.terminal import Span
from recorder.imports.actors import actors_in
from recorder.imports.placing import Placer
from recorder.imports.roster import place_csv, place_toml
from recorder.locate import path_for_new
from recorder.orders import Order
from recorder.textfiles import decoded, label_of, parsed_toml, read_bytes
from recorder.transfer import import_log
from rules.core.importing import ImportSheets
from rules.core.state import AnyState
from rules.errors import Refusal
from rules.wording import count

LARGEST_SHEETS = 20 * 1024 * 1024
_MOST_REASONS = 5
_LOG = re.compile(r'\s*\{[^\n]*"hash"\s*:\s*"[0-9a-f]{64}"')
_TOML = re.compile(r"^\s*\[\[?[\w\"'“. -]+[\"”]?\]\]?\s*$", re.MULTILINE)


@tool("import roster.csv --dry-run", "import kira.json ship.json", "import haul.jsonl")
def import_(
    desk: Desk,
    files: Annotated[
        list[str], argument("FILE...", "CSV, TOML, Foundry JSON, or an exported log.")
    ],
    dry_run: DryRun = False,
    message: Note = "",
) -> None:
    """Add sheets from a roster or from Foundry VTT; or make a campaign from an exported log.

    Sheets come in as one entry, which can be undone. Whatever has no place is listed.
    """
    texts = [(label_of(file), decoded(read_bytes(file), file)) for file in files]
    if any(file.lower().endswith(".jsonl") or _LOG.match(text) for file, text in texts):
        if len(texts) > 1 or desk.within:
            raise Refusal("A whole log makes a new campaign.", "Import it alone, from the shell.")
        _import_log(desk, *texts[0], dry_run=dry_run)
        return
    unplaced: list[str] = []

    def read(state: AnyState) -> Order:
        placer = Placer(state)
        intent = _placed(placer, texts)
        unplaced.extend(placer.unplaced)
        if not intent.steps():
            reasons = " ".join(unplaced[:_MOST_REASONS]) or "It has no sheet in it."
            raise Refusal("Nothing could be imported.", reasons)
        return Order(intent=intent, said=desk.line, note=message)

    desk.answer(desk.campaign.record(read, dry_run=dry_run))
    if unplaced:
        desk.out.say(Span("Could not place:", "mixed"))
    for text in unplaced:
        desk.out.say(text, indent=2, hang=2)


def _placed(placer: Placer, texts: list[tuple[str, str]]) -> ImportSheets:
    actors = []
    for path, text in texts:
        file, ending = PurePath(path).name, PurePath(path).suffix.lower()
        if len(text) > LARGEST_SHEETS:
            raise Refusal(f"{file} is too large to be sheets.", "Check that it is the right file.")
        text = unicodedata.normalize("NFC", text)
        if ending == ".json" or re.match(r'\s*(\[\s*)?\{\s*"', text):
            actors += [(file, actor) for actor in actors_in(text, file)]
        elif ending == ".toml" or (ending not in (".csv", ".tsv") and _TOML.search(text)):
            document = parsed_toml(text, file)
            if "move" in document and isinstance(document["move"], list):
                raise Refusal(f"{file} holds moves.", "Load it with `moves load FILE`.")
            place_toml(placer, document, file)
        else:
            place_csv(placer, text, file)
    if not actors:
        return placer.intent()
    from recorder.imports.foundry import place_actors

    return place_actors(placer, actors)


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
