"""`discord setup` and starting the bot, against a mock of Discord's API on loopback."""

import io
import os
import signal
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import discord
import pytest
from yarl import URL

from recorder.app.channel.binding import TOKEN_VARIABLE, token_for
from recorder.app.channel.ledger import the_only_bot
from recorder.terminal import discord_bot
from tests.recorder.bot.mock_api import TOKEN, MockApi
from tests.recorder.terminal.prompt.screen import CREWLOG, PATIENCE

_TO_THE_MOCK = """
import discord, yarl
discord.http.Route.BASE = "http://{0}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://{0}/")
"""


@pytest.fixture(autouse=True)
def api(monkeypatch, tmp_path_factory):
    """This process and the bot's own are both led to the mock."""
    with closing(MockApi()) as mock:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{mock.address}")
        gateway = URL(f"ws://{mock.address}/")
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        folder = tmp_path_factory.mktemp("site")
        (folder / "sitecustomize.py").write_text(_TO_THE_MOCK.format(mock.address))
        monkeypatch.setenv("PYTHONPATH", str(folder))
        monkeypatch.delenv(TOKEN_VARIABLE, raising=False)
        yield mock


def set_up(table, monkeypatch, pasted):
    monkeypatch.setattr(sys, "stdin", io.StringIO(pasted))
    return table.shell("discord", "setup")


def test_setup_keeps_the_token_privately_and_invites_with_the_least_permissions(table, monkeypatch):
    status, out, errors = set_up(table, monkeypatch, f" {TOKEN}\n")
    link = next(line for line in out.splitlines() if line.startswith("https://discord.com/oauth2"))
    asked = parse_qs(urlsplit(link).query)
    granted = discord.Permissions(int(asked["permissions"][0]))
    assert (status, errors, asked["client_id"], token_for(table.path)) == (0, "", ["42"], TOKEN)
    assert {name for name, is_on in granted if is_on} == {
        *("read_messages", "send_messages", "embed_links", "attach_files"),
        *("read_message_history", "pin_messages"),
    }
    table.play("export -o all.jsonl")
    files = [*Path().rglob("*"), *Path(os.environ["XDG_STATE_HOME"]).rglob("*")]
    (kept,) = (one for one in files if one.is_file() and TOKEN.encode() in one.read_bytes())
    assert TOKEN not in out and kept.suffix == ".discord-token"
    assert sys.platform == "win32" or kept.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("pasted", ["", "two words", "tökén", "a.wrong-token"])
def test_a_wrong_token_is_refused_and_not_kept(table, monkeypatch, pasted):
    status, _, errors = set_up(table, monkeypatch, pasted)
    assert status == 1 and "token" in errors and (not pasted or pasted not in errors)
    assert "discord setup" in table.shell("discord")[2]


def test_no_network_is_told_plainly(table, monkeypatch, api):
    api.close()
    status, _, errors = set_up(table, monkeypatch, TOKEN)
    assert status == 1 and "cannot be reached" in errors


@pytest.mark.parametrize("line", ["discord", "play --discord", "serve --discord"])
def test_without_the_token_or_the_extra_it_says_what_to_do(table, monkeypatch, line):
    status, _, errors = table.shell(*line.split())
    assert status == 1 and "discord setup" in errors and TOKEN_VARIABLE in errors
    monkeypatch.setattr(discord_bot, "find_spec", lambda name: None)
    status, _, errors = table.shell(*line.split())
    assert status == 1 and "[discord]" in errors


def test_a_revoked_token_ends_the_bot_and_a_second_bot_is_refused(table, monkeypatch):
    monkeypatch.setenv(TOKEN_VARIABLE, "a.revoked-token")
    status, out, errors = table.shell("discord")
    assert status == 1 and "type /gm" in out and "does not take the bot's token" in errors
    with the_only_bot(table.path):
        assert "running already" in table.shell("discord")[2]


@contextmanager
def running(table, *words):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([*CREWLOG, "--campaign", table.path, *words], text=True, **pipes) as one:
        try:
            yield one
        finally:
            one.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="It sends a signal.")
@pytest.mark.parametrize("line", ["discord", "serve --port 0 --discord"])
def test_it_connects_with_no_privileged_intent_and_stops_at_ctrl_c(table, monkeypatch, api, line):
    monkeypatch.setenv(TOKEN_VARIABLE, TOKEN)
    with running(table, *line.split()) as process:
        is_ready = api.is_ready.wait(PATIENCE)
        process.send_signal(signal.SIGINT)
        heard, _ = process.communicate(timeout=PATIENCE)
    assert is_ready and process.returncode == 0, heard
    assert "type /gm" in heard and "Warning" not in heard and "Traceback" not in heard
    assert api.intents == discord.Intents(guilds=True, guild_messages=True).value
    assert sorted(api.commands) == ["do", "gm", "odds", "player", "recap", "roll", "sheet"]


def test_at_the_prompt_a_revoked_token_is_a_warning_and_play_goes_on(table, monkeypatch, api):
    monkeypatch.setenv(TOKEN_VARIABLE, TOKEN)
    api.closing_code, heard = 4004, ""
    with running(table, "play", "--discord") as process:
        for _ in range(PATIENCE * 10):
            time.sleep(0.1)
            print("note Still here", file=process.stdin, flush=True)
            while (line := process.stdout.readline()) and "Still here" not in line:
                heard += line
            if "bot has stopped" in heard and "bot's token" in heard:
                break
        process.communicate("quit\n", PATIENCE)
    assert "bot's token" in heard and "Traceback" not in heard and process.returncode == 0
