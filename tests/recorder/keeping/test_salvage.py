import io
import os
import random
import re

import pytest

from recorder.keeping import salvage
from recorder.store.sqlite_pages import Pages
from tests.effort import sized
from tests.recorder.store.tampering import sql, unguard
from tests.table import PLAYS

PAGE = 4096


@pytest.fixture
def long_evening(evening):
    notes = (f"note {n} " + "long " * (2000 if n % 40 == 0 else 20) for n in range(150))
    evening.play(*notes, "stress kira 2", "amend 9 note Changed")
    return evening


def salvaged(table, open_table):
    before = table.path.read_bytes()
    status, told, _ = table.shell("salvage", "-o", "new.crewlog")
    assert (status, table.path.read_bytes()) == (0, before)
    return open_table(name="new.crewlog"), told


def rows(table):
    return sql(table.path, "SELECT * FROM entry")


def test_a_file_with_no_header_gives_up_everything_to_the_hash(long_evening, open_table):
    whole = rows(long_evening)
    with long_evening.path.open("r+b") as file:
        file.write(bytes(2 * PAGE))
    assert rows(salvaged(long_evening, open_table)[0]) == whole


def test_a_truncated_file_gives_up_what_is_left(long_evening, open_table):
    whole = rows(long_evening)
    os.truncate(long_evening.path, long_evening.path.stat().st_size * 2 // 3)
    new, _ = salvaged(long_evening, open_table)
    saved = [row[:-1] for row in rows(new) if row[3] != "lost"]
    assert len(saved) > len(whole) // 2
    assert set(saved) <= {row[:-1] for row in whole}
    assert new.findings == []


def test_entries_after_a_hole_keep_their_numbers(long_evening, open_table):
    unguard(long_evening.path)
    sql(long_evening.path, "UPDATE entry SET body = 'x' WHERE number IN (1, 9, 20)")
    sql(long_evening.path, "UPDATE entry SET line = 'note edited' WHERE number = 30")
    sql(long_evening.path, "VACUUM")
    new, told = salvaged(long_evening, open_table)
    assert "gaps: 1, 9, 20" in told
    assert "as found: 30" in told
    assert (new.entry, new.character("kira").stress, new.findings) == (long_evening.entry, 2, [])
    assert "was lost" in new.refuse("undo 20")


@pytest.mark.parametrize("seed", range(sized(4, 12)))
def test_any_scribbling_ends_in_a_message_and_a_campaign_that_opens(long_evening, open_table, seed):
    data, scribbler = bytearray(long_evening.path.read_bytes()), random.Random(seed)
    for _ in range(20):
        at = scribbler.randrange(100, len(data) - 8)
        data[at : at + 4] = scribbler.randbytes(4) if seed % 2 else b"0000"
    long_evening.path.write_bytes(data)
    for command in (
        ["show"],
        ["log"],
        ["audit"],
        ["why", "kira", "stress"],
        ["undo", "8", "--dry-run"],
    ):
        assert long_evening.shell(*command)[0] in (0, 1)
    new, _ = salvaged(long_evening, open_table)
    assert len(new.json("log")) > 100


@pytest.mark.parametrize("seed", range(6))
def test_rows_that_still_decode_but_make_no_sense_end_in_a_message_too(open_table, seed):
    table, scribbler = open_table(), random.Random(seed)
    table.shell("run", PLAYS / ("first-job.play" if seed % 2 else "squad-drop.play"))
    unguard(table.path)
    sql(table.path, "DELETE FROM snapshot")
    for number, body in sql(table.path, "SELECT number, body FROM entry WHERE number % 2"):
        values = list(re.finditer(r'(?<=[:\[,]")[a-z]+(?="[,}\]])', body))
        if values:
            at = scribbler.choice(values).start()
            sql(
                table.path,
                "UPDATE entry SET body = ? WHERE number = ?",
                f"{body[:at]}x{body[at:]}",
                number,
            )
    sql(table.path, "VACUUM")
    for command in ("show", "log", "next"):
        assert "salvage" in table.shell(command)[2]
    new, _ = salvaged(table, open_table)
    assert [new.shell(command)[0] for command in ("show", "log", "stats", "next")] == [0] * 4


def test_a_wild_number_is_left_out_and_makes_no_million_gaps(evening, open_table):
    unguard(evening.path)
    sql(evening.path, "UPDATE entry SET number = 999999 WHERE number = 6")
    new, told = salvaged(evening, open_table)
    assert (new.entry, "far beyond the rest: 1 row" in told) == (5, True)


def test_pages_that_point_in_a_circle_are_read_a_bounded_number_of_times():
    class Counting(io.BytesIO):
        reads = 0

        def read(self, size):
            self.reads += 1
            return super().read(size)

    pages, cells = 200, range(200, 600, 10)
    leaf = bytearray(b"\x02" * PAGE)
    leaf[:8] = b"\x0d\x00\x00" + len(cells).to_bytes(2) + bytes(3)
    for index, at in enumerate(cells):
        leaf[8 + 2 * index : 10 + 2 * index] = at.to_bytes(2)
        # A payload of 409,689 bytes, of which 489 are here, that goes on at page 2.
        leaf[at : at + 4] = b"\x99\x80\x59\x01"
        leaf[at + 493 : at + 497] = (2).to_bytes(4)
    circle = (2).to_bytes(4) + bytes(PAGE - 4)
    file = Counting(bytes(PAGE) + circle + bytes(leaf) * (pages - 2))
    assert list(Pages(file).rows()) == []
    assert 2 * pages < file.reads <= 3 * pages


def test_changed_rows_too_many_to_try_are_still_kept(long_evening, open_table, monkeypatch):
    monkeypatch.setattr(salvage, "_MOST_BYTES_COPIED", 10_000)
    unguard(long_evening.path)
    sql(long_evening.path, "UPDATE entry SET time = '2001-01-01T00:00:00+00:00' WHERE number > 1")
    new, _ = salvaged(long_evening, open_table)
    assert (new.shown, new.findings) == (long_evening.shown, [])
