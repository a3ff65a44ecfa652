"""What follows a job: the payoff, upkeep and the entanglement."""

from typing import Annotated

from msgspec.structs import replace

from recorder.games.sv.kinds import (
    SvContext,
    SvSpeller,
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
    one_of,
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
from rules.sv.aftermath import (
    DamageSystem,
    Entangle,
    PayUpkeep,
    SkipUpkeep,
    TakePayoff,
    entanglement_slot,
)
from rules.sv.money import ChangePurse
from rules.sv.terms import SHIP_SYSTEMS


def _read_rerolls(context: SvContext, words: list[str]) -> Throw | None:
    """Each die is a throw of its own, since a 6 is rolled again."""
    typed = read_dice(words)
    if typed and typed.source == "called" and len(typed.faces) > 1:
        raise context.misread("An entanglement has no criticals.")
    for rerolls, face in enumerate(typed.faces if typed else ()):
        context.dice[entanglement_slot(rerolls)] = Throw((face,), "typed")
    return typed


_SHIP_SYSTEM = one_of("ship's system", SHIP_SYSTEMS, "SYSTEM")
_REROLLS = replace(DICE, read=_read_rerolls)


def _read_shares(context: SvContext, words: list[str]) -> dict[Id, int]:
    """`split` gives each of the cast the same, and leaves what is over with the crew."""
    cast = context.state.cast()
    if [word.lower() for word in words] == ["split"] and cast:
        return dict.fromkeys(cast, context.values["cred"] // len(cast))
    if len(words) % 2:
        raise NotUnderstood(
            "Each share needs a name and an amount.", f"For example: {payoff.examples[2]}"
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


@play_command("payoff 6", "payoff 8 split", "payoff 6 kira 2 dex 1")
def payoff(
    context: SvContext,
    cred: Annotated[int, argument(_CRED)],
    shares: Annotated[
        dict[Id, int] | None, argument(_SHARES, "The rest stays with the crew.")
    ] = None,
) -> Intent:
    """Pay the crew for the job, and share it out if you like."""
    paid = (
        ChangePurse(who, "cred", Amount(share), CREW)
        for who, share in (shares or {}).items()
        if share and who != CREW
    )
    return together([TakePayoff(cred), *paid])


@payoff.spells(TakePayoff)
def _spell_payoff(speller: SvSpeller, intent: TakePayoff) -> SortedWords:
    return spelled(str(intent.cred))


@play_command("upkeep")
def upkeep(context: SvContext) -> Intent:
    """Pay the ship's upkeep from the crew's cred."""
    return PayUpkeep()


@upkeep.spells(PayUpkeep)
def _spell_upkeep(speller: SvSpeller, intent: PayUpkeep) -> SortedWords:
    return spelled()


@play_command("upkeep skip", "upkeep skip 4")
def upkeep_skip(context: SvContext, dice: Dice = None) -> Intent:
    """Skip upkeep, and roll a die for each skip in a row."""
    return SkipUpkeep()


@upkeep_skip.spells(SkipUpkeep)
def _spell_skip(speller: SvSpeller, intent: SkipUpkeep) -> SortedWords:
    return spelled()


@play_command("damage engines", "damage hull -1")
def damage(
    context: SvContext,
    system: Annotated[str, argument(_SHIP_SYSTEM, f"{', '.join(SHIP_SYSTEMS)}.")],
    amount: Annotated[Amount, argument(AMOUNT)] = Amount(1),
) -> Intent:
    """Damage one of the ship's systems, by 1 unless you say."""
    return DamageSystem(system, amount)


@damage.spells(DamageSystem)
def _spell_damage(speller: SvSpeller, intent: DamageSystem) -> SortedWords:
    return spelled(intent.system, intent.amount)


@play_command("entanglement", "entanglement 6 2", "entanglement --pick Pirates")
def entanglement(
    context: SvContext,
    dice: Annotated[Throw | None, argument(_REROLLS, "After a 6, the next die.")] = None,
    pick: Annotated[
        str, option("--pick", TEXT.called("NAME"), "The GM's own choice, with no roll.")
    ] = "",
) -> Intent:
    """Roll the entanglement, in the row for the wanted level here."""
    return Entangle(pick.strip())


@entanglement.spells(Entangle)
def _spell_entanglement(speller: SvSpeller, intent: Entangle) -> SortedWords:
    return spelled(pick=intent.chosen)
