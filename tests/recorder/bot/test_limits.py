"""What Discord demands. simcord checks most lengths, but not the choices or a late answer."""

import asyncio
import random
from contextlib import closing
from functools import partial
from threading import Event
from unittest.mock import AsyncMock

import pytest

from recorder.app.channel import limits
from recorder.app.channel.controls import panels_of
from recorder.app.channel.forms import form_of
from recorder.bot import client, slash_commands
from recorder.bot.slash_commands import bot_for
from tests.effort import quick_run_takes
from tests.invented import OPENINGS
from tests.recorder.bot.simulated import labels_on
from tests.recorder.terminal.prompt.screen import PATIENCE

MARKUP = "@everyone <@1> **b** `c` ~~s~~ [x](https://a.example) # h"


def test_there_are_at_most_25_choices_of_100_characters(server):
    server.table.play(*(f"add Guard{n}x" for n in range(30)), f"add {'N' * 60}")
    for asked in (("",), ("", "roll", "what"), ("", "sheet", "who"), ("stress ",)):
        assert len(server.completions("gm", *asked)) == 25
    for length in (95, 100, 101):
        found = server.completions("gm", f"stress{' ' * (length - 7)}n")
        assert max(map(len, found), default=0) <= 100 and bool(found) == (length <= 100)


def while_the_campaign_is_busy(server, monkeypatch, handle):
    """What a handler answers first, on a real clock, while the campaign's thread is held."""
    monkeypatch.setattr(client, "PATIENCE_SECONDS", 0.05)
    answered, bot = Event(), bot_for(server.table.path, print)
    interaction = AsyncMock(id=7, client=bot, channel_id=server.channel.id)
    interaction.user.id = server.members["kira"].id
    for name in ("defer", "send_message", "send_modal"):
        getattr(interaction.response, name).side_effect = lambda *_, **__: answered.set()
    bot.publisher.nudge = lambda: None

    async def run():
        held = bot.thread.work(lambda: answered.wait(PATIENCE))
        result = await handle(interaction)
        answered.set()
        assert await held
        return result

    with closing(bot.thread):
        return interaction, asyncio.run(run())


def test_a_line_is_deferred_in_private_before_it_waits_for_the_campaign(server, monkeypatch):
    handle = partial(slash_commands.do.callback, line="stress 1")
    interaction, _ = while_the_campaign_is_busy(server, monkeypatch, handle)
    interaction.response.defer.assert_awaited_once_with(ephemeral=True, thinking=True)
    assert server.table.character("Kira").stress == 1


def test_a_form_that_would_be_late_is_put_off(server, monkeypatch):
    handle = partial(slash_commands.roll.callback, what="hack")
    interaction, _ = while_the_campaign_is_busy(server, monkeypatch, handle)
    assert "busy" in interaction.response.send_message.await_args.args[0]


def test_completions_that_would_be_late_are_left_out(server, monkeypatch):
    handle = partial(slash_commands._lines, typed="ha")
    assert while_the_campaign_is_busy(server, monkeypatch, handle)[1] == []


def test_nothing_is_recorded_if_discord_has_given_up_on_the_line(server):
    entry = server.table.entry
    server.built(lambda: server.env.inject_error("POST", "*/callback", status=404, code=10062))
    result = server.run(server.members["kira"].slash(server.channel, "do", line="stress 1"))
    assert not result.acknowledged and server.table.entry == entry


def test_users_text_stays_text_and_mentions_nobody(server):
    server.do("gm", f'rename dex "{MARKUP[:30]}"', f'clock new "{MARKUP[:40]}" 4')
    server.do("kira", f"hack 6: {MARKUP}")
    server.do("gm", f"amend {server.table.entry}: {MARKUP} again")
    server.wait()
    assert r"> \@everyone \<\@1\> \*\*b\*\* \`c\` \~\~s\~\~ \[x\](" in server.posts[-1]
    assert "**b**" not in server.board and r"\*\*b\*\*" in server.board
    texts = [one.json for one in server.env.http_requests if "content" in str(one.json)]
    bodies = [body.get("data", body) for body in texts]
    assert len(bodies) > 10 and all(body["allowed_mentions"] == {"parse": []} for body in bodies)
    assert server.answer("gm", "note ``` @everyone ````").count("```") == 2


def test_long_texts_and_a_crowded_table_fit(server):
    long = "😀*" * 900
    server.table.play(*(f'add "{"W" * 50} {n}x"' for n in range(30)))
    server.table.play(*(f'clock new "{"C" * 50} {n}x" 12' for n in range(40)))
    server.do("gm", f"note {long}", f"kira hack 6: {long}")
    answer = server.slash("gm", "do", line="log").response
    server.wait()
    (board,) = server.channel.pinned_messages()[0].embeds
    assert len(board) <= limits.EMBED and board.fields[-1].name == "Clocks"
    assert max(len(post.encode("utf-16-le")) // 2 for post in server.posts) in (1999, 2000)
    assert len(answer.attachments) == 1 and server.reports == []
    assert len(labels_on(server.press("gm", "Everything else").response)) == limits.BUTTONS


def test_a_burst_of_lines_makes_few_edits_of_the_board(server):
    server.wait()
    board = server.channel.pinned_messages()[0].id
    before = sum(one.path.endswith(str(board)) for one in server.requests("PATCH"))
    server.do("gm", *["tick vault"] * 7)
    server.wait()
    assert sum(one.path.endswith(str(board)) for one in server.requests("PATCH")) == before + 2
    assert "7/8" in server.board


@quick_run_takes(2)
@pytest.mark.parametrize("game", OPENINGS)
def test_every_form_fits_and_keeps_what_it_needs(open_table, start, game):
    table = open_table(game)
    table.play(*OPENINGS[game])
    server, chance = start(table, "kira").seated(), random.Random(1)
    sight = server.bot.thread.wait_for(server.bot.table.look)
    for seat in ("gm", next(iter(sight.players.state.cast()))):
        rows = (row for panel in panels_of(sight, seat) for row in panel.rows)
        for control in (one for row in rows for one in row.controls if one.inputs):
            form = form_of(control, seat, "", {})
            assert len({field.key for field in form.fields}) == len(form.fields), control
            assert 0 < len(form.fields) + bool(form.text) <= limits.FORM_FIELDS, control
            assert sum(f.is_needed for f in form.fields) == sum(i.needed for i in control.inputs)
    for name in ("gm", "kira"):
        menu = server.press(name, "Everything else").response
        for panel in (server.press(name, one, menu).response for one in labels_on(menu)):
            label = chance.choice(labels_on(panel))
            if (pressed := server.press(name, label, panel)).modal:
                assert pressed.modal["components"]
