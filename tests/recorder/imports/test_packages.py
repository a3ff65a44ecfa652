"""Foundry's folders and zips: every way to store a pack, and the ways in which one goes wrong."""

import json
import random
import zipfile
from pathlib import Path

import pytest

from recorder.imports.foundry import package
from recorder.imports.report import Report
from rules.errors import Problem
from tests.foundry_systems import SYSTEMS, as_folder, as_zip, system_files
from tests.leveldb import database, table_file

A, B, C = (f"!items!{key}" for key in "abc")


def names_in(files):
    with package.opened(as_folder(files, "pack"), Report()) as pack:
        return sorted(one["name"] for one in pack.documents("."))


def contents(folder):
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in folder.rglob("*")}


@pytest.mark.parametrize(("game", "shape"), [("sv", "table"), ("blades", "log")])
def test_a_system_is_the_same_in_every_shape_and_is_left_as_it_was(open_table, game, shape):
    lines, level = open_table(game, "a.crewlog"), open_table(game, "b.crewlog")
    lines.play(f"games load {as_zip(system_files(game))}")
    folder = Path(as_folder(system_files(game, shape)))
    before = contents(folder)
    level.play("games load system")
    assert level.state.game == lines.state.game
    assert len(level.state.game.playbooks) == len(SYSTEMS[game][1]["classes"])
    assert contents(folder) == before


def test_a_zip_may_have_one_folder_at_its_top_and_a_macs_extra_files(table):
    files = system_files("sv", "table") | {"packs/classes/._000005.ldb": b"\0\5\26\7 Mac OS X"}
    table.play(f"games load {as_zip(files, 'system-1.2/')}")
    assert "courier" in table.state.game.playbooks


def test_each_key_has_its_latest_value_and_the_deleted_are_gone():
    old = {A: {"name": "old"}, B: {"name": "gone"}, C: {"name": "gone too"}}
    long = {"name": "new", "text": "é" * 40_000}
    files = database([old, {B: None, "!folders!f": {"name": "a folder"}}], {A: long, C: None})
    assert names_in(files) == ["new"]


def test_files_that_an_older_version_left_behind_are_not_read():
    stale = {"000002.ldb": table_file({A: {"name": "stale"}, B: {"name": "dropped"}}, 99)}
    stale["000003.log"] = database(log={C: {"name": "dropped too"}})["000020.log"]
    assert names_in(database([{A: {"name": "new"}}]) | stale) == ["new"]


def flipped(data):
    return data[:30] + bytes([data[30] ^ 1]) + data[31:]


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("000005.ldb", flipped),
        ("000005.ldb", lambda data: data[:-20]),
        ("000005.ldb", None),
        ("000020.log", flipped),
        ("000020.log", lambda data: data[:-5]),
        ("MANIFEST-000019", flipped),
    ],
    ids=["a bit", "cut short", "lost", "a bit in the log", "the log cut short", "the manifest"],
)
def test_a_damaged_database_is_refused(name, change):
    files = database([{A: {"name": "a"}}, {B: {"name": "b"}}], {C: {"name": "c" * 40}})
    data = files.pop(name)
    with pytest.raises(Problem, match="pack is damaged"):
        names_in(files | ({name: change(data)} if change else {}))


@pytest.mark.parametrize(
    ("path", "data", "named"),
    [
        ("packs/items.db", b'{"name": "Rope", "ty', "packs/items.db"),
        ("packs/items.db", b"\xff\xfe\0", "packs/items"),
        ("packs/items.db", b"7\n", "packs/items.db"),
        ("packs/classes.db", b"", "no playbooks in it. Packs that are empty: classes"),
        ("system.json", b"{", "system.json"),
        ("system.json", b"[]", "no Foundry system"),
    ],
)
def test_a_damaged_file_is_named(table, path, data, named):
    assert named in table.refuse(f"games load {as_folder(system_files('sv') | {path: data})}")


@pytest.mark.parametrize("path", ["../out.txt", "/out.txt", "a\\..\\..\\out.txt", "C:/out.txt"])
def test_a_zip_with_a_path_that_leaves_it_is_refused(table, path):
    as_zip(system_files("sv") | {path: b"x"})
    assert "path that leaves it" in table.refuse("games load system.zip")
    assert not list(Path.cwd().parent.glob("out.txt"))


def test_a_pack_outside_the_system_is_refused(table):
    manifest = {"id": "scum-and-villainy", "packs": [{"type": "Item", "path": "../other.db"}]}
    as_folder({"system.json": json.dumps(manifest).encode()})
    assert "points outside itself" in table.refuse("games load system")


@pytest.mark.parametrize("limit", ["LARGEST_ZIP", "LARGEST_UNPACKED", "MOST_READ"])
def test_an_oversized_zip_is_refused(table, monkeypatch, limit):
    monkeypatch.setattr(package, limit, 1000)
    assert "larger than" in table.refuse(f"games load {as_zip(system_files('sv'))}")


def test_a_small_zip_of_a_huge_pack_is_refused(table):
    as_zip(system_files("sv") | {"packs/items.db": b" " * (package.MOST_READ + 1)})
    assert "20 MB" in table.refuse("games load system.zip")


@pytest.mark.parametrize("packing", [zipfile.ZIP_DEFLATED, zipfile.ZIP_LZMA])
def test_a_mangled_zip_is_read_or_refused(packing):
    with zipfile.ZipFile("whole.zip", "w", packing) as archive:
        archive.writestr("é/system.json", json.dumps({"id": "x" * 50}))
    whole, chance, refused = Path("whole.zip").read_bytes(), random.Random(0), 0
    for at in [*range(len(whole))] * 2:
        Path("a.zip").write_bytes(whole[:at] + chance.randbytes(1) + whole[at + 1 :])
        try:
            with package.opened("a.zip", Report()) as system:
                assert system.json("system.json") in ({}, {"id": "x" * 50})
        except Problem:
            refused += 1
    assert refused > 50


def test_a_missing_zip_is_named(table):
    assert "gone.zip cannot be read" in table.refuse("games load gone.zip")
