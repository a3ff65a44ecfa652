"""Which font draws each character of a PDF.

The machine's Fontconfig rules could swap any font for another, so none of them is loaded. The
bundled fonts come first, under rules of our own. The machine's fonts draw only what those lack,
or what a table's CSS asks for by name.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from itertools import count
from threading import RLock
from typing import Any

from weasyprint.text.constants import FONTCONFIG_STYLE, FONTCONFIG_WEIGHT
from weasyprint.text.ffi import ffi, fontconfig, gobject, pangoft2
from weasyprint.text.fonts import FontConfiguration

from exports.fonts import (
    DISPLAY_FAMILY,
    EMOJI_FAMILY,
    FACES,
    FALLBACK_FACES,
    TEXT_FACES,
    TEXT_FAMILY,
    Face,
)
from rules.errors import Problem

ffi.cdef(
    """
    FcConfig * FcConfigCreate (void);
    FcConfig * FcConfigReference (FcConfig *config);
    FcBool FcConfigSetCurrent (FcConfig *config);
    FcBool FcFontSetAdd (FcFontSet *set, FcPattern *font);
    void FcPatternReference (FcPattern *p);
    FcResult FcPatternGetBool (FcPattern *p, const char *object, int n, FcBool *b);
    """,
    override=True,
)

ACCENTED_LANGUAGE = "vi"
"""Text that is set as this language is not drawn in Oxanium, which lacks its accents."""

# Pango itself asks for the family "emoji" wherever the text has one.
_OUR_STAND_INS = {"emoji": EMOJI_FAMILY, "sans-serif": TEXT_FAMILY, "system-ui": TEXT_FAMILY}
# A table's CSS may use these names for whatever font the machine has of that kind.
_KINDS_OF_FONT = (
    *("serif", "monospace", "cursive", "fantasy", "Arial", "Helvetica"),
    *("Times", "Times New Roman", "Courier", "Courier New"),
)
_CURRENT_RULES = RLock()


class PrintFonts(FontConfiguration):  # type: ignore[misc]
    """WeasyPrint's own `__init__` would load the machine's rules, so it is not called."""

    def __init__(self, *, only_text_faces: bool = False) -> None:
        self.strut_layouts: dict[Any, Any] = {}
        self.font_features: dict[Any, Any] = {}
        self._config = ffi.gc(fontconfig.FcConfigCreate(), fontconfig.FcConfigDestroy)
        for face in TEXT_FACES if only_text_faces else FACES:
            self._add_bundled(face)
        if only_text_faces:
            self._add_rules({}, set())
        else:
            machine = ffi.gc(fontconfig.FcInitLoadConfigAndFonts(), fontconfig.FcConfigDestroy)
            kinds = {kind: _family_for(machine, kind) for kind in _KINDS_OF_FONT}
            self._add_rules(kinds, self._borrow_fonts(machine))
        self.font_map = ffi.gc(pangoft2.pango_ft2_font_map_new(), gobject.g_object_unref)
        pangoft2.pango_fc_font_map_set_config(
            ffi.cast("PangoFcFontMap *", self.font_map), self._config
        )

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Make our rules current, since Pango uses the process's rules and not its font map's."""
        with _CURRENT_RULES:
            before = ffi.gc(fontconfig.FcConfigReference(ffi.NULL), fontconfig.FcConfigDestroy)
            try:
                fontconfig.FcConfigSetCurrent(self._config)
                yield
            finally:
                fontconfig.FcConfigSetCurrent(before)

    def close(self) -> None:
        """Remove the temporary folder into which WeasyPrint unpacks a table's own fonts."""
        if self._folder:
            shutil.rmtree(self._folder, ignore_errors=True)

    def _add_bundled(self, face: Face) -> None:
        withheld = "".join(
            f"<range><int>{first}</int><int>{last}</int></range>" for first, last in face.withheld
        )
        edits = {
            "weight": f"<int>{FONTCONFIG_WEIGHT[face.weight]}</int>",
            "slant": f"<const>{FONTCONFIG_STYLE[face.style]}</const>",
        }
        if withheld:
            edits["charset"] = f"<minus><name>charset</name><charset>{withheld}</charset></minus>"
        self._load(
            '<match target="scan">'
            f'<test name="file" compare="contains">{_strings([face.print_file.name])}</test>'
            f'<edit name="family" mode="prepend">{_strings([face.family])}</edit>'
            + "".join(
                f'<edit name="{k}" mode="assign_replace">{v}</edit>' for k, v in edits.items()
            )
            + "</match>"
        )
        path = os.fsencode(face.print_file.as_posix())
        if not fontconfig.FcConfigAppFontAddFile(self._config, path):
            raise Problem(f"The font {face.print_file} cannot be read.", "Install crewlog again.")

    def _borrow_fonts(self, machine: Any) -> set[str]:
        """Add the machine's fonts and return their families.

        Skip colour fonts and any named like ours.
        """
        ours = {_as_compared(name) for name in (*_OUR_STAND_INS, *(f.family for f in FACES))}
        offered = fontconfig.FcConfigGetFonts(machine, fontconfig.FcSetSystem)
        taken = fontconfig.FcConfigGetFonts(self._config, fontconfig.FcSetApplication)
        families = set()
        for font in offered.fonts[0 : offered.nfont] if offered and offered.nfont else ():
            names = list(_families(font))
            if names and ours.isdisjoint(map(_as_compared, names)) and not _is_colour(font):
                fontconfig.FcPatternReference(font)
                fontconfig.FcFontSetAdd(taken, font)
                families.add(names[0])
        return families

    def _add_rules(self, kinds: dict[str, str], borrowed: set[str]) -> None:
        aliases = "".join(
            f'<match><test name="family">{_strings([name])}</test>'
            f'<edit name="family" mode="prepend" binding="strong">{_strings([family])}</edit>'
            "</match>"
            for name, family in (kinds | _OUR_STAND_INS).items()
            if family
        )
        accented = (
            f'<match><test name="lang">{_strings([ACCENTED_LANGUAGE])}</test>'
            f'<test name="family">{_strings([DISPLAY_FAMILY])}</test>'
            f'<edit name="family" mode="prepend" binding="strong">{_strings([TEXT_FAMILY])}</edit>'
            "</match>"
        )
        bundled = dict.fromkeys([TEXT_FAMILY, *(face.family for face in FALLBACK_FACES)])
        # Of the machine's fonts, a sans-serif one goes best with ours.
        matching = sorted(name for name in borrowed if "Sans" in name and "Mono" not in name)
        self._load(
            f"{aliases}{accented}<match>"
            f'<edit name="family" mode="append_last" binding="strong">{_strings(bundled)}</edit>'
            f'<edit name="family" mode="append_last">{_strings([TEXT_FAMILY, *matching])}</edit>'
            "</match>"
        )

    def _load(self, rules: str) -> None:
        xml = f"<fontconfig>{rules}</fontconfig>".encode()
        fontconfig.FcConfigParseAndLoadFromMemory(self._config, xml, True)


def _strings(names: Iterable[str]) -> str:
    return "".join(f"<string>{escape(name)}</string>" for name in names if name.isprintable())


def _as_compared(family: str) -> str:
    """Fontconfig ignores case and spaces in a family's name."""
    return family.casefold().replace(" ", "")


def _families(font: Any) -> Iterator[str]:
    name = ffi.new("FcChar8 **")
    for index in count():
        if fontconfig.FcPatternGetString(font, b"family", index, name) != fontconfig.FcResultMatch:
            return
        yield ffi.string(name[0]).decode(errors="replace")


def _is_colour(font: Any) -> bool:
    answer = ffi.new("FcBool *")
    fontconfig.FcPatternGetBool(font, b"color", 0, answer)
    return bool(answer[0])


def _family_for(machine: Any, kind: str) -> str:
    """The family that the machine's own rules choose, if it has any font."""
    wanted = ffi.gc(fontconfig.FcPatternCreate(), fontconfig.FcPatternDestroy)
    fontconfig.FcPatternAddString(wanted, b"family", kind.encode())
    fontconfig.FcConfigSubstitute(machine, wanted, fontconfig.FcMatchPattern)
    fontconfig.FcDefaultSubstitute(wanted)
    found = fontconfig.FcFontMatch(machine, wanted, ffi.new("FcResult *"))
    return next(_families(ffi.gc(found, fontconfig.FcPatternDestroy)), "") if found else ""
