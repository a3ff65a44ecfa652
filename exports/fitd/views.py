"""The engine for pool games, as the documents and the players' page see it."""

from collections.abc import Iterator

from exports.fitd.character_sheet import character_view
from exports.fitd.crew_sheet import crew_view, factions_table
from exports.game_views import GameViews, Now, Pending
from rules.core.base_sheets import Sheet
from rules.fitd.abilities import Ability
from rules.fitd.character import Item
from rules.fitd.crew import Crew, upgrade_as_listed
from rules.fitd.game import Playbook
from rules.fitd.state import FitdState
from rules.wording import capital, only_if


def blanks(state: FitdState) -> Iterator[tuple[str, Sheet]]:
    """Each playbook and each type of crew, as it starts."""
    game = state.game
    for playbook, dots in state.house.playbooks.items():
        character, book = state.new_character(), game.playbook(playbook)
        character.playbook, character.abilities = playbook, _starting(book)
        character.actions.update((name, n) for name, n in dots.items() if name in game.actions)
        character.items = [Item(name, load) for name, load in book.items.items()]
        yield playbook, character
    for kind, numbers in state.house.ships.items():
        book = game.crew_type(kind)
        systems = {system: numbers.get(system, 0) for system in game.ship_systems}
        crew = Crew(ship=kind, systems=systems, abilities=_starting(book))
        crew.fit(game)
        for name in book.items:
            upgrade_as_listed(game, crew, name).write_on(crew)
        yield kind, crew


def _starting(book: Playbook) -> list[Ability]:
    return [ability for ability in book.abilities if ability.name in book.starts_with]


def now(state: FitdState) -> Now:
    job, names, phase = state.job, state.names(), []
    if job.phase == "running":
        opening = job.opening and f"opens {job.opening}"
        phase = [f"{capital(state.game.job)}: {job.title}", job.plan, job.detail, opening or ""]
    elif job.phase == "downtime":
        phase = [f"Downtime after {job.title}" if job.title else "Downtime"]
    waiting = [one for one in state.consequences if not one.resisted]
    told = [f"{names[one.who]}: {one.label}" if one.who else f"A {one.label}" for one in waiting]
    return Now(
        heading=f"The crew · {job.title}" if job.phase == "running" else "The crew",
        phase=phase,
        pending=only_if(told, Pending("Can be resisted", told, [one.line_id for one in waiting])),
    )


VIEWS = GameViews(character_view, crew_view, blanks, now, factions_table)
