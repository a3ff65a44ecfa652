"""What was made, imported, backed up or restored, as text."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from recorder.answers.entries import secrecy_text
from recorder.answers.merges import kept_hidden_text
from recorder.answers.report import Report
from recorder.text.blocks import Blocks, Span, Verbatim, items, paragraph
from recorder.text.widths import padded, width_of
from rules.wording import capital, count, only_if, quoted

if TYPE_CHECKING:
    from recorder.keeping.restoring import Backup, Contents, Restored
    from recorder.keeping.salvage import Salvage

_MOST_LISTED = 20

_NOT_FOR_THE_PLAYERS = "It holds the secrets too, so it is not for the players."


class Created(Report, frozen=True):
    name: str
    game_title: str
    path: Path
    suggests_next: bool
    not_taken: Sequence[str] = ()
    """The parts of the game's file that could not be used."""

    def text(self, width: int | None) -> Blocks:
        yield paragraph(f"#1 {self.name} begins, playing {self.game_title}, in {self.path}")
        if self.not_taken:
            yield paragraph(Span("Not taken from the file:", "mixed"), indent=4)
        yield from (paragraph(text, indent=6, hang=2) for text in self.not_taken)
        if self.suggests_next:
            yield paragraph("Next, add the characters: see `crewlog add --help`.", indent=4)


class Games(Report, frozen=True):
    shipped: Mapping[str, str]
    playing: tuple[str, str] | None
    """The campaign's key and title."""

    def text(self, width: int | None) -> Blocks:
        key, title = self.playing or ("", "")
        titles = {**self.shipped, **({key: title} if key else {})}
        width = max(map(width_of, titles)) + 2
        for listed, its_title in titles.items():
            here = Span("  this campaign's" if listed == key else "", "quiet")
            yield paragraph(Span(padded(listed, width), "strong"), capital(its_title), here)
        yield paragraph(
            "`new NAME --game FILE` plays any other, from a file of yours or a sheet file of"
            " Foundry's PbtA system. `games export KEY -o FILE` writes one to start from."
        )


class GameExported(Report, frozen=True):
    path: Path | None
    """The file that was written, or None to print the game on the screen."""
    source: str

    def text(self, width: int | None) -> Blocks:
        if self.path is None:
            yield Verbatim(self.source)
            return
        yield paragraph(f"Wrote {self.path}")
        yield paragraph(
            f"Once it is edited, `games load {quoted(str(self.path))}` updates a campaign,"
            " and `new` takes it after --game.",
            indent=4,
        )


class DemoPlayed(Report, frozen=True):
    name: str
    sessions: int
    entries: int
    path: Path

    def text(self, width: int | None) -> Blocks:
        extent = f"{count(self.sessions, 'session')}, {count(self.entries, 'entry', 'entries')}"
        yield paragraph(f"Played {self.name} ({extent}) into {self.path}")


class DemoReady(Report, frozen=True):
    folder: Path

    def text(self, width: int | None) -> Blocks:
        folder = quoted(str(self.folder))
        yield paragraph(
            f"Next: cd {folder}, and try `crewlog show`, `crewlog log` or `crewlog book`."
        )


class Written(Report, frozen=True):
    what: str
    path: Path
    pages: int = 0
    holds_secrets: bool = False
    """Whether to warn that the file holds secrets, which neither its name nor the command says."""

    def text(self, width: int | None) -> Blocks:
        pages = f" ({count(self.pages, 'page')})" if self.pages else ""
        yield paragraph(f"Wrote {self.what}{pages} to {self.path}")
        yield from secrecy_text(only_if(self.holds_secrets, _NOT_FOR_THE_PLAYERS))


class TemplatesWritten(Report, frozen=True):
    files: int
    folder: Path
    is_found_unasked: bool

    def text(self, width: int | None) -> Blocks:
        yield paragraph(f"Wrote {count(self.files, 'file')} to {self.folder}")
        if self.is_found_unasked:
            use = "They are used from now on."
        else:
            use = f"Print with --templates {quoted(str(self.folder))}."
        yield paragraph(
            f"{use} Start with custom.css; a file that you delete is the built-in one again."
        )


class LeftOut(Report, frozen=True):
    """What an import could not place."""

    unplaced: Sequence[str]

    def text(self, width: int | None) -> Blocks:
        if self.unplaced:
            yield paragraph(Span("Could not place:", "mixed"))
        yield from (paragraph(text, indent=2, hang=2) for text in self.unplaced)


class FormsRead(Report, frozen=True):
    conflicts: Sequence[str]
    """What was changed both on a sheet and in play."""
    was_changed: bool
    is_news: bool
    """Whether the forms gave any usable change that the campaign did not already have."""

    def text(self, width: int | None) -> Blocks:
        if not self.was_changed:
            yield paragraph("Nothing on it has changed since it was printed. Nothing was recorded.")
            yield paragraph("If it was filled in, check that the viewer has saved it.", indent=4)
        elif not self.is_news:
            yield paragraph("It has nothing new that can be taken. Nothing was recorded.")
        if self.conflicts:
            yield paragraph(Span("Changed both on the sheet and in play, so left alone:", "mixed"))
        yield from (paragraph(text, indent=2, hang=2) for text in self.conflicts)


class LogImported(Report, frozen=True):
    name: str
    entries: int
    path: Path
    dry_run: bool

    def text(self, width: int | None) -> Blocks:
        what = f"{self.name}, {count(self.entries, 'entry', 'entries')}, to {self.path}"
        yield paragraph(
            f"Dry run: this would import {what}" if self.dry_run else f"Imported {what}"
        )


class BackedUp(Report, frozen=True):
    path: Path

    def text(self, width: int | None) -> Blocks:
        yield paragraph(f"Backed up to {self.path}")


class Backups(Report, frozen=True):
    folder: Path
    backups: Sequence["Backup"]
    strayed_folders: Sequence[Path]

    def text(self, width: int | None) -> Blocks:
        folder = self.folder
        if not self.backups:
            yield paragraph(f"There are no backups in {folder}")
            yield paragraph("`backup` makes one, as does each session's end.", indent=4)
            for other in self.strayed_folders:
                text = f"If the campaign was renamed, rename {other} to {folder.name} too."
                yield paragraph(text, indent=4)
            return
        yield paragraph(f"Backups in {folder}, the oldest first:")
        for one in self.backups:
            when = [f"{one.made:%a %d %b %Y %H:%M}"] if one.made else []
            extent = [_extent(one.contents)] if one.contents else []
            yield paragraph(Span(one.path.name, "strong"), indent=2)
            yield items([*when, *extent, one.remark], indent=6)
        if fitting := [one.path.name for one in self.backups if one.fits]:
            yield paragraph(f"To go back to one: restore {quoted(fitting[-1])}")


class RestoredTo(Report, frozen=True):
    path: Path
    restored: "Restored"
    takes_a_merge_back: bool = False

    def text(self, width: int | None) -> Blocks:
        restored, contents = self.restored, self.restored.contents
        if not restored.changed:
            yield paragraph(f"{self.path} is the same as that backup already. Nothing was changed.")
            return
        if self.takes_a_merge_back:
            yield paragraph(f"Took the merge back: {self.path} has {_extent(contents)}")
        else:
            yield paragraph(f"Restored {contents.name} ({_extent(contents)}) to {self.path}")
        if restored.kept:
            yield paragraph(f"The file that it replaced is kept as {restored.kept}", indent=4)
        if restored.recorded:
            text = (
                f"This machine had recorded entries that both lack. They are in {restored.recorded}"
            )
            yield paragraph(f"{text}, and `merge` brings them back.", indent=4)
        yield from kept_hidden_text([restored.kept_hidden], "since it was hidden after the backup")


class Salvaged(Report, frozen=True):
    damaged: Path
    path: Path
    salvage: "Salvage"

    def text(self, width: int | None) -> Blocks:
        found = self.salvage
        yield paragraph(f"Saved {count(found.saved, 'entry', 'entries')} to {self.path}")
        lists = {"Lost, and left as gaps": found.lost, "Changed, and kept as found": found.changed}
        for heading, numbers in lists.items():
            if numbers:
                more = f" and {len(numbers) - _MOST_LISTED} more" if numbers[_MOST_LISTED:] else ""
                yield paragraph(f"{heading}: {', '.join(map(str, numbers[:_MOST_LISTED]))}{more}")
        if found.strays:
            yield paragraph(
                f"Left out, as numbered far beyond the rest: {count(found.strays, 'row')}"
            )
        yield paragraph(
            "If the file was cut short, any entries after those are lost too."
            f" Move {self.damaged.name} to another folder, then run `crewlog audit`."
        )


class VaultWritten(Report, frozen=True):
    folder: Path
    written: int
    unchanged: int
    removed: int
    holds_secrets: bool

    def text(self, width: int | None) -> Blocks:
        others = {"unchanged": self.unchanged, "removed": self.removed}
        rest = ", ".join(f"{number} {what}" for what, number in others.items() if number)
        written = f"Wrote {count(self.written, 'page')} to {self.folder}"
        yield paragraph(f"{written} ({rest})" if rest else written)
        yield from secrecy_text(only_if(self.holds_secrets, _NOT_FOR_THE_PLAYERS))


def _extent(contents: "Contents") -> str:
    session = f"session {contents.session}" if contents.session else "before session 1"
    return f"{count(contents.head.number, 'entry', 'entries')}, {session}"
