"""A templates folder may have come with someone else's campaign."""

import os
from unittest.mock import patch

import pytest
from PIL import Image

from exports.live import LiveView
from recorder.campaign.history import edition_of
from rules.errors import Refusal
from tests.exports.campaigns import prose
from tests.exports.paper import Printed, written
from tests.needs import needs_fifos, needs_pango, needs_symlinks

LINES = {
    "custom.css": "recap -o out.html",
    "base.css": "recap -o out.pdf",
    "recap.md.j2": "recap -o out.md",
    "story.html.j2": "recap -o out.html",
    "sheet.html.j2": "sheet kira -o out.pdf",
}


@pytest.fixture
def private(tmp_path):
    """A folder outside the templates, with a file of each name."""
    folder = tmp_path / "private"
    (folder / "sv").mkdir(parents=True)
    for name in LINES:
        (folder / name).write_text('h1::after { content: "Diary" }')
    return folder


@pytest.mark.parametrize("name", LINES)
@needs_symlinks
def test_a_link_to_a_file_outside_is_refused(styled, private, tmp_path, name):
    table, folder = styled
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).symlink_to(private / name)
    assert "leads out of the templates folder" in table.refuse(LINES[name])
    assert not list(tmp_path.glob("out.*"))


@pytest.mark.parametrize(
    ("name", "cause"), [("link/custom.css", "leads out"), ("../private/custom.css", "no template")]
)
@needs_symlinks
def test_an_include_cannot_leave_the_folder(styled, private, name, cause):
    table, folder = styled
    (folder / "link").symlink_to(private)
    (folder / "recap.md.j2").write_text(f"{{% include '{name}' %}}")
    assert cause in table.refuse("recap -o out.md")


@needs_symlinks
def test_a_link_within_the_folder_is_followed(styled):
    table, folder = styled
    (folder / "night.j2").write_text("Session {{ recap.number }} by night")
    (folder / "recap.md.j2").symlink_to("night.j2")
    assert written(table, "recap", ending=".md") == "Session 1 by night\n"


@needs_symlinks
def test_a_folder_that_is_itself_a_link_is_used_only_when_named(styled, private):
    table, folder = styled
    folder.rmdir()
    folder.symlink_to(private)
    assert "--templates" in table.refuse("recap -o out.md")
    assert "Diary" in written(table, "recap", "--templates", private, ending=".md")


@needs_symlinks
def test_the_served_recap_is_confined_too(styled, private):
    table, folder = styled
    table.play("session end")
    (folder / "custom.css").symlink_to(private / "custom.css")
    with pytest.raises(Refusal, match="leads out"):
        LiveView(edition_of(table.campaign.history())).recap(1, folder)


@needs_symlinks
def test_css_cannot_import_or_attach_what_is_outside(styled, private):
    table, folder = styled
    (folder / "link.css").symlink_to(private / "custom.css")
    (folder / "custom.css").write_text('@import "link.css"; @import "../private/base.css";')
    (folder / "recap.html.j2").write_text('<link rel=attachment href="link.css"><h1>Dock</h1>')
    recap = Printed(table, "recap")
    assert recap.lacks("Diary") == ["Diary"] and not recap.pdf.attachments
    assert "link.css leads out" in recap.errors and "base.css leads out" in recap.errors


def test_css_cannot_end_the_style_element_of_a_page(styled):
    table, folder = styled
    (folder / "custom.css").write_text("</STYLE><p>Outside")
    assert written(table, "recap", ending=".html").lower().count("</style") == 1


@pytest.mark.parametrize("name", ["custom.css", "recap.md.j2"])
@needs_fifos
def test_a_pipe_and_a_huge_file_are_refused(styled, name):
    table, folder = styled
    os.mkfifo(folder / name)
    assert "not an ordinary file" in table.refuse("recap -o out.md")
    (folder / name).unlink()
    with (folder / name).open("wb") as file:
        file.truncate(10**10)
    assert "too large" in table.refuse("recap -o out.md")


@needs_fifos
def test_a_pdf_goes_without_a_pipe_or_a_picture_that_would_fill_the_memory(styled):
    table, folder = styled
    os.mkfifo(folder / "pipe.png")
    Image.new("1", (7000, 7000)).save(folder / "vast.png")
    (folder / "custom.css").write_text(
        'h1 { background: url("pipe.png") } h2 { background: url("vast.png") }'
    )
    errors = Printed(table, "recap").errors
    assert "not an ordinary file" in errors and "pixels at most" in errors


def test_a_template_that_includes_itself_is_refused(styled):
    table, folder = styled
    (folder / "recap.md.j2").write_text("{% include 'recap.md.j2' %}")
    assert "without end" in table.refuse("recap -o out.md")


@needs_pango
def test_a_fault_in_laying_out_a_tables_styles_is_no_traceback(styled):
    table, _ = styled
    with patch("weasyprint.HTML.render", side_effect=RecursionError):
        assert "could not be laid out" in table.refuse("recap")


def test_edited_copies_of_all_the_templates_print_the_same(styled, tmp_path):
    table, _ = styled
    table.play("add שרה", f"note {prose(5000, 'tale')}", "kira hack 4 2")
    table.play(f"templates {tmp_path / 'mine'}")
    for path in (tmp_path / "mine").rglob("*.j2"):
        path.write_text("{# Edited #}" + path.read_text("utf-8"), "utf-8")
    assert Printed(table, "book", "--templates", "mine").texts == Printed(table, "book").texts
