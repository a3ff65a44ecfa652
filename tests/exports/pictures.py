"""Pages as pictures, for the faults that extracted text does not show."""

import io
import shutil
import subprocess

from PIL import Image, ImageOps

from exports.printers.choice import weasyprint_for
from exports.templating.rendering import Renderer
from tests.needs import lacking


def rasterised(pdf, dots_per_inch=70):
    """Every page, as one run of PPM pictures."""
    if not shutil.which("pdftoppm"):
        lacking("Poppler's pdftoppm")
    command = ["pdftoppm", "-r", str(dots_per_inch), "-"]
    return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout


def ink_of(body):
    """The ink of a page with this HTML, white on black and cropped."""
    with weasyprint_for(Renderer()) as printer:
        style = "<style>@page{margin:0!important}body{font-size:30pt;padding:1em}</style>"
        pdf = printer.bind([printer.lay_out(f"<html lang=en>{style}{body}")])
    page = Image.open(io.BytesIO(rasterised(pdf, 100))).convert("L")
    ink = ImageOps.invert(page.crop((0, 0, page.width, page.height // 2)))
    return ink.crop(ink.getbbox())
