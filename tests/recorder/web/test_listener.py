"""Who is let in, and the links that they are given."""

import errno
import io
import re
import socket

import httpx
import pytest
import segno

from recorder.files import private
from recorder.files.private import PrivateFile
from recorder.terminal.console import Stream
from recorder.terminal.page_links import say_links
from recorder.web import addresses, listener
from recorder.web.addresses import Links, lan_addresses, likeliest_first
from tests.pretending import pretend


def status(served, path="", host="localhost"):
    return served.get(path, headers={"host": host}).status_code


def refusal(table, options):
    status, out, errors = table.shell("serve", *options.split())
    assert status and not out
    return errors


def test_it_listens_on_loopback_and_answers_only_to_this_machines_names(heist, serve):
    served = serve(heist)
    assert served.listener.socket.getsockname()[0] == "127.0.0.1"
    for host in ("localhost:8700", "LOCALHOST.", "127.0.0.1", "[::1]:80"):
        assert status(served, host=host) == 200
    for host in ("evil.example", "localhost.evil.example", "x@localhost", "192.168.1.20", ""):
        assert status(served, host=host) == status(served, "events", host) == 400


def test_it_only_reads(heist, serve):
    served, before = serve(heist), heist.path.read_bytes()
    for method in ("POST", "PUT", "DELETE"):
        assert served.client.request(method, "").status_code == 405
    for path in ("test.crewlog", "static/page.html.j2", "static/..%2Fbase.css"):
        assert status(served, path) == 404
    assert heist.path.read_bytes() == before


def test_in_the_room_everything_is_behind_the_link(heist, serve):
    served = serve(heist, lan=True)
    (link,) = served.listener.links.in_the_room
    assert re.fullmatch(rf"http://192\.168\.1\.20:{served.port}/[a-z2-9]{{16}}/", link)
    assert status(served, host="192.168.1.20:8700") == status(served, "static/page.js") == 200
    assert status(served, host="evil.example") == 400
    root = f"http://127.0.0.1:{served.port}"
    for path in ("/", "/events", "/static/page.js", f"/{served.listener.key[:-1]}/", "/é/"):
        assert status(served, root + path) == 404
    assert served.get(f"{root}/{served.listener.key}", follow_redirects=True).status_code == 200
    assert served.get().headers["referrer-policy"] == "no-referrer"


def test_a_campaigns_link_lasts_until_it_is_renewed(heist, squad, serve):
    first, again = serve(heist, lan=True), serve(heist, lan=True)
    assert first.url.split("/")[3] == again.url.split("/")[3] == (old := first.listener.key)
    renewed, other = serve(heist, lan=True, new_link=True), serve(squad, lan=True)
    assert len({old, renewed.listener.key, other.listener.key}) == 3


@pytest.mark.parametrize("then", [[], ["tick alarm 5"]])
def test_a_new_link_shuts_the_old_one_out_of_a_running_server(heist, serve, then):
    running = serve(heist, lan=True)
    with running.client.stream("GET", "events") as stream:
        lines = stream.iter_lines()
        assert any("Kira" in line for line in lines)
        key = serve(heist, lan=True, new_link=True).listener.key
        heist.play(*then)
        assert "event: board" not in list(lines)
    for path in ("", "events", "static/page.js", "recap/1"):
        assert status(running, path) == 404
    assert status(running, httpx.URL(running.url).join(f"/{key}/")) == 200


def test_an_old_link_does_not_come_back_when_the_keys_file_goes(heist, serve):
    running = serve(heist, lan=True)
    serve(heist, lan=True, new_link=True)
    assert status(running) == 404
    PrivateFile(heist.path, "link").path.unlink()
    assert status(running) == 404
    assert serve(heist, lan=True).listener.key not in running.url


def test_a_new_link_that_cannot_be_kept_is_refused(heist, serve, monkeypatch):
    def read_only(folder, mode):
        raise PermissionError

    running = serve(heist, lan=True)
    monkeypatch.setattr(private, "scratch_in", read_only)
    assert "old one still works" in refusal(heist, "--lan --new-link --port 0")
    assert status(running) == 200


def test_a_first_link_that_cannot_be_kept_lasts_for_one_server(heist, serve, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(heist.path))
    first, second = serve(heist, lan=True), serve(heist, lan=True)
    assert (status(first), status(second)) == (200, 200)
    assert first.listener.key != second.listener.key


def test_a_new_link_on_a_port_in_use_says_that_the_old_one_stands(heist, serve):
    running = serve(heist, lan=True)
    assert "old link still works" in refusal(heist, f"--lan --new-link --port {running.port}")
    assert status(running) == 200


def test_a_port_in_use_is_refused_if_named_and_passed_over_if_not(heist, serve, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for command in (["serve"], ["play", "--serve"]):
            exit_status, _, errors = heist.shell(*command, "--port", port)
            assert exit_status == 1 and f"Port {port} is in use" in errors and "--port" in errors
        monkeypatch.setattr(listener, "USUAL_PORTS", [port, 0])
        assert status(serve(heist, port=None)) == 200


@pytest.mark.parametrize("code", [errno.EACCES, 10013])
def test_ports_that_windows_reserves_are_passed_over_unless_named(heist, serve, monkeypatch, code):
    def create_server(address, real=socket.create_server):
        if address[1] in range(8650, 8750):
            raise OSError(code, "Forbidden by its access permissions")
        return real(address)

    monkeypatch.setattr(socket, "create_server", create_server)
    pretend(monkeypatch, "win32", listener)
    assert status(serve(heist, port=None)) == 200
    assert "has reserved port 8700" in refusal(heist, "--port 8700")


@pytest.mark.parametrize(
    ("options", "told"),
    [("--port 70000", "65"), ("--port web", "web"), ("--new-link", "--lan"), ("--lan", "Wi-Fi")],
)
def test_what_cannot_be_served_is_refused_with_a_way_out(heist, monkeypatch, options, told):
    monkeypatch.setattr(listener, "lan_addresses", list)
    assert told in refusal(heist, options)


def test_a_home_networks_address_is_offered_first():
    found = [("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("eth1", "169.254.3.3")]
    found += [("eth0", "10.0.0.5"), ("wlan0", "192.168.1.20")]
    assert likeliest_first(found) == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]


def test_windows_adapters_for_virtual_machines_are_offered_last():
    found = [("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"), ("Intel Wi-Fi", "10.0.0.5")]
    assert likeliest_first(found) == ["10.0.0.5", "192.168.56.1"]


def test_a_mac_has_one_link_however_the_campaigns_name_is_spelt(monkeypatch, tmp_path):
    pretend(monkeypatch, "darwin", private)
    names = ("Or\u00e9.crewlog", "ore\u0301.crewlog", "ore.crewlog")
    composed, decomposed, other = (PrivateFile(tmp_path / name, "link").path for name in names)
    assert composed == decomposed != other


@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_the_qr_code_is_the_links_and_fits_a_terminal(encoding):
    link = "http://192.168.100.200:8700/abcdefghjkmnpqrs/"
    stream = io.TextIOWrapper(io.BytesIO(), encoding, write_through=True)
    say_links(Stream(stream), Links("here", (link,)))
    *rows, said, _ = stream.buffer.getvalue().decode(encoding).splitlines()
    if encoding == "ascii":
        dark = [[char == " " for char in row[::2]] for row in rows]
    else:
        dark = [[char in half for char in row] for row in rows for half in (" ▄", " ▀")][:-1]
        assert len(rows) <= 20
    modules = segno.make_qr(link, error="l").matrix_iter(border=2)
    assert dark == [list(map(bool, row)) for row in modules]
    assert link in said and max(map(len, rows)) < 80


def test_this_machines_interfaces_are_read_and_its_loopback_is_not_offered():
    assert "127.0.0.1" in [address for _, address in addresses._interfaces()]
    assert "127.0.0.1" not in lan_addresses()
