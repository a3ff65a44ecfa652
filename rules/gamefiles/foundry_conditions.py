"""The conditions of a Foundry PbtA sheet file: its marked lists, and the toggle on each stat."""

import re
from typing import Any

from rules.amounts import plain_signs
from rules.core.game import Option
from rules.gamefiles.foundry_values import Leave, Table, number_of, table_of, text_of
from rules.gamefiles.parts import LONGEST_LABEL, name_from
from rules.gamefiles.pbta import EDGE_WORDS, MOST_CONDITIONS
from rules.names import comparable, is_mentioned
from rules.pbta.abilities import MOST_BONUS
from rules.wording import shortened, titled

# A sign after a digit is a range, as in "7-9".
_MODIFIER = re.compile(r"(?<![0-9])[+-][0-9]{1,2}(?![0-9])|\b(?:dis)?advantage\b", re.IGNORECASE)
_FOR_ALL = re.compile(r"(?:ongoing)? ?(?:(?:to|on) (?:all|every)(?: rolls?)?)?", re.IGNORECASE)
_SMALL_WORDS = ("to", "on", "for", "and", "or")
_EDGE_OF_A_LABEL = " :,;–—("


def label_and_effect(option: str) -> tuple[str, str]:
    """Split "Grave (-2)" or "Serious -1" into the condition's label and what it does."""
    found = _MODIFIER.search(plain_signs(option))
    if not found:
        return shortened(option, LONGEST_LABEL), ""
    bracket = option.rfind("(", 0, found.start())
    start = found.start() if bracket < 0 else bracket
    label, effect = option[:start].rstrip(_EDGE_OF_A_LABEL), plain_signs(option[start:])
    effect = effect if bracket < 0 else effect[1:].replace(")", "", 1)
    return shortened(label or option, LONGEST_LABEL), effect.strip()


class Conditions:
    def __init__(self, stats: Table, leave: Leave) -> None:
        self.made: Table = {}
        self._stats, self._leave = stats, leave

    def add_options(self, where: str, options: dict[str, Option]) -> None:
        for text, option in options.items():
            label, effect = label_and_effect(text)
            if self._stats_in(label, whole=True):  # "Cool -1" cannot be called Cool.
                label = effect = shortened(plain_signs(text), LONGEST_LABEL)
            about = effect or (text if text != label else "")
            made = self._effect(where, label, effect) if effect else {}
            words = re.findall(r"\w+", _MODIFIER.sub(" ", about))
            if made and all(word.lower() in _SMALL_WORDS or self._stats_in(word) for word in words):
                about = ""  # The sheet says the same from the modifier.
            if about := ". ".join(filter(None, (about, option.about))):
                made["about"] = about
            if option.boxes > 1:
                made["boxes"] = option.boxes
            if option.heading:
                self._leave(where, f'conditions have no headings, such as "{option.heading}"')
            self._add(where, name_of_condition(label), label, made)

    def add_toggle(self, toggle: Any) -> None:
        """Foundry has one switch on every stat. Here each stat gets a condition."""
        label = text_of(table_of(toggle).get("label", toggle)) or "Marked"
        given = table_of(toggle).get("modifier", 0)
        modifier = EDGE_WORDS.get(text_of(given).lower()) or number_of(given)
        if modifier is None or (isinstance(modifier, int) and abs(modifier) > MOST_BONUS):
            limit = f"a number from {-MOST_BONUS} to {MOST_BONUS}"
            self._leave("statToggle.modifier", f'it is not "adv", "dis" or {limit}')
            modifier = 0
        for name, stat in self._stats.items():
            whole = shortened(f"{label} {stat.get('label') or titled(name)}", LONGEST_LABEL)
            made = {"for": [name]} | ({"modifier": modifier} if modifier else {})
            key = name_from(f"{label} {name}") or name_from(f"marked {name}")
            self._add("statToggle", key, whole, made)

    def _add(self, where: str, name: str, label: str, made: Table) -> None:
        if not name or comparable(name) in map(comparable, self.made):
            self._leave(where, f'"{label}" cannot be a condition, as it has no name of its own')
        elif len(self.made) == MOST_CONDITIONS:
            self._leave(where, f'"{label}" is over the limit of {MOST_CONDITIONS} conditions')
        else:
            self.made[name] = {"label": label} | made

    def _effect(self, where: str, label: str, effect: str) -> Table:
        found = _MODIFIER.findall(effect)
        rest = " ".join(_MODIFIER.sub(" ", effect).split())
        rolls = self._stats_in(rest)
        if len(found) == 1 and (rolls or _FOR_ALL.fullmatch(rest)):
            modifier = EDGE_WORDS.get(found[0].lower()) or int(found[0])
            if isinstance(modifier, str) or abs(modifier) <= MOST_BONUS:
                return {"modifier": modifier} | ({"for": rolls} if rolls else {})
        why = "names no stat" if len(found) == 1 and not rolls else "is not one modifier"
        self._leave(where, f"{label} has {effect}, which {why}. Each roll reminds you of it")
        return {}

    def _stats_in(self, text: str, *, whole: bool = False) -> list[str]:
        def fits(word: str) -> bool:
            return comparable(word) == comparable(text) if whole else is_mentioned(word, text)

        stats = self._stats.items()
        return [name for name, stat in stats if fits(name) or fits(stat.get("label", name))]


def name_of_condition(label: str) -> str:
    words = re.findall(r"[^\W\d_]+", label)
    return name_from(label) or name_from(" ".join(words[:2]))
