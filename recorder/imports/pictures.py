"""Reading a picture file into the small JPEG that a campaign keeps."""

import re
import subprocess

from recorder.files.text import MEGABYTE, label_of, read_bytes
from recorder.imports.child_process import SECONDS_ON_THE_CLOCK, command_for
from rules.core.portraits import LARGEST_IMAGE
from rules.errors import Refusal

LARGEST_PICTURE = 30 * MEGABYTE

_PROGRAM = "recorder.imports.shrinking"
_SAVE_AS = "Save it as a JPEG, PNG, WebP, AVIF or GIF."
_SAVE_SMALLER = "Save a smaller copy as a JPEG, and use that."
_NOT_READ = {
    rb"....ftyp(?:he[iv][cxms]|m[is]f1(?!.{0,40}avi[fs]))": "a HEIC picture, as an iPhone saves",
    rb"II\*\0|MM\0\*": "a TIFF picture or a camera's raw file",
    rb"BM....\0\0\0\0": "a BMP picture",
    rb"8BPS": "a Photoshop file",
    rb"\xff\x0a|\0\0\0\x0cJXL ": "a JPEG XL picture",
    rb"%PDF": "a PDF",
    rb".{0,500}<svg": "an SVG drawing",
}


def read_portrait(file: str) -> bytes:
    return portrait_from(read_bytes(file, LARGEST_PICTURE), label_of(file))


def portrait_from(data: bytes, name: str) -> bytes:
    command = [*command_for(_PROGRAM), str(LARGEST_IMAGE)]
    too_costly = Refusal(f"{name} takes too long, or too much memory, to read.", _SAVE_SMALLER)
    try:
        done = subprocess.run(
            command, input=data, capture_output=True, check=False, timeout=SECONDS_ON_THE_CLOCK
        )
    except subprocess.TimeoutExpired:
        raise too_costly from None
    if done.returncode == 0:
        return done.stdout
    if done.returncode == 1 and done.stdout:
        raise Refusal(f"{name} {done.stdout.decode().strip()}.", _SAVE_SMALLER)
    if done.returncode != 1:  # The child was stopped, or it crashed.
        raise too_costly
    for signature, kind in _NOT_READ.items():
        if re.match(signature, data, re.DOTALL):
            raise Refusal(f"{name} is not a picture that can be read: it is {kind}.", _SAVE_AS)
    raise Refusal(
        f"{name} is not a picture that can be read: it is damaged, too large or of another kind.",
        _SAVE_AS,
    )
