"""Inputs that are costly to read, each with the line that reads it and a part of the answer.

`test_bounds.py` checks the answers, and `tests/benchmarks/inputs.py` measures what they cost.
"""

import io
import json
import struct
import zlib
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image

from tests.workbooks import ods, xlsx

MB = 1024 * 1024
ENTRY = (
    '{"format":1,"number":1,"time":"","line":"","op":"play","alters":1,"body":%s,"hash":"'
    + "0" * 64
    + '"}\n'
)


class Case(NamedTuple):
    line: str
    content: Callable[[], str | bytes]
    answer: str
    game: str = "sv"

    def write(self, folder):
        content = self.content()
        path = folder / self.line.split()[-1]
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def rows(count, row):
    return "".join(row.replace("#", str(number)) for number in range(count))


def actor(kind="character", items=(), **body):
    return json.dumps({"name": "Wren", "type": kind, "system": body, "items": list(items)})


def picture(size, kind, mode="RGB", **options):
    Image.new(mode, size, "teal").save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def png_chunk(kind, body=b""):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def blank_png(width, height, extra=b""):
    """Of one bit a pixel, which is quick to make at any size."""
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0))
    pixels = png_chunk(b"IDAT", zlib.compress(bytes((1 + (width + 7) // 8) * height), 1))
    return b"\x89PNG\r\n\x1a\n" + header + extra + pixels + png_chunk(b"IEND")


def many_scans():
    whole = picture((4000, 4000), "JPEG", progressive=True)
    return whole[:-2] + whole[whole.rindex(b"\xff\xda") : -2] * 20_000 + whole[-2:]


def animation(kind):
    frames = [Image.new("RGB", (300, 300), (shade, 0, 0)) for shade in range(0, 240, 8)]
    frames[0].save(file := io.BytesIO(), kind, save_all=True, append_images=frames[1:])
    return file.getvalue()


def large_export():
    """A world of a few megabytes: a crew, a hundred NPCs and a pasted picture."""
    text = "<p>Some <b>invented</b> words about it.</p>" * 8
    items = [
        {"name": f"Thing {n}", "type": kind, "system": {"description": text}}
        for n in range(20)
        for kind in ("item", "ability")
    ]
    pasted = f'<p>Tall.</p><img src="data:image/png;base64,{"A" * 3 * MB}">'
    return "\n".join(
        [
            actor(description=pasted),
            *(actor(items=items).replace("Wren", f"PC {n}") for n in range(12)),
            *(actor("npc", description=text).replace("Wren", f"NPC {n}") for n in range(100)),
        ]
    )


def html(text, answer):
    return Case("import a.json", lambda: actor(description=text()), answer)


def portrait(content, answer):
    return Case("portrait crew a.img", content, answer)


TAKEN, SHOWN = " joins the ", "has a new portrait"
ACTIONS = "doctor,hack,rig,study,helm,scramble"
MOVE = '[[move]]\nname = "Rig"\nstat = "cool"\n'

TOML = {
    "a dotted key": (lambda: "a." * 20_000 + "b=1", "nested too deeply"),
    "a dotted key in quotes": (lambda: "\"a\" . 'b'." * 10_000 + "b=1", "nested too deeply"),
    "a dotted table": (lambda: "[" + "a." * 20_000 + "b]", "nested too deeply"),
    "nested lists": (lambda: "a=" + "[" * 39_000, "nested too deeply"),
    "many tables": (lambda: rows(30_000, "[a#]\n"), "40,000"),
    "many dotted tables": (lambda: rows(1300, "[a#" + ".a" * 28 + "]\n") + "x=“", "not valid"),
    "many keys": (lambda: rows(39_000, "a#=1\n") + "x=“", "not valid"),
    "a long number": (lambda: "a=0x" + "f" * 900_000, "digits"),
    "a long text": (lambda: 'a="' + "x" * 1_000_000 + '"\nb=“', "not valid"),
}

CASES = {
    **{f"roster: {k}": Case("import a.toml", *case) for k, case in TOML.items()},
    **{f"moves: {k}": Case("moves load a.toml", *case, "squad") for k, case in TOML.items()},
    "moves: many choices": Case(
        "moves load a.toml",
        lambda: MOVE + "partial = {picks = 1}\nchoices = [" + '"x",' * 39_000 + "]",
        "choices",
        "squad",
    ),
    "empty rows at the end": Case("import a.csv", lambda: "name,x\nA,\n" + ",,\n" * 6 * MB, TAKEN),
    "empty rows first": Case("import a.csv", lambda: ",,\n" * 6 * MB + "name\nA\n", "at most"),
    "only blank lines": Case("import a.txt", lambda: "\n" * 18 * MB, "no column headed Name"),
    "blank lines between": Case("import a.txt", lambda: "name" + "\n" * 49_000 + "A", TAKEN),
    "lines of spaces": Case("import a.txt", lambda: "name\n" + " \n" * 900_000 + "A", "at most"),
    "short rows": Case("import a.csv", lambda: "name,hack\n" + ",1\n" * 49_000, "at most"),
    "a wide row": Case("import a.csv", lambda: "name," + "x," * 150_000 + "\nA", "1,000 cells"),
    "a very wide row": Case("import a.csv", lambda: "name" + ",x" * 9 * MB, "at most"),
    "wide rows": Case("import a.csv", lambda: ("name" + rows(999, ",h#") + "\n") * 190, "Nothing"),
    "a wide sideways table": Case(
        "import a.csv", lambda: "name" + rows(999, ",N#") + "\n" + "hack,1\n" * 999, "at most"
    ),
    "thousands of characters": Case("import a.csv", lambda: rows(9000, "name\nN#\n"), "500 sheets"),
    "500 full characters": Case(
        "import a.csv", lambda: f"name,{ACTIONS}\n" + rows(500, "N#" + ",1" * 6 + "\n"), TAKEN
    ),
    "500 wrong characters": Case(
        "import a.csv", lambda: f"name,{ACTIONS}\n" + rows(500, "N#" + ",9" * 6 + "\n"), TAKEN
    ),
    "long lists": Case(
        "import a.csv",
        lambda: "name,abilities\n" + "".join(f"N{n},{rows(199, 'a#;')}\n" for n in range(8)),
        TAKEN,
    ),
    "long lists of contacts": Case(
        "import a.csv",
        lambda: "name,contacts\n" + "".join(f"N{n},{rows(199, 'a#;')}\n" for n in range(8)),
        TAKEN,
        "squad",
    ),
    "an endless list": Case("import a.csv", lambda: "name,items\nA," + "a;" * 24_000, "500 items"),
    "spaces in an item": Case("import a.csv", lambda: f"name,items\nA,a{' ' * 49_000}b", TAKEN),
    "piled accents": Case("import a.csv", lambda: "name\na" + "\u0301\u0316" * 24_000, "accents"),
    "a cell in a workbook's far corner": Case(
        "import a.xlsx", lambda: xlsx({"Crew": [["Name"], ["A"]]}, far="XFD1048576"), "too large"
    ),
    "a workbook of repeated rows": Case(
        "import a.ods", lambda: ods({"Crew": [["Name"] * 999]}, repeats=10**6), "too large"
    ),
    "a workbook that unpacks to much": Case(
        "import a.xlsx", lambda: xlsx({"Crew": [["x" * 21 * MB]]}), "too large"
    ),
    "many Markdown tables": Case("import a.md", lambda: "|a|b|\n|-|-|\n\n" * 16_000, "at most"),
    "Markdown brackets": Case(
        "import a.md", lambda: "|name|look|\n|-|-|\n|A|" + "[*_`(" * 390_000, "is over"
    ),
    "a long cell": Case("import a.csv", lambda: "name,look\nA," + "x" * MB, "field limit"),
    "long headings": Case(
        "import a.csv", lambda: (("x" * 39 + ",") * 999 + "\n") * 49, "no column"
    ),
    "many Markdown cells": Case(
        "import a.md", lambda: "|name|\n|-|\n" + ("|*a*" * 990 + "\n") * 20, "Nothing"
    ),
    "many tables of names": Case(
        "import a.md", lambda: ("|a|b|c|d|e|f|g|h|i|j|\n|-|-|\n" * 5 + "\n") * 280, "no column"
    ),
    "a huge roster": Case("import a.csv", lambda: "😀" + "x" * 60 * MB, "larger than 20 MB"),
    "many files": Case("import" + " a.csv" * 400, lambda: "name\n" + "x" * MB, "larger than"),
    "many small files": Case("import" + " a.csv" * 501, lambda: "name\nA\n", "500 files"),
    "a line of files": Case("import" + " a.csv" * 5000, lambda: "name\nA\n", "500 files at most"),
    "JSON: many lists": Case("import a.json", lambda: "[" + "[]," * 6 * MB + "[]]", "at most"),
    "JSON: many tables": Case(
        "import a.json", lambda: actor(x=[{"😀": {}}] * 190_000, y="x" * 14 * MB), "no box for"
    ),
    "JSON: many keys": Case(
        "import a.json", lambda: actor(stress=1, **{f"k{n}": 1 for n in range(99_000)}), "more."
    ),
    "JSON: deep": Case("import a.json", lambda: "[" * 100_000, "nested too deeply"),
    "JSON: a long number": Case("import a.json", lambda: "[" + "9" * 19 * MB + "]", "digits"),
    "JSON: many lines": Case("import a.json", lambda: "1\n" * 9 * MB, "5,000 values"),
    "JSON: many items": Case("import a.json", lambda: actor(items=[{}] * 90_000), "at most"),
    "JSON: a real size": Case("import a.db", large_export, TAKEN),
    "HTML: open tags": html(lambda: "<a " * 900, "never closed"),
    "HTML: open comments": html(lambda: "<!--" * 900, "cannot see"),
    "HTML: many tags": html(lambda: "<b>" * 6 * MB, "at most"),
    "HTML: nested tags": html(lambda: "<div>" * 950, TAKEN),
    "HTML: many attributes": html(lambda: "<p " + "a= " * 6 * MB + ">", "at most"),
    "HTML: long attributes": html(lambda: ("<p " + "agma/" * 390 + ">") * 9000, "at most"),
    "HTML: a long tag": html(lambda: "<p " + "a" * 18 * MB + ">", "at most"),
    "HTML: bare attributes": html(lambda: "<p " + rows(25_000, "a# ") + ">", "never closed"),
    "HTML: a long reference": html(lambda: "&#" + "9" * 9000 + ";", TAKEN),
    "HTML: open links": html(lambda: "@UUID[" * 29_000, "over 1,000"),
    "HTML: a long text": html(lambda: "<p>" + "a " * 9 * MB, "at most"),
    "log: blank lines": Case("import a.jsonl", lambda: "\n" * 50 * MB, "lines"),
    "log: one entry again and again": Case("import a.jsonl", lambda: ENTRY % 0 * 900_000, "line 1"),
    "log: many blank lines": Case("import a.jsonl", lambda: "\n" * 999_000 + "x", "line 999001"),
    "log: a huge entry": Case("import a.jsonl", lambda: ENTRY % ("[]," * 3 * MB), "too large"),
    "run: blank lines": Case("run a.txt", lambda: "\n" * 50 * MB, "1,000,000 lines"),
    "run: comments": Case("run a.txt", lambda: "# 😀\n• \ncrewlog\n" * 333_000 + "add A", TAKEN),
    "run: long comments": Case("run a.txt", lambda: f"#{'x' * 999}😀\n" * 100_000, "0 entries"),
    "run: long blank lines": Case("run a.txt", lambda: f"{' ' * 9999}\n" * 15_000, "0 entries"),
    "run: one long line": Case("run a.txt", lambda: "x" * 150 * MB, "the most is"),
    "run: piled accents": Case("run a.txt", lambda: "note a" + "\u0301\u0316" * 24_000, "accents"),
    "a phone's JPEG": portrait(lambda: picture((8160, 6144), "JPEG"), SHOWN),
    "a progressive JPEG": portrait(lambda: picture((8160, 6144), "JPEG", progressive=True), SHOWN),
    "a progressive JPEG in full colour": portrait(
        lambda: picture((8160, 6144), "JPEG", progressive=True, subsampling=0), "smaller copy"
    ),
    "a JPEG of many scans": portrait(many_scans, "smaller copy"),
    "a large PNG": portrait(lambda: picture((6000, 4000), "PNG", "RGBA", compress_level=1), SHOWN),
    "a thin PNG": portrait(lambda: blank_png(1, 49_000_000), "a side of more than"),
    "a vast PNG": portrait(lambda: blank_png(30_000, 30_000), "million pixels"),
    "a PNG of many chunks": portrait(
        lambda: blank_png(9, 9, png_chunk(b"abCd") * 2_400_000), "smaller copy"
    ),
    "a large WebP": portrait(lambda: picture((4032, 3024), "WEBP", method=0), SHOWN),
    "a vast WebP": portrait(
        lambda: picture((7071, 7071), "WEBP", lossless=True, method=0, quality=0), "smaller copy"
    ),
    "a large AVIF": portrait(lambda: picture((4032, 3024), "AVIF", speed=10), SHOWN),
    **{
        f"an animated {kind}": portrait(lambda kind=kind: animation(kind), SHOWN)
        for kind in ("GIF", "PNG", "WEBP")
    },
}

ENDLESS = {
    f"{line} {source}": answer
    for line, answer in (
        ("run", "200 MB"),
        ("import", "200 MB"),
        ("moves load", "1 MB"),
        ("portrait crew", "30 MB"),
    )
    for source in ("-", "/dev/zero")
}
