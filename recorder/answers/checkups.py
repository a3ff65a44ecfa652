"""What `doctor` has found, with what to install."""

from collections.abc import Iterable, Mapping

from exports import support
from recorder.app.reports import Checkup
from recorder.text.blocks import Blocks, Span, paragraph
from recorder.text.widths import padded
from rules.wording import series


def checkup_text(found: Checkup) -> Blocks:
    if found.lost_fonts:
        lost = series(found.lost_fonts)
        yield paragraph(Span("Missing fonts: ", "bad"), f"{lost}. Install crewlog again.")
    elif not found.can_print:
        yield paragraph(
            Span("No PDF can be made here.", "bad"),
            " Documents are written as HTML instead, which any browser can print.",
        )
        yield from _listed(found.passed_over)
        yield paragraph("For PDFs, install Edge, Chrome or Chromium. Or install Pango:")
        yield from _ways(support.PANGO)
    elif found.faults_of_a_sheet:
        yield paragraph(Span("PDFs come out wrongly here.", "bad"), " On a trial sheet:")
        yield from _listed(found.faults_of_a_sheet)
        cure = f"update {found.browser}, or install Pango" if found.browser else "upgrade Pango"
        yield paragraph(f"Install crewlog again. If that does not cure it, {cure}:")
        yield from _ways(support.PANGO)
    elif found.browser:
        yield paragraph(
            Span("PDFs work.", "good"),
            f" The printer is a browser, {found.browser}. A trial sheet fits its page.",
        )
        yield from _listed(found.passed_over)
        yield paragraph("Nothing more is needed. For WeasyPrint, which is quicker, install Pango:")
        yield from _ways(support.for_this_system(support.PANGO))
    else:
        yield from _working(found)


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
