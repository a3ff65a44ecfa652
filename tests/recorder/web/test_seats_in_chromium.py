"""A player's seat, in real Chromium."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.effort import quick_run_takes, sized
from tests.recorder.web.touching import (
    JARGON,
    OVERFLOW,
    PHONE,
    TABLET,
    enter,
    faults_of,
    fill_in,
    go_to,
    live,
    row,
    submit,
    tap,
    unfold,
)


@pytest.fixture
def kira(heist, serve, visit):
    heist.served = serve(heist, seats=True)
    return live(visit(heist.served, PHONE, "kira"))


def test_a_roll_is_made_by_keyboard_and_the_focus_comes_back(heist, kira):
    hack = kira.get_by_role("button", name="Hack")
    for _ in range(20):
        kira.keyboard.press("Tab")
        if hack.evaluate("button => button === document.activeElement"):
            break
    kira.keyboard.press("Enter")
    kira.keyboard.press("Enter")
    expect(kira.locator("#pinned")).to_contain_text("Hack")
    expect(hack).to_be_focused()


def test_a_tap_whose_answer_is_lost_is_sent_again_and_recorded_once(heist, kira):
    lost, entry = [], heist.entry
    kira.route("**/lines", lambda route: lost.append(route.fetch()) or route.abort(), times=1)
    fill_in(kira, "Hack")
    expect(kira.locator("#outbox .done")).to_be_visible()
    assert (len(lost), heist.entry) == (1, entry + 1)


def test_a_tap_is_pending_through_a_restart_and_a_reload(heist, kira, serve):
    heist.served.stop()
    go_to(kira, "Story")
    fill_in(kira, "Add a line of story", what_happens="In the dark")
    expect(kira.locator("#outbox .pending")).to_contain_text("Still sending")
    entry = heist.entry
    kira.route("**/lines", lambda route: route.abort())
    serve(heist, port=heist.served.port, seats=True)
    kira.reload()
    expect(kira.locator("#outbox .pending")).to_be_visible()
    kira.unroute("**/lines")
    expect(kira.locator("#outbox .done")).to_contain_text("In the dark")
    assert heist.entry == entry + 1


def test_a_tap_that_gets_no_answer_is_shown_as_failed_and_can_be_tried_again(heist, kira):
    kira.clock.install()
    kira.route("**/lines", lambda route: route.abort())
    fill_in(kira, "Hack")
    kira.clock.fast_forward(40_000)
    expect(kira.locator("#outbox .failed")).to_contain_text("Failed: Hack")
    kira.unroute("**/lines")
    tap(kira, "Try again")
    expect(kira.locator("#pinned")).to_contain_text("Hack")


def test_a_player_edits_their_text_and_portrait(heist, kira):
    unfold(kira, "Edit your sheet")
    tap(kira, "Look")
    kira.locator("#form").get_by_role("textbox").fill('<b>"Tall"</b>')
    submit(kira)
    Image.effect_noise((3000, 2000), 60).save(picture := io.BytesIO(), "JPEG")
    file = {"name": "me.jpg", "mimeType": "image/jpeg", "buffer": picture.getvalue()}
    kira.get_by_label("New portrait").set_input_files(file)
    expect(kira.locator("#own img")).to_be_visible()
    assert heist.character("kira").look == '<b>"Tall"</b>'


def test_an_outdated_link_says_to_scan_again(heist, kira):
    heist.play("seats renew kira")
    expect(kira.get_by_text("Scan the GM’s code again")).to_be_visible()
    expect(kira.get_by_text("Reconnecting")).to_be_hidden()


def test_an_open_form_follows_the_stakes_and_keeps_what_was_typed(heist, kira):
    tap(kira, "Hack")
    kira.get_by_label("What happens").fill("Half a thought")
    kira.get_by_label("Push · +1d").check()
    heist.play("stakes desperate", "offer dex kira")
    expect(kira.locator(".aid")).to_contain_text("push, Dex assists · desperate")
    expect(kira.get_by_role("alert")).to_contain_text("has changed")
    submit(kira)
    assert heist.json("log")[-1]["note"] == "Half a thought"


def test_a_hasty_tap_takes_no_trauma(heist, kira):
    heist.play("stress kira 9")
    tap(kira, "Choose a trauma")
    expect(kira.locator("#form .main")).to_be_disabled()
    submit(kira, haunted=True)
    assert heist.character("kira").traumas == ["haunted"]


def test_a_job_that_is_played_out_of_turn_loses_and_leaks_nothing(table, serve, visit):
    table.play("add Kira pilot hack=2", "add Dex muscle", "add Oré stitch", "clock new Vault 8")
    table.play("session start", "job start Heist")
    served = serve(table, seats=True)
    gm = live(visit(served, TABLET, "gm"))
    phones = kira, dex, ore = [live(visit(served, PHONE, n)) for n in ("kira", "dex", "oré")]
    table.play("stakes kira desperate clock vault", "stakes dex controlled")
    expect(dex.locator("#waiting")).to_contain_text("controlled")
    fill_in(dex, "Scrap", dice="4 4")
    expect(kira.locator("#waiting")).to_contain_text("desperate")
    fill_in(kira, "Hack", dice="4 2")
    expect(gm.locator("#undo")).to_contain_text("Hack")
    enter(gm, "note Zebulon is the traitor --secret")
    fill_in(gm.get_by_role("group", name=re.compile("^For Kira")), "Severe harm", what_harm="Shot")
    expect(kira.locator("#waiting")).to_contain_text("Shot")
    tap(kira, "Resist")
    fill_in(ore, "Doctor", dice="6 6")
    expect(dex.locator("#pinned")).to_contain_text("Doctor")
    submit(kira, insight=True, dice="5 3")
    box = gm.get_by_label("A line", exact=True)
    box.fill("undo")
    box.press("Enter")
    expect(gm.locator("#outbox .refused")).to_contain_text("Kira")
    expect(gm.get_by_role("group", name=re.compile("^For Dex"))).to_be_visible()
    table.play("job end", "session end")
    fill_in(dex, "Train", prowess=True)
    expect(gm.locator("#undo")).to_contain_text("Dex")
    for phone in phones:
        fill_in(phone, "Mark XP", **{"2": True})
    shown = table.shown
    assert [one["xp"]["playbook"] for one in shown["characters"].values()] == [2, 2, 2]
    assert (table.character("kira").harm["2"], table.ticks("vault")) == (["Shot"], 2)
    assert (shown["session"], table.findings) == (1, [])
    assert not any("Zebulon" in phone.content() for phone in phones)


def test_a_total_is_a_choice_apart_from_the_faces(squad, serve, visit):
    squad.play("add Ghost move=2", "session start")
    ghost = live(visit(serve(squad, seats=True), PHONE, "ghost"))
    fill_in(ghost, "Stealth", dice="1 1")
    assert squad.last_roll.dice == (1, 1)
    tap(ghost, "Stealth")
    tap(ghost, "A 4")
    ghost.get_by_role("dialog").locator("button.main").click()
    expect(ghost.get_by_role("alert")).to_contain_text("That is one die")
    ghost.locator(".total input").fill("11")
    submit(ghost)
    assert (squad.last_roll.dice, squad.last_roll.total) == ((), 11)


@quick_run_takes(2)
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("game", ["sv", "salt-road"])
def test_every_screen_is_legible_and_labelled_at_320_px(open_table, serve, visit, game, scheme):
    table = open_table(game)
    table.play("add Kira", "add Dex", "clock new Doom 4 --secret", "npc Marl gm_notes=Mole")
    hurt = ["kira hack 4 4", "harm kira 2 Shot", "complication", "harm dex 1 Cut"]
    table.play(*(hurt if game == "sv" else ["kira press 8"]))
    served, unfolding = (
        serve(table, seats=True),
        "document.querySelectorAll('details').forEach(one => one.open = true)",
    )

    def check(page):
        page.evaluate(unfolding)
        assert (faults_of(page), page.evaluate(OVERFLOW)[0]) == ([], 0)

    def check_some_forms(page, part, step):
        forms = page.locator(f"{part} [aria-haspopup]")
        for number in range(0, forms.count(), step):
            forms.nth(number).dispatch_event("click")
            check(page)
            page.keyboard.press("Escape")

    kira, gm = (live(visit(served, PHONE, seat, color_scheme=scheme)) for seat in ("kira", "gm"))
    assert gm.evaluate("getComputedStyle(document.documentElement).colorScheme") == scheme
    for tab in ("Table", "Story", "Sheet"):
        go_to(kira, tab)
        check(kira)
    assert kira.locator("#waiting").bounding_box()["height"] <= PHONE[1] / 3
    assert not JARGON.search(kira.locator("body").text_content())
    check_some_forms(kira, "main", sized(14, 1))
    check(gm)
    check_some_forms(gm, "main", sized(6, 1))
    for pane in sized(
        ("Timeline", "Kira"), ("Timeline", "Notebook", "Players", "Download", "More", "Kira")
    ):
        tap(gm, pane)
        gm.locator("#pane-title").wait_for()
        check(gm)
        check_some_forms(gm, "#pane", sized(30, 1))
        gm.locator("#pane-close").click()


def test_a_bounce_counts_once_and_two_deliberate_taps_twice(heist, kira):
    more = kira.get_by_role("button", name="Stress +1")
    more.evaluate("button => { button.click(); button.click(); }")
    for _ in range(2):
        kira.wait_for_timeout(150)
        more.click()
    expect(row(kira, "Stress 3")).to_be_visible()
    tap(kira, "Hack")
    kira.get_by_role("button", name="Roll", exact=True).dblclick()
    expect(kira.locator("#pinned")).to_contain_text("Hack")
    lines = [entry["line"].split()[0] for entry in heist.json("log") if entry["by"]]
    assert lines == ["stress", "stress", "stress", "roll"]


def test_a_box_sets_its_track_and_take_back_is_offered_only_while_it_works(heist, kira):
    told = kira.locator("#outbox")
    tap(kira, "Stress to 4")
    expect(row(kira, "Stress 4")).to_be_visible()
    tap(told, "Take back")
    expect(told).to_contain_text("Taken back")
    assert heist.character("kira").stress == 0
    # The answer can come before the board, and a tap on the old board is refused as stale.
    expect(row(kira, "Stress 0")).to_be_visible()
    tap(kira, "Stress to 2")
    expect(told.get_by_role("button", name="Take back")).to_be_visible()
    heist.play("stress dex 1")
    expect(told.get_by_role("button", name="Take back")).to_be_hidden()
    expect(told).to_contain_text("stress 0 → 2")


def test_a_cancelled_tap_is_not_recorded_even_if_it_arrives_later(heist, kira):
    held = []
    kira.route("**/lines", lambda route: held.append(route.request.post_data_json))
    tap(kira, "Stress +1")
    tap(kira.locator("#outbox .pending"), "Cancel")
    expect(kira.locator("#outbox")).to_contain_text("Cancelled")
    late = heist.served.client.post(f"{heist.served.link_of('kira')}lines", json=held[0])
    assert (late.status_code, heist.character("kira").stress) == (410, 0)


def test_a_form_shows_its_price_rules_out_what_would_be_refused_and_closes_on_back(heist, kira):
    tap(kira, "Hack")
    kira.get_by_label("Push · +1d").check()
    expect(kira.locator(".price")).to_have_text("Kira stress 0 → 2")
    kira.get_by_label("Devil’s bargain").fill("A debt")
    expect(kira.locator(".price")).to_contain_text("bargain")
    expect(kira.locator("#form .main")).to_be_disabled()
    kira.get_by_label("Push · +1d").uncheck()
    expect(kira.get_by_label("Push · +1d")).to_be_disabled()
    address = kira.url
    kira.go_back()
    expect(kira.locator("#form")).to_be_hidden()
    assert (kira.url, heist.last_roll) == (address, None)


def test_a_form_stays_above_a_keyboard_that_covers_the_page(heist, kira):
    tap(kira, "Hack")
    kira.get_by_label("What happens").focus()
    kira.evaluate("""() => {
        Object.defineProperty(visualViewport, "height", { value: 340 });
        visualViewport.dispatchEvent(new Event("resize"));
    }""")
    for part in (kira.locator("#form .main"), kira.get_by_label("What happens")):
        box = part.bounding_box()
        assert box["y"] >= 0 and box["y"] + box["height"] <= 340
