"""Loading a changed game, or the playbooks of a Foundry system."""

from typing import Annotated

from recorder.games.engines import engine_of
from recorder.imports.game_files import game_named
from recorder.language.command import play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import FILE_NAME
from recorder.language.parameters import argument
from rules.core.base import Intent
from rules.core.game_loading import LoadGame
from rules.errors import Refusal
from rules.titles import TITLES


@play_command(
    "games load our-game.toml",
    "games load scum-and-villainy.zip",
    owns_secret=True,
    reads_a_file=True,
    seat="host",
)
def games_load(context: AnyContext, file: Annotated[str, argument(FILE_NAME)]) -> Intent:
    """Play by a changed game file, or take the playbooks of a Foundry system's folder or zip.

    It counts from this entry on. The past stays as it was.
    """
    from recorder.imports.foundry.package import names_a_package

    if context.secret:
        raise Refusal("A game's rules cannot be secret.", "Drop --secret.")
    playing = context.state.game
    if file.lower() not in TITLES and names_a_package(file):
        if load_system := engine_of(context.state).system_loader:
            return load_system(file, context.state)
        raise Refusal(f"{playing.title} takes no Foundry system.", "Name a game's TOML file.")
    read = game_named(file)
    if read.game.engine != playing.engine:
        raise Refusal(
            f'{file} is for the engine "{read.game.engine}", and this campaign has'
            f' "{playing.engine}".',
            "Start another campaign with it: `crewlog new NAME --game FILE`.",
        )
    notes = tuple(f"Not taken: {note}" for note in read.notes)
    return LoadGame(read.game.rules, read.game.definition(), read.source, notes)
