"""The page in real Chromium."""

from importlib.resources import files

import pytest
from playwright.sync_api import expect

from tests.effort import quick_run_takes
from tests.recorder.web.touching import OVERFLOW, live

PHONE, TV = (360, 740), (1920, 1080)


@quick_run_takes(1)
@pytest.mark.parametrize("game", ["sv", "squad"])
def test_a_campaign_fills_one_tv_screen_in_large_type_and_fits_a_phones_width(
    open_table, serve, visit, game
):
    table = open_table()
    table.play(f"run {files('recorder') / 'demos' / f'{game}.play'}")
    served = serve(table)
    tv = live(visit(served, TV))
    assert tv.evaluate(OVERFLOW) == [0, 0]
    assert tv.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= 22
    phone = live(visit(served, PHONE))
    phone.evaluate("document.querySelectorAll('details').forEach(sheet => sheet.open = true)")
    assert phone.evaluate(OVERFLOW)[0] == 0
    phone.locator("#recaps a").last.click()
    expect(phone).to_have_url(f"{served.url}recap/1")


def test_a_write_and_its_undo_show_without_closing_an_open_sheet(heist, serve, visit):
    page = live(visit(serve(heist), PHONE))
    kira = page.locator("#cast .card", has_text="Kira")
    kira.locator("summary").click()
    heist.play('kira hack push 6 4 clock alarm -m "Splices the lock"')
    expect(page.locator("#latest")).to_contain_text("Splices the lock")
    expect(page.get_by_role("img", name="Alarm: 2 of 6")).to_be_visible()
    expect(kira.locator(".gauge b")).to_have_text("2")
    heist.play("undo")
    expect(kira.locator(".gauge b")).to_have_text("0")
    expect(page.locator("#latest")).to_contain_text("No dice")
    expect(kira.get_by_text("Playbook XP", exact=True)).to_be_visible()


def test_the_page_says_when_it_is_cut_off_and_catches_up_by_itself(heist, serve, visit):
    served = serve(heist, lan=True)
    page = live(visit(served, TV))
    served.stop()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    heist.play("scene After the blackout")
    serve(heist, port=served.port, lan=True)
    expect(live(page).locator(".scene")).to_have_text("After the blackout")


def test_a_table_that_grows_is_drawn_smaller_to_stay_on_the_tv(heist, serve, visit):
    page = live(visit(serve(heist), TV))
    heist.play(*(f"add Recruit{n} playbook=pilot" for n in range(5)))
    heist.play(*(f'clock new "A long and winding clock {n}" 8' for n in range(8)))
    expect(page.locator("#clocks li")).to_have_count(9)
    assert page.evaluate(OVERFLOW) == [0, 0]


def test_without_scripts_the_page_shows_the_table_and_does_not_claim_to_be_live(
    heist, serve, visit
):
    page = visit(serve(heist), PHONE, java_script_enabled=False)
    expect(page.get_by_role("heading", name="Kira")).to_be_visible()
    expect(page.locator("#link .live")).to_be_hidden()


_BROKEN_WORDS = """() => [...document.querySelectorAll(".card h3, #clocks b")].flatMap((name) => {
    const text = name.firstChild;
    return [...text.data.matchAll(/[^ -]+/g)].filter((word) => {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        const [box, ...more] = range.getClientRects();
        const room = name.closest(".card, li").getBoundingClientRect();
        return box && (more.length || box.right > room.right);
    }).map((word) => word[0]);
})"""
_NAMES = ("Kira Voss", "Dex", "Oré Adeyemi-Clarke", "Konstantinopoulos", "Tam", "Sol Marr")


@quick_run_takes(2)
@pytest.mark.parametrize("size", [TV, (1280, 720), (960, 540)], ids=str)
@pytest.mark.parametrize("game", ["sv", "squad"])
def test_six_hurt_characters_and_twelve_clocks_fit_a_tv(open_table, serve, visit, game, size):
    table = open_table(game)
    for name in _NAMES:
        who = name.split()[0]
        hurt = [
            f"harm {who} 1 Bruised ribs",
            f"harm {who} 2 Shot in the shoulder",
            f"set {who} stress=6 trauma=cold",
        ]
        table.play(f'add "{name}" ' + ("pilot hack=1 sway=1" if game == "sv" else "cool=1"))
        table.play(*(hurt if game == "sv" else [f"wound {who} 2", f"forward {who} -1"]))
    table.play(*(f'clock new "Reinforcements from sector {n}" 8' for n in range(12)))
    table.play("kira hack 4: Splices the lock" if game == "sv" else "kira dirty 8: Swings wide")
    page = live(visit(serve(table), size))
    assert (page.evaluate(OVERFLOW), page.evaluate(_BROKEN_WORDS)) == ([0, 0], [])
    for part in (page.locator("#clocks li").last, page.locator(".card .harm, .card .tag").last):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") >= size[1] / 54


@quick_run_takes(1)
@pytest.mark.parametrize("leaving", ["set kira away", "set kira secret=yes", "harm kira 1 Cut"])
def test_an_open_sheet_stays_open_and_in_place_when_a_card_above_it_changes(
    heist, serve, visit, leaving
):
    heist.play("add Oré", "add Tam", "add Sol")
    page = live(visit(serve(heist), PHONE))
    sheet = page.locator("#cast .card", has_text="Tam").locator("details")
    sheet.locator("summary").click()
    sheet.evaluate("sheet => sheet.scrollIntoView({block: 'center'})")
    top = sheet.bounding_box()["y"]
    assert page.evaluate("getComputedStyle(document.documentElement).overflowAnchor") == "none"
    heist.play(leaving, "scene Later")
    expect(page.locator(".scene")).to_have_text("Later")
    expect(sheet).to_have_attribute("open", "")
    assert sheet.bounding_box()["y"] == pytest.approx(top, abs=1.5)


def test_a_phone_keeps_the_latest_roll_in_view_and_jumps_to_a_sheet(heist, serve, visit):
    heist.play("add Oré", "add Tam", "add Sol", "kira hack 6: Splices the lock")
    page = live(visit(serve(heist), PHONE))
    page.get_by_role("link", name="Tam").click()
    expect(page.get_by_role("heading", name="Tam")).to_be_in_viewport(ratio=1)
    expect(page.locator("#pinned .verdict")).to_be_in_viewport(ratio=1)
    pinned = page.locator("#pinned").bounding_box()
    assert page.get_by_role("heading", name="Tam").bounding_box()["y"] >= pinned["height"] > 0


_SLICED = """() => [...document.querySelectorAll("#side .roll, #side .pending")].filter((one) => {
    const floor = document.getElementById("side").getBoundingClientRect().bottom + 1;
    const isShown = getComputedStyle(one).visibility === "visible";
    return isShown && one.getBoundingClientRect().bottom > floor;
}).length"""
_TYPE_SIZE = "parseFloat(getComputedStyle(document.body).fontSize)"


def test_a_busy_column_shrinks_no_sheet_on_a_tv_and_slices_no_roll(squad, serve, visit):
    squad.play("add Ghost", "add Anvil", "add Patch", "add Moth", "npc Sniper", "session start")
    page = live(visit(serve(squad), TV))
    size = page.evaluate(_TYPE_SIZE)
    squad.play("ghost suppressive 8", "choose 2=anvil 4=sniper")
    expect(page.locator("#latest .pick")).to_contain_text("→ Anvil and Sniper")
    squad.play("moth parkour 8", *(f"{who} suppressive 8" for who in ("ghost", "anvil", "patch")))
    expect(page.locator("#latest")).to_contain_text("The MC is picking for Moth")
    assert (page.evaluate(_TYPE_SIZE), page.evaluate(_SLICED)) == (size, 0)


def test_a_tablet_is_light_if_it_says_so_and_a_tv_stays_dark(heist, serve, visit):
    served, scheme = serve(heist), "getComputedStyle(document.documentElement).colorScheme"
    tablet = live(visit(served, (1180, 820), color_scheme="light", has_touch=True))
    tv = live(visit(served, TV, color_scheme="light"))
    assert (tablet.evaluate(scheme), tv.evaluate(scheme)) == ("light", "dark")


def test_a_script_that_cannot_run_is_said_to_be_broken(heist, serve, browser):
    with browser.new_page() as page:
        broken = {"body": "const = ;", "content_type": "text/javascript"}
        page.route("**/patching.js", lambda route: route.fulfill(**broken))
        page.goto(serve(heist).url)
        expect(page.get_by_text("cannot run the page")).to_be_visible()
        expect(page.locator("#link .live")).to_be_hidden()
