"""The seats' routes, on a real server."""

import io
import os
from concurrent.futures import ThreadPoolExecutor
from itertools import dropwhile, takewhile
from pathlib import Path

import httpx
import pytest
from PIL import Image

from recorder.web import limits
from tests.exports.paper import Pdf
from tests.needs import needs_pango
from tests.recorder.terminal.prompt.screen import PATIENCE


@pytest.fixture
def served(heist, serve):
    return serve(heist, seats=True)


def test_a_line_is_answered_by_its_status_and_records_its_seat(heist, served):
    reply = served.post("kira", "kira hack push 6 4", "a").json()
    assert reply["entry"] == heist.entry and "Kira stress 0 → 2" in reply["text"]
    assert served.post("gm", "tick alarm", "a").status_code == 200
    assert [entry["by"] for entry in heist.json("log")[-3:]] == [None, "kira", None]
    statuses = [
        served.post("kira", line).status_code for line in ("stress dex 1", "kira hack 9", "")
    ]
    assert statuses == [403, 422, 422]
    assert "Kira" in served.post("gm", "show").json()["text"]
    assert served.client.post(f"/seat/{'0' * 32}/lines", json={"line": "note X"}).status_code == 404


def test_without_seats_nothing_can_be_posted(heist, serve):
    served, entry = serve(heist), heist.entry
    assert (
        served.post("gm", "note X").status_code
        == served.get(served.path_of("gm")).status_code
        == 404
    )
    assert heist.entry == entry


def _is_no_board(line):
    return not line.startswith("data:")


def test_a_preview_of_the_gms_link_has_no_secret_and_no_other_link(heist, served):
    heist.play("clock new Betrayal 4 --secret", "note Vex is the Mole --secret")
    preview = served.get(served.path_of("gm"))
    keys = [served.path_of(name).split("/")[2] for name in ("kira", "dex")]
    assert preview.status_code == 200
    assert [word for word in ("Betrayal", "Mole", *keys) if word in preview.text] == []


@pytest.mark.parametrize("name", ["kira", "gm"])
@pytest.mark.parametrize("restart", [False, True])
def test_an_id_that_was_used_for_another_line_gets_409(heist, serve, name, restart):
    served = serve(heist, seats=True)
    first, entry = served.post(name, "stress kira 1", "one"), heist.entry
    if restart:
        served.stop()
        served = serve(heist, seats=True)
    assert (served.post(name, "stress kira 2", "one").status_code, heist.entry) == (409, entry)
    assert served.post(name, "stress kira 1", "one").json() == first.json()
    assert served.post("dex", "stress 2", "one").status_code == 200


def test_each_seat_has_its_own_page(heist, served):
    heist.play("clock new Betrayal 4 --secret", "set kira gm_notes=Mole", "add Late")
    kira, late = (served.get(served.path_of(name)).text for name in ("kira", "late"))
    with served.client.stream("GET", f"{served.path_of('gm')}events") as events:
        gm = "".join(takewhile(bool, dropwhile(_is_no_board, events.iter_lines())))
    for pane in ("players", "sheet?who=" + next(iter(heist.state.characters))):
        gm += served.get(f"{served.path_of('gm')}pane/{pane}").text
    assert "roll kira hack" in kira and "roll late hack" in late
    for hidden in ("Betrayal", "Mole", served.path_of("dex")):
        assert hidden in gm and hidden not in kira + served.get().text
    code = f"code/{next(iter(heist.state.characters))}"
    assert [served.get(served.path_of(name) + code).status_code for name in ("gm", "kira")] == [
        200,
        404,
    ]


def test_an_npc_or_a_secret_character_has_no_seat(heist, served):
    heist.play("npc Marl", "add Mole --secret")
    link = served.link_of("dex")
    heist.play("set dex secret=yes")
    assert list(heist.json("seats")["players"]) == ["kira"]
    assert served.client.post(f"{link}lines", json={"line": "note X"}).status_code in (403, 404)
    served.until(lambda: served.client.get(link).status_code == 404)


@pytest.mark.parametrize("name", ["kira", "gm"])
def test_the_same_id_gives_the_same_answer_also_after_a_restart(heist, serve, name):
    heist.play("stakes controlled")  # A risky six would earn a gambit.
    served, paths = serve(heist, seats=True), heist.json("seats")
    first, entry = served.post(name, "kira hack", "one").json(), heist.entry
    refused = served.post(name, "kira hack gambit", "two").json()
    assert served.post(name, "kira hack", "one").json() == first
    served.stop()
    heist.play("gambit +1")
    served = serve(heist, seats=True)
    assert served.post(name, "kira hack", "one").json() == first
    assert served.post(name, "kira hack gambit", "two").json() == refused
    assert (heist.json("seats"), heist.entry) == (paths, entry + 1)
    assert served.post("dex", "dex scrap", "one").json()["entry"] == entry + 2


@pytest.mark.parametrize("name", ["kira", "gm"])
def test_the_log_alone_stops_a_retry_if_the_server_died_before_it_kept_its_reply(
    heist, serve, name
):
    served = serve(heist, seats=True)
    entry = served.post(name, "kira hack", "one").json()["entry"]
    served.stop()
    next(Path(os.environ["XDG_STATE_HOME"]).rglob("*.replies")).unlink()
    assert (
        serve(heist, seats=True).post(name, "kira hack", "one").json()["entry"]
        == entry
        == heist.entry
    )


def test_32_seats_at_once_each_land_once_and_the_last_gambit_is_spent_once(heist, serve):
    heist.play(*(f"add Hand{n:02}x hack=1" for n in range(32)), "gambit to 1")
    served, start = serve(heist, seats=True), heist.entry
    paths = [path for name, path in heist.json("seats")["players"].items() if "hand" in name]

    def post(number, line, id):
        body = {"line": line.format(f"hand{number:02}x"), "id": id}
        return served.client.post(f"{paths[number]}lines", json=body)

    with ThreadPoolExecutor(64) as pool:
        replies = list(pool.map(lambda n: post(n // 2, "stress {} +1", "s"), range(64)))
        spent = list(pool.map(lambda n: post(n, "{} hack gambit 3", "g").status_code, range(32)))
    assert sorted({reply.json()["entry"] for reply in replies}) == list(
        range(start + 1, start + 33)
    )
    assert (sorted(spent), heist.crew.gambits, heist.entry) == ([200] + [422] * 31, 0, start + 33)
    assert heist.json("audit")["ok"]


@pytest.mark.parametrize("name", ["kira", "gm"])
def test_a_renewed_link_shuts_the_old_one_out_at_once(heist, served, name):
    old, others = served.link_of(name), served.link_of("dex")
    with served.client.stream("GET", f"{old}events") as stream:
        lines = stream.iter_lines()
        next(line for line in lines if line == "event: board")
        heist.play(f"seats renew {name}")
        assert served.client.post(f"{old}lines", json={"line": "note X"}).status_code == 404
        heist.play("scene Afterwards")
        assert "Afterwards" not in "".join(lines)
    assert "Scan the GM" in served.client.get(old).text
    assert (served.post(name, "note X").status_code, served.link_of("dex")) == (200, others)


def test_another_campaign_at_the_same_path_has_other_keys(heist, open_table):
    before = heist.json("seats")
    heist.close()
    heist.path.unlink()
    assert open_table("squad").json("seats")["gm"] != before["gm"]


def test_no_key_is_in_the_campaign_or_its_export(heist, served):
    served.post("kira", "note Hello", "a")
    served.post("gm", "seats renew dex", "b")
    heist.play("export -o log.jsonl")
    kept = heist.path.read_bytes() + Path("log.jsonl").read_bytes()
    assert not any(
        served.path_of(name).split("/")[2].encode() in kept for name in ("kira", "dex", "gm")
    )


def test_seats_shows_a_link_as_a_code_once_it_is_served(heist, serve):
    assert "`serve --seats --lan` opens them" in heist.play("seats kira")
    served = serve(heist, seats=True, lan=True)
    shown = heist.play("seats kira")
    assert f"http://192.168.1.20:{served.port}{served.path_of('kira')}" in shown and "█" in shown
    assert served.path_of("gm") not in shown and served.post("kira", "note X").status_code == 200


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"origin": "http://127.0.0.1:{port}"}, 200),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
        ({"origin": "http://other.example", "host": "other.example"}, 400),
    ],
)
def test_a_post_from_another_site_is_refused(heist, served, headers, status):
    entry, given = (
        heist.entry,
        {key: text.format(port=served.port) for key, text in headers.items()},
    )
    assert served.post("kira", "note X", headers=given).status_code == status
    assert heist.entry == entry + (status == 200)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        *(
            (junk, 400)
            for junk in (b"", b"[]", b"{", b'{"line": 1}', b'{"line": "\\ud800"}', b"\xff")
        ),
        (b'{"line": "note X", "id": "%s"}' % (b"x" * 300), 400),
        (b'{"line": "note X", "more": %s}' % (b"[" * 5000), 400),
        (b'{"line": "note %s"}' % (b"x" * limits.LARGEST_LINE), 413),
        (b'{"line": "kira hack %s"}' % (b"x" * 30_000), 422),
    ],
    ids=range(10),
)
def test_a_bad_body_gets_a_clear_answer(heist, served, body, status):
    entry, reply = heist.entry, served.client.post(f"{served.link_of('kira')}lines", content=body)
    assert (reply.status_code, heist.entry) == (status, entry) and len(reply.json()["text"]) > 20


def test_one_seats_flood_is_slowed_and_the_others_play_on(heist, serve, monkeypatch):
    monkeypatch.setattr(limits, "LINES_AT_ONCE", 3)
    monkeypatch.setattr(limits, "LINES_A_SECOND", 0.01)
    served = serve(heist, seats=True)
    replies = [served.post("kira", "note X", n) for n in range(4)]
    assert [reply.status_code for reply in replies] == [200, 200, 200, 429]
    assert "retry-after" in replies[-1].headers and "too many" in replies[-1].json()["text"]
    assert served.post("dex", "note X").status_code == 200


def test_a_seat_has_only_so_many_streams(served, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS_OF_A_SEAT", 1)
    events = f"{served.link_of('kira')}events"
    with httpx.stream("GET", events, timeout=PATIENCE, trust_env=False) as stream:
        lines = stream.iter_lines()
        next(lines)
        refused = served.client.get(events)
        assert refused.status_code == 429 and "Close one" in refused.text
        assert served.client.head(f"{served.link_of('dex')}events").status_code == 200
    served.until(lambda: served.client.head(events).status_code == 200)


def test_a_portrait_is_sent_as_a_picture(heist, served):
    Image.new("RGB", (800, 900), "teal").save(picture := io.BytesIO(), "PNG")
    address = f"{served.link_of('kira')}portrait?id=p"
    entries = {
        served.client.post(address, content=picture.getvalue()).json()["entry"] for _ in "ab"
    }
    assert entries == {heist.entry} and 'src="portrait/' in served.get(served.path_of("dex")).text
    refused = served.client.post(f"{address}2", content=b"Not a picture")
    assert refused.status_code == 422 and "JPEG" in refused.json()["text"]


@needs_pango
def test_a_player_downloads_their_sheet_without_its_secrets(heist, served):
    heist.play("set kira look=Tall", "harm kira 1 Poisoned --secret")
    served.get(served.path_of("kira"))
    sheet = served.get(f"{served.path_of('kira')}download/sheet")
    assert Pdf(sheet.content).lacks("Kira", "Tall", "Poisoned") == ["Poisoned"]
    assert "test-kira.pdf" in sheet.headers["content-disposition"]


def test_a_damaged_file_fails_a_tap_without_being_quoted(heist, served):
    link = served.link_of("kira")
    heist.close()
    heist.path.write_bytes(b"Secret junk" * 500)
    reply = served.client.post(f"{link}lines", json={"line": "note X"})
    assert (reply.status_code, reply.json()["text"]) == (
        503,
        "The campaign cannot be written just now. Tell the GM.",
    )


def test_a_recap_and_an_error_page_lead_back_to_the_table(heist, served):
    heist.play("session end")
    for start in (served.path_of("kira"), "/"):
        served.until(lambda start=start: served.get(f"{start}recap/1").status_code == 200)
        for path, way_back in (("recap/1", "../"), ("recap/9", "../"), ("nothing", "./")):
            assert f'href="{way_back}">← Back to the table' in served.get(start + path).text
