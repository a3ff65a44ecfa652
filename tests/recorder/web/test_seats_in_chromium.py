"""The seats, in real Chromium."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.recorder.web.test_browser import OVERFLOW, live

PHONE, TABLET = (320, 640), (1024, 768)
_FAULTS = """() => {
    const faults = [];
    const root = document.querySelector("dialog[open]") ?? document;
    const channels = (colour) => colour.match(/[0-9.]+/g).map(Number);
    const lightness = (colour) => channels(colour).slice(0, 3).map((c) => c / 255)
        .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4))
        .reduce((sum, c, n) => sum + c * [0.2126, 0.7152, 0.0722][n], 0.05);
    const behind = (node) => {
        const colour = getComputedStyle(node).backgroundColor;
        return channels(colour)[3] === undefined ? colour : behind(node.parentElement);
    };
    for (const animation of document.getAnimations()) animation.finish();
    for (const node of root.querySelectorAll("body *")) {
        if (!node.checkVisibility() || node.closest("svg, .unseen, #latest h2")) continue;
        const box = node.getBoundingClientRect();
        const text = [...node.childNodes].filter((one) => one.nodeType === 3)
            .map((one) => one.data).join("").trim();
        const [a, b] = [getComputedStyle(node).color, behind(node)].map(lightness);
        if (text && Math.max(a / b, b / a) < 4.5) faults.push(`faint: ${text}`);
        if (box.right > innerWidth + 1 && !node.closest("#completions, .note, .pick"))
            faults.push(`too wide: ${node.outerHTML.slice(0, 80)}`);
        if (node.matches("button, .button, .chip") && Math.min(box.width, box.height) < 43.5)
            faults.push(`small: ${node.textContent}`);
    }
    return faults;
}"""


def tap(page, name):
    page.get_by_role("button", name=name).first.click()


def submit(page, **inputs):
    """Fills in the open form, by the starts of its labels."""
    form = page.get_by_role("dialog")
    for face in inputs.pop("dice", "").split():
        form.get_by_role("button", name=f"A {face}", exact=True).click()
    for label, value in inputs.items():
        box = form.get_by_label(re.compile(f"^{label.replace('_', ' ')}", re.I)).first
        box.check() if value is True else box.fill(value)
    form.locator("button.main").click()
    expect(form).to_be_hidden()


def fill_in(part, name, **inputs):
    tap(part, name)
    submit(getattr(part, "page", part), **inputs)


def unfold(page, title):
    page.locator("summary", has_text=title).first.click()


def enter(gm, line):
    box = gm.get_by_label("A line", exact=True)
    box.fill(line)
    box.press("Enter")
    expect(gm.locator("#log li").first).to_contain_text(line)


def faults_of(page):
    """In how it looks, and in what a screen reader is told."""
    nameless = re.findall(
        r"^ *- (?:button|textbox|checkbox|radio|combobox|link|img)(?: \[|:|$).*",
        page.locator("body").aria_snapshot(),
        re.MULTILINE,
    )
    return [*page.evaluate(_FAULTS), *nameless]


@pytest.fixture
def kira(heist, serve, visit):
    heist.served = serve(heist, seats=True)
    return live(visit(heist.served, PHONE, "kira"))


def test_a_refusal_marks_its_word_and_an_offer_fills_the_line_box(heist, serve, visit):
    gm = live(visit(serve(heist, seats=True), PHONE, "gm"))
    box, entry = gm.get_by_label("A line", exact=True), heist.entry
    box.fill("kira hakc 6: <b>In</b>")
    box.press("Enter")
    expect(gm.locator(".refused mark")).to_have_text("hakc")
    expect(gm.locator(".refused code")).to_have_text("kira hakc 6: <b>In</b>")
    assert faults_of(gm) == []
    tap(gm, "kira hack 6: <b>In</b>")
    expect(box).to_have_value(re.compile("kira hack 6: <b>In</b>"))
    assert heist.entry == entry


def test_a_whole_job_with_a_gm_and_three_phones(table, serve, visit):
    table.play(
        "add Kira pilot hack=2", "add Dex muscle", "add Oré stitch", "set crew ship=cerberus"
    )
    served = serve(table, seats=True)
    gm = live(visit(served, TABLET, "gm"))
    kira, dex, ore = (live(visit(served, PHONE, name)) for name in ("kira", "dex", "oré"))
    for line in (
        "clock new Vault 8",
        "clock new Betrayal 4 --secret",
        "session start",
        "job start Heist",
    ):
        enter(gm, line)
    unfold(kira, "Load")
    tap(kira, "Light load")
    fill_in(kira, "Something else", item="Lockpicks")
    fill_in(gm, "Set the stakes", desperate=True, vault=True)
    unfold(dex, "Teamwork")
    tap(dex, "Offer to assist Kira")
    expect(kira.locator("#waiting")).to_contain_text(["desperate, standard, for Vault"])
    expect(kira.locator("#waiting")).to_contain_text("Dex will assist")
    tap(kira, "Hack")
    kira.get_by_label("Gambit").check()
    expect(kira.locator(".aid")).to_contain_text("4 dice: Hack 2, gambit, Dex assists")
    expect(kira.locator(".aid")).to_contain_text("52% success")
    submit(kira, dice="5 3 2 1", what_happens="Splices the lock")
    expect(ore.locator("#latest")).to_contain_text("Splices the lock")
    fill_in(gm, "Severe harm", what_harm="Shot")
    fill_in(dex, "Protect Kira")
    tap(dex, "Use armor")
    expect(dex.locator("#waiting")).to_contain_text("Moderate harm: Shot")
    fill_in(dex, "Resist", prowess=True, dice="4")
    fill_in(ore, "Doctor")
    tap(gm, "Betrayal +1")
    expect(gm.locator("#log li").first).to_contain_text("secret")
    tap(gm, "Undo")
    expect(gm.locator("#log li").first).to_contain_text("undo")
    for line in ("job end", "payoff 6 split"):
        enter(gm, line)
    fill_in(dex, "Recover", oré=True, dice="6 3")
    fill_in(kira, "Train", insight=True)
    fill_in(ore, "Add a line of story", what_happens="Counts the take")
    enter(gm, "session end")
    fill_in(kira, "Mark XP", **{"3": True})
    shown, log = table.shown["characters"], table.json("log")
    assert (shown["dex"]["stress"], table.character("dex").harm_levels()) == (3, [])
    assert (shown["kira"]["xp"]["insight"], shown["kira"]["xp"]["playbook"]) == (2, 3)
    assert (table.ticks("vault"), table.ticks("betrayal"), table.findings) == (2, 0, [])
    assert {entry["by"] for entry in log} == {None, "kira", "dex", "oré"}
    assert not any("Betrayal" in phone.content() for phone in (kira, dex, ore))
    ore.locator("#recaps a").click()
    expect(ore.get_by_text("Counts the take")).to_be_visible()
    ore.get_by_role("link", name="Back to the table").click()
    live(ore)


def test_a_whole_mission_of_the_squad_game(squad, serve, visit):
    squad.play('add Ghost move=2 gear=Rope weapons="Rifle, ranged, far, 2d6"', "add Anvil bond=1")
    squad.play("add Patch cool=1", "npc Sniper")
    served = serve(squad, seats=True)
    gm = live(visit(served, TABLET, "gm"))
    ghost, anvil, patch = (live(visit(served, PHONE, n)) for n in ("ghost", "anvil", "patch"))
    enter(gm, "session start The Drop")
    fill_in(ghost, "Parkour", dice="3 2")
    expect(ghost.locator("#waiting")).to_contain_text("The MC picks")
    fill_in(gm, "Pick 1", gear_breaks=True, rope=True)
    expect(patch.locator("#latest")).to_contain_text("the MC picks: gear breaks or is lost")
    fill_in(anvil, "Help or Hinder", ghost=True, dice="6 4")
    fill_in(anvil, "Pick 1", their_latest_partial_becomes_a_success=True)
    expect(ghost.locator("#earlier")).to_contain_text("success")
    fill_in(ghost, "Rifle", sniper=True, dice="2 1")
    tap(gm, "Deal it")
    expect(gm.locator("#log li").first).to_contain_text("wound sniper")
    card = gm.locator(".card", has=gm.get_by_role("heading", name="Patch"))
    card.locator("summary", has_text="Change").click()
    tap(card, "Wounds +1")
    expect(patch.locator("#own .gauge b")).to_have_text("1")
    fill_in(patch, "Battlefield Medic", dice="6 6")
    expect(ghost.locator("#latest .meaning")).not_to_be_empty()
    enter(gm, "session end")
    wounds = [squad.character(name).wounds for name in ("patch", "sniper")]
    assert (wounds, squad.character("ghost").gear, squad.findings) == ([0, 3], ["Rope"], [])


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("game", ["sv", "salt-road"])
def test_every_screen_is_legible_and_labelled_at_320_px(open_table, serve, visit, game, scheme):
    table = open_table(game)
    table.play("add Kira", "add Dex", "clock new Doom 4 --secret", "npc Marl gm_notes=Mole")
    table.play(
        *(["kira hack 4 4", "harm kira 2 Shot", "job end"] if game == "sv" else ["kira press 8"])
    )
    served = serve(table, seats=True)
    for seat in ("kira", "gm"):
        page = live(visit(served, PHONE, seat, color_scheme=scheme))
        is_light = (
            page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light"
        )
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        assert (is_light, faults_of(page), page.evaluate(OVERFLOW)[0]) == (scheme == "light", [], 0)
        forms = page.locator("[aria-haspopup]")
        for number in range(0, forms.count(), 3):
            forms.nth(number).dispatch_event("click")
            page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
            assert faults_of(page) == []
            page.keyboard.press("Escape")


def test_a_roll_is_made_by_keyboard_and_the_focus_comes_back(heist, kira):
    hack = kira.get_by_role("button", name="Hack")
    for _ in range(8):
        kira.keyboard.press("Tab")
        if hack.evaluate("button => button === document.activeElement"):
            break
    kira.keyboard.press("Enter")
    kira.keyboard.press("Enter")
    expect(kira.locator("#latest")).to_contain_text("Hack")
    expect(hack).to_be_focused()


def test_the_gms_line_box_completes_and_keeps_a_refused_line(heist, serve, visit):
    gm = live(visit(serve(heist, seats=True), TABLET, "gm"))
    box = gm.get_by_label("A line", exact=True)
    box.fill("kira ha")
    gm.locator("#completions button", has_text="hack").click()
    expect(gm.locator("#line-aid")).to_contain_text("1 die: Hack 1")
    box.press_sequentially("9")
    box.press("Enter")
    expect(gm.locator("#outbox")).to_contain_text("cannot show 9")
    expect(box).to_have_value("kira hack 9")


def test_a_double_tap_records_once(heist, kira):
    unfold(kira, "Stress, XP")
    kira.get_by_role("button", name="Stress +1").dblclick()
    expect(kira.locator("#outbox .done")).to_be_visible()
    expect(kira.locator("#outbox")).to_contain_text("counted once")
    tap(kira, "Hack")
    kira.get_by_role("button", name="Roll", exact=True).dblclick()
    expect(kira.locator("#latest")).to_contain_text("Hack")
    assert [entry["line"].split()[0] for entry in heist.json("log") if entry["by"]] == [
        "stress",
        "roll",
    ]


def test_a_tap_whose_answer_is_lost_is_sent_again_and_recorded_once(heist, kira):
    lost, entry = [], heist.entry
    kira.route("**/lines", lambda route: lost.append(route.fetch()) or route.abort(), times=1)
    fill_in(kira, "Hack")
    expect(kira.locator("#outbox .done")).to_be_visible()
    assert (len(lost), heist.entry) == (1, entry + 1)


def test_a_tap_is_pending_through_a_restart_and_a_reload(heist, kira, serve):
    heist.served.stop()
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
    expect(kira.locator("#latest")).to_contain_text("Hack")


def test_a_refusal_leaves_the_form_open_and_an_update_leaves_its_text(heist, kira):
    tap(kira, "Hack")
    kira.get_by_label("What happens").fill("Half a thought")
    for _ in range(3):
        tap(kira, "A 6")
    heist.play("stress dex 3")
    tap(kira.get_by_role("dialog"), "Record")
    expect(kira.get_by_role("alert")).to_contain_text("rolls 1 die")
    for _ in range(2):
        tap(kira, "Take the 6 back")
    submit(kira)
    assert (heist.json("log")[-1]["note"], heist.last_roll.dice) == ("Half a thought", (6,))


def test_a_player_edits_their_text_and_portrait(heist, kira):
    unfold(kira, "Edit your sheet")
    tap(kira, "Look")
    kira.get_by_role("textbox").fill('<b>"Tall"</b>')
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
    tap(kira.get_by_role("dialog"), "Record")
    submit(kira, haunted=True)
    assert heist.character("kira").traumas == ["haunted"]


def test_a_job_that_is_played_out_of_turn_loses_and_leaks_nothing(table, serve, visit):
    table.play("add Kira pilot hack=2", "add Dex muscle", "add Oré stitch", "clock new Vault 8")
    table.play("session start", "job start Heist")
    served = serve(table, seats=True)
    gm = live(visit(served, TABLET, "gm"))
    phones = kira, dex, ore = [live(visit(served, PHONE, n)) for n in ("kira", "dex", "oré")]
    enter(gm, "stakes kira desperate clock vault")
    enter(gm, "stakes dex controlled")
    fill_in(dex, "Scrap", dice="4 4")
    expect(kira.locator("#waiting")).to_contain_text("desperate")
    fill_in(kira, "Hack", dice="4 2")
    expect(gm.locator("#log li").first).to_contain_text("hack")
    enter(gm, "note Zebulon is the traitor --secret")
    fill_in(gm.get_by_role("group", name=re.compile("^For Kira")), "Severe harm", what_harm="Shot")
    expect(kira.locator("#waiting")).to_contain_text("Shot")
    tap(kira, "Resist")
    fill_in(ore, "Doctor", dice="6 6")
    expect(dex.locator("#latest")).to_contain_text("Doctor")
    submit(kira, insight=True, dice="5 3")
    box = gm.get_by_label("A line", exact=True)
    box.fill("undo")
    box.press("Enter")
    expect(gm.locator("#outbox .refused")).to_contain_text("Kira")
    expect(gm.get_by_role("group", name=re.compile("^For Dex"))).to_be_visible()
    for line in ("job end", "session end"):
        enter(gm, line)
    fill_in(dex, "Train", prowess=True)
    expect(gm.locator("#log li").first).to_contain_text("train")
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


def test_two_taps_while_the_table_is_away_count_twice_and_a_cancelled_one_never(heist, kira):
    kira.route("**/lines", lambda route: route.abort())
    unfold(kira, "Stress, XP")
    for count in (1, 2, 3):
        tap(kira, "Stress +1")
        expect(kira.locator("#outbox .pending")).to_have_count(count)
        kira.wait_for_timeout(600)
    tap(kira.locator("#outbox .pending").last, "Cancel")
    kira.unroute("**/lines")
    expect(kira.locator("#outbox .pending")).to_have_count(0)
    fill_in(kira, "Add a line of story", what_happens="Last of all")
    expect(kira.locator("#outbox .done")).to_contain_text("Last of all")
    assert heist.character("kira").stress == 2


def test_a_players_code_covers_the_gms_secrets(heist, serve, visit):
    heist.play("clock new Betrayal 4 --secret")
    gm = live(visit(serve(heist, seats=True), TABLET, "gm"))
    unfold(gm, "The players’ links")
    tap(gm.get_by_role("group", name="Kira").last, "Show the code")
    code = gm.locator("dialog#code")
    expect(code.get_by_role("img")).to_be_visible()
    assert code.bounding_box() == {"x": 0, "y": 0, "width": TABLET[0], "height": TABLET[1]}
    assert code.evaluate("one => getComputedStyle(one).backgroundColor").startswith("rgb(")


def test_the_gms_seat_moves_to_its_renewed_link(heist, serve, browser):
    served = serve(heist, seats=True)
    with browser.new_page() as gm:
        gm.goto(served.link_of("gm"))
        live(gm).get_by_label("A line", exact=True).fill("seats renew gm")
        old = gm.url
        gm.keyboard.press("Enter")
        gm.wait_for_url(lambda url: url != old)
        enter(live(gm), "tick alarm")
        assert (gm.url, heist.ticks("alarm")) == (served.link_of("gm"), 1)
