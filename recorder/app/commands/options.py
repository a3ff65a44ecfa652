"""Flags that several of the application's commands take."""

from pathlib import Path
from typing import Annotated

from recorder.language.kinds import ENTRY, GAME, PATH, SESSION, word
from recorder.language.parameters import option, switch
from recorder.language.suggestions import plain
from rules.errors import NotUnderstood
from rules.titles import TITLES
from rules.wording import series

GAMES = series([*(f"{key} for {title}" for key, title in TITLES.items()), "a game's file"], "or")
FOLDER = PATH.called("FOLDER")
_PAPER = word("SIZE").suggesting(lambda _: plain(("a4", "letter")))

GameOption = Annotated[str | None, option("--game", GAME, f"{GAMES}.")]
At = Annotated[int | None, option("--at", ENTRY, "As it was shown just after this entry.")]
AtSession = Annotated[int | None, option("--session", SESSION, "As at the end of this session.")]
WantsJson = Annotated[bool, switch("--json", "For programs.")]
DryRun = Annotated[bool, switch("--dry-run", "Show what would change, and record nothing.")]
Cascade = Annotated[bool, switch("--cascade", "Also strike the entries that depend on it.")]
Output = Annotated[Path | None, option("--output", PATH, "The file to write.", "-o")]
Replace = Annotated[bool, switch("--force", "Replace a file that is not crewlog's own.")]
Paper = Annotated[str | None, option("--paper", _PAPER, "a4 (the default) or letter.")]
Templates = Annotated[Path | None, option("--templates", FOLDER, "Your own, from `templates`.")]
Open = Annotated[bool, switch("--open", "Show it when it is written.")]
Gm = Annotated[bool, switch("--gm", "The GM's copy, with the secrets.")]


def check_one_moment(at: int | None, session: int | None) -> None:
    if at is not None and session is not None:
        raise NotUnderstood("--at and --session both name a moment.", "Give one of them.")
