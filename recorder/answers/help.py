"""Help as text."""

from textwrap import wrap

from recorder.app.reports import CommandHelp, CommandList, CommandsFound, GameHelp
from recorder.text.blocks import BLANK_LINE, Blocks, Span, Verbatim, paragraph
from recorder.text.widths import padded, width_of

_WIDEST = 100
_USUAL_WIDTH = 80
_MOST_FOUND = 10
_HEADING = 10
_OPENING = """\
Usage: crewlog [--campaign FILE] COMMAND [WORDS]...

  Record a tabletop session one short line at a time, and print its sheets and recap.
  A character's name starts a roll, and names can be cut short.

Examples:
  crewlog new "The Long Haul" --game sv
  crewlog add Kira pilot hack 1
  crewlog kira hack desperate push 6 4: Splices the lock
  crewlog undo
  crewlog roll --help

Options:
  --campaign FILE  Else $CREWLOG_CAMPAIGN, else the *.crewlog in this folder or above.
  --version        Show the version.
"""


def command_list_text(listed: CommandList) -> Blocks:
    yield Verbatim(_OPENING)
    for heading, summaries in listed.sections.items():
        yield BLANK_LINE
        yield paragraph(Span(f"{heading}:", "strong"))
        for name, summary in summaries.items():
            yield paragraph(padded(f"{name} ", 21), summary, indent=2, hang=21)


def game_help_text(game: GameHelp, width: int | None) -> Blocks:
    yield paragraph(Span(f"{game.title}: one line for each thing that happens", "strong"))
    column = max(map(width_of, game.samples)) + 2
    for line, meaning in game.samples.items():
        yield paragraph(padded(f"{line}  ", column), Span(meaning, "quiet"), indent=2, hang=2)
    yield paragraph("With no dice, crewlog rolls. A story follows a colon. --secret hides a line.")
    yield BLANK_LINE
    room = min(width or _USUAL_WIDTH, _WIDEST) - _HEADING - 1
    for heading, names in game.sections.items():
        for number, row in enumerate(wrap(" ".join(names), room, break_on_hyphens=False)):
            yield paragraph(Span(padded("" if number else heading, _HEADING), "strong"), row)
    yield BLANK_LINE
    yield paragraph("`help WORD` or `? WORD` finds a command by any word for it.")
    yield paragraph("`help all` says what each one does.")


def commands_found_text(found: CommandsFound) -> Blocks:
    where = f" in {found.game_title}" if found.game_title else ""
    yield paragraph(Span(f'For "{found.words}"{where}:', "strong"))
    column = max(width_of(name) for name, _, _ in found.rows[:_MOST_FOUND]) + 2
    explained = set()
    for name, command, slot in found.rows[:_MOST_FOUND]:
        yield paragraph(padded(name, column), command.summary, indent=2, hang=column)
        if slot and slot.flag and (text := f"{slot.flag}: {slot.help}") not in explained:
            explained.add(text)
            yield paragraph(Span(text, "quiet"), indent=2 + column)
    if more := [name for name, _, _ in found.rows[_MOST_FOUND:]]:
        yield paragraph(f"Also: {', '.join(more)}.", indent=2)
    yield paragraph("`help COMMAND` has its flags and examples.")


def command_help_text(page: CommandHelp, width: int | None) -> Blocks:
    from recorder.language.help_pages import help_page

    if page.game_title:
        yield paragraph(Span(f"In {page.game_title}:", "strong"))
    yield Verbatim(help_page(page.name, page.command, min(width or _WIDEST, _WIDEST)) + "\n\n")
