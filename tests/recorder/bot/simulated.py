"""The real bot on simcord's Discord, with calls that wait until it has nothing left to do."""

import asyncio

import simcord

from recorder.app.channel.binding import BindingFile
from recorder.bot.slash_commands import bot_for


def everything_in(message):
    """A message's text, embeds, buttons and attachments' names, as one text."""
    fields = (f"{field.name}\n{field.value}" for embed in message.embeds for field in embed.fields)
    files = (file.filename for file in message.attachments)
    return "\n".join([message.content, *fields, *labels_on(message), *files])


def labels_on(message):
    message = getattr(message, "message", message)
    return [button.label for row in message.components for button in row.children]


class Server:
    """A Discord server with the table's channel. Its members have their characters' names."""

    def __init__(self, table, *players):
        self.table, self.reports, self._runner = table, [], asyncio.Runner()
        founding = table.campaign.founding()
        self.code = BindingFile(table.path).with_a_code(founding, anyway=False).code
        self._jobs = asyncio.Queue()
        self._simulating = self._runner.get_loop().create_task(self._simulate())
        self.run(asyncio.sleep(0))
        self.guild = self.built(self.env.create_guild)
        self.channel = self.built(lambda: self.guild.create_text_channel("table"))
        self.members = {name: self.joined(name) for name in ("gm", "stranger", *players)}

    def seated(self):
        self.slash("gm", "gm", code=self.code)
        for name in list(self.members)[2:]:
            self.slash("gm", "player", member=self.members[name], character=name)
        return self

    def _new_bot(self):
        self.bot = bot = bot_for(self.table.path, self.reports.append)

        def hurry():
            file = bot.table.follower.handle.file
            file.store.database.settings.append("PRAGMA synchronous = OFF")
            file.store.database.close()
            file.roller = self.table.roll_die

        bot.thread.wait_for(hurry)
        return bot

    async def _simulate(self):
        """simcord wants one task from its start to its end."""
        async with simcord.run(self._new_bot(), settle_timeout=60) as self.env:
            while job := await self._jobs.get():
                awaitable, result = job
                try:
                    result.set_result(await awaitable)
                except Exception as error:
                    result.set_exception(error)

    def run(self, awaitable):
        loop = self._runner.get_loop()
        self._jobs.put_nowait((awaitable, result := loop.create_future()))
        loop.run_until_complete(
            asyncio.wait([result, self._simulating], return_when="FIRST_COMPLETED")
        )
        return (result if result.done() else self._simulating).result()

    def built(self, build):
        async def in_the_loop():
            made = build()
            await self.env.settle()
            return made

        return self.run(in_the_loop())

    def joined(self, name, guild=None):
        return self.built(lambda: (guild or self.guild).add_member(self.env.create_user(name)))

    def close(self):
        with self._runner:
            try:
                self._jobs.put_nowait(None)
                self._runner.get_loop().run_until_complete(self._simulating)
            finally:
                self.bot.thread.close()

    def restart(self, *meanwhile):
        """The lines are played at the prompt while no bot runs."""
        old = self.bot
        self.table.play(*meanwhile)
        self.run(self.env.restart_bot(self._new_bot()))
        old.thread.close()
        self.wait()

    def wait(self, seconds=1.75):
        """That is long enough for a line from elsewhere, and then the board."""
        self.run(self.env.advance_time(seconds))

    def at_the_prompt(self, *lines):
        self.table.play(*lines)
        self.wait(0.25)

    def slash(self, name, command, /, channel=None, **options):
        result = self.run(self.members[name].slash(channel or self.channel, command, **options))
        assert result.acknowledged and (result.ephemeral or result.modal)
        return result

    def do(self, name, *lines):
        """Returns the answer to the last line. Each must be recorded."""
        for line in lines:
            entry, answer = self.table.entry, self.answer(name, line)
            assert self.table.entry == entry + 1, f"{line}: {answer}"
        return answer

    def answer(self, name, line):
        return self.slash(name, "do", line=line).response.content

    def completions(self, name, typed, command="do", option="line"):
        found = self.run(self.members[name].autocomplete(self.channel, command, option, typed))
        assert all(choice["name"] == choice["value"] for choice in found)
        return [choice["value"] for choice in found]

    def press(self, name, label, message=None):
        """Presses the latest button in the channel with this label, or the one on `message`."""
        message = message or next(m for m in reversed(self.messages) if label in labels_on(m))
        result = self.run(self.members[name].click(message, label=label))
        assert result.acknowledged and (result.ephemeral or result.modal)
        return result

    def submit(self, name, shown, *ticked, **typed):
        """Texts are given by the starts of their labels, and options by theirs."""
        values = {}
        for part in (one for one in shown.modal["components"] if "component" in one):
            field, label = part["component"], part["label"].lower()
            options = field.get("options", ())
            chosen = [one["value"] for one in options if one["label"].startswith(ticked)]
            usual = [one["value"] for one in options if one.get("default")]
            chosen = [*chosen, *usual] if field.get("max_values", 1) > 1 else chosen or usual
            text = next((typed.pop(key) for key in list(typed) if label.startswith(key)), None)
            values[field["custom_id"]] = chosen if options else text or field.get("value") or ""
        assert not typed
        result = self.run(self.members[name].submit_modal(shown, values))
        assert result.ephemeral
        return result.response.content

    @property
    def messages(self):
        """What everyone in the channel sees."""
        every = self.channel.history()
        return [one for one in every if not (one.flags.ephemeral or one.is_system())]

    @property
    def posts(self):
        return [one.content for one in self.messages if not one.embeds]

    @property
    def board(self):
        (pinned,) = self.channel.pinned_messages()
        return everything_in(pinned)

    def seen_by(self, name):
        return "\n".join(map(everything_in, self.channel.history(viewer=self.members[name])))

    def requests(self, method):
        return [one for one in self.env.http_requests if one.method == method]
