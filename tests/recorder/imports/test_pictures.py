import io
from pathlib import Path

import pytest
from PIL import Image

from rules.core.portraits import portraits_in


def stored(table):
    return Image.open(io.BytesIO(portraits_in(table.campaign.history().timeline)["crew"]))


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("AVIF", "RGB"),
        ("WEBP", "RGBA"),
        ("JPEG", "CMYK"),
        ("PNG", "P"),
        ("PNG", "LA"),
        ("GIF", "L"),
    ],
)
def test_a_picture_keeps_its_shape_and_every_row(table, kind, mode):
    Image.new("RGB", (1700, 851), "black").convert(mode).save("a.img", kind)
    table.play("portrait crew a.img")
    picture = stored(table)
    assert picture.width == 400
    assert picture.height in (200, 201)
    assert picture.convert("L").getextrema()[1] < 60


def test_a_sixteen_bit_grey_stays_grey(table):
    Image.new("I;16", (8, 8), 0x8000).save("a.png")
    table.play("portrait crew a.png")
    assert stored(table).getpixel((4, 4)) == (128, 128, 128)


@pytest.mark.parametrize(
    ("start", "named"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "HEIC"),
        (b"II*\0", "TIFF"),
        (b'<?xml version="1.0"?><svg>', "SVG"),
        (b"\0\0\0\x18ftypavif\0\0\0\0mif1avif", "damaged"),
        (b"", "damaged"),
    ],
)
def test_a_kind_that_is_not_read_is_named_with_the_way_out(table, start, named):
    Path("a.jpg").write_bytes(start + bytes(100))
    refusal = table.refuse("portrait crew a.jpg")
    assert named in refusal
    assert "Save it as a JPEG" in refusal
