"""Fillable sheets, from both printers."""

import subprocess
from pathlib import Path

import pytest
from pypdf import PdfWriter

from tests.exports.campaigns import prose
from tests.exports.forms import filled_in
from tests.exports.paper import Printed, PrintedByBrowser, table_of
from tests.exports.pictures import rasterised
from tests.needs import needs_program

KIRA = ["add Kira pilot alias=Ωμέγα stress=2 trauma=soft", "carry kira Rope", "harm kira 2 Cut"]


@pytest.fixture(scope="module", params=[Printed, PrintedByBrowser])
def form(request, tmp_path_factory):
    with table_of(tmp_path_factory.mktemp("form"), "sv", KIRA) as table:
        return request.param(table, "sheet", "kira", "--fillable")


def widgets_of(form):
    found = (widget.get_object() for widget in form.pdf.pages[0]["/Annots"])
    return {widget["/T"].removeprefix("Kira: "): widget for widget in found}


def shown(path):
    """The text of the page and of its fields, as Poppler draws them."""
    return subprocess.run(["pdftotext", path, "-"], capture_output=True, encoding="utf-8").stdout


def test_the_values_are_in_fields_that_can_be_edited(form):
    wanted = {"Name": "Kira", "Alias": "Ωμέγα", "Harm 2, slot 1": "Cut", "Load 1": "Rope"}
    wanted |= dict.fromkeys(("Stress 2", "Helm 2", "Soft", "Load 1, ticked"), "/Yes")
    wanted |= dict.fromkeys(("Stress 3", "Helm 3", "Cold", "Healing 1"), "/Off") | {"Notes 1": ""}
    assert {name: form.fields[f"Kira: {name}"] for name in wanted} == wanted
    assert len(widgets_of(form)) == len(form.fields)
    assert not any(widget.get("/Ff", 0) & 1 for widget in widgets_of(form).values())
    assert form.lacks("Ωμέγα", "Rope") == ["Ωμέγα", "Rope"], "an edit would leave the old text"


def test_each_appearance_is_as_the_specification_asks(form):
    fonts = form.pdf.root_object["/AcroForm"]["/DR"]["/Font"]
    for widget in widgets_of(form).values():
        normal, (left, bottom, right, top) = widget["/AP"]["/N"], widget["/Rect"]
        font, _, operator = widget["/DA"].split()[:3]
        assert font in fonts and operator == "Tf"
        for look in (normal["/Yes"], normal["/Off"]) if widget["/FT"] == "/Btn" else (normal,):
            assert "/Matrix" not in look
            assert list(look["/BBox"]) == pytest.approx([0, 0, right - left, top - bottom])
        if widget["/FT"] == "/Tx":
            assert normal.get_data().startswith(b"/Tx BMC") and normal.get_data().endswith(b"EMC")


def test_a_field_has_its_own_size_and_room_for_what_goes_in_it(form):
    widgets = widgets_of(form)
    sizes = [float(widgets[name]["/DA"].split()[1]) for name in ("Name", "Alias")]
    assert sizes == pytest.approx([22, 8.5], abs=0.8)
    assert (widgets["Insight"]["/Q"], widgets["Alias"]["/Q"]) == (1, 0)
    for name in ("Abilities 1", "Notes 1", "Look"):
        _, bottom, _, top = widgets[name]["/Rect"]
        assert widgets[name]["/Ff"] & 1 << 12 and top - bottom > 30


@needs_program("pdftotext")
@needs_program("qpdf")
def test_a_new_value_replaces_the_old_one_on_the_page(form):
    Path("printed.pdf").write_bytes(form.content)
    assert all(word in shown("printed.pdf") for word in ("Ωμέγα", "Rope", "Cut"))
    writer, filled = PdfWriter(clone_from="printed.pdf"), "filled.pdf"
    name = next(name for name in writer.get_fields() if name.endswith(": Load 1"))
    writer.update_page_form_field_values(None, {name: "Ladder"})
    writer.write(filled)
    line = ["qpdf", "--warning-exit-0", "--generate-appearances", "--flatten-annotations=all"]
    subprocess.run([*line, filled, "flat.pdf"], check=True)
    for path in (filled, "flat.pdf"):
        assert "Ladder" in shown(path) and "Rope" not in shown(path)


def test_a_tick_that_pypdf_has_made_is_drawn(form):
    pictures = [
        rasterised(filled_in(form.content, {"Stress 3": is_on}).read_bytes())
        for is_on in (False, True)
    ]
    assert sum(a != b for a, b in zip(*pictures, strict=True)) > 100


def test_a_form_loses_nothing_that_overflows(crowded):
    fields = Printed(crowded["squad"], "sheet", "wolf", "--fillable").fields
    words = {word for value in fields.values() for word in value.split()}
    assert words > {*prose(5000, "note").split(), "Thing29x", "1000000000"}


def test_a_set_names_each_sheets_fields_apart(squad):
    squad.play("add Ghost move=2", "add Anvil move=-1", "set crew name=Ghost", "clock new Dawn 6")
    squad.play("tick dawn 5")
    fields = Printed(squad, "sheet", "--fillable").fields
    assert (fields["Ghost: Move"], fields["Anvil: Move"]) == ("+2", "−1")
    assert (fields["Clocks: Dawn 5"], fields["Clocks: Dawn 6"]) == ("/Yes", "/Off")
    assert fields["Ghost (2): Member 2"] == "Anvil"
