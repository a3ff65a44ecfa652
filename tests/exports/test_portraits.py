import io
import random

import pytest
from PIL import Image

from rules.core.portraits import LARGEST_IMAGE, portraits_in
from tests.exports.paper import Printed


def stored(table):
    return list(portraits_in(table.campaign.history().timeline).values())


@pytest.fixture
def kira(table):
    table.play("add Kira")
    return table


def test_a_portrait_lives_in_the_campaign_and_not_in_its_state(kira, tmp_path):
    Image.frombytes("RGB", (500, 400), random.Random(0).randbytes(600_000)).save("kira.png")
    before = len(kira.state.to_json())
    kira.play("portrait kira kira.png")
    (tmp_path / "kira.png").unlink()
    assert len(stored(kira)[0]) <= LARGEST_IMAGE
    assert len(kira.state.to_json()) == before
    sheet = Printed(kira, "sheet", "kira")
    assert [image.image.size for image in sheet.pdf.pages[0].images] == [(400, 320)]
    assert "Portrait of Kira" in sheet.alternatives
    assert kira.findings == []


def test_a_photograph_is_turned_upright_and_loses_its_metadata(kira):
    notes = Image.Exif()
    notes[0x0112], notes[0x010F] = 6, "Camera"
    Image.new("RGB", (60, 40)).save("kira.jpg", exif=notes)
    kira.play("portrait kira kira.jpg")
    picture = Image.open(io.BytesIO(stored(kira)[0]))
    assert (picture.size, dict(picture.getexif())) == ((40, 60), {})


def test_what_is_transparent_becomes_white(kira):
    Image.new("RGBA", (8, 8)).save("kira.png")
    kira.play("portrait kira kira.png")
    assert Image.open(io.BytesIO(stored(kira)[0])).getpixel((4, 4)) == (255, 255, 255)


def test_a_portrait_can_be_removed_and_the_removal_undone(kira):
    Image.new("RGB", (8, 8)).save("kira.gif")
    kira.play("portrait kira kira.gif", "portrait kira --remove")
    assert stored(kira) == []
    kira.play("undo")
    assert len(stored(kira)) == 1


def test_what_is_no_usable_picture_is_refused(kira, tmp_path):
    Image.new("1", (8000, 8000)).save("vast.png")
    Image.effect_noise((200, 200), 50).save("cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:500])
    (tmp_path / "text.png").write_text("<svg/>")
    assert "million pixels" in kira.refuse("portrait kira vast.png")
    assert "not a picture" in kira.refuse("portrait kira cut.png")
    assert "not a picture" in kira.refuse("portrait kira text.png")
    assert "cannot be read" in kira.refuse("portrait kira gone.png")
    assert "either a file or --remove" in kira.refuse("portrait kira")
