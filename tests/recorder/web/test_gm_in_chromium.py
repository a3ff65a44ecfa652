"""The GM's seat, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.recorder.web.touching import TABLET, enter, fill_in, live, row, submit, tap, unfold

_PLACES = """() => Object.fromEntries([...document.querySelectorAll("button")]
    .filter((one) => one.checkVisibility() && !one.closest("#undo"))
    .map((one) => [
        one.dataset.opens ?? JSON.parse(one.dataset.control ?? "{}").line ?? one.textContent,
        ["x", "y"].map((side) => Math.round(one.getBoundingClientRect()[side])),
    ]))"""


@pytest.fixture
def gm(heist, serve, visit):
    heist.served = serve(heist, seats=True)
    return live(visit(heist.served, TABLET, "gm"))


def test_six_characters_and_the_clocks_are_in_reach_and_a_roll_moves_no_control(heist, gm):
    heist.play(*(f"add {name} pilot" for name in ("Oré", "Tam", "Sol", "Konstantinopoulos")))
    heist.play(*(f"clock new Wheel{n}x 8" for n in range(5)), "job start Heist", "dex scrap 3 3")
    expect(row(gm, "For Dex")).to_be_visible()
    for part in (*gm.locator("#cast h3").all(), *gm.locator("#clocks li").all()):
        expect(part).to_be_in_viewport(ratio=1)
    before = gm.evaluate(_PLACES)
    heist.play(
        "kira hack desperate push 4 2 1 clock alarm --force: A long story, " + "and so on " * 20
    )
    expect(row(gm, "For Kira")).to_be_visible()
    after = gm.evaluate(_PLACES)
    assert {key: after[key] for key in before if key in after} == {
        key: place for key, place in before.items() if key in after
    }
    assert len(before.keys() & after.keys()) > 50


def test_a_number_leads_to_its_entries_and_a_finding_stays_until_it_is_settled(heist, gm):
    heist.play("set dex scrap=1", "stress kira 2", "dex scrap 6", "note Later")
    tap(gm, "Kira: Stress 2")
    expect(gm.locator(".line")).to_contain_text("0 → 2")
    tap(gm, "Timeline")
    tap(gm.locator("#lines"), "Dex: scrap is now 1")
    tap(gm, "Amend")
    gm.go_back()
    tap(gm.locator("#pane"), "Undo")
    expect(gm.locator("#pane")).to_contain_text("It has been undone")
    gm.reload()
    unfit = row(live(gm), "No longer fits: Dex rolls Scrap")
    tap(unfit, "Let it stand")
    expect(unfit).to_be_hidden()
    assert heist.findings == []


def test_the_secret_switch_says_what_will_happen_and_a_secret_scene_is_marked(heist, gm):
    tap(gm, "Scene")
    expect(gm.locator(".who-sees")).to_have_text("The players see it.")
    gm.get_by_label("Secret").check()
    expect(gm.locator(".who-sees")).to_contain_text("Only you")
    submit(gm, its_title="The cold room")
    assert "cold room" not in heist.served.get().text
    fill_in(gm.locator("#now"), "Reveal")
    heist.served.until(lambda: "cold room" in heist.served.get().text)


def test_a_players_code_covers_the_gms_secrets_and_can_be_copied(heist, gm):
    heist.play("clock new Betrayal 4 --secret")
    tap(gm, "Players")
    tap(gm, "Show the code of Kira")
    code = gm.locator("dialog#code")
    expect(code.get_by_role("img")).to_be_visible()
    assert code.bounding_box() == {"x": 0, "y": 0, "width": TABLET[0], "height": TABLET[1]}
    assert code.evaluate("one => getComputedStyle(one).backgroundColor").startswith("rgb(")
    tap(code, "Copy")
    tap(code, "Close")
    gm.get_by_label("A line", exact=True).press("Control+v")
    expect(gm.get_by_label("A line", exact=True)).to_have_value(heist.served.link_of("kira"))


def test_renewing_the_gms_link_asks_first_and_moves_the_page(heist, serve, browser):
    served = serve(heist, seats=True)
    with browser.new_page() as gm:
        gm.goto(old := served.link_of("gm"))
        tap(live(gm), "Players")
        unfold(gm, "Your own link")
        tap(gm, "New link for the GM")
        assert served.link_of("gm") == old
        gm.locator("#form .main").click()
        gm.wait_for_url(lambda url: url != old)
        enter(live(gm), "tick alarm")
        assert (gm.url, heist.ticks("alarm")) == (served.link_of("gm"), 1)
