"""The GM's line box, in real Chromium."""

import re

from playwright.sync_api import expect

from tests.recorder.web.touching import PHONE, TABLET, enter, faults_of, live, tap


def test_the_line_is_read_back_as_text_and_its_unknown_word_marked(heist, serve, visit):
    gm = live(visit(serve(heist, seats=True), TABLET, "gm"))
    box, read_back = gm.get_by_label("A line", exact=True), gm.locator("#line-aid")
    box.fill("secret note <b>Vex</b> lied")
    expect(read_back).to_have_text("secret · Note: <b>Vex</b> lied")
    box.fill('kira hack -m "\U0001f3b2" --zork 6')
    expect(gm.locator("#line-marks mark")).to_have_text("--zork")
    expect(box).to_have_attribute("aria-invalid", "true")
    box.fill("kira takes 2 stress")
    expect(read_back).to_have_text("Kira stress 0 → 2")
    expect(gm.locator("#line-marks mark")).to_have_count(0)
    heist.play("stress kira 1")
    expect(read_back).to_have_text("Kira stress 1 → 3")


def test_a_refusal_marks_its_word_and_an_offer_fills_the_line_box(heist, serve, visit):
    gm = live(visit(serve(heist, seats=True), PHONE, "gm"))
    box, entry = gm.get_by_label("A line", exact=True), heist.entry
    box.fill("kira hakc 6: <b>In</b>")
    box.press("Enter")
    expect(gm.locator(".refused mark")).to_have_text("hakc")
    expect(gm.locator(".refused code")).to_have_text("kira hakc 6: <b>In</b>")
    assert faults_of(gm) == []
    tap(gm, "kira hack 6: <b>In")
    expect(box).to_have_value(re.compile("kira hack 6: <b>In</b>"))
    assert heist.entry == entry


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


def test_earlier_lines_come_back_by_a_tap_or_an_arrow(heist, serve, visit):
    gm = live(visit(serve(heist, seats=True), TABLET, "gm"))
    box = gm.get_by_label("A line", exact=True)
    for line in ("tick alarm", "stress kira 1"):
        enter(gm, line)
    tap(gm.locator("#completions"), "tick alarm")
    expect(box).to_have_value("tick alarm")
    box.press("ArrowUp")
    expect(box).to_have_value("stress kira 1")
