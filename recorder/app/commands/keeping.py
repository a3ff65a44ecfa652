"""Taking a campaign out, and keeping it safe."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from exports.writing.output import check_writable, file_stem
from recorder.answers.files import BackedUp, Backups, RestoredTo, Salvaged, Written
from recorder.app.commands.options import Output, Replace
from recorder.app.outcome import Outcome, Request
from recorder.files.locating import (
    ENDING,
    NoCampaign,
    backup_folder,
    expanded,
    find_to_restore,
    path_for_new,
)
from recorder.files.own_outputs import check_may_replace, own_file
from recorder.imports.game_files import game_named
from recorder.keeping import restoring
from recorder.keeping import salvage as salvaging
from recorder.keeping.transfer import export_log, rolls_as_csv
from recorder.language.command import file_command
from recorder.language.kinds import FILE_NAME, GAME
from recorder.language.parameters import argument, option, switch
from recorder.store.backups import back_up, keep_backup, strayed_folders
from recorder.store.failures import Notices
from rules.errors import NotUnderstood
from rules.wording import count


@file_command("export -o haul.jsonl", "export -o rolls.csv")
def export(request: Request, output: Output = None, forced: Replace = False) -> Outcome:
    """Write the whole log as .jsonl, or the rolls as .csv. Both hold the secrets."""
    path = output or Path(f"{file_stem(request.campaign.state.name)}.jsonl")
    check_writable(path)
    if path.suffix.lower() not in (".jsonl", ".csv"):
        raise NotUnderstood(f"{path} does not say what to export.", "End it in .jsonl or .csv.")
    check_may_replace(path, "gm", forced=forced)

    def write(request: Request) -> Outcome:
        campaign, what = request.campaign, "the rolls"
        with own_file(path, "gm", forced=forced, source=campaign.path) as scratch:
            if path.suffix.lower() == ".csv":
                scratch.write_bytes(rolls_as_csv(campaign.history()))
            else:
                what = count(export_log(campaign, scratch), "entry", "entries")
        return Outcome([Written(what, path, holds_secrets=True)])

    return Outcome(follow_ups=[write])


@file_command("backup", "backup -o haul-copy.bak")
def backup(request: Request, output: Output = None) -> Outcome:
    """Copy the campaign into the backup folder beside it, or to a file."""
    if output:
        check_writable(output, replace=False)

    def write(request: Request) -> Outcome:
        if output:
            back_up(request.campaign.store, output)
        return Outcome([BackedUp(output or keep_backup(request.campaign.store, "manual"))])

    return Outcome(follow_ups=[write])


@file_command("restore", "restore before-the-finale.bak", channels=("shell", "prompt", "api"))
def restore(
    request: Request,
    file: Annotated[
        str | None, argument(FILE_NAME, "A backup's path, or its name in the list.")
    ] = None,
    forced: Annotated[bool, switch("--force", "Even if it is of another campaign.")] = False,
) -> Outcome:
    """List the backups; or put one in the campaign's place, and keep what it replaces."""
    handle = request.handle
    if file is None:
        return Outcome([_backups(handle.located(find_to_restore), handle.notices)])
    path = None
    with suppress(NoCampaign):
        path = handle.located(lambda named: find_to_restore(named, expanded(file)))
    source = restoring.find_backup(file, path)
    path = path or path_for_new(None, restoring.contents_of(source).name)
    restored = restoring.restore(path, source, handle.notices, forced=forced)
    outcome = Outcome([RestoredTo(path, restored)], changed_campaign=restored.changed)
    if restored.changed:
        handle.move_to(path)
        handle.file.present()  # Open it now, so that a later copy over it is noticed.
    return outcome


def _backups(campaign: Path, notices: Notices) -> Backups:
    backups = restoring.list_backups(campaign, notices)
    return Backups(backup_folder(campaign), backups, [] if backups else strayed_folders(campaign))


@file_command("salvage", "--campaign haul.crewlog salvage -o mended.crewlog", channels=("shell",))
def salvage(
    request: Request,
    output: Output = None,
    game: Annotated[
        str | None, option("--game", GAME, "Its game, if the entry with that is lost.")
    ] = None,
) -> Outcome:
    """Copy every entry that can still be read of a damaged campaign into a new file."""
    damaged = request.handle.located()
    path = output or damaged.with_name(f"{damaged.stem}-salvaged{ENDING}")
    read = game_named(game) if game else None
    report = salvaging.salvage(damaged, path, request.handle.notices, read)
    return Outcome([Salvaged(damaged, path, report)])
