"""The terminal's part in the Discord bot: setting it up, and showing the GM's code."""

import sys
from getpass import getpass
from importlib.util import find_spec

from recorder.app.channel.binding import BindingFile, keep_token, token_for
from recorder.app.channel.ledger import the_only_bot
from recorder.app.handle import CampaignHandle
from recorder.app.outcome import BotSettings
from recorder.terminal.console import Console
from recorder.text.blocks import Span
from rules.errors import Problem

_STEPS = (
    "1. Open https://discord.com/developers/applications, and choose New Application.",
    "2. Give it a name, which the bot will have. Under Bot, leave every intent off.",
    "3. There, choose Reset Token, and copy the token.",
)


def set_up(console: Console, campaign: CampaignHandle) -> None:
    _check_the_extra()
    from recorder.bot.invitation import invitation_for

    path, out = campaign.file.path, console.out
    for step in _STEPS:
        out.say(step, hang=3)
    out.say("4. Paste it here, and press Enter. It is not shown.", hang=3)
    out.flush()
    try:
        token = (getpass("Token: ") if sys.stdin.isatty() else sys.stdin.readline()).strip()
    except EOFError:
        token = ""
    if not (token.isascii() and token.isprintable() and token and " " not in token):
        raise Problem("That is no token.", "Run `crewlog discord setup` again, and paste it alone.")
    name, link = invitation_for(token)
    keep_token(path, token)
    out.say()
    out.say(f"Discord knows the bot as {name}. Open this to invite it to your server:")
    out.say(Span(link, "strong"))
    out.say("Then run `crewlog discord`.")


def get_ready(console: Console, campaign: CampaignHandle, settings: BotSettings) -> None:
    """Refuse if the bot cannot start. Otherwise show the GM's code, if one is needed."""
    _check_the_extra()
    file = campaign.file
    token_for(file.path)
    founding = file.founding()
    with the_only_bot(file.path):
        code = BindingFile(file.path).with_a_code(founding, anyway=settings.new_code).code
    if code:
        console.out.say(
            "In the table's Discord channel, type /gm and give this code: ",
            Span(f"{code[:5]}-{code[5:]}", "strong"),
        )
    else:
        console.out.say("The Discord bot is starting, and its channel will catch up.")
    console.out.flush()


def _check_the_extra() -> None:
    if not find_spec("discord"):
        raise Problem(
            "The Discord bot needs discord.py, which is not installed.",
            "Install crewlog again as `'.[discord]'`, with the same uv, pipx or pip command.",
        )
