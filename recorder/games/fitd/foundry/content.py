"""A Foundry system's documents, sorted into playbooks, types of crew and what all may take."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from recorder.games.fitd.foundry.abilities import Table, as_a_table, what_it_gives
from recorder.games.fitd.foundry.terms import plain_name, upgrade_system
from recorder.imports.foundry.documents import Document, as_number, as_text
from recorder.imports.foundry.effects import changes_of
from recorder.imports.report import Report, clipped
from rules.fitd.abilities import Ability
from rules.fitd.game import FitdGame
from rules.fitd.state import FitdState
from rules.gamefiles.parts import LONGEST_LABEL, LONGEST_TEXT, name_from
from rules.gamefiles.reading import shipped
from rules.names import comparable, key_of
from rules.titles import TITLES

_CHOICES = {"heritage": "heritage", "background": "background", "vice": "vice"}
_CHOICES |= {"crew_reputation": "reputation"}
_NO_CONTACTS = ("personal", "freighter", "corvette", "frigate", "dreadnought")
"""A ship's starting list has its size among its contacts."""
_NO_CLAIMS = ("turf", "lair", "prison")
_LABEL = re.compile(r"BITD\.(\w+)")
_DOTS = re.compile(r"attributes\.\w+\.skills\.(\w+)\.(?:min|value)")
_A_TRIGGER_ENDS = re.compile(r"(?:^|\s)- |\n|\([A-Z ]+\)\.?")
_LONGEST_TRIGGER = 300


class Content:
    def __init__(
        self, state: FitdState, documents: Sequence[Document], labels: Table, report: Report
    ) -> None:
        """`labels` are the system's English for the keys that stand in some texts."""
        self._state, self._game, self._labels, self._report = state, state.game, labels, report
        for hidden in (one for one in documents if one.is_marked_hidden):
            report.leave_out(hidden.where, "players cannot see it.")
        for nameless in (one for one in documents if not one.name):
            report.leave_out(nameless.where, "entries that have no name.")
        shown = (one for one in documents if one.name and not one.is_marked_hidden)
        self._documents = sorted(shown, key=lambda one: comparable(one.name))
        self._used: set[Document] = set()

    def as_a_file(self) -> Table:
        game = self._game
        playbooks = dict(self._books("class"))
        crews = dict(self._books("crew_type"))
        own = {key: self._playbook(key, one) for key, one in playbooks.items()}
        common = self._items(one for one in self._of("item") if self._owner(one) not in playbooks)
        offers = (one for one in self._of("crew_upgrade") if self._owner(one) not in crews)
        any_crew = {"offers": self._listed(offers, self._upgrades_to_keep())}
        if inside := [claim for prison in self._take("prison") for claim in self._claims(prison)]:
            any_crew["prison_claims"] = _once_each(inside)
        choices = {
            field: {self._name(one): self._text(one) for one in self._take(kind)}
            for kind, field in _CHOICES.items()
        }
        return _without_empties(
            {
                "listed_loads": True,
                "items": _with_those_of(game.items, common),
                "playbooks": own,
                "crews": {key: self._crew_type(key, one) for key, one in crews.items()},
                "any_crew": _without_empties(any_crew),
                "choices": _without_empties(choices),
            }
        )

    def unused(self) -> list[Document]:
        return [one for one in self._documents if one not in self._used]

    def _of(self, kind: str) -> list[Document]:
        return [one for one in self._documents if one.type == kind]

    def _take(self, kind: str, owner: str | None = None) -> list[Document]:
        found = [one for one in self._of(kind) if owner in (None, self._owner(one))]
        self._used.update(found)
        return found

    def _owner(self, document: Document) -> str:
        """Whose it is: by its class, or else by the letters that it shares with others' names."""
        if named := document.peek("crew_type") or document.peek("class"):
            return key_of(named)
        alike = (one for one in self._of(document.type) if one.prefix == document.prefix != "")
        classes = Counter(filter(None, (one.peek("class") for one in alike)))
        return key_of(classes.most_common(1)[0][0]) if classes else ""

    def _books(self, kind: str) -> Iterator[tuple[str, Document]]:
        """Of two versions, such as "Skiff (A)" and "Skiff (B)", the one that is nearer ours."""
        versions: dict[str, list[Document]] = {}
        for one in self._take(kind):
            name = re.sub(r"\([^()]*\)$|[.=]", "", one.short_name).strip()
            if name_from(name):
                versions.setdefault(key_of(name), []).append(one)
            else:
                self._report.leave_out(one.where, "its name could not be typed in a line.")
        for key, some in versions.items():
            ours = self._game.rules["ships"].get(key, {}).items()
            best = max(some, key=lambda one: len(ours & self._numbers(one).items()))
            for other in (one for one in some if one is not best):
                self._report.leave_out(other.where, f"{best.name} is taken in its place.")
            yield key, best

    def _playbook(self, key: str, document: Document) -> Table:
        game, had = self._game, self._game.playbook(key)
        dots = {name: document.number(f"base_skills.{name}") for name in game.actions}
        for path, _, operand in changes_of(document):
            if (found := _DOTS.fullmatch(path)) and found[1] in dots:
                dots[found[1]] = dots[found[1]] or as_number(operand)
        actions = {
            name: min(n, game.rules["action_max"]) for name, n in dots.items() if n and n > 0
        }
        return self._book(key, document, "ability", had.abilities, had.starts_with) | (
            _without_empties(
                {
                    "actions": actions or game.rules["playbooks"].get(key),
                    "items": _with_those_of(had.items, self._items(self._take("item", key))),
                    "friends": self._people(key, document, "associated_class") or [*had.friends],
                    "xp": self._triggers(document) or [*had.xp],
                }
            )
        )

    def _crew_type(self, key: str, document: Document) -> Table:
        game, had = self._game, self._game.crew_type(key)
        upgrades = {one.name: self._name(one) for one in self._of("crew_upgrade")}
        starting = [upgrades[name] for name in _starting_list(document) if name in upgrades]
        claims = [*self._claims(document), *(as_a_table(one, game) for one in had.claims)]
        contacts = self._people(key, document, "associated_crew_type")
        return self._book(key, document, "crew_ability", had.abilities, had.starts_with) | (
            _without_empties(
                {
                    "numbers": self._numbers(document) | game.rules["ships"].get(key, {}),
                    "upgrades": [*dict.fromkeys([*starting, *had.items])],
                    "offers": self._listed(self._take("crew_upgrade", key), had.offers),
                    "claims": _once_each(claims),
                    "contacts": contacts or [*had.friends],
                    "xp": self._triggers(document) or [*had.xp],
                }
            )
        )

    def _book(
        self, key: str, book: Document, kind: str, had: Sequence[Ability], starts: Sequence[str]
    ) -> Table:
        own = self._take(kind, key)
        first = [one for one in own if one.number("starting") or one.number("class_default")]
        ranked = sorted(own, key=lambda one: (one not in first, not one.number("recommended")))
        return _without_empties(
            {
                "about": self._text(book, is_brief=True),
                "abilities": self._listed(ranked, had),
                "starts_with": [*dict.fromkeys([*map(self._name, first), *starts])],
            }
        )

    def _listed(self, documents: Iterable[Document], had: Iterable[Ability]) -> list[Table]:
        """The system's entries, and then any others that the table's own file has."""
        known = {comparable(one.name): one for one in had}
        tables = [self._entry(one, known.get(comparable(self._name(one)))) for one in documents]
        return _once_each([*tables, *(as_a_table(one, self._game) for one in known.values())])

    def _entry(self, document: Document, had: Ability | None) -> Table:
        self._used.add(document)
        name, text, game = self._name(document), self._text(document), self._game
        common = game.anyone if document.type == "ability" else game.any_crew
        usual = (*common.abilities, *common.offers)
        table = self._with_rules(name, text, [had] if had else usual, changes_of(document))
        if document.type == "crew_upgrade":
            cost, system = document.number("price") or 1, upgrade_system(document, game)
            table |= {"cost": cost if 1 < cost < 10 else 0, "system": system}
        return _without_empties(table)

    def _with_rules(
        self, name: str, text: str, usual: Iterable[Ability], changes: list[tuple[str, str, str]]
    ) -> Table:
        """The system's text, with the dice and limits that the game has for that name, if any."""
        same = (as_a_table(one, self._game) for one in usual if _is_named(one, name))
        ours = {k: v for k, v in next(same, {}).items() if k not in ("text", "cost", "system")}
        gifts = ours if len(ours) > 1 else what_it_gives(text, changes, self._game)
        return {"name": name, "text": text} | gifts | {"name": name}

    def _upgrades_to_keep(self) -> list[Ability]:
        """Our own sample upgrades give way to the system's, unless the crew has one of them."""
        ours = (game for game in map(shipped, TITLES) if isinstance(game, FitdGame))
        samples = {one for game in ours for one in game.any_crew.offers}
        replaced = samples - set(self._state.benefits) if self._of("crew_upgrade") else ()
        return [one for one in self._game.any_crew.offers if one not in replaced]

    def _claims(self, document: Document) -> Iterator[Table]:
        usual = (*self._game.any_crew.claims, *self._game.prison_claims)
        places = (re.fullmatch(r"(turfs\.\w+)\.name", path) for path in list(document.values))
        for place in (found[1] for found in places if found):
            name = plain_name(self._in_english(document.text(f"{place}.name")))
            if name and comparable(name) not in _NO_CLAIMS:
                text = self._text(document, f"{place}.description")
                yield _without_empties(self._with_rules(name, text, usual, []))

    def _items(self, documents: Iterable[Document]) -> dict[str, int]:
        loads = {}
        for one in documents:
            self._used.add(one)
            load = one.number("load")
            loads[self._name(one)] = load if load is not None and 0 <= load <= 9 else 1
            if one.peek("description"):
                self._report.leave_out("Items", "their descriptions.")
        return loads

    def _numbers(self, document: Document) -> dict[str, int]:
        paths = {f"systems.{name}.max": f"{name}_max" for name in self._game.ship_systems}
        paths |= {"gambits.refresh": "gambits"} if self._game.has("gambits") else {}
        given = ((paths.get(path), as_number(n)) for path, _, n in changes_of(document))
        return {name: n for name, n in given if name and n is not None and 0 <= n <= 20}

    def _people(self, key: str, book: Document, link: str) -> list[str]:
        things = {one.name for one in self._documents if one.type != "friend"}
        names = [
            name
            for name in _starting_list(book)
            if name not in things and name[:1].isalpha() and name.lower() not in _NO_CONTACTS
        ]
        self._used.update(one for one in self._of("friend") if one.name in names)
        linked = [one for one in self._of("npc") if key_of(one.peek(link)) == key]
        self._used.update(linked)
        return [*dict.fromkeys(map(plain_name, [*names, *(one.name for one in linked)]))]

    def _triggers(self, document: Document) -> list[str]:
        stored = document.values.get("experience_clues")
        texts = map(as_text, stored if isinstance(stored, list) else [stored])
        public = (self._report.public_text(document.where, "its XP", text) for text in texts)
        parts = (part for text in public for part in _A_TRIGGER_ENDS.split(text))
        whole = (" ".join(self._in_english(part.strip()).split()) for part in parts)
        return [clipped(text, _LONGEST_TRIGGER) for text in whole if text]

    def _name(self, document: Document) -> str:
        return plain_name(self._in_english(document.short_name)) or clipped(
            document.type, LONGEST_LABEL
        )

    def _text(
        self, document: Document, path: str = "description", *, is_brief: bool = False
    ) -> str:
        text = self._in_english(document.text(path, is_html=True))
        text = " ".join((text.partition("\n")[0] if is_brief else text).split())
        if len(text) > LONGEST_TEXT:
            self._report.leave_out(document.where, f"its text past {LONGEST_TEXT:,} characters.")
        return clipped(re.sub(r" (?=[.,](?: |$)|\))", "", text), LONGEST_TEXT)

    def _in_english(self, text: str) -> str:
        if not (key := _LABEL.fullmatch(text)):
            return text
        nested = self._labels.get("BITD")
        label = self._labels.get(text) or (isinstance(nested, dict) and nested.get(key[1]))
        words = as_text(label or re.sub("(?<=[a-z])(?=[A-Z])", " ", key[1]))
        return self._report.public_text("lang/en.json", text, words)


def _starting_list(document: Document) -> list[str]:
    return [name.strip() for name in document.text("def_abilities").split(",")]


def _is_named(ability: Ability, name: str) -> bool:
    return comparable(ability.name) == comparable(name)


def _once_each(tables: Iterable[Table]) -> list[Table]:
    found: dict[str, Table] = {}
    for table in tables:
        found.setdefault(comparable(name_from(table["name"]) or table["name"]), table)
    return list(found.values())


def _with_those_of(had: dict[str, int], items: dict[str, int]) -> dict[str, int]:
    every = ({"name": name, "load": load} for name, load in (*items.items(), *had.items()))
    return {table["name"]: table["load"] for table in _once_each(every)}


def _without_empties(table: dict[str, Any]) -> Table:
    return {key: value for key, value in table.items() if value}
