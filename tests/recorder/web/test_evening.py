"""A GM and three players go from a new campaign to a recap, typing only names and story."""

import re

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.effort import quick_run_takes
from tests.needs import needs_pango
from tests.recorder.web.touching import (
    JARGON,
    PHONE,
    TABLET,
    fill_in,
    go_to,
    live,
    row,
    submit,
    tap,
)

NAMES = ("Kira", "Dex", "Oré")


def setting_up(table, served, visit):
    gm = live(visit(served, TABLET, "gm", has_touch=True))
    guide = gm.locator("#guide")
    for name in NAMES:
        fill_in(guide, "Add a character", name=name)
        expect(gm.locator("#cast")).to_contain_text(name)
    fill_in(guide, "Name it", name="The Second Opinion")
    tap(guide, "Show the links")
    tap(gm, "Show the code of Dex")
    assert gm.get_by_label("The link").input_value() == served.link_of("dex")
    tap(gm.locator("#code"), "Close")
    tap(gm.locator("#pane"), "Close")
    phones = [live(visit(served, PHONE, name.lower(), has_touch=True)) for name in NAMES]
    fill_in(guide, "Start session", its_title="First night")
    fill_in(gm, "Scene", its_title="The dock")
    fill_in(gm, "Clock", name="Alarm")
    fill_in(gm, "Clock", name="Betrayal", secret=True)
    tap(gm, "More")
    fill_in(gm, "NPC", name="Zebulon", secret=True)
    return gm, phones


def a_job(table, gm, kira, dex, ore):
    game, dues, waiting = table.state.game, gm.locator("#dues"), gm.locator("#waiting")
    action = next(iter(game.actions)).title()
    fill_in(gm, f"Start {game.job}", its_title="Heist")
    fill_in(dues, "Engagement", dice="4")
    fill_in(gm, "Stakes", desperate=True)
    expect(kira.locator("#waiting")).to_contain_text("desperate")
    fill_in(kira, action, dice="4 5", what_happens="Splices the lock")
    fill_in(
        row(waiting, "For Kira"), "Serious complication", what_happens="Guards arrive", alarm=True
    )
    fill_in(row(dex.locator("#waiting"), "Guards arrive"), "Resist", dice="5 5")
    fill_in(ore, "Take harm", what_harm="Bruised")
    tap(gm, "More")
    fill_in(gm, "Group action", what_happens="Over the roofs")
    fill_in(gm, f"End {game.job}")
    fill_in(dues, "Payoff")
    fill_in(dues, "Heat", contained=True)
    fill_in(dues, "Entanglement")
    fill_in(kira, "Train", insight=True)
    assert table.ticks("alarm") == 2 and table.character("oré").harm["1"] == ["Bruised"]
    assert table.state.job.owed in ([], ["upkeep"])


def a_mission(table, gm, kira, dex, ore):
    fill_in(kira, "Parkour", dice="4 4", what_happens="Splices the lock")
    expect(kira.locator("#waiting")).to_contain_text("The MC picks")
    fill_in(gm.locator("#waiting"), "Pick 1", the_runner_takes=True)
    fill_in(dex, "Help or Hinder", kira=True, dice="6 5")
    fill_in(dex.locator("#waiting"), "Pick 1", their_latest_partial=True)
    row(ore, "Wounds 0").get_by_text("+1").click()
    expect(row(ore, "Wounds 1")).to_be_visible()


@needs_pango
@quick_run_takes(1)
@pytest.mark.parametrize("game", ["sv", "squad", "blades"])
def test_a_whole_evening_by_touch(open_table, serve, visit, game):
    table = open_table(game)
    gm, phones = setting_up(table, serve(table, seats=True), visit)
    (a_mission if game == "squad" else a_job)(table, gm, *phones)
    kira = phones[0]
    assert not any(re.search("Betrayal|Zebulon", phone.content()) for phone in phones)
    fill_in(row(gm.locator("#clocks"), "Betrayal"), "Reveal")
    go_to(kira, "Table")
    expect(kira.locator("#clocks")).to_contain_text("Betrayal")

    tap(gm, "Timeline")
    gm.get_by_label("Search the timeline").fill("splices")
    expect(gm.locator(".line")).to_have_count(1)
    gm.locator(".line > button").click()
    tap(gm, "Amend")
    submit(gm, what_happens="Talks the lock open")
    tap(gm.locator("#pane"), "Close")
    fill_in(gm, "End session")
    tap(gm, "Download")
    with gm.expect_download() as download:
        gm.get_by_role("link", name="Recap of session 1").click()
    recap = " ".join(page.extract_text() for page in PdfReader(download.value.path()).pages)
    assert "Talks the lock open" in recap and "Zebulon" not in recap
    assert table.findings == []
    for phone in phones:
        text = phone.locator("body").text_content()
        assert [
            text[found.start() - 40 : found.end() + 40] for found in JARGON.finditer(text)
        ] == []
