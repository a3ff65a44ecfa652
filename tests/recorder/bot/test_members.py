"""Who may do what in the channel."""

import pytest

from tests.recorder.bot.simulated import labels_on


def test_the_code_makes_one_gm_once(table, start):
    server = start(table)
    assert "no GM yet" in server.answer("gm", "note Hello")
    assert "not the code" in server.slash("stranger", "gm", code="ABCDE-FGHJK").response.content
    typed = f" {server.code[:5]}-{server.code[5:]}".lower()
    assert "You are the GM" in server.slash("gm", "gm", code=typed).response.content
    for code in (server.code, "", "-"):
        assert "not the code" in server.slash("stranger", "gm", code=code or " ").response.content
    server.restart()
    assert server.do("gm", "note Hello") and "no character" in server.answer("stranger", "note Hi")


def test_nothing_is_recorded_or_offered_from_elsewhere_or_by_a_stranger(server):
    entry = server.table.entry
    other = server.built(lambda: server.guild.create_text_channel("chat"))
    guild = server.built(server.env.create_guild)
    far = server.built(lambda: guild.create_text_channel("table"))
    server.members["far"] = server.built(lambda: guild.add_member(server.members["gm"].user))
    for name, channel in (("gm", other), ("kira", other), ("far", far), ("stranger", None)):
        answer = server.slash(name, "do", channel, line="stress kira 1").response.content
        assert "Nothing was recorded" in answer
        assert "Kira" not in server.slash(name, "sheet", channel, who="kira").response.content
    assert (server.table.entry, server.completions("stranger", "")) == (entry, [])


@pytest.mark.parametrize(
    "line", ["stress dex 1", "tick vault", "hack 6 --secret", "show", "seats", "export", "undo 2"]
)
def test_a_player_has_a_seats_permissions(server, line):
    entry = server.table.entry
    assert "Nothing was recorded" in server.answer("kira", line)
    assert server.table.entry == entry


def test_the_gm_cannot_reach_the_hosts_files_or_the_token(server):
    for line in ("run /etc/hostname", "export -o all.jsonl", "discord setup"):
        assert "Nothing was recorded" in server.answer("gm", line)


def test_only_the_gm_gives_characters_and_a_seat_follows_its_character(server):
    stranger = server.members["stranger"]
    given = server.slash("kira", "player", member=stranger, character="Dex").response.content
    assert "Only the GM" in given
    server.do("gm", "rename kira Ace")
    server.do("kira", "stress 1")
    assert server.table.character("Ace").stress == 1
    server.do("gm", "hide ace")
    assert "no character" in server.answer("kira", "stress 1")
    server.slash("gm", "player", member=server.members["dex"])
    assert "no character" in server.answer("dex", "stress 1")


def test_a_button_is_only_its_owners_and_serves_once(server):
    server.do("gm", "kira hack 4", "harm kira 2 Cut")
    post, entry = server.messages[-1], server.table.entry
    for name in ("dex", "gm", "stranger"):
        answer = server.press(name, "Kira: Use armor").response.content
        assert "Nothing was recorded" in answer
    assert "someone else's" in server.press("kira", "GM: Done").response.content
    assert server.table.entry == entry
    form = server.press("kira", "Kira: Resist")
    server.do("gm", f"let go {entry}")
    assert "Kira: Resist" not in labels_on(server.messages[-1]) and "Kira: Resist" in labels_on(
        post
    )
    assert "has been answered" in server.submit("kira", form)
    assert server.table.entry == entry + 1


def test_completions_are_whole_lines_that_the_member_may_use(server):
    assert server.completions("kira", "hack pu")[:2] == ["hack pu", "hack push"]
    assert "tick" in server.completions("gm", "ti") and server.completions("kira", "ti") == ["ti"]
    assert server.completions("kira", "he", "roll", "what") == ["Helm"]
    assert server.completions("gm", "he", "roll", "what") == ["Kira: Helm", "Dex: Helm"]


def test_the_sheet_and_the_odds_need_no_syntax(server):
    assert "Kira · Pilot" in server.slash("kira", "sheet").response.content
    assert "Dex · Muscle" in server.slash("kira", "sheet", who="dex").response.content
    for what in ("Hack", "hack"):
        assert "2 dice: Hack 2" in server.slash("kira", "odds", what=what).response.content
    assert "no recap yet" in server.slash("kira", "recap").response.content


def test_the_boards_buttons_lead_to_the_whole_seat(server):
    menu = server.press("kira", "Everything else").response
    panel = server.press("kira", "Stress and harm", menu).response
    server.press("kira", "Stress +1", panel)
    rolls = server.press("kira", "Roll").response
    server.submit("kira", server.press("kira", "Hack 2d", rolls), "Desperate", devil="A debt")
    roll = server.table.json("log")[-1]
    assert server.table.character("Kira").stress == 1
    assert "desperate" in roll["told"][0] and "A debt" in str(roll["told"])


def test_a_form_that_goes_out_of_date_opens_again_as_it_was_left(server):
    server.do("gm", "stakes desperate --for kira")
    form = server.slash("kira", "roll", what="hack")
    server.press("dex", "Dex: Assist Kira 1 stress")
    entry, told = server.table.entry, server.submit("kira", form, "Push ·", what="Kicks it in")
    assert "Dex will assist" in told and server.table.entry == entry
    answer = server.channel.history(viewer=server.members["kira"])[-1]
    again = server.press("kira", "Open it again, as you left it", answer)
    assert "3 dice" in again.modal["components"][0]["description"]
    server.submit("kira", again)
    assert "Hack 2, push, Dex assists\n> Kicks it in" in server.posts[-1]


def test_a_players_answer_leads_on_to_the_next_step(server):
    menu = server.slash("kira", "do", line="help").response
    making = next(label for label in labels_on(menu) if label.startswith("Make your"))
    after = server.press("kira", "she/her", server.press("kira", making, menu).response).response
    assert "she/her" not in labels_on(after) and "Colonist" in labels_on(after)
    assert "Heritage: Something else…" in labels_on(after)
    assert "`/recap`" in server.answer("kira", "recap")
