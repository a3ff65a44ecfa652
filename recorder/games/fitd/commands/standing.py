"""Rep, developing, prison and cohorts."""

from typing import Annotated

from recorder.games.fitd.kinds import Bonus, FitdContext, FitdSpeller, bonus_word
from recorder.language.command import play_command
from recorder.language.context import find_in, spellings_of
from recorder.language.edits import checked_name, read_edits
from recorder.language.kinds import NAME, By, Dice, Who
from recorder.language.parameters import Kind, argument, option
from recorder.language.speller import spelled
from recorder.language.suggestions import factions, plain
from recorder.language.words import SortedWords
from rules.core.base import CREW, Id, Intent
from rules.core.fields import Edit
from rules.core.sheets import AddCharacter
from rules.fitd.character import COHORTS
from rules.fitd.money import ChangePurse
from rules.fitd.standing import Develop, Incarcerate

_FACTION = Kind(
    "FACTION",
    lambda context, typed: find_in(context.state.factions, typed, "faction"),
    factions,
    known=lambda state: spellings_of(state.factions.values()),
)
_ABOUT_A_COHORT = Kind(
    "gang|expert [TYPE]", suggest=lambda at: at.once(plain(COHORTS)), extent="words"
)


@play_command("rep +2", "rep to 0")
def rep(context: FitdContext, amount: By) -> Intent:
    """Change the crew's rep. `payoff` gives that of a job."""
    return ChangePurse(CREW, "rep", amount)


@rep.spells(ChangePurse)
def _spell_rep(speller: FitdSpeller, intent: ChangePurse) -> SortedWords | None:
    return spelled(intent.amount) if intent.purse == "rep" else None


@play_command("develop")
def develop(context: FitdContext) -> Intent:
    """Spend full rep: weak hold becomes strong, or strong hold buys the next tier."""
    return Develop()


@develop.spells(Develop)
def _spell_develop(speller: FitdSpeller, intent: Develop) -> SortedWords:
    return spelled()


@play_command("incarcerate kira", "incarcerate kira 6 2 --faction wardens")
def incarcerate(
    context: FitdContext,
    who: Who,
    bonus: Bonus = 0,
    dice: Dice = None,
    faction: Annotated[
        Id | None, option("--faction", _FACTION, "Whose status a 6 raises.", implied=True)
    ] = None,
) -> Intent:
    """Send someone to prison, and roll the tier. It lowers the wanted level and clears the heat."""
    return Incarcerate(who, bonus, faction)


@incarcerate.spells(Incarcerate)
def _spell_prison(speller: FitdSpeller, intent: Incarcerate) -> SortedWords:
    words = speller.name(intent.who), bonus_word(intent.bonus)
    return spelled(*words, faction=speller.name(intent.faction))


@play_command("cohort Dock Rats gang Thugs", "cohort Old Sawyer expert Surgeon", owns_secret=True)
def cohort(
    context: FitdContext,
    name: Annotated[str, argument(NAME)],
    words: Annotated[list[str], argument(_ABOUT_A_COHORT)],
) -> Intent:
    """Add a cohort. It rolls like a character, with its quality, and takes `harm` like one."""
    at = max((n for n, word in enumerate(words) if word in COHORTS), default=None)
    if (
        at is None
        and (at := next((n for n, w in enumerate(words) if w.lower() in COHORTS), None)) is None
    ):
        raise context.misread("Say whether it is a gang or an expert.")
    fields = next((n for n, word in enumerate(words) if "=" in word and n > at), len(words))
    role = " ".join(words[at + 1 : fields])
    edits = [Edit("cohort", words[at].lower()), *([Edit("role", role)] if role else [])]
    whole = " ".join([checked_name(context, name), *words[:at]])
    return AddCharacter(whole, (*edits, *read_edits(words[fields:])), True, context.secret)
