import pytest

from rules.errors import Refusal, UnknownName
from rules.names import choose, key_of

CAST = ["Ada", "Adam", "Kira Voss", "Voss Junior", "Oré", "Łukasz", "K'rr", "Mary Ann", "Jo Anna"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ADA", "Ada"),
        ("ki", "Kira Voss"),
        ("kira-voss", "Kira Voss"),
        ("voss", "Voss Junior"),
        ("jun", "Voss Junior"),
        ("ann", "Mary Ann"),
        ("ore", "Oré"),
        ("ore\u0301", "Oré"),
        ("luk", "Łukasz"),
        ("k’r", "K'rr"),
    ],
)
def test_exact_beats_a_prefix_which_beats_a_later_word(typed, meant):
    assert choose(typed, CAST, "character") == meant


def test_an_ambiguous_name_is_refused_with_the_candidates():
    with pytest.raises(Refusal, match="could be Ada or Adam"):
        choose("ad", CAST, "character")


@pytest.mark.parametrize("typed", ["zed", "", " ", "oss"])
def test_an_unknown_name_is_refused_with_a_few_of_the_names(typed):
    with pytest.raises(UnknownName, match=r"such as .*Ada"):
        choose(typed, CAST, "character")


def test_a_key_is_lower_case_with_hyphens():
    assert key_of("Oré  De La Cruz") == "oré-de-la-cruz"
