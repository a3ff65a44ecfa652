"""Using a seat in Chromium as a finger does, and checking how it looks."""

import re

from playwright.sync_api import expect

PHONE, TABLET = (320, 640), (1024, 768)
OVERFLOW = """() => [document.documentElement].flatMap(
    page => [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight])"""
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
    const scrollers = "#completions, #pinned, #now, #crew, .traced, #undo, #table h3";
    for (const animation of document.getAnimations()) animation.finish();
    for (const node of root.querySelectorAll("body *")) {
        const isShown = node.checkVisibility({ visibilityProperty: true });
        if (!isShown || node.closest("svg, .unseen")) continue;
        const box = node.getBoundingClientRect();
        const text = [...node.childNodes].filter((one) => one.nodeType === 3)
            .map((one) => one.data).join("").trim();
        const [a, b] = [getComputedStyle(node).color, behind(node)].map(lightness);
        if (text && Math.max(a / b, b / a) < 4.5) faults.push(`faint: ${text}`);
        if (box.right > innerWidth + 1 && !node.closest(scrollers))
            faults.push(`too wide: ${node.outerHTML.slice(0, 80)}`);
        // A row of boxes shares the width that there is, and has − and + beside it.
        const least = node.closest(".boxes, .faces") ? box.height : Math.min(box.width, box.height);
        if (node.matches("button, .button, .chip") && least < 43.5)
            faults.push(`small: ${node.textContent}`);
    }
    return faults;
}"""
JARGON = re.compile(r"`|(?<![\w-])--\w|#[0-9]")


def live(page):
    expect(page.locator("#link .live")).to_be_visible()
    page.evaluate("document.fonts.ready.then(() => {})")
    return page


def tap(part, name):
    """Taps the first button whose name starts so."""
    part.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()


def submit(page, **inputs):
    """Fills in the open form, by the starts of its labels."""
    form = page.locator("#form")
    faces = inputs.pop("dice", "").split()
    for label, value in inputs.items():
        box = form.get_by_label(re.compile(f"^{label.replace('_', ' ')}", re.I)).first
        box.check() if value is True else box.fill(value)
    for face in faces:
        form.get_by_role("button", name=f"A {face}", exact=True).click()
    form.locator("button.main").click()
    form.wait_for(state="hidden")


def fill_in(part, button, **inputs):
    tap(part, button)
    submit(getattr(part, "page", part), **inputs)


def unfold(page, title):
    page.locator("summary", has_text=title).first.click()


def go_to(page, tab):
    page.get_by_role("tab", name=tab).click()


def row(part, label):
    return part.get_by_role("group", name=re.compile(f"^{re.escape(label)}")).first


def enter(gm, line):
    box = gm.get_by_label("A line", exact=True)
    box.fill(line)
    box.press("Enter")
    expect(gm.locator("#outbox .done")).to_be_visible()


def faults_of(page):
    """In how it looks, and in what a screen reader is told."""
    nameless = re.findall(
        r"^ *- (?:button|textbox|checkbox|radio|combobox|spinbutton|link|img|tab)(?: \[|:|$).*",
        page.locator("body").aria_snapshot(),
        re.MULTILINE,
    )
    return [*page.evaluate(_FAULTS), *nameless]
