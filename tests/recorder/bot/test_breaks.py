"""Nothing is lost or doubled when the bot, the network or a permission goes."""

import discord
import pytest

from recorder.app.channel import answering
from recorder.app.channel.ledger import Ledger
from recorder.app.seats.taps import Tap


def notes(server):
    return [post.strip("*").removeprefix("Note: ") for post in server.posts]


def test_an_interaction_that_comes_twice_is_recorded_once(server):
    table = server.bot.table
    for _ in range(2):
        server.bot.thread.wait_for(
            lambda: answering.to_a_tap(table.follower, "gm", Tap("tick vault", "77"))
        )
    server.do("gm", "tick vault")
    assert server.table.ticks("Vault") == 2
    assert len({entry.tap for entry in server.table.campaign.history().entries[-2:]} - {""}) == 2


def test_after_a_break_the_channel_catches_up_once_and_in_order(server):
    server.do("gm", "note One", "note Wrong")
    server.restart("undo", "note Two", "note Secret --secret", "note Three")
    server.restart()
    server.at_the_prompt("note Four")
    assert notes(server) == ["One", "Two", "Three", "Four"]
    assert len(server.channel.pinned_messages()) == 1


def test_a_form_that_was_opened_before_a_restart_can_be_sent_after_it(server):
    form = server.slash("kira", "roll", what="hack")
    server.restart()
    assert "stress 0 → 2" in server.submit("kira", form, "Push ·")


def test_a_post_that_arrived_unknown_to_the_bot_is_not_doubled(server, monkeypatch):
    def crash(*_):
        raise ConnectionResetError

    with monkeypatch.context() as patch:
        patch.setattr(Ledger, "keep", crash)
        server.do("gm", "note One")
    server.run(server.members["dex"].send(server.channel, "brb"))
    server.restart("note Two")
    assert notes(server) == ["brb", "One", "Two"]


def test_a_deleted_board_comes_back_and_a_deleted_post_does_not(server):
    def delete(message):
        server.built(lambda: server.env.backend.delete_message(server.channel.id, message.id))

    server.do("gm", "note One")
    for message in server.messages:
        delete(message)
    server.do("gm", f"amend {server.table.entry} note Two")
    server.wait()
    assert "Vault" in server.board and server.posts == []


def test_a_fault_at_discord_is_told_once_and_the_channel_catches_up(server):
    server.built(lambda: server.env.inject_error("POST", "/channels/*/messages", times=3))
    server.do("gm", "note One", "note Two")
    assert server.posts == []
    server.wait(11)
    assert notes(server) == ["One", "Two"]
    assert [report[:19] for report in server.reports] == [
        *("Discord has a fault", "The Discord channel")
    ]


def test_a_post_that_discord_will_not_take_holds_up_no_other(server):
    server.built(lambda: server.env.inject_error("POST", "/channels/*/messages", status=400))
    server.do("gm", "note One", "note Two")
    assert notes(server) == ["Two"] and "would not take" in server.reports[0]


def deny(server, **permissions):
    channel, me = server.bot.get_channel(server.channel.id), server.guild.me
    server.run(channel.set_permissions(me, overwrite=discord.PermissionOverwrite(**permissions)))
    server.wait(0)


def test_a_missing_permission_is_named_and_play_goes_on(server):
    deny(server, send_messages=False)
    server.at_the_prompt("note One")
    server.do("kira", "note Two")
    assert len(server.reports) == 1 and "Send Messages" in server.reports[0]
    deny(server)
    server.wait(31)
    assert notes(server) == ["One", "Two"]


def test_a_channel_in_which_the_bot_cannot_post_is_not_bound(table, start):
    server = start(table)
    deny(server, attach_files=False)
    assert "lacks Attach Files" in server.slash("gm", "gm", code=server.code).response.content
    deny(server, manage_messages=False, pin_messages=False)
    server.seated()
    assert "not pinned" in server.reports[0] and len(server.messages) == 1


@pytest.mark.parametrize(("status", "told"), [(401, "discord setup"), (403, "lacks")])
def test_a_refused_bot_tells_the_gm_and_does_not_keep_asking(server, status, told):
    server.wait()
    server.built(lambda: server.env.inject_error("*", "/channels/*", status=status, times=None))
    before = len(server.env.http_requests)
    server.at_the_prompt("note One")
    server.wait(20)
    assert len(server.reports) == 1 and told in server.reports[0]
    assert len(server.env.http_requests) == before + 1
