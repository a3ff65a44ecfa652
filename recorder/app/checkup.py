"""What `doctor` looks at."""

from msgspec.structs import replace

from exports import fonts
from exports.documents import Imprint, sheets_job
from exports.games import blanks_of
from exports.printers.choice import BROWSER, WEASYPRINT, allowed_printers, weasyprint_for
from exports.printers.job import Document, Job
from exports.printers.support import CannotPrint, NoPango
from exports.templating.rendering import Renderer
from recorder.answers.checkups import Checkup
from rules.engines import starting_state
from rules.gamefiles.reading import shipped
from rules.wording import only_if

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
    """Print a blank sheet, as any command would, and see how it comes out."""
    if lost := fonts.lost_files():
        return Checkup(lost_fonts=lost)
    game, renderer = shipped("sv"), Renderer()
    blank = blanks_of(starting_state(game))["character"]
    job = sheets_job(renderer, [blank], Imprint(game.title))
    trials = {WEASYPRINT: _weasyprints_trial, BROWSER: _browsers_trial}
    passed_over: list[str] = []
    for printer in allowed_printers():
        try:
            return replace(trials[printer](renderer, job), passed_over=passed_over)
        except NoPango as failure:
            passed_over.append(f"{failure.message} The loader said: {failure.loader_said}")
        except CannotPrint as failure:
            passed_over.append(failure.message)
    return Checkup(can_print=False, passed_over=passed_over)


def _weasyprints_trial(renderer: Renderer, job: Job) -> Checkup:
    with weasyprint_for(renderer) as printer:
        from exports.printers.weasy.jobs import print_job

        sheet = print_job(printer, job, None)
    faults = [
        f"{family} drew {''.join(sorted(characters)).strip()[:20]}, in place of crewlog's font."
        for family, characters in printer.drawn_by.items()
        if family not in _SHEET_FAMILIES
    ]
    faults += [f"{name} drew nothing." for name in _SHEET_FAMILIES if name not in printer.drawn_by]
    if faults := faults + _faults_of(sheet):
        return Checkup(faults_of_a_sheet=faults)
    with weasyprint_for(renderer) as printer:
        printer.bind([printer.lay_out(f'<html lang="en"><p>{" ".join(_SAMPLES.values())}')])
    missing = set(printer.missing_glyphs)
    has_font = {script: missing.isdisjoint(text) for script, text in _SAMPLES.items()}
    return Checkup(subsets_slowly=printer.subsets_slowly, has_font=has_font)


def _browsers_trial(renderer: Renderer, job: Job) -> Checkup:
    from exports.printers.browser.jobs import print_job

    browser, sheet = print_job(renderer, job, None)
    return Checkup(browser=browser, faults_of_a_sheet=_faults_of(sheet))


def _faults_of(sheet: Document) -> list[str]:
    too_long = f"It took {sheet.pages} pages, and should take one."
    return [*only_if(sheet.pages > 1, too_long), *sheet.warnings]
