"""No secret reaches the channel, the board or a player's own answers."""

import random
import re

import pytest

from recorder.app.channel.binding import BindingFile
from recorder.app.channel.posts import Posts
from recorder.app.channel.showing import Showing
from recorder.app.seats.keys import seated
from tests.effort import quick_run_takes, sized
from tests.exports.secrecy.outputs import players
from tests.exports.secrecy.secret_play import SECRET_WORD, SecretPlay
from tests.invented import OPENINGS
from tests.needs import needs_pango
from tests.recorder.bot.simulated import labels_on


def writes(server):
    asked = server.env.http_requests
    return [one for one in asked if one.path.startswith("/channels") and one.method != "GET"]


def test_a_secret_line_makes_no_request_of_the_channel(server):
    server.wait()
    before = len(writes(server))
    server.do("gm", "clock new Betrayal 4 --secret", "tick betrayal", "kira hack 1 2 --secret")
    server.do("gm", "harm kira 2 Poison --secret", "add Mole --secret", "undo")
    server.do("dex", "note I keep the gem --private")
    server.wait()
    assert len(writes(server)) == before
    assert "I keep the gem" in server.press("gm", "Everything else").response.content


def test_a_secret_rolls_consequences_are_buttons_on_the_gms_own_answer(server):
    answer = server.slash("gm", "do", line="kira hack 4 2 --secret").response
    server.submit("gm", server.press("gm", "Harm", answer), what="Poison")
    assert server.table.json("log")[-1]["secret"] and server.posts == []


def test_a_player_cannot_tell_a_secret_name_from_an_unknown_one(server):
    def answers():
        return [
            *(server.completions("kira", typed) for typed in ("", "m", "offer ", "hack clock ")),
            server.completions("kira", "", "sheet", "who"),
            server.answer("kira", "offer mole"),
            server.slash("kira", "sheet", who="mole").response.content,
            server.slash("kira", "sheet").response.content,
            server.slash("kira", "odds", what="hack clock mutiny").response.content,
            server.slash("kira", "roll", what="hack").modal,
        ]

    before = answers()
    server.do("gm", "add Mole --secret", "clock new Mutiny 4 --secret", "stress kira 3 --secret")
    server.do("gm", "set kira gm_notes=Doomed")
    assert answers() == before


def test_corrections_edit_and_remove_posts_and_a_reveal_makes_one(server):
    server.do("gm", "note The hatch", "note The traitor --secret", "stress kira 1", "stress kira 2")
    first = server.table.entry - 3
    server.do("gm", f"amend {first} note The door", f"undo {first + 2}")
    assert server.posts == ["**Note: The door**", "Kira stress 0 → 2"]
    server.do("gm", f"reveal {first + 1}", f"hide {first}")
    assert server.posts == ["Kira stress 0 → 2", "-# From earlier:\n**Note: The traitor**"]


def test_what_was_secret_before_the_channel_was_bound_is_posted_when_revealed(table, start):
    table.play("note Known", "note Hidden --secret")
    server = start(table).seated()
    server.do("gm", "reveal 3")
    assert server.posts == ["**Note: Hidden**"]


@needs_pango
def test_hiding_a_line_takes_it_out_of_the_posted_recap_and_its_pdf(server):
    server.do("gm", "kira hack 6 6: Finds the zeppelin", "dex scrap 6: Wins", "session end")
    (old,) = (one for one in server.messages if one.attachments)
    server.do("gm", f"hide {server.table.entry - 2}")
    (new,) = (one for one in server.messages if one.attachments)
    assert "zeppelin" in old.content and "zeppelin" not in server.seen_by("stranger")
    assert new.id == old.id and new.attachments[0].id != old.attachments[0].id
    asked = server.slash("dex", "recap").response
    assert (asked.content, len(asked.attachments)) == (new.content, 1)


@quick_run_takes(3)
@pytest.mark.parametrize("game", OPENINGS)
def test_random_play_shows_no_secret_and_the_channel_is_the_players_story(open_table, start, game):
    table, chance = open_table(game), random.Random(3)
    table.play(*OPENINGS[game])
    server = start(table, "kira").seated()
    earlier = {beat.line_id for beat in players(table).timeline}
    play, told = SecretPlay(table, chance), []
    for turn in range(sized(50, 250)):
        play.play(play.line())
        server.wait(0.25 if turn % 10 else 1.75)
        if turn % 5 == 0 and "Kira" in seated(players(table).state).values():
            told += server.completions("kira", chance.choice(["", "z", "offer ", "hack clock "]))
            told.append(server.answer("kira", chance.choice(["hack", "cool", "offer zz", "undo"])))
            told.append(server.slash("kira", "sheet").response.content)
            menu = server.press("kira", "Everything else").response
            pressed = server.press("kira", chance.choice(labels_on(menu)), menu)
            told.append(repr(pressed.modal))
    server.wait()
    sent = [repr(one.json) for one in writes(server)]
    assert SECRET_WORD.findall("\n".join([*sent, *told, server.seen_by("kira")])) == []
    assert SECRET_WORD.findall(table.play("log")) and server.reports == []
    sight = server.bot.thread.wait_for(server.bot.table.look)
    posts = Posts(earlier, None).of(players(table))
    seats = BindingFile(table.path).read(sight.founding).seats(sight).values()
    afresh = Showing().wanted(sight, posts, list(seats))
    shown = [one.content.removeprefix("-# From earlier:\n") for one in server.messages]
    assert sorted(shown) == sorted(one.message.text for one in afresh.values())


def test_a_secret_line_that_opens_a_session_posts_nothing(table, start):
    table.play("add Kira")
    server = start(table, "kira").seated()
    server.wait()
    before = len(writes(server))
    server.do("gm", "kira hack 6 --secret")
    server.wait()
    assert len(writes(server)) == before


def test_a_players_answers_have_no_entry_numbers(server):
    server.do("kira", "stress 1")
    server.do("gm", "harm kira 1 Cut")
    answers = [
        server.answer("kira", "undo"),
        server.press("kira", "Kira: Let it go").response.content,
    ]
    assert not re.search(r"#[0-9]|ntry [0-9]", str(answers))
    assert "Only the GM sees it" in server.do("kira", "note ||I keep the gem||")
