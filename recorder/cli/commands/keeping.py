"""Taking a campaign out, and keeping it safe."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from exports.output import check_writable, file_stem, write_whole
from recorder.campaign.disclosure import notices_of_replacing
from recorder.cli.command import Output, argument, option, tool
from recorder.cli.desk import Desk
from recorder.cli.terminal import Span
from recorder.files.locating import (
    ENDING,
    NoCampaign,
    expanded,
    find_campaign,
    find_to_restore,
    path_for_new,
)
from recorder.keeping import restoring
from recorder.keeping import salvage as salvaging
from recorder.keeping.transfer import export_log, rolls_as_csv
from recorder.store.backups import back_up, backup_folder, keep_backup, strayed_folders
from rules.errors import NotUnderstood, Refusal
from rules.wording import count, quoted

_MOST_LISTED = 20


@tool("export -o haul.jsonl", "export -o rolls.csv")
def export(desk: Desk, output: Output = None) -> None:
    """Write the whole log as .jsonl, or the rolls as .csv. Both hold the secrets."""
    path = expanded(output or f"{file_stem(desk.campaign.state.name)}.jsonl")
    check_writable(path)
    if path.suffix.lower() not in (".jsonl", ".csv"):
        raise NotUnderstood(f"{path} does not say what to export.", "End it in .jsonl or .csv.")

    def write() -> None:
        if path.suffix.lower() == ".csv":
            write_whole(path, rolls_as_csv(desk.campaign.history()), source=desk.campaign.path)
            desk.out.say(f"Wrote the rolls to {path}")
        else:
            entries = count(export_log(desk.campaign, path), "entry", "entries")
            desk.out.say(f"Wrote {entries} to {path}")

    desk.when_recorded(write)


@tool("backup", "backup -o haul-copy.bak")
def backup(desk: Desk, output: Output = None) -> None:
    """Copy the campaign into the backup folder beside it, or to a file."""
    output = output and expanded(output)
    if output:
        check_writable(output, replace=False)

    def write() -> None:
        if output:
            back_up(desk.campaign.store, output)
        desk.out.say(f"Backed up to {output or keep_backup(desk.campaign.store, 'manual')}")

    desk.when_recorded(write)


@tool("restore", "restore before-the-finale.bak")
def restore(
    desk: Desk,
    file: Annotated[
        str | None, argument("[FILE]", "A backup's path, or its name in the list.")
    ] = None,
    forced: Annotated[bool, option("--force", "Even if it is of another campaign.")] = False,
) -> None:
    """List the backups; or put one in the campaign's place, and keep what it replaces."""
    if desk.deferred is not None:
        raise Refusal("`restore` cannot be used inside `run`.", "Type it in the shell.")
    named = str(desk.opened.path) if desk.opened else desk.named
    if file is None:
        _say_backups(desk, find_to_restore(named, None))
        return
    path = None
    with suppress(NoCampaign):
        path = find_to_restore(named, expanded(file))
    source = restoring.find_backup(file, path)
    path = path or path_for_new(None, restoring.contents_of(source).name)
    replaced = restoring.history_at(path)
    restored = restoring.restore(path, source, desk.notices, forced=forced)
    if not restored.changed:
        desk.out.say(f"{path} is the same as that backup already. Nothing was changed.")
        return
    desk.close()  # The change is the GM's own, so the next line need not warn of it.
    desk.named, desk.recorded = str(path), True
    desk.campaign.present()
    desk.out.say(f"Restored {restored.contents.name} ({_extent(restored.contents)}) to {path}")
    if restored.kept:
        desk.out.say(f"The file that it replaced is kept as {restored.kept}", indent=4)
    for text in notices_of_replacing(replaced, desk.campaign.history()) if replaced else ():
        desk.out.say(Span(text, "mixed"), indent=4, hang=2)


def _say_backups(desk: Desk, campaign: Path) -> None:
    backups, folder = restoring.list_backups(campaign, desk.notices), backup_folder(campaign)
    if not backups:
        desk.out.say(f"There are no backups in {folder}")
        desk.out.say("`backup` makes one, as does each session's end.", indent=4)
        for other in strayed_folders(campaign):
            desk.out.say(
                f"If the campaign was renamed, rename {other} to {folder.name} too.", indent=4
            )
        return
    desk.out.say(f"Backups in {folder}, the oldest first:")
    for one in backups:
        when = [f"{one.made:%a %d %b %Y %H:%M}"] if one.made else []
        extent = [_extent(one.contents)] if one.contents else []
        desk.out.say(Span(one.path.name, "strong"), indent=2)
        desk.out.say_all([*when, *extent, one.remark], indent=6)
    if fitting := [one.path.name for one in backups if one.fits]:
        desk.out.say(f"To go back to one: restore {quoted(fitting[-1])}")


def _extent(contents: restoring.Contents) -> str:
    session = f"session {contents.session}" if contents.session else "before session 1"
    return f"{count(contents.head.number, 'entry', 'entries')}, {session}"


@tool("salvage", "--campaign haul.crewlog salvage -o mended.crewlog", alone=True)
def salvage(desk: Desk, output: Output = None) -> None:
    """Copy every entry that can still be read of a damaged campaign into a new file."""
    damaged = find_campaign(desk.named)
    path = expanded(output or damaged.with_name(f"{damaged.stem}-salvaged{ENDING}"))
    report = salvaging.salvage(damaged, path, desk.notices)
    desk.out.say(f"Saved {count(report.saved, 'entry', 'entries')} to {path}")
    lists = {"Lost, and left as gaps": report.lost, "Changed, and kept as found": report.changed}
    for heading, numbers in lists.items():
        if numbers:
            more = f" and {len(numbers) - _MOST_LISTED} more" if numbers[_MOST_LISTED:] else ""
            desk.out.say(f"{heading}: {', '.join(map(str, numbers[:_MOST_LISTED]))}{more}")
    if report.strays:
        desk.out.say(f"Left out, as numbered far beyond the rest: {count(report.strays, 'row')}")
    desk.out.say(
        "If the file was cut short, any entries after those are lost too."
        f" Move {damaged.name} to another folder, then run `crewlog audit`."
    )
