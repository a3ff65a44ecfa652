"""What follows a job: the payoff, upkeep and the entanglement."""

from typing import Annotated

from msgspec.structs import replace

from recorder.games.fitd.kinds import (
    FitdContext,
    FitdSpeller,
)
from recorder.language.command import play_command
from recorder.language.dice_words import read_dice
from recorder.language.kinds import (
    AMOUNT,
    CHARACTER,
    DICE,
    TEXT,
    Dice,
    number,
    of_the_game,
)
from recorder.language.parameters import Kind, argument, option
from recorder.language.speller import spelled
from recorder.language.suggestions import Suggestion, characters
from recorder.language.words import SortedWords
from rules.amounts import Amount
from rules.core.base import CREW, Id, Intent
from rules.core.together import together
from rules.dice import Throw
from rules.errors import NotUnderstood
from rules.fitd.aftermath import (
    DamageSystem,
    PayUpkeep,
    SkipUpkeep,
    TakePayoff,
)
from rules.fitd.entanglements import Entangle, entanglement_slot
from rules.fitd.money import ChangePurse
from rules.fitd.terms import SHIP_SYSTEMS


def _read_rerolls(context: FitdContext, words: list[str]) -> Throw | None:
    """Each die is a throw of its own where a 6 is rolled again. Otherwise they are a pool."""
    if context.state.game.entanglements == "heat":
        return context.set_dice(words)
    typed = read_dice(words)
    if typed and typed.source == "called" and len(typed.faces) > 1:
        raise context.misread("An entanglement has no criticals.")
    for rerolls, face in enumerate(typed.faces if typed else ()):
        context.dice[entanglement_slot(rerolls)] = Throw((face,), "typed")
    return typed


_SHIP_SYSTEM = of_the_game("ship's system", SHIP_SYSTEMS, "SYSTEM")
_REROLLS = replace(DICE, read=_read_rerolls)


def _read_shares(context: FitdContext, words: list[str]) -> dict[Id, int]:
    """`split` gives each of the cast the same, and leaves what is over with the crew."""
    cast = context.state.cast()
    if [word.lower() for word in words] == ["split"] and cast:
        return dict.fromkeys(cast, context.values["cred"] // len(cast))
    if len(words) % 2:
        raise NotUnderstood(
            "Each share needs a name and an amount.", "For example: payoff 6 kira 2 dex 1"
        )
    shares: dict[Id, int] = {}
    for name, typed in zip(words[::2], words[1::2], strict=True):
        is_all = name.lower() in ("all", "each")
        for who in cast if is_all else [context.character_or_crew(name)]:
            shares[who] = shares.get(who, 0) + _CRED.read(context, typed)
    return shares


_CRED = number("A payoff", low=0).called("CRED")
_SHARES = Kind(
    "[split | WHO CRED...]",
    _read_shares,
    lambda at: [] if len(at.within) % 2 else [Suggestion("split"), *characters(at.state)],
    extent="words",
    known=CHARACTER.known,
)


@play_command("payoff 6", "payoff 8 split", "payoff 6 kira 2 dex 1", "payoff 6 --tier 2")
def payoff(
    context: FitdContext,
    cred: Annotated[int, argument(_CRED)],
    shares: Annotated[
        dict[Id, int] | None, argument(_SHARES, "The rest stays with the crew.")
    ] = None,
    tier: Annotated[
        int | None,
        option(
            "--tier", number("A tier", 0, 10), "The target's, for the rep. Else it is the crew's."
        ).only_with("rep"),
    ] = None,
    rep: Annotated[
        int | None, option("--rep", number("Rep", 0, 100), "So much rep instead.").only_with("rep")
    ] = None,
) -> Intent:
    """Pay the crew for the job, and share it out if you like."""
    paid = (
        ChangePurse(who, "cred", Amount(share), CREW)
        for who, share in (shares or {}).items()
        if share and who != CREW
    )
    return together([TakePayoff(cred, tier, rep), *paid])


@payoff.spells(TakePayoff)
def _spell_payoff(speller: FitdSpeller, intent: TakePayoff) -> SortedWords:
    return spelled(str(intent.cred), tier=_word(intent.tier), rep=_word(intent.rep))


def _word(value: int | None) -> str:
    return "" if value is None else str(value)


@play_command("upkeep")
def upkeep(context: FitdContext) -> Intent:
    """Pay the ship's upkeep from the crew's cred."""
    return PayUpkeep()


@upkeep.spells(PayUpkeep)
def _spell_upkeep(speller: FitdSpeller, intent: PayUpkeep) -> SortedWords:
    return spelled()


@play_command("upkeep skip", "upkeep skip 4")
def upkeep_skip(context: FitdContext, dice: Dice = None) -> Intent:
    """Skip upkeep, and roll a die for each skip in a row."""
    return SkipUpkeep()


@upkeep_skip.spells(SkipUpkeep)
def _spell_skip(speller: FitdSpeller, intent: SkipUpkeep) -> SortedWords:
    return spelled()


@play_command("damage engines", "damage hull -1")
def damage(
    context: FitdContext,
    system: Annotated[str, argument(_SHIP_SYSTEM, "One of the ship's.")],
    amount: Annotated[Amount, argument(AMOUNT)] = Amount(1),
) -> Intent:
    """Damage one of the ship's systems, by 1 unless you say."""
    return DamageSystem(system, amount)


@damage.spells(DamageSystem)
def _spell_damage(speller: FitdSpeller, intent: DamageSystem) -> SortedWords:
    return spelled(intent.system, intent.amount)


@play_command("entanglement", "entanglement 6 2", "entanglement --pick Reprisals")
def entanglement(
    context: FitdContext,
    dice: Annotated[
        Throw | None, argument(_REROLLS, "The pool; or one die, and after a 6 the next.")
    ] = None,
    pick: Annotated[str, option("--pick", TEXT.called("NAME"), "The GM's own choice.")] = "",
) -> Intent:
    """Roll the entanglement, on the game's table."""
    return Entangle(pick.strip())


@entanglement.spells(Entangle)
def _spell_entanglement(speller: FitdSpeller, intent: Entangle) -> SortedWords:
    return spelled(pick=intent.chosen)
