"""Loading a Foundry system into the campaign's game."""

from collections import Counter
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
from rules.gamefiles.parts import Part
from rules.gamefiles.playbooks import with_content
from rules.wording import count, series

_MOST_PACKS = 100
_THE_RIGHT_ONE = "Name the folder that has system.json in it, or the zip that its page offers."


def load_system(typed: str, state: FitdState) -> AddContent:
    report, game = Report(), state.game
    with opened(typed, report) as package:
        manifest = package.json("system.json")
        _check_is_for(game, manifest, typed)
        documents = list(_documents(package, manifest, report))
        content = Content(state, documents, package.json("lang/en.json"), report)
    table = content.as_a_file()
    if not table.get("playbooks"):
        raise Refusal(f"{typed} has no playbooks in it.", "Download it again.")
    for kind, number in Counter(one.type for one in content.unused()).items():
        report.leave_out("Its packs", f"{count(number, 'entry', 'entries')} of type {kind}.")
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
        else:
            yield from (Document(raw, report, label) for raw in raws)
    for kind, labels in unread.items():
        report.leave_out(kind, f"{', '.join(labels)}.")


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
