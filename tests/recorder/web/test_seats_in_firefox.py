"""The main path in Firefox, which Mozilla's own driver can steer as Debian builds it."""

import shutil
import socket

import pytest

from tests.needs import lacking
from tests.recorder.terminal.prompt.screen import PATIENCE


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox") or lacking("firefox-esr")
    marionette = pytest.importorskip("marionette_driver.marionette")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = marionette.Marionette(
        bin=program,
        port=port,
        headless=True,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "log"),
    )
    driver.start_session()
    driver.timeout.implicit = PATIENCE
    yield driver
    driver.quit(in_app=False, clean=True)


def test_a_roll_its_consequence_and_resistance(heist, serve, firefox):
    served = serve(heist, seats=True)

    def find(path):
        return firefox.find_element("xpath", path)

    def tap(name):
        find(f"//main//button[span='{name}']").click()

    def submit(*faces):
        for face in faces:
            find(f"//dialog//button[@aria-label='A {face}']").click()
        find("//dialog//button[@class='main']").click()
        find("//dialog[not(@open)]")

    def sit(name):
        firefox.navigate(served.link_of(name))
        find("//body[@data-link='live']")

    sit("kira")
    tap("Hack")
    find("//dialog//label[contains(., 'Push ·')]").click()
    find("//dialog//*[@class='aid'][contains(., '2 dice: Hack 1, push')]")
    submit(4, 2)
    find("//*[@id='latest']//*[@class='verdict'][.='partial']")
    sit("gm")
    tap("Harm")
    find("//dialog//label[starts-with(., 'What harm')]/input").send_keys("Shot")
    submit()
    find("//*[@id='log']//li[1][contains(., 'Shot')]")
    sit("kira")
    tap("Resist")
    submit(5, 3)
    find("//*[@id='own']//*[contains(@class, 'gauge')]//b[.='3']")
    assert heist.character("kira").harm["1"] == ["Shot"]
    assert [entry["by"] for entry in heist.json("log")[-3:]] == ["kira", None, "kira"]
