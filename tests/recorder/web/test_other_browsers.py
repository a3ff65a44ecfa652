"""The main path in Firefox and in WebKit, each through its maker's own driver."""

import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.needs import lacking
from tests.recorder.terminal.prompt.screen import PATIENCE


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


class Firefox:
    def __init__(self, driver):
        self.go, self._driver = driver.navigate, driver

    def find(self, path):
        return self._driver.find_element("xpath", path)

    def click(self, path):
        self.find(path).click()

    def type(self, path, text):
        self.find(path).send_keys(text)


class WebKit:
    """The few commands of the WebDriver standard that the test needs."""

    def __init__(self, client):
        self._client, self._session = client, ""
        timeouts = {"implicit": PATIENCE * 1000}
        started = self._send("session", capabilities={"alwaysMatch": {"timeouts": timeouts}})
        self._session = f"session/{started['sessionId']}/"

    def _send(self, command, **body):
        answer = self._client.post(self._session + command, json=body)
        assert answer.is_success, (body, answer.text)
        return answer.json()["value"]

    def go(self, url):
        self._send("url", url=url)

    def find(self, path):
        return next(iter(self._send("element", using="xpath", value=path).values()))

    def click(self, path):
        self._send(f"element/{self.find(path)}/click")

    def type(self, path, text):
        self._send(f"element/{self.find(path)}/value", text=text)


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or lacking("firefox-esr")
    marionette = pytest.importorskip("marionette_driver.marionette")
    driver = marionette.Marionette(
        bin=program,
        port=_free_port(),
        headless=True,
        workspace=str(folder),
        gecko_log=str(folder / "log"),
    )
    driver.start_session()
    driver.timeout.implicit = PATIENCE
    try:
        yield Firefox(driver)
    finally:
        driver.quit(in_app=False, clean=True)


@contextmanager
def webkit(folder):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        lacking("webkit2gtk-driver and xvfb")
    port = _free_port()
    command = ["xvfb-run", "-a", "-s", "-screen 0 1280x900x24", "WebKitWebDriver", f"--port={port}"]
    environment = os.environ | {"HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen(command, env=environment, stderr=log, start_new_session=True) as driver,
        httpx.Client(
            base_url=f"http://127.0.0.1:{port}", timeout=2 * PATIENCE, trust_env=False
        ) as client,
    ):
        try:
            deadline = time.monotonic() + PATIENCE
            while time.monotonic() < deadline:
                with suppress(httpx.ConnectError):
                    client.get("status")
                    break
                time.sleep(0.05)
            yield WebKit(client)
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


@pytest.mark.parametrize("start", [firefox, webkit])
def test_from_an_empty_seat_to_a_recap(table, serve, tmp_path, start):
    served = serve(table, seats=True)
    with start(tmp_path) as browser:
        find, click = browser.find, browser.click

        def fill_in(button, text="", *faces, part="main"):
            click(f"//{part}//button[span='{button}']")
            if text:
                browser.type("//dialog//input[@dir='auto']", text)
            for face in faces:
                click(f"//dialog//button[@aria-label='A {face}']")
            click("//dialog//button[@class='main']")
            find("//dialog[@id='form'][not(@open)]")

        def sit(name):
            browser.go(served.link_of(name))
            find("//body[@data-link='live']")

        sit("gm")
        fill_in("Add a character", "Kira")
        find("//*[@id='cast']//bdi[.='Kira']")
        fill_in("Start session")
        sit("kira")
        fill_in("Doctor", "", 4, 5)
        find("//*[@id='pinned']//*[@class='verdict'][.='partial']")
        sit("gm")
        fill_in("Harm", "Shot")
        find("//*[@id='undo'][contains(., 'Shot')]")
        sit("kira")
        fill_in("Resist", "", 5, 3)
        find("//*[@id='panel-vitals']//p[.='Stress 3']")
        sit("gm")
        fill_in("End session")
        click("//button[.='Download']")
        find("//*[@id='pane']//a[@href='download/recap?session=1']")
    assert table.character("kira").harm["1"] == ["Shot"]
    assert [entry["by"] for entry in table.json("log")[-4:]] == ["kira", None, "kira", None]
