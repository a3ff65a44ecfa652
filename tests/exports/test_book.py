import re
from unittest.mock import patch

import pytest

from tests.exports.paper import Printed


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


def test_the_book_has_every_recap_the_charts_and_the_sheets(book):
    wanted = {"Session 1: Crate Nine", "The campaign in numbers", "Brannock", "Clocks and factions"}
    assert wanted < set(book.bookmarks)
    assert (book.faults(), book.errors) == ([], "")


def test_sharing_styles_to_save_memory_changes_no_page(demos):
    slimmed = Printed(demos["squad"], "book")
    with patch("exports.slimming._share_styles"):
        whole = Printed(demos["squad"], "book")
    drawn = [[page.get_contents().get_data() for page in b.pdf.pages] for b in (slimmed, whole)]
    assert drawn[0] == drawn[1]


def test_a_campaign_with_no_session_has_a_book(squad):
    assert Printed(squad, "book").lacks("No sessions", "Squad roster") == []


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


def test_the_squads_card_has_the_tables_own_moves(squad, tmp_path):
    (tmp_path / "m.toml").write_text(
        '[[move]]\nname="Hotwire"\nstat="smarts"\nsuccess.text="It runs."'
    )
    squad.play("moves load m.toml")
    assert Printed(squad, "reference").lacks("Hotwire", "It runs.", "Overwatch") == []
