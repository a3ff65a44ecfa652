"""Making a character and a crew of a pool game."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from recorder.games.making import Option, Step, field_step, in_order, one_more
from rules.core.base import CREW, Id
from rules.core.fields import Edit
from rules.fitd.character import FitdCharacter
from rules.fitd.crew import Crew
from rules.fitd.game import Playbook
from rules.fitd.state import FitdState
from rules.fitd.terms import FIRST_UPGRADES
from rules.names import key_of
from rules.wording import count

_OF_A_CHARACTER = (
    *("pronouns", "playbook", "heritage", "background", "actions", "abilities"),
    *("friends", "rivals", "vice"),
)


def steps(state: FitdState, who: Id) -> Iterator[Step]:
    game = state.game
    if who == CREW:
        usual = ("name", game.type_field, "reputation", "abilities", "upgrades", "contacts")
        return in_order(state, who, usual, _of_the_crew(state))
    return in_order(state, who, _OF_A_CHARACTER, _of_a_character(state, state.character(who)))


def _of_a_character(state: FitdState, sheet: FitdCharacter) -> dict[str, Step | None]:
    game, book = state.game, state.game.playbook(sheet.playbook)
    about = {key: game.playbook(key).about for key in state.house.playbooks}
    free = [name for name in book.friends if name not in (*sheet.friends, *sheet.rivals)]
    later = {
        "actions": _dots(state, sheet),
        "abilities": _ability(state, sheet, book),
        "friends": _person("friends", "A close friend", free, sheet.friends),
        "rivals": _person("rivals", "A rival", free, sheet.rivals),
    }
    return _listed_choices(state, sheet) | _after_a_book(state, sheet, "playbook", about, later)


def _of_the_crew(state: FitdState) -> dict[str, Step | None]:
    game, crew = state.game, state.crew
    book = game.crew_type(crew.ship)
    about = {key: game.crew_type(key).about for key in state.house.ships}
    later = {
        "abilities": _ability(state, crew, book),
        "upgrades": _upgrades(state, book),
        "contacts": _person("contacts", "A favourite contact", list(book.friends), crew.contacts),
    }
    return _listed_choices(state, crew) | _after_a_book(state, crew, game.type_field, about, later)


def _listed_choices(state: FitdState, sheet: FitdCharacter | Crew) -> dict[str, Step | None]:
    fields = (field for field in state.fields_of(sheet) if field.name in state.game.choices)
    return {f.name: field_step(state, sheet, f, state.game.choices[f.name]) for f in fields}


def _after_a_book(
    state: FitdState,
    sheet: FitdCharacter | Crew,
    name: str,
    about: Mapping[str, str],
    later: Mapping[str, Step | None],
) -> dict[str, Step | None]:
    """The step that chooses a playbook or a type of crew, and the `later` ones that wait for it."""
    field = next(field for field in state.fields_of(sheet) if field.name == name)
    step = field_step(state, sheet, field, about)
    if not about:
        return {name: step, **later}
    shown = [
        Option(
            state.house.as_shown(one.label),
            (*one.edits, *(_starting_over(state, sheet, one.label) if step.is_done else ())),
            one.about,
        )
        for one in step.options
    ]
    waiting = later if step.is_done else dict.fromkeys(later)
    return {name: replace(step, options=shown, typed=None), **waiting}


def _starting_over(state: FitdState, sheet: FitdCharacter | Crew, playbook: str) -> list[Edit]:
    """With another playbook, the dots and whatever came from the old one are chosen anew."""
    if isinstance(sheet, Crew):
        return []
    first, old = state.house.playbooks[playbook], state.game.playbook(sheet.playbook)
    own = {one.name for one in old.abilities}.difference(old.starts_with).union(old.friends)
    chosen = {
        "abilities": [one.name for one in sheet.abilities],
        "friends": sheet.friends,
        "rivals": sheet.rivals,
    }
    return [
        *(Edit(action, str(first.get(action, 0))) for action in sheet.actions),
        *(Edit(f, name, "-=") for f, held in chosen.items() for name in held if name in own),
    ]


def _dots(state: FitdState, sheet: FitdCharacter) -> Step:
    house, game = state.house_of(sheet), state.game
    if (left := house.creation_dots - sum(sheet.actions.values())) <= 0:
        first = house.playbooks.get(key_of(sheet.playbook), {})
        spent = (a for a, dots in sheet.actions.items() if dots != first.get(a, 0))
        edits = tuple(Edit(action, str(first.get(action, 0))) for action in spent)
        return Step(
            "actions", "Action dots", True, [Option("Spend them anew", edits)] * bool(edits)
        )
    options = [
        Option(f"{name.title()} {dots} → {dots + 1}", (Edit(name, str(dots + 1)),), action.use)
        for name, action in game.actions.items()
        if (dots := sheet.actions[name]) < house.creation_max
    ]
    return Step("actions", f"Action dots: {left} left to spend", False, options)


def _ability(state: FitdState, sheet: FitdCharacter | Crew, book: Playbook) -> Step:
    own, _ = state.game.abilities_for(sheet)
    offered = {one.name: one.text for one in own if one.name not in book.starts_with}
    chosen = [one.name for one in sheet.abilities if one.name not in book.starts_with]
    step = one_more("abilities", "A special ability", offered, chosen)
    is_written = not (state.game.ability_names() or chosen)
    return replace(step, typed=Edit("abilities", "", "+=")) if is_written else step


def _person(field: str, question: str, free: list[str], held: list[str]) -> Step:
    step = one_more(field, question, dict.fromkeys(free, ""), held)
    return step if held else replace(step, typed=Edit(field, "", "+="))


def _upgrades(state: FitdState, book: Playbook) -> Step | None:
    crew, offered = state.crew, state.game.upgrades_for(state.crew.ship)
    bought = [one for one in offered if crew.where_listed(one.name) and one.name not in book.items]
    left = FIRST_UPGRADES - sum(one.cost for one in bought)

    def is_next(name: str) -> bool:
        """Of "Vault 1" and "Vault 2", the second waits for the first."""
        stem, _, number = name.rpartition(" ")
        before = f"{stem} {int(number) - 1}" if number.isdecimal() else ""
        return all(crew.where_listed(before) for one in offered if one.name == before)

    options = [
        Option(one.name, (Edit("upgrades", one.name, "+="),), one.text)
        for one in offered
        if one.cost <= left and not crew.where_listed(one.name) and is_next(one.name)
    ]
    question = f"{count(left, 'upgrade')} left to choose" if left > 0 else "Upgrades"
    return Step("upgrades", question, left <= 0, options) if offered else None
