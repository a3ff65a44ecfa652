"""Making a character and a group of a 2d6 game."""

from collections.abc import Iterator

from msgspec.structs import replace

from recorder.games.making import Rating, Step, field_step, in_order, one_more
from rules.core.base import CREW, Id
from rules.core.dues import short_name
from rules.names import words_in
from rules.pbta.abilities import name_of
from rules.pbta.character import PbtaCharacter
from rules.pbta.state import PbtaState


def steps(state: PbtaState, who: Id) -> Iterator[Step]:
    if who == CREW:
        return in_order(state, who, ("name",), {})
    sheet = state.character(who)
    own = {
        "playbook": _playbook(state, sheet),
        "stats": _stats(state, sheet),
        "moves": _move(state, sheet),
        "bonds": _bonds(state, who, sheet),
        "weapons": _weapon(state, sheet),
    }
    return in_order(state, who, ("pronouns", *own), own)


def _weapon(state: PbtaState, sheet: PbtaCharacter) -> Step | None:
    fields = (field for field in state.fields_of(sheet) if field.name == "weapons")
    steps = (field_step(state, sheet, field) for field in fields)
    return next((replace(one, question="A weapon and its dice: Rifle, 1d8") for one in steps), None)


def _playbook(state: PbtaState, sheet: PbtaCharacter) -> Step | None:
    about = {key: book.about for key, book in state.game.playbooks.items()}
    if not (field := next((f for f in state.fields_of(sheet) if f.name == "playbook"), None)):
        return None
    step = field_step(state, sheet, field, about)
    shown = [replace(one, label=one.label.replace("-", " ").title()) for one in step.options]
    return replace(step, options=shown, typed=None) if about else step


def _stats(state: PbtaState, sheet: PbtaCharacter) -> Step | None:
    ratings = [Rating(state.game.stat_label(name), name, n) for name, n in sheet.stats.items()]
    return Step("stats", "Stats", any(sheet.stats.values()), ratings=ratings) if ratings else None


def _move(state: PbtaState, sheet: PbtaCharacter) -> Step | None:
    book = state.game.playbook(sheet.playbook)
    offered = {one.name: one.text for one in book.abilities if one.name not in book.starts_with}
    chosen = [name for name in map(name_of, sheet.moves) if name not in book.starts_with]
    return one_more("moves", "A move", offered, chosen) if offered else None


def _bonds(state: PbtaState, who: Id, sheet: PbtaCharacter) -> Step | None:
    stat, others = state.game.bond, {k: one for k, one in state.cast().items() if k != who}
    ratings = [
        Rating(
            one.name,
            f"{stat}.{'-'.join(words_in(short_name(state, one)))}",
            sheet.bonds.get(key, 0),
        )
        for key, one in others.items()
        if stat
    ]
    question = f"{state.game.stat_label(stat)} with each of the others"
    is_done = sheet.bonds.keys() >= others.keys()
    return Step("bonds", question, is_done, ratings=ratings) if ratings else None
