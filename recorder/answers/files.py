"""What was made, imported, backed up or restored, as text."""

from typing import TYPE_CHECKING

from recorder.answers.entries import secrecy_text
from recorder.answers.merges import kept_hidden_text
from recorder.app.reports import (
    BackedUp,
    Backups,
    Created,
    DemoPlayed,
    DemoReady,
    FormsRead,
    GameExported,
    Games,
    LeftOut,
    LogImported,
    RestoredTo,
    Salvaged,
    TemplatesWritten,
    VaultWritten,
    Written,
)
from recorder.text.blocks import Blocks, Span, Verbatim, items, paragraph
from recorder.text.widths import padded, width_of
from rules.wording import capital, count, quoted

if TYPE_CHECKING:
    from recorder.keeping.restoring import Contents

_MOST_LISTED = 20


def created_text(created: Created) -> Blocks:
    yield paragraph(f"#1 {created.name} begins, playing {created.game_title}, in {created.path}")
    if created.not_taken:
        yield paragraph(Span("Not taken from the file:", "mixed"), indent=4)
    yield from (paragraph(text, indent=6, hang=2) for text in created.not_taken)
    if created.suggests_next:
        yield paragraph("Next, add the characters: see `crewlog add --help`.", indent=4)


def games_text(games: Games) -> Blocks:
    key, title = games.playing or ("", "")
    titles = {**games.shipped, **({key: title} if key else {})}
    width = max(map(width_of, titles)) + 2
    for listed, its_title in titles.items():
        here = Span("  this campaign's" if listed == key else "", "quiet")
        yield paragraph(Span(padded(listed, width), "strong"), capital(its_title), here)
    yield paragraph(
        "`new NAME --game FILE` plays any other, from a file of yours or a sheet file of Foundry's"
        " PbtA system. `games export KEY -o FILE` writes one to start from."
    )


def game_exported_text(exported: GameExported) -> Blocks:
    if exported.path is None:
        yield Verbatim(exported.text)
        return
    yield paragraph(f"Wrote {exported.path}")
    yield paragraph(
        f"Once it is edited, `games load {quoted(str(exported.path))}` updates a campaign,"
        " and `new` takes it after --game.",
        indent=4,
    )


def demo_played_text(demo: DemoPlayed) -> Blocks:
    extent = f"{count(demo.sessions, 'session')}, {count(demo.entries, 'entry', 'entries')}"
    yield paragraph(f"Played {demo.name} ({extent}) into {demo.path}")


def demo_ready_text(demo: DemoReady) -> Blocks:
    folder = quoted(str(demo.folder))
    yield paragraph(f"Next: cd {folder}, and try `crewlog show`, `crewlog log` or `crewlog book`.")


def written_text(written: Written) -> Blocks:
    pages = f" ({count(written.pages, 'page')})" if written.pages else ""
    yield paragraph(f"Wrote {written.what}{pages} to {written.path}")
    if written.holds_secrets:
        yield from secrecy_text(["It holds the secrets too, so it is not for the players."])


def templates_text(written: TemplatesWritten) -> Blocks:
    yield paragraph(f"Wrote {count(written.files, 'file')} to {written.folder}")
    if written.is_found_unasked:
        use = "They are used from now on."
    else:
        use = f"Print with --templates {quoted(str(written.folder))}."
    yield paragraph(
        f"{use} Start with custom.css; a file that you delete is the built-in one again."
    )


def left_out_text(left_out: LeftOut) -> Blocks:
    if left_out.unplaced:
        yield paragraph(Span("Could not place:", "mixed"))
    yield from (paragraph(text, indent=2, hang=2) for text in left_out.unplaced)


def forms_read_text(forms: FormsRead) -> Blocks:
    if not forms.was_changed:
        yield paragraph("Nothing on it has changed since it was printed. Nothing was recorded.")
        yield paragraph("If it was filled in, check that the viewer has saved it.", indent=4)
    elif not forms.is_news:
        yield paragraph("It has nothing new that can be taken. Nothing was recorded.")
    if forms.conflicts:
        yield paragraph(Span("Changed both on the sheet and in play, so left alone:", "mixed"))
    yield from (paragraph(text, indent=2, hang=2) for text in forms.conflicts)


def log_imported_text(log: LogImported) -> Blocks:
    what = f"{log.name}, {count(log.entries, 'entry', 'entries')}, to {log.path}"
    yield paragraph(f"Dry run: this would import {what}" if log.dry_run else f"Imported {what}")


def backed_up_text(backed_up: BackedUp) -> Blocks:
    yield paragraph(f"Backed up to {backed_up.path}")


def backups_text(listed: Backups) -> Blocks:
    folder = listed.folder
    if not listed.backups:
        yield paragraph(f"There are no backups in {folder}")
        yield paragraph("`backup` makes one, as does each session's end.", indent=4)
        for other in listed.strayed_folders:
            text = f"If the campaign was renamed, rename {other} to {folder.name} too."
            yield paragraph(text, indent=4)
        return
    yield paragraph(f"Backups in {folder}, the oldest first:")
    for one in listed.backups:
        when = [f"{one.made:%a %d %b %Y %H:%M}"] if one.made else []
        extent = [_extent(one.contents)] if one.contents else []
        yield paragraph(Span(one.path.name, "strong"), indent=2)
        yield items([*when, *extent, one.remark], indent=6)
    if fitting := [one.path.name for one in listed.backups if one.fits]:
        yield paragraph(f"To go back to one: restore {quoted(fitting[-1])}")


def restored_text(report: RestoredTo) -> Blocks:
    restored, contents = report.restored, report.restored.contents
    if not restored.changed:
        yield paragraph(f"{report.path} is the same as that backup already. Nothing was changed.")
        return
    if report.takes_a_merge_back:
        yield paragraph(f"Took the merge back: {report.path} has {_extent(contents)}")
    else:
        yield paragraph(f"Restored {contents.name} ({_extent(contents)}) to {report.path}")
    if restored.kept:
        yield paragraph(f"The file that it replaced is kept as {restored.kept}", indent=4)
    if restored.recorded:
        text = f"This machine had recorded entries that both lack. They are in {restored.recorded}"
        yield paragraph(f"{text}, and `merge` brings them back.", indent=4)
    yield from kept_hidden_text([restored.kept_hidden], "since it was hidden after the backup")


def salvaged_text(report: Salvaged) -> Blocks:
    found = report.salvage
    yield paragraph(f"Saved {count(found.saved, 'entry', 'entries')} to {report.path}")
    lists = {"Lost, and left as gaps": found.lost, "Changed, and kept as found": found.changed}
    for heading, numbers in lists.items():
        if numbers:
            more = f" and {len(numbers) - _MOST_LISTED} more" if numbers[_MOST_LISTED:] else ""
            yield paragraph(f"{heading}: {', '.join(map(str, numbers[:_MOST_LISTED]))}{more}")
    if found.strays:
        yield paragraph(f"Left out, as numbered far beyond the rest: {count(found.strays, 'row')}")
    yield paragraph(
        "If the file was cut short, any entries after those are lost too."
        f" Move {report.damaged.name} to another folder, then run `crewlog audit`."
    )


def _extent(contents: "Contents") -> str:
    session = f"session {contents.session}" if contents.session else "before session 1"
    return f"{count(contents.head.number, 'entry', 'entries')}, {session}"


def vault_text(vault: VaultWritten) -> Blocks:
    others = {"unchanged": vault.unchanged, "removed": vault.removed}
    rest = ", ".join(f"{number} {what}" for what, number in others.items() if number)
    written = f"Wrote {count(vault.written, 'page')} to {vault.folder}"
    yield paragraph(f"{written} ({rest})" if rest else written)
