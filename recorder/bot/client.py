"""The bot: its connection, and the one way in which it answers a member."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import tasks

from recorder.app.campaign_thread import CampaignThread
from recorder.app.channel import answering, limits
from recorder.app.channel.forms import Form
from recorder.app.channel.messages import Button, Message
from recorder.app.channel.table import ChannelTable, Member
from recorder.bot.components import (
    LastingButton,
    answers_in,
    button_of,
    files_of,
    modal_of,
    view_of,
)
from recorder.bot.publisher import TICK_SECONDS, Publisher
from rules.core.base import Id
from rules.errors import Problem

T = TypeVar("T")

PATIENCE_SECONDS = limits.SECONDS_TO_ANSWER / 2
"""For an answer that cannot be deferred. The rest of the time is for the way there and back."""
_BUSY = Message("The table is busy just now, and nothing was recorded. Try again.")


class Bot(discord.Client):
    def __init__(self, campaign: Path, report: Callable[[str], None]) -> None:
        super().__init__(
            # The bot hears of messages only to learn that its board is deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.tree = app_commands.CommandTree(
            self, allowed_contexts=app_commands.AppCommandContext(guild=True)
        )
        self.table = ChannelTable(campaign, report)
        self.thread = CampaignThread(self.table.follower)
        look = partial(self.thread.work, self.table.shown)
        self.publisher = Publisher(self, look, self.table.follower.own_templates, report)

    async def setup_hook(self) -> None:
        self.add_dynamic_items(LastingButton)
        await self.tree.sync()

    async def on_ready(self) -> None:
        self.publisher.check_the_board()
        if not self._ticking.is_running():
            self._ticking.start()

    @tasks.loop(seconds=TICK_SECONDS)
    async def _ticking(self) -> None:
        self.publisher.tick()

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.publisher.note_deleted({event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.publisher.note_deleted(event.message_ids)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type == discord.InteractionType.modal_submit and interaction.data:
            await self.press(interaction, button_of(str(interaction.data.get("custom_id"))))

    async def press(self, interaction: discord.Interaction, button: Button) -> None:
        """Answer a button, or the form that it has opened."""
        answers, id = dict(answers_in(interaction.data)), str(interaction.id)
        job = partial(self.table.buttons.pressed, button=button, answers=answers, id=id)
        await (self.ask if button.does == "form" else self.answer)(interaction, job)

    def for_a_seat(
        self, interaction: discord.Interaction, job: Callable[[Id], T]
    ) -> Awaitable[T | Message]:
        """Run a job for the member's seat, on the campaign's thread. A problem is an answer."""

        def work() -> T | Message:
            seat = None
            try:
                return job(seat := self.table.seat_of(member_of(interaction)))
            except Problem as problem:
                return answering.to_a_problem(problem, seat)

        return self.thread.work(work)

    async def answer(self, interaction: discord.Interaction, job: Callable[[Id], object]) -> None:
        await self.answer_later(interaction, partial(self.for_a_seat, interaction, job))

    async def answer_later(
        self, interaction: discord.Interaction, make: Callable[[], Awaitable[object]]
    ) -> None:
        """Defer, and only then work. A public deferral would make the answer public too."""
        try:
            await interaction.response.defer(ephemeral=True, thinking=True)
        except discord.HTTPException:
            return  # Discord has told the member that it failed, so nothing may be recorded.
        message = await make()
        assert isinstance(message, Message)
        self.publisher.nudge()
        with suppress(discord.HTTPException):  # What was recorded is posted all the same.
            await interaction.edit_original_response(
                content=message.text,
                view=view_of(message.buttons),
                attachments=files_of(message.file),
            )

    async def ask(
        self, interaction: discord.Interaction, job: Callable[[Id], Message | Form]
    ) -> None:
        """Open a form, which cannot be deferred. The job must record nothing."""
        made = await self.soon(interaction, job) or _BUSY
        with suppress(discord.HTTPException):
            if isinstance(made, Form):
                await interaction.response.send_modal(modal_of(made))
            else:
                view = view_of(made.buttons)
                await interaction.response.send_message(made.text, view=view, ephemeral=True)

    async def soon(
        self, interaction: discord.Interaction, job: Callable[[Id], T]
    ) -> T | Message | None:
        """The job's result, or None if waiting for it would miss Discord's deadline."""
        with suppress(TimeoutError):
            return await asyncio.wait_for(self.for_a_seat(interaction, job), PATIENCE_SECONDS)
        return None


def member_of(interaction: discord.Interaction) -> Member:
    return Member(interaction.user.id, interaction.channel_id or 0)
