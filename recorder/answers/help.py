"""Help as text."""

from collections.abc import Mapping, Sequence
from textwrap import wrap

from recorder.answers.report import Report
from recorder.language.command import Command
from recorder.language.parameters import Slot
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


class CommandList(Report, frozen=True):
    sections: Mapping[str, Mapping[str, str]]
    """Under each heading: the commands' summaries, by name."""

    def text(self, width: int | None) -> Blocks:
        yield Verbatim(_OPENING)
        for heading, summaries in self.sections.items():
            yield BLANK_LINE
            yield paragraph(Span(f"{heading}:", "strong"))
            for name, summary in summaries.items():
                yield paragraph(padded(f"{name} ", 21), summary, indent=2, hang=21)


class GameHelp(Report, frozen=True):
    """The commands of a campaign's game, in one screen."""

    title: str
    samples: Mapping[str, str]
    """Example lines, each with what it does."""
    sections: Mapping[str, Sequence[str]]
    """Under each heading: the first words of the commands."""

    def text(self, width: int | None) -> Blocks:
        yield paragraph(Span(f"{self.title}: one line for each thing that happens", "strong"))
        column = max(map(width_of, self.samples)) + 2
        for line, meaning in self.samples.items():
            yield paragraph(padded(f"{line}  ", column), Span(meaning, "quiet"), indent=2, hang=2)
        yield paragraph(
            "With no dice, crewlog rolls. A story follows a colon. --secret hides a line."
        )
        yield BLANK_LINE
        room = min(width or _USUAL_WIDTH, _WIDEST) - _HEADING - 1
        for heading, names in self.sections.items():
            for number, row in enumerate(wrap(" ".join(names), room, break_on_hyphens=False)):
                yield paragraph(Span(padded("" if number else heading, _HEADING), "strong"), row)
        yield BLANK_LINE
        yield paragraph("`help WORD` or `? WORD` finds a command by any word for it.")
        yield paragraph("`help all` says what each one does.")


class CommandsFound(Report, frozen=True):
    game_title: str
    words: str
    rows: Sequence[tuple[str, Command, Slot | None]]
    """Each command found: its name, the command, and the slot that the words matched, if any."""

    def text(self, width: int | None) -> Blocks:
        where = f" in {self.game_title}" if self.game_title else ""
        yield paragraph(Span(f'For "{self.words}"{where}:', "strong"))
        column = max(width_of(name) for name, _, _ in self.rows[:_MOST_FOUND]) + 2
        explained = set()
        for name, command, slot in self.rows[:_MOST_FOUND]:
            yield paragraph(padded(name, column), command.summary, indent=2, hang=column)
            if slot and slot.flag and (text := f"{slot.flag}: {slot.help}") not in explained:
                explained.add(text)
                yield paragraph(Span(text, "quiet"), indent=2 + column)
        if more := [name for name, _, _ in self.rows[_MOST_FOUND:]]:
            yield paragraph(f"Also: {', '.join(more)}.", indent=2)
        yield paragraph("`help COMMAND` has its flags and examples.")


class CommandHelp(Report, frozen=True):
    game_title: str
    """Empty for a command of every game."""
    name: str
    command: Command

    def text(self, width: int | None) -> Blocks:
        from recorder.language.typer_commands import help_page

        if self.game_title:
            yield paragraph(Span(f"In {self.game_title}:", "strong"))
        yield Verbatim(help_page(self.name, self.command, min(width or _WIDEST, _WIDEST)) + "\n\n")
