import os
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from PIL import ImageChops

from exports import fonts
from tests.effort import quick_run_takes
from tests.exports.paper import Printed, table_of, written
from tests.exports.pictures import ink_of, rasterised
from tests.needs import lacking, needs_pango

pytestmark = needs_pango

FAMILIES = {face.family for face in fonts.FACES}
FONT_FOLDERS = ("/usr/share/fonts", "/usr/local/share/fonts")
SAMPLE = "Ta`ren 0123 #4 *5 © ↔ ⚠️ 🚀 1️⃣ ★ ■□●○ Ωμέγα Ждать Nguyễn ɛ שרה نجمة"
MEDDLING_RULES = """
<match><edit name="family" mode="prepend_first" binding="strong">
  <string>DejaVu Serif</string></edit></match>
<match target="scan"><edit name="weight" mode="assign"><const>thin</const></edit></match>
<match target="font"><edit name="fontfeatures" mode="append"><string>zero on</string></edit>
  <edit name="pixelsize" mode="assign"><double>30</double></edit></match>
"""


def book_under(table, folder, configuration):
    """A new process, since Fontconfig keeps what it first read."""
    file = folder / "fonts.conf"
    file.write_text(f"<fontconfig><cachedir>{folder}/cache</cachedir>{configuration}</fontconfig>")
    line = ["--campaign", table.path, "book", "-o", folder / "book.pdf"]
    done = subprocess.run(
        [sys.executable, "-m", "recorder", *line],
        env=os.environ | {"FONTCONFIG_FILE": str(file)},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return rasterised((folder / "book.pdf").read_bytes())


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A table, and its book as a machine with no fonts prints it."""
    folder = tmp_path_factory.mktemp("sample")
    lines = [f'add Kira notes="{SAMPLE}"', f'scene "{SAMPLE}"', f'kira hack 4 2 -m "{SAMPLE}"']
    table = table_of(folder, "sv", lines)
    yield table, book_under(table, folder, "")
    table.close()


def with_colour_emoji(folder):
    found = (path for top in FONT_FOLDERS for path in Path(top).rglob("NotoColorEmoji.ttf"))
    if next(found, None) is None:
        lacking("Noto Color Emoji")
    return "<include>/etc/fonts/fonts.conf</include>"


def with_namesakes(folder):
    """Other fonts under the names of ours, and of a later version, which Fontconfig prefers."""
    for number, family in enumerate(sorted(FAMILIES)):
        font = TTFont(fonts.FOLDER / "IBMPlexSans-Italic.ttf")
        font["head"].fontRevision = 99
        for record in font["name"].names:
            record.string = {1: family, 2: "Regular"}.get(record.nameID, record.string)
        font.save(folder / f"namesake-{number}.ttf")
    return f"<dir>{folder}</dir>"


def with_meddling_rules(folder):
    return f"<dir>{fonts.FOLDER}</dir><dir>{FONT_FOLDERS[0]}</dir>{MEDDLING_RULES}"


@quick_run_takes(1)
@pytest.mark.parametrize("machine", [with_colour_emoji, with_namesakes, with_meddling_rules])
def test_every_page_looks_the_same_whatever_fonts_the_machine_has(sample, machine, tmp_path):
    table, with_no_fonts = sample
    is_the_same = book_under(table, tmp_path, machine(tmp_path)) == with_no_fonts
    assert is_the_same


@quick_run_takes(2)
@pytest.mark.parametrize("line", ["recap --gm", "sheet --gm", "reference"])
@pytest.mark.parametrize("game", ["sv", "squad"])
def test_all_that_crewlog_prints_is_in_its_own_fonts(demos, game, line):
    printed = Printed(demos[game], *line.split())
    assert set(printed.drawn_by) <= FAMILIES - {fonts.EMOJI_FAMILY}
    assert printed.errors == ""


def test_a_tables_css_can_name_our_fonts_and_bring_its_own(styled):
    table, folder = styled
    (folder / "own.woff").write_bytes((fonts.FOLDER / "IBMPlexSans-Italic.woff").read_bytes())
    (folder / "custom.css").write_text(
        '@font-face { font-family: Own; src: url("own.woff") }'
        ':root { --text: "Noto Emoji", "IBM Plex Sans"; --display: "IBM Plex Sans" }'
        'h1::after { content: "Z"; font-family: Oxanium }'
        'h2::after { content: "Q"; font-family: Own }'
    )
    drawn_by = Printed(table, "recap").drawn_by
    assert (drawn_by["Oxanium"], drawn_by["Own"]) == ({"Z"}, {"Q"})


def test_a_tables_css_can_ask_for_a_kind_of_font_that_the_machine_has(styled):
    table, folder = styled
    if not any(any(Path(top).rglob("DejaVuSerif.ttf")) for top in FONT_FOLDERS):
        lacking("DejaVu Serif")
    (folder / "custom.css").write_text('h1::after { content: "Z"; font-family: serif }')
    drawn_by = Printed(table, "recap").drawn_by
    assert [drawn for family, drawn in drawn_by.items() if family not in FAMILIES] == [{"Z"}]


@pytest.mark.parametrize("accent", "`´¨¯˜ʼ")
def test_an_accent_typed_alone_stands_beside_the_letter_and_not_on_it(accent):
    ink = ink_of(f"o{accent}")
    letter = ink_of("o")
    assert ink.crop((0, 0, letter.width, ink.height - letter.height - 1)).getbbox() is None


@pytest.mark.parametrize("word", ["Nguyễn", "Ấn", "Trường", "Ọ̀ṣun", "Spın̈al"])
def test_a_heading_with_stacked_accents_is_set_whole_in_the_font_that_has_them(word):
    heading = ink_of(f"<h2>{unicodedata.normalize('NFD', word)}</h2>")
    wanted = ink_of(f"<h2 style='font-family: IBM Plex Sans'>{word}</h2>")
    assert heading.size == wanted.size
    assert ImageChops.difference(heading, wanted).getbbox() is None


def test_arabic_stays_joined_where_other_letters_are_spaced_out():
    spaced = ink_of("<p style='letter-spacing: 0.3em'>نجمة</p>")
    assert spaced.size == ink_of("<p>نجمة</p>").size


def test_a_browser_is_told_which_characters_a_font_must_not_draw(styled):
    assert "unicode-range:U+0-5F,U+61-A7," in written(styled[0], "recap", ending=".html")


@pytest.mark.parametrize("face", fonts.TEXT_FACES, ids=lambda face: face.stem)
def test_a_pdf_and_a_browser_get_the_same_font(face):
    printed, shown = TTFont(face.print_file).reader, TTFont(fonts.FOLDER / face.file).reader
    tables = set(shown.keys()) - {"head"}  # It holds the file's checksum.
    assert [tag for tag in tables if printed[tag] != shown[tag]] == []


def test_doctor_fails_when_a_real_sheet_gets_another_font(open_table, monkeypatch):
    from exports.printers.weasy.font_choice import PrintFonts

    add_rules = PrintFonts._add_rules

    def add_meddling_rules(self, *arguments):
        add_rules(self, *arguments)
        self._add_bundled(next(face for face in fonts.FACES if face.family == fonts.EMOJI_FAMILY))
        self._load(
            '<match><edit name="family" mode="prepend_first" binding="strong">'
            "<string>Noto Emoji</string></edit></match>"
        )

    monkeypatch.setattr(PrintFonts, "_add_rules", add_meddling_rules)
    status, answer, _ = open_table().shell("doctor")
    assert status == 1 and "PDFs work" not in answer
    assert "Noto Emoji drew 0123" in answer


def test_doctor_reports_a_missing_harfbuzz_subset(open_table, monkeypatch):
    monkeypatch.setattr("weasyprint.pdf.fonts.harfbuzz_subset", None)
    status, answer, _ = open_table().shell("doctor")
    assert status == 0 and "HarfBuzz-Subset is missing" in answer


def test_doctor_names_a_font_file_that_is_lost(open_table, monkeypatch, tmp_path):
    monkeypatch.setattr(fonts, "FOLDER", tmp_path)
    status, answer, _ = open_table().shell("doctor")
    assert status == 1 and "DejaVuSans.ttf" in answer


def test_the_text_fonts_have_every_letter_that_is_printed_with_no_other_font_loaded():
    letters = {chr(code) for code in range(32, 0x2300) if fonts.needs_only_text_faces(chr(code))}
    for face in (face for face in fonts.TEXT_FACES if face.family == fonts.TEXT_FAMILY):
        withheld = {chr(code) for first, last in face.withheld for code in range(first, last + 1)}
        drawn = set(map(chr, TTFont(face.print_file).getBestCmap())) - withheld
        assert letters - drawn == set()
