"""What the bot needs of Discord, and what the GM is told when it does not get it."""

import discord

from recorder.app.channel.binding import TOKEN_VARIABLE
from rules.wording import series

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    pin_messages=True,
)
TOKEN_REFUSED = (
    "Discord does not take the bot's token. Run `crewlog discord setup` for a new one, and check"
    f" that {TOKEN_VARIABLE} holds no old one."
)
OUT_OF_THE_CHANNEL = (
    "The bot cannot see the table's channel. Invite it again, or bind another with"
    " `crewlog discord --new-code`."
)
_SHOWN_AS = {"read_messages": "view_channel"}


def missing_in(granted: discord.Permissions) -> list[str]:
    """The permissions that are needed and not granted, by the names that Discord shows."""
    missing = (_SHOWN_AS.get(name, name) for name, is_on in NEEDED & ~granted if is_on)
    return [name.replace("_", " ").title() for name in missing]


def lacking(channel: object) -> str:
    if not isinstance(channel, discord.TextChannel):
        return OUT_OF_THE_CHANNEL
    missing = series(missing_in(channel.permissions_for(channel.guild.me))) or "a permission"
    return (
        f"The bot lacks {missing} in #{channel.name}. The channel will catch up once it has that."
    )
