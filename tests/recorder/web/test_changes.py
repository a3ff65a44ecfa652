"""What a page is sent: only the changes, compressed, and the documents that its seat may have."""

import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from recorder.web.changes import _PIECE, Versions
from tests.needs import needs_pango
from tests.table import Table

_HTML = st.lists(st.sampled_from(["<p>", "</p>", "Kira Voss ", "{é🎲}", "<b class='long'>", "x"]))


def applied(old, message):
    pieces, steps = _PIECE.findall(old), json.loads(message)["steps"]
    return "".join(s if isinstance(s, str) else "".join(pieces[s[0] : s[0] + s[1]]) for s in steps)


@given(_HTML.map("".join), _HTML.map("".join), st.integers(0, 99))
def test_the_changes_turn_the_old_html_into_the_new(old, inserted, at):
    versions, new = Versions(), old[:at] + inserted + old[at + random.Random(at).randint(0, 20) :]
    assert applied(old, versions.message(new, versions.of(old))) == new
    assert applied("", versions.message(new, "unknown")) == new


@pytest.mark.parametrize(("seat", "line"), [("kira", "hack push 4 2"), ("dex", "stress +1")])
def test_an_ordinary_tap_sends_each_page_under_5_kb(heist, serve, seat, line):
    heist.play(*(f"{who} helm 6 6" for who in ("kira", "dex") * 3 if who == "dex"))
    served = serve(heist, seats=True)
    links = [served.url, *map(served.link_of, ("gm", "kira", "dex"))]
    first = [served.client.get(f"{link}changes") for link in links]
    assert {answer.headers["content-encoding"] for answer in first} == {"gzip"}
    served.post(seat, line).raise_for_status()
    for link, old in zip(links, first, strict=True):
        sent = served.client.get(f"{link}changes?wait&since={old.json()['version']}").content
        whole = served.client.get(f"{link}changes").json()["steps"][0]
        assert len(sent) < 5000 and applied(old.json()["steps"][0], sent) == whole


def test_a_secret_entry_leaves_a_players_version_as_it_was(heist, serve):
    served = serve(heist, seats=True)

    def version_of(name):
        return served.client.get(f"{served.link_of(name)}changes").json()["version"]

    kiras, gms = version_of("kira"), version_of("gm")
    heist.play("note Hush --secret")
    served.until(lambda: version_of("gm") != gms)
    assert version_of("kira") == kiras


def test_only_the_gm_gets_the_panes_and_the_documents_with_secrets(heist, serve):
    served = serve(heist, seats=True)
    wanted = ("pane/timeline", "download/prep", "download/backup", "download/recap?session=1&gm=1")
    for link in (served.url, served.link_of("kira")):
        assert {served.client.get(link + path).status_code for path in wanted} == {404}
    backup = served.client.get(f"{served.link_of('gm')}download/backup")
    heist.path.with_name("copy.crewlog").write_bytes(backup.content)
    with Table(heist.path.with_name("copy.crewlog")) as copy:
        assert copy.shown == heist.shown


@needs_pango
def test_the_gm_downloads_the_prep_page(heist, serve):
    served = serve(heist, seats=True)
    answer = served.client.get(f"{served.link_of('gm')}download/prep")
    assert answer.content.startswith(b"%PDF") and "-gm.pdf" in answer.headers["content-disposition"]


def test_a_seat_can_go_on_the_home_screen(heist, serve):
    served = serve(heist, seats=True)
    link = served.link_of("kira")
    manifest = served.client.get(f"{link}manifest").json()
    icon = served.client.get(link + manifest["icons"][0]["src"])
    assert (manifest["short_name"], manifest["display"]) == ("Kira", "standalone")
    assert icon.content.startswith(b"\x89PNG")


def test_cancelling_a_tap_that_is_recorded_already_says_so(heist, serve):
    served = serve(heist, seats=True)
    entry = served.post("kira", "stress +1", "a1").json()["entry"]
    answer = served.client.post(f"{served.link_of('kira')}cancel", json={"line": "", "id": "a1"})
    assert (answer.status_code, answer.json()["entry"]) == (200, entry)


def test_the_board_has_the_newest_cards_and_a_page_has_them_all(heist, serve):
    heist.run("\n".join(f"place Dock{number}x" for number in range(32)))
    served = serve(heist)
    assert "Dock0x" not in (board := served.get().text) and "Dock31x" in board
    assert "Dock0x" in served.get("notebook").text
