"""Heat and the wanted level."""

from typing import Annotated

from recorder.games.fitd.kinds import (
    FitdContext,
    FitdCursor,
    FitdSpeller,
    StarSystem,
)
from recorder.language.command import play_command
from recorder.language.kinds import By
from recorder.language.parameters import Kind, argument
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion
from recorder.language.words import SortedWords
from rules import names
from rules.amounts import Amount, read_amount
from rules.core.base import Intent
from rules.fitd.heat import ChangeHeat, ChangeWanted


def _read_heat(context: FitdContext, words: list[str]) -> Amount:
    """An amount; or a job's level of heat, with anything that is added to it."""
    if not words[0].isalpha() or words[0].lower() == "to":
        return read_amount(words)
    levels = context.state.house.job_heat
    extra = read_amount(words[1:]).value if words[1:] else 0
    return Amount(levels[names.choose(words[0], levels, "level of heat")] + extra)


def _levels(cursor: FitdCursor) -> list[Suggestion]:
    return cursor.once(Suggestion(k, f"{n} heat") for k, n in cursor.state.house.job_heat.items())


_HEAT = Kind("AMOUNT", _read_heat, _levels, extent="words")


@play_command('heat +4 -m "Loud, with witnesses"', "heat loud +1", "heat -2 --system holt")
def heat(
    context: FitdContext,
    amount: Annotated[Amount, argument(_HEAT, "Or one of the game's levels, such as loud.")],
    system: StarSystem = "",
) -> Intent:
    """Change the heat. A full track raises the wanted level."""
    return ChangeHeat(amount, system)


@heat.spells(ChangeHeat)
def _spell_heat(speller: FitdSpeller, intent: ChangeHeat) -> SortedWords:
    return spelled(intent.amount, system=intent.system)


@play_command("wanted -1", "wanted to 2 --system iota")
def wanted(context: FitdContext, amount: By, system: StarSystem = "") -> Intent:
    """Change the wanted level outright."""
    return ChangeWanted(amount, system)


@wanted.spells(ChangeWanted)
def _spell_wanted(speller: FitdSpeller, intent: ChangeWanted) -> SortedWords:
    return spelled(intent.amount, system=intent.system)
