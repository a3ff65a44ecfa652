"""What `doctor` looks at."""

from collections.abc import Mapping

from exports import fonts, support
from exports.documents import Imprint, printer_for, sheet_html
from exports.games import views_of
from exports.rendering import Renderer
from recorder.cli.terminal import Span, Terminal, padded
from rules.games import game_named
from rules.wording import series

_SHEET_FAMILIES = (fonts.TEXT_FAMILY, fonts.DISPLAY_FAMILY)
_SAMPLES = {
    "Latin": "Łódź příliš",
    "Greek": "Ωμέγα",
    "Cyrillic": "Ждать",
    "emoji": "🚀",
    "Chinese": "星船",
    "Japanese": "ふね",
    "Korean": "우주",
    "Arabic": "نجم",
    "Hebrew": "כוכב",
    "Devanagari": "तारा",
    "Thai": "ดาว",
}


def check_up(out: Terminal) -> bool:
    """Whether PDFs can be made. A script with no font is only mentioned."""
    if lost := fonts.lost_files():
        out.say(Span("Missing fonts: ", "bad"), f"{series(lost)}. Install crewlog again.")
        return False
    try:
        faults = _faults_of_a_sheet()
    except support.NoPango as problem:
        out.say(Span(problem.message, "bad"), " Everything else works. To install it:")
        _say_ways(out, support.PANGO)
        return False
    if faults:
        out.say(Span("PDFs come out wrongly here.", "bad"), " On a trial sheet:")
        for fault in faults:
            out.say(fault, indent=2, hang=2)
        out.say("Install crewlog again. If that does not cure it, upgrade Pango:")
        _say_ways(out, support.PANGO)
        return False
    out.say(Span("PDFs work.", "good"), " A trial sheet has its own fonts, and fits its page.")
    with printer_for(Renderer()) as printer:
        printer.bind([printer.lay_out(f'<html lang="en"><p>{" ".join(_SAMPLES.values())}')])
    if printer.subsets_slowly:
        out.say(Span("HarfBuzz-Subset is missing", "mixed"), ", so they are slow. To install it:")
        _say_ways(out, support.PANGO)
    lacking = [name for name, text in _SAMPLES.items() if set(text) & set(printer.missing_glyphs)]
    out.say(f"There are fonts for {series(name for name in _SAMPLES if name not in lacking)}.")
    if lacking:
        out.say(Span(f"There is none for {series(lacking, 'or')}.", "mixed"))
    out.say("If your table writes in a script that has no font:")
    _say_ways(out, support.FONTS)
    return True


def _faults_of_a_sheet() -> list[str]:
    """Print a blank sheet, and see which font drew what."""
    game = game_named("sv")
    sheet = views_of(game.key).blanks(game.default_state())["character"]
    renderer = Renderer()
    with printer_for(renderer) as printer:
        html = sheet_html(renderer, sheet, Imprint(game.title), "Trial")
        part = printer.lay_out(html, "sheet.css")
        printer.bind([part])
    faults = [
        f"{family} drew {''.join(sorted(characters)).strip()[:20]}, in place of crewlog's font."
        for family, characters in printer.drawn_by.items()
        if family not in _SHEET_FAMILIES
    ]
    faults += [f"{name} drew nothing." for name in _SHEET_FAMILIES if name not in printer.drawn_by]
    if len(part.pages) > 1:
        faults.append(f"It took {len(part.pages)} pages, and should take one.")
    return faults + printer.warnings


def _say_ways(out: Terminal, ways: Mapping[str, str]) -> None:
    for system, command in ways.items():
        out.say(padded(system, 16), command, indent=2, hang=16)
