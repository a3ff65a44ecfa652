"""The PDF as different programs save it, and the files that are refused."""

import io
import random
import shutil
import subprocess
import zlib
from pathlib import Path

import pytest
from pypdf import PdfWriter
from pypdf.generic import NameObject, StreamObject, TextStringObject

from rules.errors import Problem
from tests.exports.forms import filled_in
from tests.needs import needs_program
from tests.table import FROZEN

FORM = FROZEN / "sv-form-1.pdf"
"""A character of sv-format-1.crewlog, as printed, and then as pdf.js saved it with `TYPED`."""
SAVED_BY_PDF_JS = FROZEN / "sv-form-1-pdfjs.pdf"
TYPED = {"Player": "Zoë Ждан", "Look": "Tall\nand grey", "Stash 40": True}


@pytest.fixture
def frozen(open_table, tmp_path):
    shutil.copy(FROZEN / "sv-format-1.crewlog", tmp_path / "test.crewlog")
    return open_table()


def edited(change):
    writer = PdfWriter(clone_from=filled_in(FORM.read_bytes(), TYPED))
    change(writer)
    writer.write("edited.pdf")
    return "edited.pdf"


def widgets(writer):
    return [widget.get_object() for page in writer.pages for widget in page["/Annots"]]


def by_pdf_js():
    return shutil.copy(SAVED_BY_PDF_JS, "saved.pdf")


def by_pypdf():
    writer = PdfWriter(clone_from=FORM)
    names = {widget["/T"].partition(": ")[2]: widget["/T"] for widget in widgets(writer)}
    typed = {names[label]: "/Yes" if value is True else value for label, value in TYPED.items()}
    writer.update_page_form_field_values(None, typed)
    writer.write("pypdf.pdf")
    return "pypdf.pdf"


def merged_into_a_new_file():
    writer = PdfWriter()
    writer.add_blank_page(100, 100)
    writer.append(by_pypdf())
    writer.write("merged.pdf")
    return "merged.pdf"


def with_values_as_streams_and_no_states():
    def change(writer):
        for widget in widgets(writer):
            if widget["/FT"] == "/Btn":
                widget[NameObject("/AS")] = widget["/DV"]
            elif widget["/T"].endswith("Look"):
                stream = StreamObject()
                stream.set_data(TYPED["Look"].replace("\n", "\r\n").encode("utf-16"))
                widget[NameObject("/V")] = writer._add_object(stream)

    return edited(change)


def with_the_hidden_field_typed_over():
    return filled_in(FORM.read_bytes(), TYPED | {"crewlog": "x"})


def by_qpdf(*options):
    def save():
        subprocess.run(["qpdf", "--warning-exit-0", *options, by_pypdf(), "q.pdf"], check=True)
        return "q.pdf"

    return pytest.param(save, marks=needs_program("qpdf"), id=options[0])


@pytest.mark.parametrize(
    "save",
    [
        *(by_pdf_js, by_pypdf, merged_into_a_new_file),
        *(with_values_as_streams_and_no_states, with_the_hidden_field_typed_over),
        by_qpdf("--generate-appearances"),
        by_qpdf("--object-streams=generate", "--linearize"),
        by_qpdf("--qdf"),
    ],
)
def test_a_form_gives_the_same_changes_however_it_was_saved(frozen, save):
    before = frozen.shown["characters"]
    answer = frozen.play(f"import {save()}")
    changed = [
        (was, now) for key, now in frozen.shown["characters"].items() if now != (was := before[key])
    ]
    [(was, now)] = changed
    assert now == was | {"player": "Zoë Ждан", "look": "Tall\nand grey", "stash": was["stash"] + 1}
    assert "Could not" not in answer


def with_bytes(change):
    def make():
        Path("bad.pdf").write_bytes(change(SAVED_BY_PDF_JS.read_bytes()))
        return "bad.pdf"

    return make


def with_stamp(text):
    def change(writer):
        stamp = next(widget for widget in widgets(writer) if widget["/T"].endswith(": crewlog"))
        stamp.update({NameObject(key): TextStringObject(text) for key in ("/V", "/DV")})

    return lambda: edited(change)


def with_many_pages():
    return edited(lambda writer: [writer.add_blank_page() for _ in range(200)])


def with_many_fields():
    return edited(lambda writer: (listed := writer.pages[0]["/Annots"]).extend(listed[:1] * 10_000))


def with_a_vast_value():
    def change(writer):
        bomb = StreamObject()
        bomb.set_data(zlib.compress(b"a" * 6_000_000))
        bomb[NameObject("/Filter")] = NameObject("/FlateDecode")
        widgets(writer)[0][NameObject("/V")] = writer._add_object(bomb)

    return edited(change)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: edited(lambda writer: writer.remove_annotations("/Widget")), "flattened"),
        (lambda: edited(lambda writer: writer.pages[0]["/Annots"].pop(0)), "lost some"),
        (lambda: edited(lambda writer: writer.encrypt("secret", algorithm="RC4-128")), "encrypted"),
        (with_bytes(lambda data: data[:-300]), "cut short"),
        (with_bytes(lambda data: data[:200] + b"\n%%EOF"), "damaged"),
        (with_bytes(lambda data: b""), "damaged"),
        (with_bytes(lambda data: data + b" " * 21 * 2**20), "larger than 20 MB"),
        (with_stamp("something else"), "not one that this crewlog printed"),
        (with_stamp("crewlog-form/1:AAAA"), "damaged"),
        (with_stamp("crewlog-form/3:AAAA"), "newer crewlog"),
        (with_many_pages, "more than 200 pages"),
        (with_many_fields, "more than 10,000 fields"),
        (with_a_vast_value, "characters in its fields"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused_with_the_reason(frozen, make, reason):
    assert reason in frozen.refuse(f"import {make()}")


@needs_program("qpdf")
def test_a_form_that_qpdf_has_flattened_is_refused(frozen):
    flatten = ["--generate-appearances", "--flatten-annotations=all"]
    subprocess.run(["qpdf", "--warning-exit-0", *flatten, by_pypdf(), "flat.pdf"], check=True)
    assert "flattened" in frozen.refuse("import flat.pdf")


def test_another_campaigns_sheet_is_refused(table, squad):
    assert "another campaign" in table.refuse(f"import {by_pypdf()}")
    assert "Scum and Villainy" in squad.refuse(f"import {by_pypdf()}")


def test_forms_and_rosters_are_not_imported_together(frozen):
    Path("roster.csv").write_text("name\nSol\n")
    assert "in turn" in frozen.refuse(f"import {by_pypdf()} roster.csv")


def test_a_mangled_form_is_read_or_refused(frozen):
    chance, whole = random.Random(1), Path(by_pypdf()).read_bytes()
    endings = set()
    for _ in range(8):
        data = io.BytesIO(whole)
        for _ in range(chance.choice((1, 5, 200))):
            data.seek(chance.randrange(len(whole)))
            data.write(chance.randbytes(chance.randint(1, 30)))
        Path("mangled.pdf").write_bytes(data.getvalue())
        try:
            frozen.play("import mangled.pdf --dry-run")
            endings.add("read")
        except Problem:
            endings.add("refused")
    assert endings == {"read", "refused"}
