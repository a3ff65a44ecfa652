"""Reading the names that a table gives its harms, clocks and gear, so that prose can use them."""

import re
from itertools import takewhile

from exports.recap.english import english
from exports.recap.fragments import Fragment, in_lower_case
from exports.recap.people import People
from rules.wording import with_article

_PLAIN_WORDS = re.compile(r"[A-Za-z]+(?:[ '’-][A-Za-z]+){0,5}")


def harm_as_words(name: str, people: People) -> dict[str, str]:
    """A harm as a `state` ("scalded"), an `injury` ("a split lip"), or else as its own name."""
    language, (first, _, more) = english(), name.partition(": ")
    if not _PLAIN_WORDS.fullmatch(first):
        return {"harm": name}
    words = first.lower().split()
    head = words[:1] + list(
        takewhile(lambda word: not language.is_one_of(word, "prepositions"), words[1:])
    )
    last = head[-1].rpartition("-")[2]
    text = people.with_capitals(first.lower()) + (f" ({more})" if more else "")
    has_its_article = language.is_one_of(head[0], "determiners")
    if language.is_one_of(last, "injuries"):
        return {"injury": text if has_its_article else with_article(text)}
    if language.is_one_of(last, "ailments") or language.is_one_of(last[:-1], "injuries"):
        return {"injury": text}
    verb = language.verb(last)
    is_a_participle = re.fullmatch("[a-z]{2,}[^e]ed", last) or (verb and verb[1] == "ing")
    is_a_state = is_a_participle or language.is_one_of(last, "states")
    is_alone = all(word.endswith("ly") for word in head[:-1])
    return {"state": text} if is_a_state and is_alone else {"harm": in_lower_case(name)}


def clock_as_a_goal(name: str, people: People) -> dict[str, str]:
    """A clock that rolls fill, as a `goal` ("find Marsh") or an `obstacle` ("the vault")."""
    read, words = _read(name, people), name.split()
    first = words[0].lower()
    is_an_order = english().verb(first) == (first, "plain") and read.kind not in ("", "sentence")
    if is_an_order and words[1:] and (read.kind == "deed" or not english().is_a_noun(first)):
        return {"goal": " ".join([first, *words[1:]])}
    if read.kind == "thing":
        return {"obstacle": read.text}
    if read.kind in ("", "sentence") or people.starts_with_a_name(name):
        return {}
    if english().is_a_noun(words[-1].lower().removesuffix("s")) and len(words) <= 2:
        is_common = english().is_a_noun(first.removesuffix("s"))
        return {"obstacle": f"the {name.lower() if is_common else name}"}
    return {}


def clock_as_an_event(name: str, people: People) -> str:
    """What comes to pass when a clock such as "House wakes" fills. Empty for any other name."""
    noun, _, state = name.lower().partition(" ")
    is_a_state = english().is_one_of(state, "conditions") or re.fullmatch("[a-z]{3,}ed", state)
    if is_a_state and english().is_a_noun(noun.removesuffix("s")):
        return f"the {noun} {'are' if noun.endswith('s') else 'is'} {state}"
    read = _read(name, people)
    if read.kind != "sentence" or english().is_one_of(noun, "plurals"):  # "Security sweep"
        return ""
    first = read.text.partition(" ")[0]
    lacks_its_article = english().is_a_noun(first.lower()) and not people.starts_with_a_name(name)
    return f"the {first.lower()}{read.text[len(first) :]}" if lacks_its_article else read.text


def as_a_common_noun(name: str) -> str:
    """A piece of gear without the capital that it has on a sheet. A proper name keeps its own."""
    return name.lower() if english().is_a_noun(name.lower()) else name


def _read(name: str, people: People) -> Fragment:
    return people.fragment(name, "") if _PLAIN_WORDS.fullmatch(name) else Fragment()
