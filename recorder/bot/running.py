"""Running the bot until it is stopped, with whatever ends it as a message for the GM."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import aiohttp
import discord

from recorder.app.channel.binding import token_for
from recorder.app.channel.ledger import the_only_bot
from recorder.bot.slash_commands import bot_for
from recorder.bot.troubles import TOKEN_REFUSED
from rules.errors import Problem

_AUTHENTICATION_FAILED = 4004
_CANCEL_SECONDS = 0.1


def run_bot(
    campaign: Path,
    report: Callable[[str], None],
    started: Callable[[Callable[[], object]], None] = lambda stop: None,
) -> None:
    """`started` gets a function that stops the bot from any thread. Ctrl-C stops it too."""

    async def run() -> None:
        bot, loop, is_stopped = (
            bot_for(campaign, report),
            asyncio.get_running_loop(),
            asyncio.Event(),
        )
        started(lambda: loop.call_soon_threadsafe(is_stopped.set))
        with closing(bot.thread):
            async with bot:
                # The library can swallow a cancellation, so Ctrl-C must reach a task of our own.
                running = asyncio.create_task(bot.start(token_for(campaign)))
                running.add_done_callback(lambda _: is_stopped.set())
                try:
                    await is_stopped.wait()
                    if running.done():
                        running.result()
                finally:
                    while running.cancel():
                        await asyncio.wait([running], timeout=_CANCEL_SECONDS)

    with the_only_bot(campaign), troubles_as_problems(), suppress(KeyboardInterrupt):
        asyncio.run(run())


@contextmanager
def troubles_as_problems() -> Iterator[None]:
    # The library's warnings, such as that of having no voice, mean nothing to a GM.
    logging.getLogger("discord").setLevel(logging.ERROR)
    logging.getLogger("discord.client").addFilter(lambda said: "reconnect" not in str(said.msg))
    try:
        yield
    except discord.LoginFailure:
        raise Problem(TOKEN_REFUSED) from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise Problem(TOKEN_REFUSED) from None
        raise Problem(f"Discord has shut the bot out (code {error.code}).", "Try again.") from None
    except discord.HTTPException as error:
        raise Problem(f"Discord has refused the bot: {error.text}", "Try again later.") from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound):
        raise Problem("Discord cannot be reached.", "Check the network, and try again.") from None
