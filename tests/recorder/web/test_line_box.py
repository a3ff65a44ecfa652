"""The read-back in the GM's line box, in real Chromium."""

from playwright.sync_api import expect

from tests.recorder.web.test_browser import live

TABLET = (1024, 768)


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
