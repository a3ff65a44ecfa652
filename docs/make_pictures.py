"""Remakes the README's pictures from the demo campaigns. It needs Poppler's `pdftoppm`.

python docs/make_pictures.py
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

IMAGES = Path(__file__).parent / "images"
PICTURES = {
    "sheet.png": ("sv/sheets.pdf", 1),
    "squad-sheet.png": ("squad/sheets.pdf", 1),
    "recap.png": ("sv/recap-1.pdf", 1),
}
DOTS_PER_INCH = 110


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        for game in ("sv", "squad"):
            demo = ["demo", "--game", game, Path(folder, game)]
            subprocess.run([sys.executable, "-m", "recorder", *demo], check=True)
        for name, (pdf, page) in PICTURES.items():
            options = ["-r", str(DOTS_PER_INCH), "-f", str(page), "-singlefile"]
            subprocess.run(["pdftoppm", *options, pdf, "page"], cwd=folder, check=True)
            with Image.open(Path(folder, "page.ppm")) as picture:
                framed = ImageOps.expand(picture, 1, "#c8c8c8")
            # A page has three inks, so a small palette loses nothing and saves most of the size.
            framed.quantize(48, Image.Quantize.FASTOCTREE).save(IMAGES / name, optimize=True)
            print(f"Wrote {IMAGES / name}")


if __name__ == "__main__":
    main()
