"""The seats behind imitations of the tunnels that people have, all on loopback."""

import http.client
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.recorder.web.touching import PHONE, fill_in, live, row, tap


class Proxy(ThreadingHTTPServer):
    """It sends an answer only once it is whole, and so never sends a stream."""

    daemon_threads = True
    behind = 0
    answers_with = 0
    """A status with which it answers by itself, as a tunnel does when its agent is away."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.url, self.sizes, self.asked = f"http://127.0.0.1:{self.server_port}", [], []

    def handle_error(self, request, address):
        """A page may hang up on a long poll."""


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        self.server.asked.append(self.path)
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        status, headers, content = self.server.answers_with, [], b"<h1>Tunnel not found</h1>"
        if not status:
            behind = http.client.HTTPConnection("127.0.0.1", self.server.behind)
            behind.request(self.command, self.path, body, dict(self.headers))
            answer = behind.getresponse()
            status, headers, content = answer.status, answer.getheaders(), answer.read()
            self.server.sizes.append(len(content))
        self.send_response(status)
        for name, value in headers:
            if name.lower() != "transfer-encoding":
                self.send_header(name, value)
        self.end_headers()
        with suppress(OSError):
            self.wfile.write(content)

    do_GET = do_POST = relay  # noqa: N815

    def log_message(self, *message):
        pass


@pytest.fixture
def remote(heist, serve, browser):
    """Kira's seat, through the proxy."""
    with (
        Proxy() as proxy,
        browser.new_page(viewport={"width": PHONE[0], "height": PHONE[1]}) as page,
    ):
        Thread(target=proxy.serve_forever, args=[0.02], daemon=True).start()
        served = serve(heist, seats=True, public_url=proxy.url)
        proxy.behind = served.port
        page.goto(proxy.url + served.path_of("kira"))
        yield live(page), proxy
        proxy.shutdown()


def test_the_page_polls_if_its_stream_is_held_back_and_outlasts_the_proxys_own_errors(
    heist, remote
):
    kira, proxy = remote
    fill_in(kira, "Hack", dice="4")
    heist.play("complication: Guards arrive")
    expect(row(kira, "Guards arrive")).to_be_visible()
    proxy.sizes.clear()
    tap(kira, "Stress +1")
    expect(row(kira, "Stress 1")).to_be_visible()
    assert 0 < sum(proxy.sizes) < 5000

    for stress, status in ((2, 404), (3, 502)):
        proxy.answers_with = status
        heist.play(f"note Away {status}")  # This ends the poll that is waiting.
        tap(kira, "Stress +1")
        expect(kira.get_by_text("Reconnecting")).to_be_visible()
        expect(kira.locator("#outbox .pending")).to_contain_text("Still sending")
        expect(kira.get_by_text("out of date")).to_be_hidden()
        proxy.answers_with = 0
        expect(row(live(kira), f"Stress {stress}")).to_be_visible()
    assert heist.character("kira").stress == 3


def test_a_page_that_is_cut_off_asks_ever_less_often_down_to_twice_a_minute(heist, serve, visit):
    page = live(visit(served := serve(heist), PHONE))
    page.evaluate("""() => {
        const later = window.setTimeout;
        window.waits = [];
        window.setTimeout = (work, wait) =>
            later(work, work.name === "connect" ? waits.push(wait) : wait);
    }""")
    served.stop()
    while len(waits := page.evaluate("waits")) < 7:
        page.wait_for_timeout(20)
    assert waits[:7] == [1000, 2000, 4000, 8000, 16000, 30000, 30000]
