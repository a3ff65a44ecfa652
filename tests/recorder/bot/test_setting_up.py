"""`discord setup` and starting the bot, against a mock of Discord's API on loopback."""

import io
import json
import os
import subprocess
import sys
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from recorder.app.channel.binding import TOKEN_VARIABLE, token_for
from recorder.app.channel.ledger import the_only_bot
from recorder.terminal import discord_bot
from tests.recorder.terminal.prompt.screen import CREWLOG, PATIENCE

TOKEN = "an.invented-token"
_USER = {"id": "42", "username": "crewlog", "discriminator": "0", "avatar": None}
_APPLICATION = {
    **{"id": "42", "name": "Our Table", "description": "", "icon": None, "verify_key": ""},
    **{"bot_public": False, "bot_require_code_grant": False, "owner": _USER, "flags": 0},
}


class _Api(BaseHTTPRequestHandler):
    def do_GET(self):
        is_known = self.headers["Authorization"] == f"Bot {TOKEN}"
        found = _APPLICATION if "applications" in self.path else _USER
        body = json.dumps(found if is_known else {"message": "401: Unauthorized"}).encode()
        self.send_response(200 if is_known else 401)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def api(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), _Api) as mock:
        Thread(target=mock.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{mock.server_port}")
        monkeypatch.delenv(TOKEN_VARIABLE, raising=False)
        yield mock
        mock.shutdown()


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
    api.shutdown()
    api.server_close()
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


def test_at_the_prompt_a_revoked_token_is_a_warning_and_play_goes_on(table, tmp_path, api):
    (tmp_path / "sitecustomize.py").write_text(
        "import sys\n"
        "if 'recorder.bot.child' in sys.orig_argv:\n"
        "    import discord\n"
        f"    discord.http.Route.BASE = 'http://127.0.0.1:{api.server_port}'\n"
    )
    settings = os.environ | {TOKEN_VARIABLE: "a.revoked-token", "PYTHONPATH": str(tmp_path)}
    command = [*CREWLOG, "--campaign", table.path, "play", "--discord"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, env=settings, text=True, **pipes) as process:
        heard = ""
        for _ in range(PATIENCE * 10):
            time.sleep(0.1)
            print("note Still here", file=process.stdin, flush=True)
            while "Still here" not in (line := process.stdout.readline()):
                heard += line
            if "bot has stopped" in heard and "bot's token" in heard:
                break
        process.communicate("quit\n", PATIENCE)
    assert "bot's token" in heard and "Traceback" not in heard and process.returncode == 0
