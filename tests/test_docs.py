"""The manual's examples are run, and what they print is compared with what the pages show."""

import io
import os
import re
import runpy
import shlex
from pathlib import Path

import pytest

from recorder.terminal.console import Console
from recorder.terminal.main import run
from tests.needs import needs_pango

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^(?:<!-- file: (\S+) -->\n)?```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)


def has_examples(page):
    return any(
        kind in ("console", "python") for _, kind, _ in BLOCK.findall(page.read_text("utf-8"))
    )


def with_its_needs(page):
    prints_a_pdf = re.search(r"^Wrote .*\.pdf$", page.read_text("utf-8"), re.MULTILINE)
    return pytest.param(page, id=page.name, marks=[needs_pango] if prints_a_pdf else [])


def examples_in(console):
    """Each command, with the output that is shown for it."""
    return re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", console, re.MULTILINE)


def printed_by(command):
    out = io.StringIO()
    program, *arguments = shlex.split(command)
    if program in ("mkdir", "cd"):
        (os.mkdir if program == "mkdir" else os.chdir)(*arguments)
        return 0, ""
    assert program == "crewlog"
    return run(arguments, Console(out=out, err=out)), out.getvalue()


@pytest.mark.parametrize("page", [*map(with_its_needs, filter(has_examples, PAGES))])
def test_the_examples_print_what_the_page_shows(page):
    for file, kind, text in BLOCK.findall(page.read_text("utf-8")):
        if file:
            Path(file).write_text(text, "utf-8")
        elif kind == "python":
            exec(text, {})
        elif kind == "console":
            for command, shown in examples_in(text):
                status, printed = printed_by(command)
                assert shown in (printed, "...\n"), (command, printed)
                assert bool(status) == ("Nothing was recorded" in shown), (command, status)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_a_heading(page):
    for target, heading in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if heading:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert heading in (
                re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings
            )


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    paths = (page.relative_to(ROOT).as_posix() for page in PAGES[1:])
    assert [path for path in paths if f"({path})" not in readme] == []


def test_the_command_reference_is_up_to_date():
    script = runpy.run_path(str(ROOT / "docs" / "make_reference.py"))
    assert script["PAGE"].read_text("utf-8") == script["reference"]()
