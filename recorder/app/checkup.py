"""What `doctor` looks at."""

from exports import fonts, support
from exports.documents import Imprint, printer_for, sheet_html
from exports.games import views_of
from exports.rendering import Renderer
from recorder.app.reports import Checkup
from rules.games import game_named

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


def check_up() -> Checkup:
    if lost := fonts.lost_files():
        return Checkup(lost_fonts=lost)
    try:
        faults = _faults_of_a_sheet()
    except support.NoPango as problem:
        return Checkup(no_pango=problem.message)
    if faults:
        return Checkup(faults_of_a_sheet=faults)
    with printer_for(Renderer()) as printer:
        printer.bind([printer.lay_out(f'<html lang="en"><p>{" ".join(_SAMPLES.values())}')])
    missing = set(printer.missing_glyphs)
    has_font = {script: missing.isdisjoint(text) for script, text in _SAMPLES.items()}
    return Checkup(subsets_slowly=printer.subsets_slowly, has_font=has_font)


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
