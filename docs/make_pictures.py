"""Remakes the README's pictures from the demo campaigns. It needs `pdftoppm` and Chromium.

python docs/make_pictures.py
"""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).parent / "images"
PICTURES = {
    "sheet.png": ("sv/sheets.pdf", 1),
    "squad-sheet.png": ("squad/sheets.pdf", 1),
    "recap.png": ("sv/recap-1.pdf", 1),
}
DOTS_PER_INCH = 110
CREWLOG = [sys.executable, "-m", "recorder"]
HEIGHT, GAP = 720, 24
SCENE = """new "The Long Haul" --game sv
add Kira Voss pilot hack=2 study=1 stress=3
add Dex muscle skulk=1 stress=5
add Oré stitch doctor=2 stress=1
add Tam scoundrel helm=2
set crew name="Second Opinion" ship=stardancer
set all heritage=Spacer background=Military vice=Luxury
session start Crate Nine
job start Cold Storage
scene The impound yard
clock new Vault 8
clock new Alarm 6
clock new The fixer sells them out 6 --secret
harm dex 2 Burned hand
let go dex
kira hack 5 2 clock vault: Splices the lock
complication --clock alarm: Guards arrive
"""


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    draw_pages()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        draw_seats([*CREWLOG, "--campaign", f"{folder}/scene.crewlog"])


def draw_seats(crewlog: list[str]) -> None:
    subprocess.run([*crewlog, "run", "-"], input=SCENE.encode(), capture_output=True, check=True)
    seats = json.loads(subprocess.check_output([*crewlog, "seats", "--json"]))
    screens = [
        (seats["players"]["kira-voss"], 340, "dark", ""),
        (seats["players"]["dex"], 340, "dark", "Scrap"),
        (seats["gm"], 1024, "light", ""),
    ]
    whole, left = Image.new("RGB", (sum(one[1] + GAP for one in screens) - GAP, HEIGHT), "white"), 0
    serve = [*crewlog, "serve", "--seats", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.findall(r"http://[^/]+", server.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                for path, width, scheme, button in screens:
                    size = {"width": width, "height": HEIGHT}
                    page = browser.new_page(viewport=size, color_scheme=scheme)
                    page.goto(address + path)
                    page.wait_for_selector("#link .live")
                    if button:
                        page.get_by_role("button", name=button).click()
                        page.get_by_label("Push ·").first.check()
                        page.get_by_text("3 dice").wait_for()
                    whole.paste(Image.open(io.BytesIO(page.screenshot())), (left, 0))
                    left += width + GAP
        finally:
            server.terminate()
    whole.quantize(128, Image.Quantize.FASTOCTREE).save(IMAGES / "seats.png", optimize=True)


def draw_pages() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for game in ("sv", "squad"):
            demo = ["demo", "--game", game, Path(folder, game)]
            subprocess.run([*CREWLOG, *demo], check=True)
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
