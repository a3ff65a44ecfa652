"""What the heading of a column, or the title over some characters, means."""

import re
from collections.abc import Sequence

from msgspec import Struct

from rules import limits
from rules.core.base_sheets import Sheet
from rules.core.fields import Field
from rules.core.state import AnyState
from rules.errors import Problem
from rules.names import comparable

_NAME_HEADINGS = ("name", "character", "character name", "pc", "pc name", "names", "characters")
_NOT_A_CHARACTER = frozenset(
    ("player", "players", "real", "user", "discord", "ship", "campaign", "faction", "clock", "item")
) | {"file", "sheet", "weapon", "ability", "contact", "friend", "rival", "last", "code", "secret"}
_HIDING = frozenset(("secret", "secrets", "hidden", "private", "gm", "mc", "dm", "spoilers"))
_SHOWING = frozenset(("visible", "public", "revealed", "known", "shown"))
_MAY_HIDE = _HIDING | {"hide", "spoiler", "unrevealed", "invisible", "confidential", "classified"}
_KNOWING = frozenset(("know", "knows", "see", "sees", "seen", "show", "share", "shared", "met"))
_MARK = re.compile(
    r"[🔒🤫]|\b(?:gm|dm|mc)[ -]only\b|^(?:only|just) (?:me|(?:the )?(?:gm|dm|mc))$"
    r"|\bkeep (?:\w+ )?(?:hidden|secret)\b|\b(?:hidden|secret) until\b|\bnot (?:yet )?revealed\b"
    r"|(?:[(\[{#]|\s[-–—]\s)\s*(?:secret|hidden|spoiler|private|gm)\s*(?:[)\]}]|$)",
    re.IGNORECASE,
)
_FILLERS = frozenset(("is", "only", "s", "y", "n", "yes", "no", "to", "from", "for", "the", "our"))
_NPCS = frozenset(("npc", "npcs", "enemies", "villains"))
_CAST = frozenset(("character", "characters", "roster", "pcs", "player", "players", "party"))
_NO_CHARACTERS = frozenset(
    ("faction", "factions", "clock", "clocks", "ship", "ships", "notes", "loot", "items", "gear")
) | {"equipment", "weapons", "locations", "places", "planets", "systems", "jobs", "missions"}
_TITLE_WORDS = _HIDING | _NPCS | _CAST | _NO_CHARACTERS
_KEEP_AWAY = re.compile(
    r"\b(?:(?:do not|don t|dont|never) (?:show|share|reveal)|not for|keep from|no)"
    r"(?: (?:to|with|the|this|these))* players?\b|\b(?:do not|don t|dont|never) (?:show|share)\b"
)


class Group(Struct, frozen=True):
    """What a title says of the rows or tables under it."""

    npc: bool = False
    secret: bool = False
    holds_characters: bool = True

    def within(self, outer: "Group") -> "Group":
        return Group(self.npc or outer.npc, self.secret or outer.secret, self.holds_characters)


def words_of(heading: str) -> list[str]:
    return re.findall(r"[^\W_]+", heading[: limits.NAME_LENGTH].casefold())


def group_titled(title: str) -> Group | None:
    """The group that a title names. Only title words may appear, so "The Secret of Rin" is None."""
    words = set(_plain_words(title)) - _FILLERS
    return _group_of(words) if words and words <= _TITLE_WORDS else None


def group_headed(heading: str) -> Group:
    """The group for a text that is known to be a heading, and so may have other words too."""
    words = set(_plain_words(re.sub(r"(?i)\bsecrets? of\b", "", heading[: limits.NAME_LENGTH])))
    npc = bool(words & _NPCS) and not words & (_CAST - {"character", "characters"})
    return group_titled(heading) or Group(npc, bool(words & _HIDING))


def _plain_words(title: str) -> list[str]:
    """A title's words, with "do not show the players" as "secret" and "non-player" as npc."""
    return _KEEP_AWAY.sub("secret", " ".join(words_of(title))).replace("non player", "npc").split()


def _group_of(words: set[str]) -> Group:
    is_other = bool(words & _NO_CHARACTERS) and not words & (_NPCS | _CAST | _HIDING)
    is_other |= bool(words & (_NO_CHARACTERS - {"notes"}))
    return Group(bool(words & _NPCS), bool(words & _HIDING), not is_other)


def hides_when(heading: str) -> bool | None:
    """The answer that makes a character secret: yes under "Hidden?", and no under "Visible"."""
    words = set(words_of(heading)) - _FILLERS - {"players", "player"}
    if words and words <= _HIDING:
        return True
    return False if words and words <= _SHOWING | {"visibility"} else None


def may_hide(heading: str) -> bool | None:
    """The answer that hides a character, under a heading with other words, such as "Secret NPC"."""
    words = set(_plain_words(heading))
    is_denied = not words.isdisjoint(("not", "non", "never", "un"))
    if words & _MAY_HIDE:
        return not is_denied
    is_of_knowing = words & {"players", "player", "party", "pcs"} and words & _KNOWING
    return is_denied if words & _SHOWING or is_of_knowing else None


def has_a_mark(text: str) -> bool:
    """Whether a text has a mark of secrecy, as "Vex (secret)", "secret NPC" and "🔒" do."""
    words = set(_plain_words(text)) - _FILLERS - _NPCS - _CAST
    is_all = bool(words & _MAY_HIDE) and words <= _MAY_HIDE | {"top", "eyes", "keep"}
    return (is_all and words - {"gm", "mc", "dm"} != set()) or bool(
        _MARK.search(text[: limits.NAME_LENGTH])
    )


def is_for_the_gm(heading: str) -> bool:
    return not _HIDING.isdisjoint(words_of(heading))


def is_name_heading(heading: str) -> bool:
    return " ".join(words_of(heading)) in _NAME_HEADINGS


def name_column(header: Sequence[str]) -> int | None:
    """The column headed Name or Character, or else the only one like "Party Member Name"."""
    headings = [words_of(re.sub(r"\(.*", "", heading)) for heading in header]
    for wanted in _NAME_HEADINGS:
        if wanted.split() in headings:
            return headings.index(wanted.split())
    likely = [
        column
        for column, words in enumerate(headings)
        if 1 < len(words) < 5 and words[-1] == "name"
        if _NOT_A_CHARACTER.isdisjoint(words) or "character" in words
    ]
    return likely[0] if len(likely) == 1 else None


class Fields:
    """Finds a sheet's fields by their headings."""

    def __init__(self, sheet: Sheet, state: AnyState) -> None:
        self._sheet, self._state = sheet, state
        self._by_heading: dict[str, Field | None] = {
            comparable(spelling): field
            for field in reversed(state.fields_of(sheet))
            for spelling in (field.name, field.label, *field.aliases)
        }
        self._by_heading.setdefault("player-name", self._by_heading.get("player"))

    def headed(self, heading: str) -> Field | None:
        """The field with this whole name. A prefix may be an unrelated column, so it fails."""
        heading = heading[: limits.NAME_LENGTH].rstrip(":?* ")
        key = comparable(heading)
        if key not in self._by_heading:
            try:
                self._by_heading[key] = self._sheet.special_field(heading, self._state)
            except Problem:
                self._by_heading[key] = None
        return self._by_heading[key]
