"""Bringing the channel to what it should show, one request at a time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord
from msgspec.structs import replace

from recorder.app.channel import answering
from recorder.app.channel.ledger import Posted
from recorder.app.channel.messages import Message
from recorder.app.channel.showing import BOARD, Step, Wanted, steps_to
from recorder.app.channel.table import Shown
from recorder.app.following import Sight
from recorder.bot.components import embeds_of, files_of, view_of
from recorder.bot.troubles import OUT_OF_THE_CHANNEL, TOKEN_REFUSED, lacking
from rules.core.base import CREW, Id
from rules.errors import Problem

TICK_SECONDS = 0.25
_BOARD_TICKS = 6
"""How long the board waits after an edit, so that a burst of lines makes one more."""
_RETRY_TICKS, _REFUSED_TICKS = 20, 120
_UNKNOWN_MESSAGE = 10008
_LOOKS_AHEAD = 50


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        look: Callable[[], Awaitable[Shown | None]],
        templates: Path | None,
        report: Callable[[str], None],
    ) -> None:
        self._client, self._look, self._templates, self._report = client, look, templates, report
        self._shown: Shown | None = None
        self._is_settled = self._is_behind = self._has_seen_the_board = False
        self._running: asyncio.Task[None] | None = None
        self._printing: asyncio.Task[None] | None = None
        self._printed: dict[str, tuple[str, bytes] | None] = {}
        self._board_waits = self._retry_waits = 0
        self._trouble, self._printer = "", asyncio.Lock()

    def tick(self) -> None:
        self._board_waits = max(0, self._board_waits - 1)
        self._retry_waits = max(0, self._retry_waits - 1)
        if not self._retry_waits:
            self.nudge()

    def nudge(self) -> None:
        """Look now, since the campaign may have changed."""
        self._is_behind = True
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._catch_up())

    def check_the_board(self) -> None:
        """Edit the board, to learn whether it is still there."""
        self._has_seen_the_board = self._is_settled = False

    def note_deleted(self, message_ids: set[int]) -> None:
        board = self._shown.ledger.posted.get(BOARD) if self._shown else None
        if board and board.message in message_ids:
            self.check_the_board()

    async def _catch_up(self) -> None:
        try:
            while self._is_behind:
                self._is_behind, shown = False, await self._look()
                self._is_settled &= shown is self._shown
                self._shown = shown
                while shown and not (self._is_settled or self._is_behind):
                    if not await self._step(shown):
                        break
            self._recovered()
        except Problem as problem:
            self._pause(f"The channel is paused. {problem}", _RETRY_TICKS)
        except discord.HTTPException as error:
            is_refused = error.status in (401, 403, 404)
            self._pause(self._why(error), _REFUSED_TICKS if is_refused else _RETRY_TICKS)
        except (aiohttp.ClientError, OSError):
            self._pause("Discord cannot be reached. The channel will catch up.", _RETRY_TICKS)
        except Exception:
            self._retry_waits = _REFUSED_TICKS  # Or a fault of ours would fill the terminal.
            raise

    def _why(self, error: discord.HTTPException) -> str:
        if error.status == 401:
            return TOKEN_REFUSED
        if error.status in (403, 404) and self._shown:
            return lacking(self._client.get_channel(self._shown.binding.channel))
        return f"Discord has a fault (status {error.status}). The channel will catch up."

    def _pause(self, why: str, ticks: int) -> None:
        if why != self._trouble:
            self._report(why)
        self._trouble, self._retry_waits = why, ticks

    def _recovered(self) -> None:
        if self._trouble and self._is_settled:
            self._report("The Discord channel has caught up.")
            self._trouble = ""

    async def _step(self, shown: Shown) -> bool:
        """Take the next step, if one can be taken yet."""
        channel = self._client.get_channel(shown.binding.channel)
        if not isinstance(channel, discord.TextChannel):
            raise Problem(OUT_OF_THE_CHANNEL)
        if shown.ledger.sending_after is not None:
            await self._take_back_a_stray(shown, channel)
        if not self._has_seen_the_board and (board := shown.ledger.posted.get(BOARD)):
            shown.ledger.keep(BOARD, replace(board, whole=""))
        self._has_seen_the_board = is_settled = True
        for step in steps_to(shown.messages, shown.ledger.posted):
            if self._is_ready(shown, step):
                await self._take(step, shown, channel)
                return True
            is_settled = False
        self._is_settled = is_settled
        return False

    def _is_ready(self, shown: Shown, step: Step) -> bool:
        if step.does != "attach":
            return not (step == Step("edit", BOARD) and self._board_waits)
        wanted = shown.messages[step.key]
        if wanted.document not in self._printed and (not self._printing or self._printing.done()):
            self._printing = asyncio.create_task(self._print(shown, wanted))
        return wanted.document in self._printed

    async def printed(self, sight: Sight, seat: Id, session: int | None) -> Message:
        """A recap. They are printed one at a time, and apart from the campaign's thread."""
        async with self._printer:
            return await asyncio.to_thread(answering.recap, sight, seat, session, self._templates)

    async def _print(self, shown: Shown, wanted: Wanted) -> None:
        printed = None
        try:
            if not (printed := (await self.printed(shown.sight, CREW, wanted.recap)).file):
                self._report(f"The recap of session {wanted.recap} is too large for Discord.")
        except Problem as problem:
            self._report(f"The recap of session {wanted.recap} cannot be printed. {problem}")
        finally:
            self._printed = {wanted.document: printed}
        self.nudge()

    async def _take(self, step: Step, shown: Shown, channel: discord.TextChannel) -> None:
        ledger, key = shown.ledger, step.key
        try:
            if step.does in ("send", "send late"):
                await self._send(key, shown, channel, is_late=step.does == "send late")
            elif step.does == "delete":
                if message_id := ledger.posted[key].message:
                    await channel.get_partial_message(message_id).delete()
                ledger.keep(key, None)
            else:
                await self._edit(step, shown, channel)
        except discord.HTTPException as error:
            if error.status in (400, 413) and step.does != "delete":
                self._report(f"Discord would not take a post: {error.text}")
                await self._give_up(step, shown, channel)
            elif error.code == _UNKNOWN_MESSAGE:  # Of what someone deletes, only the board returns.
                ledger.keep(key, None if key == BOARD or step.does == "delete" else Posted(0))
            else:
                raise

    async def _give_up(self, step: Step, shown: Shown, channel: discord.TextChannel) -> None:
        """Trying again would hold up every later post, and an old text must not stay."""
        was = shown.ledger.posted.get(step.key, Posted(0))
        if step.does == "attach":
            shown.ledger.keep(step.key, replace(was, document=shown.messages[step.key].document))
            return
        if was.message:
            await channel.get_partial_message(was.message).delete()
        shown.ledger.keep(step.key, Posted(0))

    async def _send(
        self, key: str, shown: Shown, channel: discord.TextChannel, *, is_late: bool
    ) -> None:
        wanted, ledger = shown.messages[key], shown.ledger
        message = wanted.late() if is_late else wanted.message
        newest = max((one.message for one in ledger.posted.values()), default=0)
        ledger.note_sending(max(newest, channel.last_message_id or 0))
        sent = await channel.send(
            message.text,
            embeds=embeds_of(message),
            view=view_of(message.buttons),
            suppress_embeds=not message.fields,  # A link in a story gets no preview.
        )
        ledger.keep(key, Posted(sent.id, wanted.gist, wanted.whole, is_late=is_late))
        if key == BOARD:
            try:
                await sent.pin()
            except discord.HTTPException:
                self._report("The board is not pinned. Give the bot Pin Messages, or pin it.")

    async def _edit(self, step: Step, shown: Shown, channel: discord.TextChannel) -> None:
        wanted, was = shown.messages[step.key], shown.ledger.posted[step.key]
        message = wanted.late() if was.is_late else wanted.message
        document = wanted.document if step.does == "attach" else was.document
        is_kept = step.does == "edit" and document == wanted.document
        file = self._printed[document] if step.does == "attach" else None
        if file and not channel.permissions_for(channel.guild.me).attach_files:
            self._report("The recap has no PDF. Give the bot Attach Files, for the next one.")
            file = None
        await channel.get_partial_message(was.message).edit(
            content=message.text,
            embeds=embeds_of(message),
            view=view_of(message.buttons),
            attachments=discord.utils.MISSING if is_kept else files_of(file),
        )
        document = document if document == wanted.document else ""
        shown.ledger.keep(
            step.key, replace(was, gist=wanted.gist, whole=wanted.whole, document=document)
        )
        if step.key == BOARD:
            self._board_waits = _BOARD_TICKS

    async def _take_back_a_stray(self, shown: Shown, channel: discord.TextChannel) -> None:
        """Delete a message that arrived although its sending broke off. It is then sent anew."""
        ledger, after = shown.ledger, discord.Object(shown.ledger.sending_after or 0)
        known = {one.message for one in ledger.posted.values()}
        async for message in channel.history(limit=_LOOKS_AHEAD, after=after, oldest_first=True):
            is_ours = message.author == self._client.user and not message.is_system()
            if is_ours and message.id not in known:
                with suppress(discord.NotFound):
                    await message.delete()
                break
        ledger.note_none_was_sent()
