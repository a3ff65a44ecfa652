"""A program that reads a picture on standard input, and writes a small JPEG of it.

A header does not tell all that a picture will cost to decode, so this runs as a process of its
own, with its memory and processor time capped. If it fails because the picture is too large, its
output says how.
"""

import io
import sys
import warnings

from PIL import AvifImagePlugin, ExifTags, Image, ImageOps, JpegImagePlugin

from recorder.imports.child_process import limit_memory, limit_time

STORED_SIZE = (400, 400)
LONGEST_SIDE = 20_000
MOST_MEMORY = 250 * 1024 * 1024
MOST_SECONDS = 1.3
SECONDS_A_BYTE_OF_JPEG = 1e-7
MOST_PIXELS = {
    "JPEG": 210_000_000,
    "progressive JPEG": 52_000_000,
    "progressive JPEG in full colour": 26_000_000,
    "PNG": 25_000_000,
    "GIF": 25_000_000,
    "WEBP": 13_000_000,
    "AVIF": 13_000_000,
}
"""A plain JPEG can be decoded at an eighth of its size. The others are decoded whole."""

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
_ROWS_AT_ONCE = 64
_QUARTER_COLOUR = 2


class _TooLarge(Exception):
    pass


def small_copy(data: bytes, largest: int) -> bytes:
    """A small JPEG of the picture: upright, on white, and without the camera's metadata."""
    limit_time(MOST_SECONDS)
    # Opening a WebP reserves unused memory, so a cap here would hide the error that it is too
    # large.
    if not data.startswith(b"RIFF"):
        limit_memory(MOST_MEMORY)
    source = Image.open(io.BytesIO(data), formats=_FORMATS)
    _check_size(source)
    limit_memory(MOST_MEMORY)
    if _kind_of(source) == "JPEG":  # Allow more time for a camera's large file.
        limit_time(MOST_SECONDS + len(data) * SECONDS_A_BYTE_OF_JPEG)
    source.draft("RGB", STORED_SIZE)
    picture = _reduced_on_white(source)
    picture.thumbnail(STORED_SIZE)
    orientation = source.getexif().get(ExifTags.Base.Orientation, 1)
    picture.getexif()[ExifTags.Base.Orientation] = orientation
    picture = ImageOps.exif_transpose(picture)
    for quality in (85, 70, 50, 25, 10):
        picture.save(stored := io.BytesIO(), "JPEG", quality=quality, optimize=True)
        if stored.tell() <= largest:
            break
    return stored.getvalue()


def _kind_of(source: Image.Image) -> str:
    if not isinstance(source, JpegImagePlugin.JpegImageFile):
        return str(source.format)
    if not source.info.get("progressive"):
        return "JPEG"
    is_subsampled = source.mode == "L" or JpegImagePlugin.get_sampling(source) == _QUARTER_COLOUR
    return "progressive JPEG" if is_subsampled else "progressive JPEG in full colour"


def _check_size(source: Image.Image) -> None:
    kind = _kind_of(source)
    if max(source.size) > LONGEST_SIDE:
        raise _TooLarge(f"has a side of more than {LONGEST_SIDE:,} pixels")
    if source.width * source.height > MOST_PIXELS[kind]:
        most = MOST_PIXELS[kind] // 10**6
        raise _TooLarge(f"has more than {most} million pixels, the most for its kind ({kind})")


def _reduced_on_white(source: Image.Image) -> Image.Image:
    """Shrink onto white a strip at a time, so that the whole picture is never held twice."""
    factor = max(1, max(source.size) // (2 * max(STORED_SIZE)))
    size = (-(-source.width // factor), -(-source.height // factor))
    sheet = Image.new("RGB", size, "white")
    step = _ROWS_AT_ONCE * factor
    for top in range(0, source.height, step):
        strip = source.crop((0, top, source.width, min(top + step, source.height)))
        if strip.mode == "I;16":  # Converting it directly would clip every grey to white.
            strip = strip.point(lambda value: value / 256)
        strip = strip.convert("RGBA").reduce(factor)
        sheet.paste(strip, (0, top // factor), mask=strip)
    return sheet


def _answer() -> int:
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1  # Each thread's stack counts against the cap.
    Image.MAX_IMAGE_PIXELS = max(MOST_PIXELS.values())
    warnings.simplefilter("ignore")
    try:
        sys.stdout.buffer.write(small_copy(sys.stdin.buffer.read(), int(sys.argv[-1])))
        return 0
    except _TooLarge as error:
        print(error)
    except Image.DecompressionBombError:
        print(f"has more than {Image.MAX_IMAGE_PIXELS // 10**6} million pixels")
    except MemoryError:
        print("takes too much memory to read")
    except (OSError, ValueError, SyntaxError, RuntimeError, EOFError):
        pass
    return 1


def serve() -> None:
    sys.exit(_answer())
