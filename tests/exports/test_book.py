import re
from unittest.mock import patch

import pytest

from exports.book.volumes import check_size
from rules.errors import Refusal
from tests.effort import quick_run_takes
from tests.exports.campaigns import prose
from tests.exports.paper import Printed, PrintedByBrowser, squeezed
from tests.needs import needs_pango


@pytest.fixture(scope="module")
def book(demos):
    return Printed(demos["sv"], "book")


def test_the_contents_give_the_page_that_each_chapter_is_on(book):
    marks = [mark for mark in book.pdf.outline if not isinstance(mark, list)]
    chapters = [book.pdf.get_destination_page_number(mark) + 1 for mark in marks[2:]]
    folios = [box for box in book.layout[1]._page_box.descendants() if _is_folio(box)]
    assert [int(box.text) for box in folios] == chapters
    assert len(book.pdf.pages[1]["/Annots"]) >= len(chapters) == 10


def _is_folio(box):
    return hasattr(box, "text") and box.element is not None and box.element.get("class") == "folio"


def test_pages_are_numbered_through_the_whole_book(book):
    numbers = [re.search(r"unofficial · (\d+)", text)[1] for text in book.texts[1:]]
    assert numbers == [str(number) for number in range(2, book.pages + 1)]


def test_the_book_has_every_recap_the_characters_and_the_charts(book):
    wanted = {"Session 1: Crate Nine", "The campaign in numbers", "Brannock", "Who’s who"}
    assert wanted < set(book.bookmarks)
    assert (book.faults(), book.errors) == ([], "")


def test_every_page_of_the_book_is_upright(book):
    assert all(page.mediabox.height > page.mediabox.width for page in book.pdf.pages)


def test_the_contents_have_each_sessions_summary(book):
    assert squeezed("The crate was supposed to hold spoons") in squeezed(book.texts[1])


def test_a_characters_page_has_their_sheet_and_their_story(book):
    page = next(text for text in book.texts if "their story" in text.lower())
    wanted = (
        "Juno Adeyemi",
        "Needle's Eye",
        "Lucky wrench",
        "becomes Reckless",
        "Helm (session 1)",
    )
    assert [text for text in wanted if squeezed(text) not in squeezed(page)] == []


def test_the_whos_who_follows_a_rename_and_has_places_and_cards(table):
    table.play("npc Hob role=Clerk wants=Quiet", "place Lock Nine", "session start")
    table.play("note Hob waits at lock nine", "rename hob Renner")
    index = squeezed(Printed(table, "book").texts[-1])
    assert squeezed("Lock Nine Place Renner Clerk wants: Quiet") in index
    assert index.count("3") == 2


def test_a_characters_page_has_their_xp_and_an_unnamed_ship_is_named_once(table):
    table.play("add Kira", "xp kira 3", "set crew ship=cerberus")
    book = Printed(table, "book")
    assert book.lacks("Playbook", "3 of 8") == []
    assert book.texts[1].count("Cerberus") == 1


@quick_run_takes(1)
@pytest.mark.parametrize("printed", [Printed, PrintedByBrowser])
def test_the_whos_who_gives_the_pages_that_name_each_person(table, printed):
    table.play("add Kira", "add 'Sol Marr' --npc", "add Sol --npc", "session start")
    table.play(*(f"note {prose(900, f'tale{n}x')}" for n in range(8)), "note Sol Marr knocks")
    table.play("session start", "note Nobody", "session start", "note Sol Marr again")
    book = printed(table, "book")
    knocks, again, own = (
        next(n for n, text in enumerate(book.texts, 1) if words in text)
        for words in ("Sol Marr knocks", "Sol Marr again", "0 of 9")
    )
    assert knocks > 3
    index = squeezed(book.texts[-1])
    assert f"{knocks},{again}" in index and str(own) in index and index.count(str(again)) == 1


@needs_pango
def test_sharing_styles_to_save_memory_changes_no_page(demos):
    slimmed = Printed(demos["squad"], "book")
    with patch("exports.printers.weasy.slimming._share_styles"):
        whole = Printed(demos["squad"], "book")
    drawn = [[page.get_contents().get_data() for page in b.pdf.pages] for b in (slimmed, whole)]
    assert drawn[0] == drawn[1]


def test_a_campaign_with_no_session_has_a_book(squad):
    assert Printed(squad, "book").lacks("No sessions", "Squad roster") == []


@quick_run_takes(2)
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("game", "pages"), [("sv", 2), ("squad", 1)])
def test_a_reference_card_needs_no_campaign(open_table, game, pages, paper):
    card = Printed(open_table(), "reference", "--game", game, "--paper", paper)
    assert (card.pages, card.faults(), card.errors) == (pages, [], "")


def test_the_card_has_the_house_rules_worked_in(table):
    table.play("house stress_max=11 one_push=yes hurt_dice=2")
    assert (
        Printed(table, "reference").lacks("At 11 stress", "one push", "−2d", "stress_max = 11")
        == []
    )


def test_the_card_opens_on_the_action_roll_and_says_what_a_push_and_an_assist_are(table):
    card = Printed(table, "reference")
    assert card.bookmarks[1] == "The action roll"
    wanted = ("6, 6 Critical", "6 Success", "costs 2 stress and buys one thing", "Only one person")
    assert card.lacks(*wanted) == []


def test_a_list_for_several_results_stands_above_them_and_each_move_has_its_word(squad):
    text = squeezed(Printed(squad, "reference").texts[0])
    assert text.index("taketheposition") < text.index("theassaultgoeswell")
    assert text.index("done,withacatch") < text.index("analarmtrips")
    assert "suppressivecombat" in text and "medictreating" in text


def test_the_squads_card_has_the_tables_own_moves(squad, tmp_path):
    (tmp_path / "m.toml").write_text(
        '[[move]]\nname="Hotwire"\nstat="smarts"\nsuccess.text="It runs."'
    )
    squad.play("moves load m.toml")
    assert Printed(squad, "reference").lacks("Hotwire", "It runs.", "Overwatch") == []


@pytest.fixture
def long_campaign(table):
    table.play("add Kira", *(f"session start Night{number}x" for number in range(1, 9)))
    return table


def test_a_volume_has_its_own_sessions_and_the_sheets_as_they_left_them(table):
    table.play("add Kira")
    for number in (1, 2, 3, 4):
        table.play(f"session start Night{number}x", "stress kira 1")
    volume = Printed(table, "book", "--sessions", "2-3")
    nights = ("Night1x", "Night2x", "Night3x", "Night4x")
    assert volume.lacks("Sessions 2 to 3", *nights) == ["Night1x", "Night4x"]
    assert volume.lacks("3 of 9") == []


@needs_pango
def test_each_volume_gets_a_name_of_its_own(long_campaign):
    assert "test-book-8-8-gm.pdf" in long_campaign.play("book --sessions 8 --gm")


@pytest.mark.parametrize(
    ("typed", "way_out"),
    [
        ("5-2", "2-5"),
        ("0-3", "from 1 to 8"),
        ("3-9", "from 1 to 8"),
        ("first", "1-20"),
        ("3-", "1-20"),
    ],
)
def test_a_volume_must_be_of_sessions_that_were_played(long_campaign, typed, way_out):
    assert way_out in long_campaign.refuse(f"book --sessions {typed}")


def test_a_book_of_300_sessions_is_refused_with_volumes_that_are_not():
    with pytest.raises(Refusal, match="`book --sessions 1-45`, `book --sessions 46-90`"):
        check_size(range(1, 301), 300 * 150)
    check_size(range(1, 46), 45 * 150)


def test_a_book_too_large_for_the_memory_limit_is_refused_before_any_work(long_campaign, tmp_path):
    with patch("exports.book.volumes.memory_limit", return_value=305 * 2**20):
        assert "book --sessions 1-2`" in long_campaign.refuse("book")
        assert "book --sessions 2-3`" in long_campaign.refuse("book --sessions 2-8")
    assert not list(tmp_path.glob("*.pdf"))


@pytest.mark.parametrize(
    "error", [MemoryError(), OSError("codec configuration error when writing image file")]
)
@pytest.mark.parametrize(("line", "way_out"), [("book", "--sessions 1-4"), ("recap", "Close")])
@needs_pango
def test_running_out_of_memory_is_said_plainly(long_campaign, error, line, way_out):
    with patch("weasyprint.HTML.render", side_effect=error):
        refusal = long_campaign.refuse(line)
    assert "memory ran out" in refusal and way_out in refusal


def test_each_characters_story_ends_on_their_one_page(book):
    pages = [text for text in book.texts if "their story" in text.lower()]
    assert len(pages) == 4
    assert all("BONDS" in squeezed(text).upper() for text in pages)
