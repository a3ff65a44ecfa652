"""Braces stand for the isolate marks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from exports.text.direction import CLOSE, OPEN, isolated, isolated_whole, without_isolates
from exports.text.typed_text import for_display
from recorder.campaign.history import edition_of
from tests.exports.paper import Printed, table_of, written
from tests.exports.pictures import ink_of
from tests.exports.secrecy.outputs import page_of
from tests.needs import needs_pango

NOTE = "שרה פרצה (ב-3 דקות) אל רציף 7, " * 8 + "וזה הכל!"


def braced(text):
    return text.replace(OPEN, "{").replace(CLOSE, "}")


@pytest.mark.parametrize(
    "wanted",
    [
        "{שרה} stress 0 → 2",
        "{כספת} 0 → 2 of 8",
        "{نجمة الصباح} ■■□□ 2/4",
        "{דלת הכספת הגדולה} 3/8",
        "{דוד בן גוריון} Hack 2",
        "#7 {שרה} · {דוד}",
        "{שרה}'s name → {דוד}",
        "{שרה} → {דוד}",
        "{שרה כהן} assists {דוד לוי}",
        "Kira meets {שרה}.",
        "Kira ({שרה}) rolls",
        "Kira suffers harm: {פצע עמוק}.",
        "in the middle of “{השוד הגדול}”, with no cred.",
        "{שרה}, {דוד לוי}: Skulk",
        "{שרה}, {דוד}: {בורחים מכאן מהר, עכשיו!}",
        "{שרה}, {דוד}, Kira, {נועה}",
        "{שרה} +1, {דוד} −2",
        "friends +{אבי}, +{בני כהן}, +{גלעד}, Insight 0 → 2",
        "group {שרה} skulk {שרה} 4 2 {דוד} 2 1",
        'scene "{الميناء 7}"',
        "session 1: {הלילה הראשון, חלק 1} · entry 24",
        "{שרה} 2, {דוד} 1",
        "{אזעקה 2} 0 → 2 of 6",
        "{יחידה 8} stress 0 → 2",
        "#7 {יחידה 8} · Parkour",
        "Kira suffers harm: {جرح 2}.",
        "It costs {שרה} 2 stress",
        "Note: {שלום!}",
        "Note: {נפגשים בשעה 5}",
        "Note: {שלום, יש לנו 3 דקות.}",
        "Note: {3 שומרים ליד הדלת}",
        "Note: {שרה עשתה hack למערכת של Kira ב-3 דקות (עם 200 קרדיט).}",
        "Note: {وصلنا في الساعة 5، وكان هناك 3 حراس. ماذا نفعل؟}",
        "Note: {ראו את המפה https://example.invalid/מפה}",
        '{שרה} hack 6 4 -m {"פורצת את המנעול תוך 5 שניות!"}',
    ],
)
def test_each_passage_of_composed_text_is_isolated(wanted):
    assert braced(isolated(wanted.replace("{", "").replace("}", ""))) == wanted


@pytest.mark.parametrize(
    "wanted", ["{ברחו, מהר}", "{רציף 7}\n{סוף.}", "Kira meets {שרה} at 5.", "{שרה} runs"]
)
def test_a_typed_paragraph_reads_the_way_that_most_of_its_words_do(wanted):
    assert braced(isolated_whole(wanted.replace("{", "").replace("}", ""))) == wanted


PIECES = ["שרה", "نجم", "Kira", "of", " ", " ", ", ", ": ", " · ", " → ", "2", *'.!()"\n+']


@pytest.mark.parametrize("isolate", [isolated, isolated_whole])
@given(text=st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_isolating_only_adds_paired_marks_round_every_right_to_left_word(isolate, text):
    marked = isolate(text)
    assert without_isolates(marked) == text
    before, *passages = marked.split(OPEN)
    assert all(passage.count(CLOSE) == 1 for passage in passages) and CLOSE not in before
    outside = before + "".join(passage.partition(CLOSE)[2] for passage in passages)
    assert "שרה" not in outside and "نجم" not in outside
    assert passages == [] or "שרה" in text or "نجم" in text


@pytest.fixture(scope="module")
def hebrew(tmp_path_factory):
    lines = [f'add שרה hack=1 notes="{NOTE}"', "clock new כספת 8", "session start ברחו, מהר"]
    lines += ["שרה hack 6 clock כספת", f"note {NOTE}", "note a\u202eb\u2067c"]
    table = table_of(tmp_path_factory.mktemp("hebrew"), "sv", lines)
    yield table
    table.close()


@pytest.mark.parametrize("ending", [".html", ".md"])
def test_a_recap_isolates_names_and_whole_notes_and_obeys_no_typed_mark(hebrew, ending):
    text = braced(written(hebrew, "recap", ending=ending))
    wanted = ("{כספת} 0\u00a0→\u00a02", f"{{{NOTE}}}", "{ברחו, מהר}", "abc")
    assert [part for part in wanted if part not in text] == []


def test_a_line_of_ours_that_starts_with_a_name_still_runs_from_the_left(hebrew):
    assert braced(for_display("שרה leads")) == "\u200e{שרה} leads"
    assert braced(for_display("שרה")) == "{שרה}"
    assert "- **\u200e{כספת}**" in braced(written(hebrew, "recap", ending=".md"))


def test_the_live_page_isolates_names_and_the_text_of_drawings(hebrew):
    page = braced(page_of(edition_of(hebrew.campaign.history())))
    assert ">{שרה}<" in page and "<title>\u200e{כספת}: 2 of 8</title>" in page


@needs_pango
def test_each_line_of_a_wrapped_note_is_isolated_in_a_pdf(hebrew):
    from exports.printers.weasy.typesetting import text_boxes

    recap = Printed(hebrew, "recap")
    boxes = [box for page in recap.layout for box in text_boxes(page._page_box)]
    lines = [braced(box.pango_layout.text) for box in boxes if "רציף" in box.text]
    assert len(lines) > 1 and all(line[0] + line[-1] == "{}" for line in lines)
    assert (recap.errors, recap.bookmarks[0]) == ("", "Session 1: ברחו, מהר")


def test_a_forms_names_and_values_are_as_typed(hebrew):
    form = Printed(hebrew, "sheet", "שרה", "--fillable")
    assert (form.fields["שרה: Name"], form.fields["שרה: Notes 1"]) == ("שרה", NOTE)
    assert form.pdf.metadata.title == "שרה · Test"


@needs_pango
@pytest.mark.parametrize(
    ("text", "leftmost"), [("כספת 0 → 2", "כספת"), ("שרה, דוד", "שרה"), ("نجمة 3/8", "نجمة")]
)
def test_a_pdf_draws_a_name_to_the_left_of_what_follows_it(text, leftmost):
    name = ink_of(leftmost)

    def starts_with_the_name(line):
        start = ink_of(line)
        start = start.crop((0, 0, name.width, start.height))
        return start.crop(start.getbbox()).tobytes() == name.tobytes()

    assert starts_with_the_name(isolated(text))
    assert not starts_with_the_name(text)
