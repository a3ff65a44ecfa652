"""What `doctor` has found, with what to install."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from exports.printers import support
from recorder.answers.report import Report
from recorder.text.blocks import Blocks, Span, paragraph
from recorder.text.widths import padded
from rules.wording import series


class Checkup(Report, frozen=True, kw_only=True):
    """What `doctor` has found."""

    lost_fonts: Sequence[str] = ()
    browser: Path | None = None
    """The browser that prints, in WeasyPrint's place."""
    can_print: bool = True
    passed_over: Sequence[str] = ()
    """Why the printers that would be tried first cannot be used."""
    faults_of_a_sheet: Sequence[str] = ()
    subsets_slowly: bool = False
    has_font: Mapping[str, bool] = {}
    """Whether each script has a font, by the script's name. Only WeasyPrint reports this."""

    @property
    def ok(self) -> bool:
        return self.can_print and not (self.lost_fonts or self.faults_of_a_sheet)

    def text(self, width: int | None) -> Blocks:
        if self.lost_fonts:
            lost = series(self.lost_fonts)
            yield paragraph(Span("Missing fonts: ", "bad"), f"{lost}. Install crewlog again.")
        elif not self.can_print:
            yield paragraph(
                Span("No PDF can be made here.", "bad"),
                " Documents are written as HTML instead, which any browser can print.",
            )
            yield from _listed(self.passed_over)
            yield paragraph("For PDFs, install Edge, Chrome or Chromium. Or install Pango:")
            yield from _ways(support.PANGO)
        elif self.faults_of_a_sheet:
            yield paragraph(Span("PDFs come out wrongly here.", "bad"), " On a trial sheet:")
            yield from _listed(self.faults_of_a_sheet)
            cure = f"update {self.browser}, or install Pango" if self.browser else "upgrade Pango"
            yield paragraph(f"Install crewlog again. If that does not cure it, {cure}:")
            yield from _ways(support.PANGO)
        elif self.browser:
            yield paragraph(
                Span("PDFs work.", "good"),
                f" The printer is a browser, {self.browser}. A trial sheet fits its page.",
            )
            yield from _listed(self.passed_over)
            yield paragraph(
                "Nothing more is needed. For WeasyPrint, which is quicker, install Pango:"
            )
            yield from _ways(support.for_this_system(support.PANGO))
        else:
            yield from _working(self)


def _working(found: Checkup) -> Blocks:
    yield paragraph(
        Span("PDFs work.", "good"),
        " The printer is WeasyPrint. A trial sheet has its own fonts, and fits its page.",
    )
    if found.subsets_slowly:
        missing = Span("HarfBuzz-Subset is missing", "mixed")
        yield paragraph(missing, ", so they are slow. To install it:")
        yield from _ways(support.PANGO)
    scripts = found.has_font
    yield paragraph(f"There are fonts for {series(name for name in scripts if scripts[name])}.")
    if lacking := [name for name in scripts if not scripts[name]]:
        yield paragraph(Span(f"There is none for {series(lacking, 'or')}.", "mixed"))
    yield paragraph("If your table writes in a script that has no font:")
    yield from _ways(support.FONTS)


def _listed(sentences: Iterable[str]) -> Blocks:
    return (paragraph(sentence, indent=2, hang=2) for sentence in sentences)


def _ways(commands: Mapping[str, str]) -> Blocks:
    for system, command in commands.items():
        yield paragraph(padded(system, 16), command, indent=2, hang=16)
