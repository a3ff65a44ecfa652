"""The slash commands. Discord shows each one's docstring."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, cast

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from recorder.app.channel import answering
from recorder.app.channel.controls import ROLLS, menu, rolls_of
from recorder.app.channel.forms import Form
from recorder.app.channel.messages import Message
from recorder.app.channel.table import ChannelTable
from recorder.app.following import Sight
from recorder.app.seats.keys import seated
from recorder.app.seats.taps import Tap
from recorder.bot.client import Bot, member_of
from recorder.bot.troubles import missing_in
from rules import names
from rules.core.base import Id
from rules.errors import Problem, Refusal
from rules.wording import series


def bot_for(campaign: Path, report: Callable[[str], None]) -> Bot:
    bot = Bot(campaign, report)
    commands: list[app_commands.Command[Any, ..., None]] = [
        do,
        roll,
        sheet,
        odds,
        recap,
        gm,
        player,
    ]
    for command in commands:
        bot.tree.add_command(command)
    return bot


def _bot(interaction: Interaction) -> Bot:
    return cast(Bot, interaction.client)


def _table(interaction: Interaction) -> ChannelTable:
    return _bot(interaction).table


async def _offer(
    interaction: Interaction, texts: Callable[[Sight, Id], list[str]]
) -> list[Choice[str]]:
    found = await _bot(interaction).soon(
        interaction, lambda seat: texts(_table(interaction).look(), seat)
    )
    # Typing on after a choice sends its name, so each name is its value.
    return [Choice(name=text, value=text) for text in found] if isinstance(found, list) else []


async def _lines(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _offer(interaction, lambda sight, seat: answering.completed(sight, seat, typed))


async def _rolls(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _offer(interaction, lambda *at: answering.choices(rolls_of(*at), typed))


async def _sheets(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _offer(
        interaction, lambda *at: answering.choices(answering.sheets_for(*at), typed)
    )


async def _characters(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _offer(
        interaction, lambda sight, _: answering.choices(seated(sight.players.state).values(), typed)
    )


@app_commands.command()
@app_commands.describe(line="What happens, as you would say it: hack push, or stress 2")
@app_commands.autocomplete(line=_lines)
async def do(interaction: Interaction, line: str) -> None:
    """Record any line. Only you see the answer."""
    follower, tap = _table(interaction).follower, Tap(line, str(interaction.id))
    await _bot(interaction).answer(
        interaction, lambda seat: answering.to_a_line(follower, seat, tap)
    )


@app_commands.command()
@app_commands.describe(what="An action or a move. Leave it out to see them all")
@app_commands.autocomplete(what=_rolls)
async def roll(interaction: Interaction, what: str = "") -> None:
    """Roll the dice, with a form for whatever helps."""

    def form(seat: Id) -> Message | Form:
        sight = _table(interaction).look()
        if not what:
            return menu(sight, seat, ROLLS)
        control = names.find(what, rolls_of(sight, seat).items(), "roll")
        return _table(interaction).buttons.form(seat, control)

    await _bot(interaction).ask(interaction, form)


@app_commands.command()
@app_commands.describe(who="Whose, if not your own")
@app_commands.autocomplete(who=_sheets)
async def sheet(interaction: Interaction, who: str = "") -> None:
    """See a sheet."""
    look = _table(interaction).look
    await _bot(interaction).answer(interaction, lambda seat: answering.sheet(look(), seat, who))


@app_commands.command()
@app_commands.describe(what="An action or a move, or a line such as hack push")
@app_commands.autocomplete(what=_rolls)
async def odds(interaction: Interaction, what: str) -> None:
    """See a roll's chances before you make it."""
    look = _table(interaction).look
    await _bot(interaction).answer(interaction, lambda seat: answering.odds(look(), seat, what))


@app_commands.command()
@app_commands.describe(session="Its number, if not the latest")
async def recap(interaction: Interaction, session: int | None = None) -> None:
    """Read a session's recap, and get its PDF."""
    bot, table = _bot(interaction), _table(interaction)

    async def printed() -> Message:
        found = await bot.for_a_seat(interaction, lambda seat: (table.look(), seat))
        if isinstance(found, Message):
            return found
        try:
            return await bot.publisher.printed(*found, session)
        except Problem as problem:
            return answering.to_a_problem(problem, found[1])

    await bot.answer_later(interaction, printed)


@app_commands.command()
@app_commands.describe(code="The code that crewlog shows in your terminal")
async def gm(interaction: Interaction, code: str) -> None:
    """Become the GM, and make this the table's channel."""
    is_text = isinstance(interaction.channel, discord.TextChannel)
    missing = [name for name in missing_in(interaction.app_permissions) if name != "Pin Messages"]

    def bind() -> Message:
        try:
            if not is_text:
                raise Refusal("The table needs a text channel, and not a thread.")
            if missing:
                raise Refusal(f"The bot lacks {series(missing)} here.", "Give it that first.")
            return _table(interaction).bind(member_of(interaction), code)
        except Problem as problem:
            return answering.to_a_problem(problem, None)

    bot = _bot(interaction)
    await bot.answer_later(interaction, lambda: bot.thread.work(bind))


@app_commands.command()
@app_commands.describe(member="Who plays", character="Whom. Leave it out to take their seat away")
@app_commands.autocomplete(character=_characters)
async def player(interaction: Interaction, member: discord.User, character: str = "") -> None:
    """For the GM: give a member a character."""
    give = _table(interaction).give
    await _bot(interaction).answer(interaction, lambda seat: give(seat, member.id, character))
