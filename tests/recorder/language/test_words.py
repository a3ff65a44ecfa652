import pytest
from hypothesis import given
from hypothesis import strategies as st

from recorder.language.tokens import Line
from recorder.language.words import as_line, from_line, from_shell


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("add \"Kira Voss\" look='Tall, thin'", ["add", "Kira Voss", "look=Tall, thin"]),
        ("add “Kira Voss” look=‘it’s big’", ["add", "Kira Voss", "look=it’s big"]),
        ("it's Dex's 6\" nail", ["it's", "Dex's", '6"', "nail"]),
        ("'tis the season", ["'tis", "the", "season"]),
        ('-m "She said "no", twice"', ["-m", 'She said "no", twice']),
        ('a\u00a0b\tc\u200b "" C:\\new', ["a", "b", "c", "", "C:\\new"]),
    ],
)
def test_quotes_group_only_where_they_open_a_word_and_a_match_ends_one(line, words):
    assert [word.text for word in from_line(line)] == words


@pytest.mark.parametrize("dashes", ["--", "—", "–", "–-"])
def test_a_long_dash_is_two_hyphens(dashes):
    tokens = Line(from_line(f'{dashes}secret "{dashes}secret" {dashes} -2')).tokens
    assert [token.kind for token in tokens] == ["flag", "quoted", "word", "word"]


@given(st.lists(st.text("ab =\"'-", max_size=8), max_size=4))
def test_the_line_stored_for_a_shell_command_gives_its_words_again(arguments):
    words = from_shell(arguments)
    assert [word.text for word in from_line(as_line(words))] == [word.text for word in words]


def test_a_shell_argument_loses_only_the_quotes_around_one_whole_word():
    words = from_shell(['"secret"', '"two words"', '""', '6"', "'tis'", "plain"])
    assert [(word.text, word.quoted) for word in words] == [
        ("secret", True),
        ('"two words"', True),
        ('""', False),
        ('6"', False),
        ("'tis'", False),
        ("plain", False),
    ]
