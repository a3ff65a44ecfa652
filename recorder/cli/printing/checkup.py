"""What `doctor` looks at."""

from collections.abc import Mapping

from exports import fonts, support
from exports.documents import printer_for
from exports.rendering import Renderer
from recorder.cli.terminal import Span, Terminal, padded
from rules.wording import series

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
        printer = printer_for(Renderer())
    except support.NoPango as problem:
        out.say(Span(problem.message, "bad"), " Everything else works. To install it:")
        _say_ways(out, support.PANGO)
        return False
    printer.bind([printer.lay_out(f'<html lang="en"><p>{" ".join(_SAMPLES.values())}')])
    out.say(Span("PDFs work.", "good"))
    if any("HarfBuzz-Subset" in warning for warning in printer.warnings):
        out.say(Span("HarfBuzz-Subset is missing", "mixed"), ", so they are slow. To install it:")
        _say_ways(out, support.PANGO)
    lacking = [name for name, text in _SAMPLES.items() if set(text) & set(printer.missing_glyphs)]
    out.say(f"There are fonts for {series(name for name in _SAMPLES if name not in lacking)}.")
    if lacking:
        out.say(Span(f"There is none for {series(lacking, 'or')}.", "mixed"))
    out.say("If your table writes in a script that has no font:")
    _say_ways(out, support.FONTS)
    return True


def _say_ways(out: Terminal, ways: Mapping[str, str]) -> None:
    for system, command in ways.items():
        out.say(padded(system, 16), command, indent=2, hang=16)
