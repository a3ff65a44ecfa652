"""Loading a changed game file."""

from typing import Annotated

from recorder.imports.game_files import game_named
from recorder.language.command import play_command
from recorder.language.context import AnyContext
from recorder.language.kinds import FILE_NAME
from recorder.language.parameters import argument
from rules.core.base import Intent
from rules.core.game_loading import LoadGame
from rules.errors import Refusal


@play_command("games load our-game.toml", owns_secret=True, reads_a_file=True, seat="host")
def games_load(context: AnyContext, file: Annotated[str, argument(FILE_NAME)]) -> Intent:
    """Play by a changed game file, from this entry on. The past stays as it was."""
    if context.secret:
        raise Refusal("A game's rules cannot be secret.", "Drop --secret.")
    read, playing = game_named(file), context.state.game
    if read.game.engine != playing.engine:
        raise Refusal(
            f'{file} is for the engine "{read.game.engine}", and this campaign has'
            f' "{playing.engine}".',
            "Start another campaign with it: `crewlog new NAME --game FILE`.",
        )
    notes = tuple(f"Not taken: {note}" for note in read.notes)
    return LoadGame(read.game.rules, read.game.definition(), read.source, notes)
