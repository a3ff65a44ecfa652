"""Starting a campaign."""

from pathlib import Path
from typing import Annotated

from recorder.campaign.file import CampaignFile
from recorder.campaign.parsed_line import ParsedLine
from recorder.cli.command import Note, argument, option, tool
from recorder.cli.desk import Desk
from recorder.files.locating import campaigns_in, path_for_new
from rules.errors import NotUnderstood, Refusal
from rules.games import game_named
from rules.titles import TITLES
from rules.wording import series

GAMES = series((f"{key} for {title}" for key, title in TITLES.items()), "or")
GameOption = Annotated[str | None, option("--game", f"{GAMES}.", "GAME")]


@tool('new "The Long Haul" --game sv', 'new "Penal Company Nine" --game squad', prose_from=0)
def new(
    desk: Desk, name: Annotated[str, argument("NAME")], game: GameOption = None, message: Note = ""
) -> None:
    """Create a campaign file. It never overwrites one."""
    if game is None:
        raise NotUnderstood("Which game does it play?", f"Add --game {GAMES}.")
    if desk.opened:
        raise Refusal("A campaign is open already.", "`new` can only be the first line of a file.")
    rules = game_named(game)
    campaign = desk.opened = CampaignFile.unsaved(
        path_for_new(desk.named, name), rules.key, desk.roller
    )
    order = ParsedLine(intent=rules.first_intent(name), said=desk.line, note=message)
    try:
        receipt = campaign.record(lambda state: order)
        if desk.deferred is None:
            save_new(desk)
    except BaseException:
        desk.close()
        raise
    desk.receipt = receipt
    desk.out.say(f"#1 {receipt.after.name} begins, playing {rules.title}, in {campaign.path}")
    if not desk.within:
        desk.out.say("Next, add the characters: see `crewlog add --help`.", indent=4)


def save_new(desk: Desk) -> None:
    """Put the desk's unsaved campaign on disk, where the next line will find it."""
    path = desk.campaign.path
    desk.campaign.save()
    if desk.named is None and len(campaigns_in(Path.cwd())) > 1:
        desk.warn(f"This folder now has several campaigns: name this one with --campaign {path}.")
    desk.opened, desk.named = None, str(path)
