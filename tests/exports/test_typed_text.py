"""What users typed comes out as they typed it."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from exports.templating.markdown import escaped
from tests.exports.paper import Printed, written


@pytest.mark.parametrize("ending", [".html", ".md"])
def test_a_name_at_the_start_of_the_small_print_keeps_its_case(table, ending):
    table.play("add Kira hack=1", "clock new eVac 8", "kira hack 6", "tick evac 2 -m Sirens")
    table.play("tick evac 1")
    text = written(table, "recap", ending=ending)
    assert "eVac" in text and "EVac" not in text


def test_only_terms_that_are_stored_in_lower_case_get_capitals_on_a_sheet_and_the_card(table):
    table.play('house traumas+="Can\'t Sleep"', "add Kira playbook=\"d'arcy's heir\"")
    sheet, card = Printed(table, "sheet", "kira"), Printed(table, "reference")
    assert all(word in sheet.texts[0] for word in ("Can't Sleep", "d'arcy's heir", "Haunted"))
    assert all(word in card.texts[1] for word in ("Can't Sleep", "Haunted", "Pilot"))


def test_a_tables_own_trigger_keeps_its_case(squad, tmp_path):
    (tmp_path / "m.toml").write_text('[[move]]\nname="Run"\nstat="cool"\ntrigger="eVac is called"')
    squad.play("moves load m.toml")
    card = Printed(squad, "reference").texts[0]
    assert "eVac is called" in card and "Acting against" in card


@pytest.mark.parametrize(
    "address",
    [
        "https://example.invalid/a_b_c#d~e",
        "https://example.invalid/~kira/?a=1&b=2",
        "https://example.invalid/@kira/Rin(system)",
        "www.example.invalid/a_b#c",
    ],
)
def test_markdown_leaves_an_ordinary_address_as_it_is(address):
    assert escaped(f"See #1 ({address}).") == rf"See \#1 ({address})."


@pytest.mark.parametrize(
    "path",
    [
        "_a_",
        "Rin_(system)",
        "__init__",
        "*a*",
        "~~a~~",
        "a&copy;b",
        "[a](b)",
        "a|b",
        "==a==",
        "$a$",
    ],
)
def test_markdown_protects_an_address_that_could_be_taken_for_markup(path):
    address = f"https://example.invalid/{path}"
    tokens = MarkdownIt().enable("strikethrough").parseInline(escaped(address))[0].children
    assert [token.type for token in tokens] == ["link_open", "text", "link_close"]
    assert tokens[1].content == address


@pytest.mark.parametrize(
    "text",
    [
        "https://example.invalid/<b>x</b>",
        "https://example.invalid/`x`",
        "[a](https://example.invalid)",
    ],
)
def test_markup_beside_an_address_stays_text(text):
    tokens = MarkdownIt().parseInline(escaped(text))[0].children
    assert "".join(token.content for token in tokens) == text
    assert {token.type for token in tokens} <= {"link_open", "text", "link_close"}


PIECES = ["https://a.invalid/", "www.a.invalid/", "a", " ", "&amp;", *"_*~#`[]()<>&;|\\.-1!=+"]


@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join).map(str.strip).filter(bool))
@example("!www.a.invalid/*")
@example("https://a.invalid/&amp;")
def test_markdown_shows_any_text_as_typed_with_nothing_but_links(text):
    opening, inline, _ = MarkdownIt().enable("strikethrough").parse(escaped(text))
    assert opening.type == "paragraph_open"
    assert "".join(token.content for token in inline.children) == text
    assert {token.type for token in inline.children} <= {"link_open", "text", "link_close"}


def test_an_isolate_does_not_become_part_of_an_address(table):
    table.play("session start", "note ראו את המפה https://example.invalid/a")
    assert "<https://example.invalid/a>\u2069" in written(table, "recap", ending=".md")
