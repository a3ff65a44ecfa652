"""What the page and its stream hold, over HTTP."""

import re
import shutil
from contextlib import contextmanager

import pytest

from exports import live
from exports.writing.scratch import put_in_place
from recorder.app import following
from recorder.campaign.parsed_line import ParsedLine
from rules.core.portraits import SetPortrait
from tests.recorder.store.tampering import sql, unguard


def words(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())


@contextmanager
def listening(served):
    """Gives a function that reads the stream's next message."""
    with served.client.stream("GET", "events") as response:
        lines = response.iter_lines()

        def message():
            text = "\n".join(iter(lines.__next__, ""))
            return message() if text.startswith(("retry", "event: pulse")) else text

        yield message


def test_the_sheets_clocks_and_rolls_are_in_the_html_as_served(heist, serve):
    heist.play("tick alarm 2", 'kira hack push 6 4 -m "Splices the lock"', "harm dex 2 Shot")
    shown = words(serve(heist).get().text)
    for text in (
        "Session 1 · The Vault",
        "Stress: 2 of 9",
        "Alarm: 2 of 6",
        "Shot",
        "Helm: 2 of 3",
    ):
        assert text in shown
    assert "Kira Hack · risky, standard Dice: 6 kept, 4 success Splices the lock" in shown


def test_the_squad_game_has_its_own_sheets(squad, serve):
    squad.play('add Ghost move=2 chat=-1 weapons="Rifle, ranged, far, 2d6"', "add Sniper --npc")
    squad.play("ghost stealth 9", "wound sniper +2", "jam ghost rifle", "forward ghost +1")
    shown = words(serve(squad).get().text)
    for text in ("−1 Chat", "Stealth 9: partial", "Sniper 2 wounds", "Rifle jammed", "+1 forward"):
        assert text in shown


@pytest.mark.parametrize("game", ["sv", "squad"])
def test_a_campaign_with_nothing_in_it_has_a_page(open_table, serve, game):
    assert "Nobody is here yet" in serve(open_table(game)).get().text


def test_no_secret_and_no_line_as_typed_reaches_the_page_a_recap_or_the_stream(heist, serve):
    heist.play(
        "add Hushman --npc --secret",
        "clock new Hushclock 4 --secret",
        "clock new Rumour 11 --name-only",
        "tick rumour 7",
        "faction new Hushguild --secret",
        "scene Hushscene --secret",
        "kira hack 5 -m Hushroll --secret",
        "harm dex 1 Hushharm --secret",
        "hushman scrap 4 -m Hushnote",
        "ki ha desp assist hushman 6 clock hushclock",
        "note Hushstruck",
        "undo -m Hushreason",
        "session end",
    )
    served = serve(heist)
    with listening(served) as message:
        sent = [message(), served.get().text, served.get("recap/1").text]
    for text in sent:
        text = re.sub(r"base64,[^\"]+", "", text)
        assert "Rumour" in text
        assert not re.search(r"(?i)hush|ki ha|7 of 11|7/11", text)


def test_a_secret_entry_sends_nothing_and_hiding_a_thing_takes_it_away(heist, serve):
    with listening(served := serve(heist)) as message:
        assert "Alarm" in message()
        before = served.feed.view
        heist.play("stress kira +3 --secret")
        served.until(lambda: served.feed.view is not before)
        heist.play("clock set alarm --secret")
        assert "Alarm" not in message()


def test_a_change_is_rendered_once_for_all_listeners(heist, serve, monkeypatch):
    served, renders, view = serve(heist), [], live.live_view
    monkeypatch.setattr(live, "live_view", lambda *given: renders.append(1) or view(*given))
    with listening(served) as first, listening(served) as second:
        assert first() == second()
        heist.play("tick alarm")
        assert "Alarm: 1 of 6" in first() and "Alarm: 1 of 6" in second()
    assert len(renders) == 1


def test_a_roll_shows_as_it_stands_corrected(heist, serve, monkeypatch):
    monkeypatch.setattr(following, "_ROWS_AT_A_TIME", 2)
    heist.play("kira hack 2", "also assist dex 5", "consequence kira reduced-effect --now")
    assert "risky, limited Dice: 2, 5 kept partial" in words(serve(heist).get().text)


def test_users_text_is_neither_markup_nor_part_of_the_stream(heist, serve):
    heist.shell("add", "<script>alert(1)</script>", "look=a\n\nevent: paused\rdata: x")
    with listening(serve(heist)) as message:
        board = message()
    assert "<script>" not in board and "&lt;script&gt;" in board
    assert all(line.startswith("data:") for line in board.split("\n")[1:]) and "</nav>" in board


def test_only_a_session_that_has_ended_has_a_recap(heist, serve):
    heist.play("note The crate hums", "session end", "session start")
    served = serve(heist)
    assert 'href="recap/1"' in served.get().text
    assert "The crate hums" in served.get("recap/1").text
    for other in ("2", "0", "-1", "x", "9" * 5000):
        assert served.get(f"recap/{other}").status_code == 404


def test_a_portrait_is_linked_so_that_it_is_not_sent_with_every_change(heist, serve):
    image, kira = b"\xff\xd8\xff a picture", next(iter(heist.state.characters))
    heist.campaign.record(
        lambda state: ParsedLine(intent=SetPortrait(kira, image), said="portrait")
    )
    served = serve(heist)
    assert served.get(re.search(r'src="(portrait/.+?)"', served.get().text)[1]).content == image


def test_a_damaged_file_pauses_the_page_until_a_sound_one_is_back(heist, serve, tmp_path):
    heist.close()
    backup = shutil.copy(heist.path, tmp_path / "backup")
    with listening(served := serve(heist)) as message:
        board = message()
        heist.path.write_bytes(b"rubbish" * 1000)
        assert message().endswith('{"version":"paused"}')
        assert "Kira" in served.get().text and 'data-link="paused"' in served.get().text
        put_in_place(backup, heist.path)
        assert message() == board
    (report,) = served.reports
    assert "salvage" in report


@pytest.mark.parametrize("put", [shutil.copy, put_in_place])
def test_an_older_copy_put_in_the_campaigns_place_is_what_shows(heist, serve, tmp_path, put):
    backup = shutil.copy(heist.path, tmp_path / "backup")
    heist.play("tick alarm 5")
    with listening(serve(heist)) as message:
        assert "Alarm: 5 of 6" in message()
        put(backup, heist.path)
        while "Alarm: 0 of 6" not in (sent := message()):
            assert sent.startswith("event: paused")


@pytest.mark.parametrize(
    "damage",
    ["'{'", """replace(body, '"level":2', '"level":9')"""],
    ids=["unreadable", "senseless"],
)
def test_a_campaign_with_an_edited_entry_is_not_served(heist, damage):
    heist.play("harm kira 2 Shot")
    unguard(heist.path)
    sql(heist.path, f"UPDATE entry SET body = {damage} WHERE number = 6")
    status, _, errors = heist.shell("serve", "--port", 0)
    assert status == 1 and "Entry 6" in errors and "salvage" in errors


def test_a_tables_own_broken_template_spoils_only_the_recap(heist, serve, tmp_path):
    (tmp_path / "crewlog-templates").mkdir()
    (tmp_path / "crewlog-templates" / "recap.html.j2").write_text("{% broken")
    heist.play("session end")
    served = serve(heist)
    assert "`crewlog recap` tells the GM why" in served.get("recap/1").text
    assert served.get().status_code == 200
