import shutil
import time
from queue import Queue
from threading import Thread

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from recorder.app.outcome import PageSettings
from recorder.web import listener
from recorder.web.server import serve_page
from tests.needs import lacking
from tests.recorder.terminal.prompt.screen import PATIENCE

QUIET_CHROMIUM = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(autouse=True)
def _kept_to_this_machine(tmp_path_factory, monkeypatch):
    """Even with --lan, a test's server listens on loopback."""
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
    monkeypatch.setattr(listener, "EVERYWHERE", listener.LOOPBACK)
    monkeypatch.setattr(listener, "lan_addresses", lambda: ["192.168.1.20"])


class Served:
    """A campaign's page on a real server, in a thread."""

    def __init__(self, table, settings):
        self.table, self.reports, started = table, [], Queue()
        arguments = (table.path, settings, started.put, self.reports.append)
        self._thread = Thread(target=serve_page, args=arguments, daemon=True)
        self._thread.start()
        self._server = started.get(timeout=PATIENCE)
        self.listener, self.feed = self._server.listener, self._server.feed
        self.url, self.port = self.listener.links.here, self.listener.socket.getsockname()[1]
        self.client = httpx.Client(base_url=self.url, timeout=PATIENCE, trust_env=False)

    def get(self, path="", **options):
        return self.client.get(path, **options)

    def path_of(self, name):
        seats = self.table.json("seats")
        return seats["gm"] if name == "gm" else seats["players"][name]

    def link_of(self, name):
        return f"http://127.0.0.1:{self.port}{self.path_of(name)}"

    def post(self, name, line, id=None, **options):
        return self.client.post(
            f"{self.link_of(name)}lines", json={"line": line, "id": id}, **options
        )

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    def stop(self):
        self._server.stop()
        self._thread.join(PATIENCE)
        self.client.close()


@pytest.fixture
def serve():
    servers = []

    def start(table, port=0, **settings):
        servers.append(Served(table, PageSettings(port, **settings)))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def heist(table):
    table.play("add Kira playbook=pilot hack=1", "add Dex playbook=muscle", "clock new Alarm 6")
    table.play("session start The Vault")
    return table


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        lacking("Chromium")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET_CHROMIUM)


@pytest.fixture
def visit(browser):
    """Opens a page, and fails the test if it has an error or asks anything of another host."""
    pages, faults = [], []

    def open_page(served, size, seat=None, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        pages.append(page := browser.new_page(viewport=viewport, **options))
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        url = served.link_of(seat) if seat else served.url
        own = (url, "data:")
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.set_default_timeout(PATIENCE * 1000)
        page.goto(url)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults
