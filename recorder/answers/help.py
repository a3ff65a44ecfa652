"""Help as text."""

from recorder.app.reports import CommandHelp, CommandList
from recorder.text.blocks import BLANK_LINE, Blocks, Span, Verbatim, paragraph
from recorder.text.widths import padded

_WIDEST = 100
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
            yield paragraph(padded(name, 17), summary, indent=2, hang=17)


def command_help_text(page: CommandHelp, width: int | None) -> Blocks:
    from recorder.language.help_pages import help_page

    if page.game_title:
        yield paragraph(Span(f"In {page.game_title}:", "strong"))
    yield Verbatim(help_page(page.name, page.command, min(width or _WIDEST, _WIDEST)) + "\n\n")
