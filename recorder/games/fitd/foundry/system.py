"""Loading a Foundry system into the campaign's game."""

from collections.abc import Iterator
from typing import Any

import tomli_w

from recorder.games.fitd.foundry.content import Content
from recorder.games.fitd.foundry.terms import SYSTEMS, suits
from recorder.imports.foundry.documents import Document, as_text
from recorder.imports.foundry.package import Package, opened
from recorder.imports.report import Report, clipped
from rules.errors import Refusal
from rules.fitd.content import AddContent
from rules.fitd.game import FitdGame
from rules.fitd.state import FitdState
from rules.gamefiles.options import MOST_OPTIONS
from rules.gamefiles.parts import Part
from rules.gamefiles.playbooks import MOST_FRIENDS, MOST_OFFERS, with_content
from rules.gamefiles.sheets import MOST_ABILITIES, MOST_ITEMS, MOST_PLAYBOOKS, MOST_TRIGGERS
from rules.wording import count, series

_MOST_PACKS, _MOST_NAMED = 100, 5
_MOST = {
    **dict.fromkeys(("playbooks", "crews"), MOST_PLAYBOOKS),
    **dict.fromkeys(("abilities", "starts_with"), MOST_ABILITIES),
    **dict.fromkeys(("items", "upgrades"), MOST_ITEMS),
    **dict.fromkeys(("friends", "contacts"), MOST_FRIENDS),
    **dict.fromkeys(("offers", "claims", "prison_claims"), MOST_OFFERS),
    "xp": MOST_TRIGGERS,
}
_MOST_UNDER = {"playbooks": None, "crews": None, "choices": MOST_OPTIONS}
"""Under these tables a key is a name, so it is not looked up in `_MOST`."""
_THE_RIGHT_ONE = "Name the folder that has system.json in it, or the zip that its page offers."


def load_system(typed: str, state: FitdState) -> AddContent:
    report, game = Report(), state.game
    with opened(typed, report) as package:
        manifest = package.json("system.json")
        _check_is_for(game, manifest, typed)
        documents = list(_documents(package, manifest, report))
        content = Content(state, documents, package.json("lang/en.json"), report)
    table = _within_limits(content.as_a_file(), report)
    if not table.get("playbooks"):
        causes = (note for note in report.unplaced if note.startswith("Packs that"))
        raise Refusal(" ".join([f"{typed} has no playbooks in it.", *causes]), "Download it again.")
    _list_unused(content.unused(), report)
    new = with_content(game, Part(table, typed))
    if new == game:
        raise Refusal("The campaign has all that this system offers.", "`? PLAYBOOK` shows one.")
    notes = (_taken(new), *(f"Not taken: {note}" for note in report.unplaced))
    return AddContent(new.rules, new.definition(), tomli_w.dumps(table), notes)


def _check_is_for(game: FitdGame, manifest: dict[str, Any], typed: str) -> None:
    if not (key := as_text(manifest.get("id") or manifest.get("name"))):
        raise Refusal(f"{typed} is no Foundry system.", _THE_RIGHT_ONE)
    if key not in SYSTEMS:
        known = series((system.title for system in SYSTEMS.values()), "and")
        message = f'{typed} is the system of another game, "{clipped(key, 60)}".'
        raise Refusal(message, f"Those of {known} are read.")
    if not suits(SYSTEMS[key], game):
        raise Refusal(
            f"{typed} is the system of {SYSTEMS[key].title}, and this campaign plays {game.title}.",
            "Load it into a campaign of that game.",
        )


def _documents(package: Package, manifest: dict[str, Any], report: Report) -> Iterator[Document]:
    packs = manifest.get("packs")
    packs = [pack for pack in packs if isinstance(pack, dict)] if isinstance(packs, list) else []
    if len(packs) > _MOST_PACKS:
        raise Refusal(f"{package.name} has more than {_MOST_PACKS} packs.", _THE_RIGHT_ONE)
    unread: dict[str, list[str]] = {}
    for pack in packs:
        label = clipped(as_text(pack.get("label") or pack.get("name")), 60)
        path = as_text(pack.get("path")) or f"packs/{as_text(pack.get('name'))}"
        if as_text(pack.get("type") or pack.get("entity")) not in ("Item", "Actor"):
            unread.setdefault("Packs of tables, journals or macros", []).append(label)
        elif (raws := package.documents(path.lstrip("/"))) is None:
            unread.setdefault("Packs that are not there", []).append(label)
        elif not raws:
            unread.setdefault("Packs that are empty", []).append(label)
        else:
            yield from (Document(raw, report, label) for raw in raws)
    for kind, labels in unread.items():
        report.leave_out(kind, f"{', '.join(labels)}.")


def _within_limits(table: dict[str, Any], report: Report, where: str = "") -> dict[str, Any]:
    """Cut each list to what a game's file can hold, so that a long one does not refuse the rest."""
    kept = {}
    for key, value in table.items():
        most = _MOST_UNDER.get(where, _MOST.get(key))
        if most and len(value) > most:
            report.leave_out(f"{where} {key}".strip(), f"all but the first {most}.")
            value = dict([*value.items()][:most]) if isinstance(value, dict) else value[:most]
        is_nested = isinstance(value, dict) and key != "items" and where != "choices"
        kept[key] = _within_limits(value, report, key) if is_nested else value
    return kept


def _list_unused(documents: list[Document], report: Report) -> None:
    for kind in dict.fromkeys(one.type for one in documents):
        names = [one.short_name for one in documents if one.type == kind]
        some = ", ".join(names[:_MOST_NAMED]) + ("…" if names[_MOST_NAMED:] else ".")
        what = f"{count(len(names), 'entry', 'entries')} of type {kind or 'none'}"
        report.leave_out("Its packs", f"{what}: {some}")


def _taken(game: FitdGame) -> str:
    playbooks, crews = game.playbooks.values(), game.crews.values()
    items = len(game.items) + sum(len(book.items) for book in playbooks)
    upgrades = sum(len(book.offers) for book in (*crews, game.any_crew))
    abilities = (sum(len(book.abilities) for book in books) for books in (playbooks, crews))
    return (
        f"It has {count(len(playbooks), 'playbook')} with {next(abilities)} abilities,"
        f" {count(items, 'item')}, {count(len(crews), 'type')} of crew with"
        f" {next(abilities)} abilities, and {count(upgrades, 'upgrade')}."
    )
