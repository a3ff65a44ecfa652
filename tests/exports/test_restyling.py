from hashlib import sha256

import pytest
from PIL import Image

from exports.printers.assets import read_asset
from exports.templating.folder import TemplateFolder
from tests.exports.paper import Printed, written
from tests.table import ROOT


def test_an_untouched_copy_prints_the_same_and_an_edited_one_is_used(table, tmp_path):
    table.play("scene Dock")
    built_in = written(table, "recap", ending=".html")
    table.play("templates mine")
    assert written(table, "recap", "--templates", "mine", ending=".html") == built_in
    page = tmp_path / "mine" / "recap.html.j2"
    page.write_text(page.read_text("utf-8").replace("Next time", "Coming up"), "utf-8")
    assert "Coming up" in written(table, "recap", "--templates", "mine", ending=".html")
    assert "never overwritten" in table.refuse("templates mine")


def test_css_beside_the_campaign_restyles_pages_and_drawings(styled):
    table, folder = styled
    table.play("stress kira 1")
    (folder / "custom.css").write_text(':root { --accent: #0b5d6b; } h1::after { content: "Ahoy" }')
    assert 'stroke="#0b5d6b"' in written(table, "recap", ending=".html")
    assert Printed(table, "recap").lacks("Ahoy") == []


@pytest.mark.parametrize(
    "broken",
    [
        "{% if %}",
        "{{ recap.nothing }}",
        "{{ 1 / 0 }}",
        "{% include 'gone.j2' %}",
        "{{ ''.__class__.__mro__ }}",
    ],
)
def test_a_broken_template_is_reported_with_its_name_and_line(styled, tmp_path, broken):
    table, folder = styled
    (folder / "recap.md.j2").write_text(f"Fine\nso far\n{broken}\n")
    assert "recap.md.j2, line 3" in table.refuse("recap -o out.md")
    assert not (tmp_path / "out.md").exists()


@pytest.mark.parametrize("name", ["custom.css", "recap.html.j2"])
def test_a_file_that_is_not_utf8_is_refused(styled, name):
    table, folder = styled
    (folder / name).write_bytes("é".encode("utf-16"))
    refusal = table.refuse("recap -o out.html")
    assert name in refusal and "UTF-8" in refusal


def test_css_that_cannot_be_used_gets_a_warning_with_its_place(styled):
    table, folder = styled
    (folder / "custom.css").write_text("\nh1 { colour: red }")
    errors = Printed(table, "recap").errors
    assert "custom.css" in errors and "at 2:" in errors


def test_a_template_may_use_pictures_from_its_own_folder_and_no_other(styled, tmp_path):
    table, folder = styled
    for path in (folder / "in.png", tmp_path / "out.png"):
        Image.new("RGB", (8, 8) if path.parent == folder else (9, 9)).save(path)
    (folder / "recap.html.j2").write_text(
        '<html lang=en><img alt=a src="in.png"><img alt=b src="../out.png">'
    )
    pdf = Printed(table, "recap")
    assert [image.image.size for image in pdf.pdf.pages[0].images] == [(8, 8)]
    assert "out.png" in pdf.errors


def test_an_address_on_another_computer_is_never_looked_at(tmp_path, monkeypatch):
    looked_at = []
    monkeypatch.setattr(TemplateFolder, "read", lambda *call: looked_at.append(call))
    for url in ("https://example.invalid/a.png", "file://example.invalid/share/a.png"):
        with pytest.raises(ValueError, match="only files"):
            read_asset(url, TemplateFolder(tmp_path))
    assert looked_at == []


def test_a_copy_follows_crewlog_until_it_is_edited_and_is_then_named_when_stale(table, tmp_path):
    table.play("scene Dock", "templates crewlog-templates")
    page = tmp_path / "crewlog-templates" / "recap.md.j2"
    stamped = page.read_text("utf-8")
    old = "An old layout\n"
    stamp = f"{{# Copied from crewlog's {sha256(old.encode()).hexdigest()[:12]}. #}}"
    page.write_text(stamp + old, "utf-8")
    assert "Dock" in written(table, "recap", ending=".md")
    page.write_text(stamped + "Ours", "utf-8")
    assert "Ours" in written(table, "recap", ending=".md")
    for stale in (stamp + old + "Ours", stamped.partition("#}")[2] + "Ours"):
        page.write_text(stale, "utf-8")
        status, out, errors = table.shell("recap", "-o", "-")
        assert status == 0 and "Ours" in out
        assert "recap.md.j2 is a copy of an earlier" in errors and "templates FOLDER" in errors


def test_an_old_sheet_is_named_and_todays_is_printed(styled):
    table, folder = styled
    (folder / "sv").mkdir()
    (folder / "sv" / "character.html.j2").write_text("{{ sheet.stress.filled }}")
    unstamped = (ROOT / "templates" / "sheet.html.j2").read_text("utf-8")
    (folder / "sheet.html.j2").write_text(unstamped + "{{ gone }}", "utf-8")
    status, _, errors = table.shell("sheet", "kira", "-o", "kira.html")
    assert status == 0 and "character.html.j2 is no longer used" in errors
    assert "sheet.html.j2 is a copy of an earlier release's file, and was not used" in errors
