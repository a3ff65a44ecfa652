"""Checking a bot's token with Discord, and the link that invites the bot to a server."""

import asyncio

import discord

from recorder.bot.running import troubles_as_problems
from recorder.bot.troubles import NEEDED
from rules.errors import Problem


def invitation_for(token: str) -> tuple[str, str]:
    """The bot's name, and the link."""

    async def application() -> discord.AppInfo:
        async with discord.Client(intents=discord.Intents.none()) as client:
            try:
                await client.login(token)
            except discord.LoginFailure:
                raise Problem(
                    "Discord does not take that token.",
                    "It is under Bot, Reset Token, and is not the client secret or the public key.",
                ) from None
            assert client.application
            return client.application

    with troubles_as_problems():
        found = asyncio.run(application())
    if found.interactions_endpoint_url:
        raise Problem(
            f"Discord sends the commands of {found.name} to a web address, and not to the bot.",
            "Clear its Interactions Endpoint URL, or make another application.",
        )
    return found.name, discord.utils.oauth_url(found.id, permissions=NEEDED)
