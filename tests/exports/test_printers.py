"""Printing where WeasyPrint cannot load: through a browser, or as HTML."""

import http.server
import os
import sys
import threading
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from exports.printers import support
from exports.printers.browser import finding
from tests.effort import quick_run_takes
from tests.exports.campaigns import MARKUP
from tests.exports.paper import Pdf, Printed, PrintedByBrowser, require, squeezed, written
from tests.needs import needs_posix
from tests.table import FROZEN

needs_scripts = needs_posix("scripts that run as programs")


@pytest.fixture
def no_pango(monkeypatch):
    def fail(name):
        raise OSError("cannot load library 'libpango-1.0-0': no such file. Additionally, more")

    monkeypatch.setattr("exports.printers.support.import_module", fail)


@pytest.fixture
def no_printer(no_pango, monkeypatch):
    monkeypatch.setattr(finding, "_candidates", lambda: iter(()))


@pytest.fixture
def fake_browser(no_pango, tmp_path, monkeypatch):
    """Makes a program of some lines of Python, and has it found as the only browser."""

    def install(code):
        path = tmp_path / "browser"
        path.write_text(f"#!{sys.executable}\nimport os, shutil, sys, time\n{code}\n")
        path.chmod(0o700)
        monkeypatch.setenv(finding.BROWSER_VARIABLE, str(path))

    return install


def names_in(folder):
    return sorted(path.name for path in folder.iterdir() if "crewlog" not in path.name)


@quick_run_takes(1)
@pytest.mark.parametrize(("game", "paper"), [("sv", "a4"), ("squad", "letter")])
def test_both_printers_give_the_demos_sheets_the_same_pages_and_text(demos, game, paper):
    ours, browsers = (
        printed(demos[game], "sheet", "--paper", paper) for printed in (Printed, PrintedByBrowser)
    )
    assert browsers.errors == ""
    for one, other in zip(ours.pdf.pages, browsers.pdf.pages, strict=True):
        assert list(other.mediabox) == pytest.approx(list(one.mediabox), abs=1)
    # They draw a page's parts in different orders.
    assert [Counter(squeezed(text)) for text in browsers.texts] == [
        Counter(squeezed(text)) for text in ours.texts
    ]
    fonts = [font["/BaseFont"] for font in _fonts(browsers)]
    assert all("IBMPlexSans" in font or "Oxanium" in font for font in fonts)


def _fonts(document):
    for page in document.pdf.pages:
        yield from (font.get_object() for font in page["/Resources"]["/Font"].values())


def test_a_browsers_book_has_page_numbers_in_its_contents_and_each_sessions_foot(table):
    table.play("rename campaign 'A \"B\" </style>'", "session start One", "session start Two")
    book = PrintedByBrowser(table, "book")
    assert "3" in book.texts[1] and "4" in book.texts[1]
    for number in (1, 2):
        assert squeezed(f'A "B" </style> · session {number} ·') in squeezed(book.texts[number + 1])
    assert "/StructTreeRoot" in book.pdf.root_object


def test_without_pango_a_browser_prints_and_doctor_says_so(squad, tmp_path, no_pango):
    require("Chromium", finding.installed_browsers)
    status, answer, _ = squad.shell("doctor")
    assert status == 0 and "The printer is a browser" in answer
    assert "libpango-1.0-0': no such file." in answer and "Additionally" not in answer
    assert squad.shell("demo", "--game", "squad")[::2] == (0, "")
    assert Pdf((tmp_path / "crewlog-demo-squad" / "sheets.pdf").read_bytes()).pages == 5


def test_with_no_printer_a_document_is_html_and_says_how_to_print_it(table, tmp_path, no_printer):
    status, answer, errors = table.shell("reference", "-o", "card.pdf")
    assert (status, names_in(tmp_path)) == (0, ["card.html"])
    assert "card.html" in answer and "Ctrl+P" in errors and "No Edge" in errors
    assert table.shell("reference", "-o", "card.pdf")[0] == 0
    (tmp_path / "card.html").write_text("My own page")
    assert "name a new .html" in table.refuse("reference -o card.pdf --force")
    assert "Pango" in table.refuse("sheet --blank --fillable")
    status, answer, _ = table.shell("doctor")
    assert status == 1 and all(way in answer for way in ("HTML", "Edge", "apt install", "brew"))


def test_with_no_printer_the_demo_ends_well(open_table, tmp_path, no_printer):
    status, answer, errors = open_table().shell("demo")
    assert status == 0 and "Next:" in answer and errors.count("Ctrl+P") == 1
    assert answer.count("recap-3.html") == 1
    assert names_in(tmp_path / "crewlog-demo") == [
        *("recap-1.html", "recap-2.html", "recap-3.html", "recap-3.md", "sheets.html")
    ]


@pytest.mark.parametrize("line", ["sheet", "sheet --blank", "reference", "book", "recap"])
def test_every_document_can_be_one_html_file(table, no_printer, line):
    table.play("session start")
    table.play(f"add Kira notes='{MARKUP}'", f"note '{MARKUP}'", f"rename campaign '{MARKUP}'")
    html = written(table, *line.split(), "--paper", "letter", ending=".html")
    assert "data:font/woff" in html and "215.9mm" in html and "default-src 'none'" in html
    assert "><b>bold" not in html and "><img src=x" not in html and "<script" not in html


def test_a_printer_that_is_not_known_is_refused(table, monkeypatch):
    monkeypatch.setenv("CREWLOG_PRINTER", "laser")
    assert "weasyprint or browser" in table.refuse("reference")


@pytest.fixture
def own_server():
    """A server of the test's own, and the paths that it is asked for."""
    asked = []

    class Recorder(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Recorder) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_a_browser_runs_no_script_and_reaches_nothing_outside_the_folder(
    styled, tmp_path, own_server
):
    (table, folder), (address, asked) = styled, own_server
    (tmp_path / "diary.html").write_text("Diary")
    (tmp_path / "diary.css").write_text('h1::after { content: "Diary" }')
    for path in (folder / "in.png", tmp_path / "out.png"):
        Image.new("RGB", (8, 8) if path.parent == folder else (9, 9), "red").save(path)
    (folder / "more.css").write_text('@import "more.css"; h1::before { content: "Ahoy" }')
    (folder / "custom.css").write_text(
        f'@import "more.css"; @import "../diary.css"; h1 {{ background: url({address}/css) }}'
    )
    diary = (tmp_path / "diary.html").as_uri()
    (folder / "recap.html.j2").write_text(
        f'<meta http-equiv=refresh content="0;url={diary}"><link rel=prefetch href={address}/link>'
        f'<h1>Dock</h1><iframe src="{diary}"></iframe><object data="{diary}"></object>'
        '<script>document.write("Ran")</script><img src=x onerror="document.write(`Ran`)">'
        f'<img src=in.png><img src=../out.png><img srcset="{(tmp_path / "out.png").as_uri()}">'
        f"<img src={address}/img><svg><style>&lt;/style>&lt;meta http-equiv=refresh"
        f' content="0;url={diary}"></style></svg>'
    )
    recap = PrintedByBrowser(table, "recap")
    assert recap.lacks("Ahoy", "Dock", "Diary", "Ran") == ["Diary", "Ran"]
    sizes = {image.image.size for image in recap.pdf.pages[0].images}
    assert (8, 8) in sizes and (9, 9) not in sizes
    assert asked == [] and "out.png is left out" in recap.errors


@needs_scripts
@pytest.mark.parametrize(
    ("code", "said"),
    [("sys.exit('No display')", "No display"), ("time.sleep(600)", "was stopped")],
)
def test_a_browser_that_fails_or_hangs_leaves_html(table, fake_browser, monkeypatch, code, said):
    Path("temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(Path("temporary").resolve()))
    monkeypatch.setattr("exports.printers.browser.running._SECONDS", 0 if "sleep" in code else 60)
    monkeypatch.setattr("exports.printers.browser.running._SECONDS_PER_MEGABYTE", 0.1)
    fake_browser(code)
    status, _, errors = table.shell("reference", "-o", "card.pdf")
    assert status == 0 and said in errors and Path("card.html").exists()
    assert list(Path("temporary").glob("[!_]*")) == []  # Jinja's cache starts with _.


@needs_scripts
def test_a_browser_that_stays_open_after_printing_is_closed(table, fake_browser, monkeypatch):
    monkeypatch.setattr("exports.printers.browser.running._SECONDS_TO_CLOSE", 0)
    fake_browser(
        "open('pid', 'w').write(str(os.getpid()))\n"
        f"shutil.copy({str(FROZEN / 'sv-form-1.pdf')!r}, sys.argv[-2].partition('=')[2])\n"
        "time.sleep(600)"
    )
    assert "(1 page)" in table.play("reference")
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("pid").read_text()), 0)


@pytest.mark.parametrize(
    ("system", "variable", "program"),
    [
        ("win32", "PROGRAMFILES(X86)", "Microsoft/Edge/Application/msedge.exe"),
        ("win32", "LOCALAPPDATA", "Google/Chrome/Application/chrome.exe"),
        ("darwin", "HOME", "Applications/Google Chrome.app/Contents/MacOS/Google Chrome"),
    ],
)
def test_a_browser_is_found_where_its_system_installs_it(
    tmp_path, monkeypatch, system, variable, program
):
    (tmp_path / program).parent.mkdir(parents=True)
    (tmp_path / program).touch(0o700)
    monkeypatch.setattr(finding, "_SYSTEM", system)
    for name in (variable, "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    assert tmp_path / program in finding.installed_browsers()


@pytest.mark.parametrize("before", [None, "/my/lib"])
def test_on_a_mac_pango_is_looked_for_in_homebrews_folder(monkeypatch, before):
    name, seen = "DYLD_FALLBACK_LIBRARY_PATH", []
    monkeypatch.setattr(support, "_SYSTEM", "darwin")
    monkeypatch.setattr(
        support, "import_module", lambda _: seen.extend(os.environ[name].split(":"))
    )
    monkeypatch.delenv(name, raising=False)
    if before:
        monkeypatch.setenv(name, before)
    support.require_pango()
    assert "/opt/homebrew/lib" in seen and (before in seen) == bool(before)
    assert os.environ.get(name) == before
