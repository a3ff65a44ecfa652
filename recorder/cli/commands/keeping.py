"""Taking a campaign out, and keeping it safe."""

from exports.output import check_writable, file_stem, write_whole
from recorder import salvage as salvaging
from recorder.cli.command import Output, tool
from recorder.cli.desk import Desk
from recorder.locate import ENDING, expanded, find_campaign
from recorder.log.backups import back_up, keep_backup
from recorder.transfer import export_log, rolls_as_csv
from rules.errors import NotUnderstood
from rules.wording import count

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
            write_whole(path, rolls_as_csv(desk.campaign.history()))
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


@tool("salvage", "--campaign haul.crewlog salvage -o mended.crewlog", alone=True)
def salvage(desk: Desk, output: Output = None) -> None:
    """Copy every entry that can still be read of a damaged campaign into a new file."""
    damaged = find_campaign(desk.named)
    path = expanded(output or damaged.with_name(f"{damaged.stem}-salvaged{ENDING}"))
    report = salvaging.salvage(damaged, path)
    desk.out.say(f"Saved {count(report.saved, 'entry', 'entries')} to {path}")
    lists = {"Lost, and left as gaps": report.lost, "Changed, and kept as found": report.changed}
    for heading, numbers in lists.items():
        if numbers:
            more = f" and {len(numbers) - _MOST_LISTED} more" if numbers[_MOST_LISTED:] else ""
            desk.out.say(f"{heading}: {', '.join(map(str, numbers[:_MOST_LISTED]))}{more}")
    desk.out.say(
        "If the file was cut short, any entries after those are lost too."
        f" Move {damaged.name} to another folder, then run `crewlog audit`."
    )
