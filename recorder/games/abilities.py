"""What both engines' lines about abilities share."""

from collections.abc import Iterable, Iterator
from typing import Any

from recorder.language.rewrite import Rewrite
from recorder.language.suggestions import Suggestion, named
from rules import names
from rules.core.game import Game

_LONGEST_NAME, _LONGEST_KNOWN_NAME = 4, 10


def name_runs_on(rewrite: Rewrite) -> None:
    """An ability's name runs to a colon; or to the end, if every word has a capital."""
    texts, name = rewrite.texts, rewrite.words.positional[rewrite.start - 1]
    if " " in name.text or rewrite.own[0].quoted:
        return
    end = next((n + 1 for n, text in enumerate(texts[:_LONGEST_NAME]) if text.endswith(":")), 0)
    if (
        not end
        and len(texts) < _LONGEST_NAME
        and texts[-1][:1].isupper()
        and texts[-1][-1].isalpha()
    ):
        end = len(texts) if all(t[:1].isupper() or t in ("of", "the", "a") for t in texts) else 0
    rewrite.extend_name([text.removesuffix(":") for text in texts[:end]])
    rewrite.put(texts[end:])


def name_and_text(game: Game, name: str, text: str) -> tuple[str, str]:
    """The name runs on into the text, if that makes the name of one of the game's abilities."""
    known, words = {names.comparable(one): one for one in game.ability_names()}, text.split(" ")
    for end in range(min(len(words), _LONGEST_KNOWN_NAME), -1, -1):
        if whole := known.get(names.comparable(" ".join([name, *words[:end]]))):
            return whole, " ".join(words[end:])
    return name.strip(), text


def offered(
    typed: str, lists: Iterable[Iterable[Any]], held: Iterable[str]
) -> Iterator[Suggestion]:
    """For Tab: the sheet's own playbook's that it lacks; or anyone's, if none of those fits."""
    own, every = map(list, lists)
    is_own = names.matches(typed, ((one.name, one) for one in own)) if typed else own
    known = set(held)
    return (
        named(one.name, one.text) for one in (own if is_own else every) if one.name not in known
    )
