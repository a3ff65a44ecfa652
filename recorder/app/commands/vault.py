"""The campaign as linked Markdown."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from recorder.answers.files import VaultWritten
from recorder.app.commands.options import FOLDER, Gm
from recorder.app.other_copies import check_shows_no_lost_secret
from recorder.app.outcome import Outcome, Request
from recorder.campaign.history import edition_of
from recorder.language.command import file_command
from recorder.language.parameters import argument, switch
from rules.errors import NotUnderstood
from rules.wording import some_of

if TYPE_CHECKING:
    from exports.vault.folder import Update

_MOST_LISTED = 8
_LENGTH_OF_A_MARK = 8


@file_command("vault ~/Obsidian/Drift", "vault my-notes --gm")
def vault(
    request: Request,
    folder: Annotated[Path, argument(FOLDER, "It is made if it is not there.")],
    gm: Gm = False,
    force: Annotated[bool, switch("--force", "With --gm, write over a players' vault.")] = False,
) -> Outcome:
    """Write a linked Markdown page for each session, person, faction, place and thread.

    Run again, it updates its own pages, and leaves alone any that a person has written or edited.
    """
    from exports.vault.folder import Vault
    from recorder.app.documents import own_templates

    if folder == Path("-"):
        raise NotUnderstood("A vault is many files, and cannot go to the screen.", "Name a folder.")
    campaign = request.campaign
    if not gm:
        check_shows_no_lost_secret(campaign)
    edition = edition_of(campaign.history(), gm=gm)
    with campaign.store.reading():
        mark = campaign.log.row(1).hash[:_LENGTH_OF_A_MARK]

    def write(request: Request) -> Outcome:
        private_as = request.campaign.path if gm else None
        own = own_templates(request.handle)
        update = Vault(folder, edition, mark, own).update(private_as, forced=force)
        report = VaultWritten(folder, update.written, update.unchanged, update.removed, gm)
        return Outcome([report], warnings=list(_warnings(update)))

    return Outcome(follow_ups=[write])


def _warnings(update: "Update") -> Iterator[str]:
    if update.was_the_gms:
        yield "This was the GM's vault, and is now the players'. --gm --force changes it back."
    lists = {
        "These were written or edited by hand, so they are not updated: {}."
        " Move one away to get its page anew.": update.in_the_way,
        "These were edited or moved, so they stay, but are now secret or undone: {}."
        " Remove them yourself if the players can read this folder.": update.outdated,
        "These edited pages were the GM's, and may hold secrets: {}.": update.with_secrets,
    }
    yield from (text.format(some_of(paths, _MOST_LISTED)) for text, paths in lists.items() if paths)
