"""Listing the games, and writing one out to edit."""

from pathlib import Path
from typing import Annotated

from exports.writing.output import whole_file
from recorder.answers.files import GameExported, Games
from recorder.app.commands.options import Output
from recorder.app.outcome import Outcome, Request
from recorder.campaign.file import CampaignFile
from recorder.imports.added_content import with_added
from recorder.imports.game_files import game_named, names_a_game_file
from recorder.language.command import command, file_command
from recorder.language.kinds import GAME
from recorder.language.parameters import argument
from rules.core.campaign import CampaignCreated
from rules.core.game_loading import GameLoaded
from rules.errors import NotUnderstood
from rules.fitd.content import AddContent
from rules.gamefiles.reading import shipped_key, shipped_text
from rules.titles import TITLES


@command("games")
def games(request: Request) -> Outcome:
    """List the games that come with crewlog, and the one that this campaign plays."""
    state = request.handle.state_if_any()
    return Outcome([Games(TITLES, (state.game.key, state.game.title) if state else None)])


@file_command("games export blades -o ours.toml", "games export -o ours.toml")
def games_export(
    request: Request,
    key: Annotated[str, argument(GAME, "This campaign's, if none is given.")] = "",
    output: Output = None,
) -> Outcome:
    """Write a game's file, to edit. It never overwrites one."""
    key, text = _file_of(request, key)
    path = output or Path(f"{key}.toml")

    def write(_: Request) -> Outcome:
        if str(path) == "-":
            return Outcome([GameExported(None, text)])
        with whole_file(path, replace=False) as scratch:
            scratch.write_text(text, "utf-8")
        return Outcome([GameExported(path, text)])

    return Outcome(follow_ups=[write])


def _file_of(request: Request, typed: str) -> tuple[str, str]:
    """A game's key and the text of its file. The campaign's own game wins over a shipped one."""
    if names_a_game_file(typed):
        read = game_named(typed)
        return read.game.key, read.source
    state = request.handle.state_if_any()
    if state and typed.lower() in ("", state.game.key):
        return state.game.key, _text_in_force(request.campaign, state.game.key)
    if not typed:
        raise NotUnderstood("Which game?", games_export.hint)
    key = shipped_key(typed, f"This campaign's is {state.game.key}." if state else "")
    return key, shipped_text(key)


def _text_in_force(campaign: CampaignFile, key: str) -> str:
    """The latest file that the campaign has played by, with whatever was added to it since."""
    text, added = "", list[str]()
    for entry in campaign.history().timeline:
        if entry.events and isinstance(entry.events[0], CampaignCreated | GameLoaded):
            intent = campaign.log.codec.intent(entry)
            source = getattr(intent, "source", "")
            text, added = (
                (text, [*added, source]) if isinstance(intent, AddContent) else (source, [])
            )
    text = text or shipped_text(shipped_key(key))
    return with_added(text, added) if added else text
