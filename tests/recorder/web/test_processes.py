"""`serve` and `play --serve` as the GM runs them."""

import re
import signal
import subprocess
from contextlib import closing

import httpx
import psutil
import pytest

from recorder.web.server import Server
from tests.recorder.terminal.prompt.screen import CREWLOG, CTRL_C, PATIENCE, Screen


def started(table, *command):
    screen = Screen([*CREWLOG, "--campaign", table.path, *command, "--port", "0"])
    return screen.shows("--lan lets phones in"), re.search(r"http://\S+", screen.text)[0]


def stream_of(url):
    return httpx.stream("GET", f"{url}events", timeout=PATIENCE, trust_env=False)


def test_ctrl_c_stops_the_server_quietly_with_a_page_open(heist):
    screen, url = started(heist, "serve")
    with closing(screen), stream_of(url) as stream:
        lines = stream.iter_lines()
        assert any("Kira" in line for line in lines)
        assert screen.type(CTRL_C).exit_status() == 0
    assert screen.text.removesuffix("^C").strip().endswith("Ctrl-C stops it.")


@pytest.mark.parametrize("ending", ["quit", "kill"])
def test_the_prompts_page_survives_ctrl_c_and_goes_when_the_prompt_does(heist, ending):
    screen, url = started(heist, "play", "--serve")
    with closing(screen), stream_of(url) as stream:
        lines = stream.iter_lines()
        screen.has_line("›").type(f"oops{CTRL_C}tick alarm 4\r")
        assert any("Alarm: 4 of 6" in line for line in lines)
        if ending == "quit":
            assert screen.type("quit\r").exit_status() == 0
        else:
            screen.child.kill(signal.SIGKILL)
        assert "event: board" not in list(lines)


def test_a_piped_prompt_serves_the_page_until_its_input_ends(heist):
    command = [*CREWLOG, "--campaign", heist.path, "play", "--serve", "--port", "0"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as prompt:
        url = re.search(r"http://\S+", prompt.stdout.readline().decode())[0]
        with stream_of(url) as stream:
            lines = stream.iter_lines()
            prompt.stdin.write(b"tick alarm 4\n")
            prompt.stdin.flush()
            assert any("Alarm: 4 of 6" in line for line in lines)
            prompt.communicate(timeout=PATIENCE)
            assert "event: board" not in list(lines)
    assert prompt.returncode == 0


def test_the_prompt_says_when_the_pages_process_dies(heist):
    screen, _ = started(heist, "play", "--serve")
    with closing(screen):
        screen.has_line("›")
        for child in psutil.Process(screen.child.pid).children():
            child.kill()
        screen.shows("The page's server has stopped").type("tick alarm\r").shows("0 → 1/6")


def test_the_prompt_shows_a_players_entry_and_offers_its_consequences(heist):
    screen, url = started(heist, "play", "--serve", "--seats")
    with closing(screen):
        screen.has_line("›")
        seat = url.rstrip("/") + heist.json("seats")["players"]["kira"]
        posted = {"line": "kira hack 4", "id": 1}
        entry = httpx.post(f"{seat}lines", json=posted, trust_env=False).json()["entry"]
        screen.shows(f"#{entry} from Kira", "PARTIAL", "For Kira:").type("1")
        screen.until(lambda: screen.line.startswith("› harm kira"))


def test_host_makes_a_campaign_in_an_empty_folder_and_opens_the_gms_seat(open_table, monkeypatch):
    def browse(link):
        pages.append(httpx.get(link, timeout=PATIENCE, trust_env=False).text)
        servers[-1].stop()

    def until_stopped(server):
        servers.append(server)
        serving(server)

    pages, servers, serving = [], [], Server.until_stopped
    monkeypatch.setattr("webbrowser.open", browse)
    monkeypatch.setattr(Server, "until_stopped", until_stopped)
    table = open_table(name="the-long-haul.crewlog")
    table.path = None  # The shell must look in the folder, as a GM's does.
    for words in (["The Long Haul", "--game", "squad"], []):
        status, said, complaint = table.shell("host", *words, "--port", "0")
        assert (status, complaint) == (0, "")
        assert 'data-seat="gm"' in pages[-1] and "192.168.1.20" in said
    assert (table.state.name, table.entry, len(pages)) == ("The Long Haul", 1, 2)
    status, _, complaint = table.shell("host", "Another", "--game", "sv")
    assert status and "has a campaign already: The Long Haul" in complaint
