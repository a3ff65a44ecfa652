"""A view that is resumed from a checkpoint is the one that a whole replay gives."""

import random

import pytest

from exports.secrecy.players import PlayersTimeline
from exports.secrecy.secrets import secrets_in
from recorder.app.following import Follower
from recorder.app.seats.keys import GM
from recorder.app.seats.views import seat_view
from recorder.campaign import players_side
from recorder.files.private import PrivateFile
from tests.effort import quick_run_takes, sized
from tests.exports.secrecy.secret_play import SecretPlay
from tests.invented import OPENINGS


def everything_in(sight, *, with_the_boards):
    players, gm = sight.players, sight.gm
    editions = [(e.timeline, e.state, dict(e.names), e.sessions) for e in (players, gm)]
    marks = gm.secrets, gm.partly_seen, sight.findings
    boards = with_the_boards and (sight.view.board, sight.gm_view.board_of(seat_view(sight, GM)))
    return editions, marks, boards


@quick_run_takes(3)
@pytest.mark.parametrize("seed", range(sized(1, 6)))
@pytest.mark.parametrize("game", OPENINGS)
def test_following_any_play_gives_what_a_whole_replay_does(open_table, seat, game, seed):
    table, chance = open_table(game), random.Random(seed)
    table.play(*OPENINGS[game], "npc Quill --secret")
    follower, play, resumed = seat(table).follower, SecretPlay(table, chance), 0
    for turn in range(sized(60, 150)):
        line = play.line()
        play.play(line)
        if chance.random() < 0.2:
            continue
        fresh, sight, boards = Follower(table.path, print), follower.look(), turn % 6 == 0
        whole = fresh.look()
        fresh.close()
        resumed += sight._timeline.is_resumed
        assert everything_in(sight, with_the_boards=boards) == everything_in(
            whole, with_the_boards=boards
        ), line
    assert resumed > 15


@quick_run_takes(2)
@pytest.mark.parametrize("seed", range(sized(1, 4)))
@pytest.mark.parametrize("game", OPENINGS)
def test_each_new_process_resumes_from_the_disk_and_answers_as_a_replay_would(
    open_table, monkeypatch, game, seed
):
    monkeypatch.setattr(players_side, "_SAVED_EVERY", 3)
    tables = [open_table(game, name) for name in ("resumed.crewlog", "replayed.crewlog")]
    plays = [SecretPlay(table, random.Random(seed)) for table in tables]
    saved = [PrivateFile(table.path, "players") for table in tables]
    for table in tables:
        table.play(*OPENINGS[game], "npc Quill --secret")
    for _ in range(sized(50, 150)):
        saved[1].replace([])
        for table, play in zip(tables, plays, strict=True):
            table.handle.close()
            table.hurry()
            play.play(play.line())
        assert tables[0].out.getvalue() == tables[1].out.getvalue()
    campaign = tables[0].campaign
    record = campaign.history().record
    whole = PlayersTimeline(campaign.rules, record, secrets_in(record.timeline))
    assert saved[0].read() and players_side.players_side(campaign).at_present().state == whole.state


def test_a_line_that_touches_a_secret_reads_only_the_latest_entries(table, monkeypatch):
    table.play("add Kira", "clock new Doom 8 --secret", "npc Quill --secret")
    table.run("\n".join(f"note Line {number}" for number in range(60)))
    table.play("tick doom")
    table.handle.close()
    monkeypatch.setattr(type(table.campaign.log), "whole", None)
    for line in ("tick doom", "stress kira 1 --secret", "kira hack 4 4", "npc Zebulon --secret"):
        assert table.do(line).entry


def test_a_damaged_checkpoint_is_only_a_lost_cache(table):
    table.run("\n".join(["clock new Doom 8 --secret", *(f"note Line {n}" for n in range(60))]))
    table.play("tick doom")
    saved = PrivateFile(table.path, "players")
    saved.replace([line[: len(line) // 2] for line in saved.read()] + ["not base 64"])
    table.handle.close()
    assert "(secret)" in table.play("tick doom")


@pytest.mark.parametrize(
    "lines",
    [
        ["npc Zork", "hide zork"],
        ["reveal quill"],
        ["add Quillon", "place Quill Harbour", "npc Zork Quill --secret"],
        ["rename kira Kara"],
    ],
)
def test_a_line_that_changes_the_past_is_seen_as_a_replay_sees_it(crew, lines):
    table = crew.table
    table.play("set kira friends+=Zork", "npc Quill --secret", "scene At Quill's --force")
    for line in lines:
        crew.follower.look()
        table.play(f"{line} --force" if line.startswith(("add", "place")) else line)
    fresh = Follower(table.path, print)
    seen = [everything_in(one.look(), with_the_boards=True) for one in (crew.follower, fresh)]
    fresh.close()
    assert seen[0] == seen[1]
