"""Taking in the entries of another copy of the campaign."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from exports.writing.output import is_database
from recorder.answers.files import RestoredTo
from recorder.answers.merges import EntriesLetGo, MergeDone, Rebuilt
from recorder.app.commands.options import DryRun
from recorder.app.outcome import Outcome, Request
from recorder.files.locating import NoCampaign, backup_folder, expanded
from recorder.files.text import TextFile, read_bytes
from recorder.imports.jsonfiles import is_log, log_text
from recorder.keeping import restoring
from recorder.keeping.merging import merge as merging
from recorder.keeping.merging.copies import Copy, checked, rows_at
from recorder.keeping.merging.finding import Finder
from recorder.keeping.merging.hiding import with_secrets_of
from recorder.keeping.transfer import exported_rows
from recorder.language.command import file_command
from recorder.language.kinds import FILE_NAME
from recorder.language.parameters import argument, switch
from recorder.store.acknowledged import Acknowledged
from recorder.store.backups import keep_rows
from recorder.store.failures import UNUSABLE_FILE_ERRORS
from recorder.store.let_go import REPLACED, LastMerge
from recorder.store.rows import Row
from rules.errors import NotUnderstood, Problem, Refusal
from rules.wording import quoted

_FILE = argument(FILE_NAME, "A campaign, a backup or a .jsonl export. It is left as it is.")


@file_command(
    "merge",
    "merge haul-laptop.crewlog --dry-run",
    "merge --undo",
    channels=("shell", "prompt", "api"),
)
def merge(
    request: Request,
    file: Annotated[str | None, _FILE] = None,
    dry_run: DryRun = False,
    undo: Annotated[bool, switch("--undo", "Take the last merge back.")] = False,
    let_go: Annotated[
        bool, switch("--let-go", "Play on without the entries that are lost.")
    ] = False,
) -> Outcome:
    """Take in the entries of another copy of this campaign.

    Bare, those of the copies beside it, of its backups and of this machine's own record.
    """
    if (undo or let_go) and (file or dry_run or (undo and let_go)):
        flag = "--undo" if undo else "--let-go"
        raise NotUnderstood(f"{flag} takes nothing else.", f"Type `merge {flag}` alone.")
    if undo:
        return _take_back(request)
    if let_go:
        return _let_go(request)
    if file is None:
        return _merge_all(request, dry_run=dry_run)
    path = _found(file, request.campaign.path)
    try:
        rows = rows_at(path) if is_database(path) else _exported(path)
    except OSError as error:
        raise Problem(f"{path} cannot be read: {error.strerror}.", "Name another copy.") from None
    merged = merging.merge(
        request.campaign, lambda ours: [checked(file, rows, ours())], dry_run=dry_run
    )
    return _outcome(MergeDone(merged))


def _found(typed: str, campaign: Path) -> Path:
    for path in (expanded(typed), campaign.parent / typed, backup_folder(campaign) / typed):
        with suppress(OSError):
            if path.is_file() and path.samefile(campaign):
                raise Refusal(f"{typed} is the campaign itself.", "Name the other copy.")
            if path.is_file():
                return path
    raise Refusal(f"There is no file at {typed}.", "Bare `merge` looks for the copies itself.")


def _exported(path: Path) -> list[Row]:
    source = TextFile(read_bytes(str(path)), str(path))
    if not is_log(source):
        raise Refusal(
            f"{path} is not a campaign, a backup or an exported log, or it is damaged.",
            "`import` takes in rosters and forms.",
        )
    return list(exported_rows(log_text(source), str(path)))


def _merge_all(request: Request, *, dry_run: bool) -> Outcome:
    outcome = Outcome()
    try:
        request.campaign.store.check_whole()
    except (*UNUSABLE_FILE_ERRORS, NoCampaign):
        if not (rebuilt := _rebuild(request, dry_run=dry_run)):
            raise
        outcome = Outcome([rebuilt], changed_campaign=not dry_run)
        if dry_run:
            return outcome
    finder = Finder(request.campaign.store)
    merged = merging.merge(request.campaign, finder.copies, dry_run=dry_run)
    if outcome.reports and not (merged.changes_the_log or finder.passed_over):
        return outcome
    record = Acknowledged(merged.path).path
    later = _outcome(MergeDone(merged, finder.passed_over, record if not merged.sources else None))
    later.reports[:0] = outcome.reports
    later.changed_campaign |= outcome.changed_campaign
    return later


def _rebuild(request: Request, *, dry_run: bool) -> Rebuilt | None:
    """Rebuild a damaged or missing campaign from this machine's record, if there is one.

    Copying over a file that is in use can damage it. The record has every acknowledged entry.
    """
    handle = request.handle
    if not ((path := handle.rebuildable()) and (rows := Acknowledged(path).rows())):
        return None
    kept = None if dry_run else restoring.rebuild(path, rows, handle.notices)
    handle.move_to(path)
    return Rebuilt(path, len(rows), kept, dry_run)


def _outcome(report: MergeDone) -> Outcome:
    merged = report.merged
    return Outcome([report], changed_campaign=merged.changes_the_log and not merged.dry_run)


def _take_back(request: Request) -> Outcome:
    path = request.campaign.path
    last = LastMerge(path)
    backup = backup_folder(path) / last.backup
    if not (last.backup and backup.is_file()):
        raise Refusal(
            "This machine has no merge to take back.",
            "`restore` lists the backups, one of which is made before each merge.",
        )
    if request.campaign.store.head().hash != last.last_hash:
        raise Refusal(
            "The campaign has changed since the last merge.",
            f"`restore {quoted(last.backup)}` goes back to before it, without what came since."
            " Or strike what it brought, with `undo` and the numbers in `log`.",
        )
    restored = restoring.restore(path, backup, request.handle.notices)
    last.forget()
    request.handle.move_to(path)
    return Outcome([RestoredTo(path, restored, takes_a_merge_back=True)], changed_campaign=True)


def _let_go(request: Request) -> Outcome:
    """Give up the lost entries. Whatever they hid stays hidden, as it does after a `restore`."""
    campaign, store = request.campaign, request.campaign.store
    with store.writing():
        if not (store.acknowledged and (lacked := store.acknowledged.lacked_by(store))):
            raise Refusal("No entry is lost, so there is nothing to let go.", "Play on.")
        rows = store.acknowledged.rows()
        log, hidden = with_secrets_of(rows, Copy("", list(store.rows())))
        kept = keep_rows(store.path, rows, REPLACED)
        if hidden:
            campaign.rewrite(log.rows, log.history.state)
        store.acknowledge()
    return Outcome([EntriesLetGo(len(lacked), kept, hidden)], changed_campaign=True)
