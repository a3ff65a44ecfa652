"""What follows a job: the payoff, upkeep and the entanglement."""

from collections.abc import Callable, Iterator
from operator import add
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from recorder.games.fitd.kinds import FitdContext, FitdScan, Pool
from recorder.language import names, numbers
from recorder.language.command import Button, Values, play_command
from recorder.language.controls import (
    STORY_INPUT,
    Control,
    Row,
    number_input,
    toggle,
)
from recorder.language.kinds import AMOUNT, Dice, number, phrase, term
from recorder.language.known import Fit, Match, Thing, known
from recorder.language.parameters import Kind, argument, option
from recorder.language.suggestions import Suggestion, characters, named
from rules.amounts import Amount
from rules.core.base import CREW, Id, Intent
from rules.core.together import Together, together
from rules.dice import Throw
from rules.fitd.aftermath import DamageSystem, PayUpkeep, SkipUpkeep, TakePayoff
from rules.fitd.entanglements import EITHER, Entangle, entanglement_slot
from rules.fitd.money import ChangePurse
from rules.fitd.state import FitdState
from rules.fitd.terms import SHIP_SYSTEMS
from rules.wording import capital, only_if


class Share(Struct, frozen=True):
    who: Id | None
    """Who gets the share. None means everyone present."""
    cred: int | None
    """The amount. None means an even split."""


def _share_at(scan: FitdScan, at: int) -> Match | None:
    """Match a share: `split`, `kira 2`, `2 to kira` or `1 each`."""
    words = scan.words
    if scan.value("cred") is None:
        return None
    if end := words.end_of(at, "split"):
        return Match(end, (Share(None, None),))
    first = numbers.count_at(scan, at)
    start = (
        words.past(first.end + (words.key(first.end) == scan.state.game.money), "links")
        if first
        else at
    )
    who = names.find_at(words, names.characters_and_crew, start) or names.everyone_at(scan, start)
    if who is None or who.rivals:
        return None
    count = first or numbers.count_at(scan, who.end + (words.key(who.end) in ("gets", "takes")))
    if count is None:
        return None
    share = Share(None if isinstance(who.value, tuple) else who.value, count.value)
    return Match(max(count.end, who.end), (share,), who.fit)


def _written_shares(state: FitdState, shares: tuple[Share, ...]) -> str:
    return " ".join(
        "split"
        if one.cred is None
        else f"{names.written(state, one.who) if one.who else 'all'} {one.cred}"
        for one in shares
    )


def _owes(step: str) -> Callable[[FitdState], bool]:
    return lambda state: step in state.job.owed


_CRED = replace(number("A payoff", low=0), label="{MONEY}", noun="amount")
_SHARES = Kind(
    "[split | WHO {MONEY}...]",
    "number",
    _share_at,
    write=_written_shares,
    suggest=lambda at: [Suggestion("split"), *characters(at.state)] if "cred" in at.values else [],
    noun="share",
    join=add,
    identity=lambda share: share.who,
)
SHIP_SYSTEM = term("SYSTEM", "ship's system", SHIP_SYSTEMS)


@play_command("payoff 6", "payoff 8 split", "payoff 6 kira 2 dex 1", "payoff 6 --tier 2")
def payoff(
    context: FitdContext,
    cred: Annotated[int, argument(_CRED)],
    shares: Annotated[tuple[Share, ...], argument(_SHARES, "The rest stays with the crew.")] = (),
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
    """Pay the crew for the {job}, and share it out if you like."""
    cast, owed = context.state.cast(), dict[Id, int]()
    for share in shares:
        for who in [share.who] if share.who else cast:
            owed[who] = owed.get(who, 0) + (cred // len(cast) if share.cred is None else share.cred)
    paid = (ChangePurse(w, "cred", Amount(n), CREW) for w, n in owed.items() if n and w != CREW)
    return together([TakePayoff(cred, tier, rep), *paid])


@payoff.checks
def _check_shares(scan: FitdScan) -> None:
    """Refuse a line such as `payoff 4 to kira`, where the name would be taken as story."""
    for run in scan.told():
        if scan.words.key(run.start) == "to" or scan.words.end_of(run.start, "hands"):
            scan.refuse(run.start, "The line does not say who gets how much.")


@payoff.recalls(TakePayoff, Together)
def _recall_payoff(state: FitdState, intent: Intent) -> Values | None:
    taken, *paid = intent.parts()
    if not isinstance(taken, TakePayoff):
        return None
    shares = tuple(Share(one.who, one.amount.value) for one in paid if isinstance(one, ChangePurse))
    return {"cred": taken.cred, "tier": taken.tier, "shares": shares} | ({"rep": taken.rep})


@play_command("upkeep", needs="ship", button=Button("job", "Pay upkeep", {}, _owes("upkeep")))
def upkeep(context: FitdContext) -> PayUpkeep:
    """Pay the {ship}'s upkeep from the crew's {money}."""
    return PayUpkeep()


@upkeep.checks
def _check_is_paid(scan: FitdScan) -> None:
    """Refuse loose words after `upkeep`, since they may say that it was not paid."""
    if told := scan.told():
        message = f'"{scan.typed(told[0].start)}" may or may not skip it.'
        scan.either(told[0].start, message, "upkeep", "upkeep skip")


@play_command(
    "upkeep skip",
    "upkeep skip 4",
    needs="ship",
    button=Button("job", "Skip upkeep", {"dice": ""}, _owes("upkeep")),
)
def upkeep_skip(context: FitdContext, dice: Dice = None) -> SkipUpkeep:
    """Skip upkeep, and roll a die for each skip in a row."""
    return SkipUpkeep()


@play_command(
    "damage engines",
    "damage hull -1",
    needs="ship",
    button=Button("job", "Damage a system", {"system": "System", "message": ""}),
)
def damage(
    context: FitdContext,
    system: Annotated[str, argument(SHIP_SYSTEM, "One of the {ship}'s.")],
    amount: Annotated[Amount, argument(AMOUNT)] = Amount(1),
) -> DamageSystem:
    """Damage one of the {ship}'s systems, by 1 unless you say."""
    return DamageSystem(system, amount)


def _entanglements(state: FitdState) -> Iterator[Thing]:
    cells = (cell for row in state.house.entanglements.values() for cell in row)
    return names.listed(name for cell in cells for name in cell.split(EITHER))


def _entanglement_at(scan: FitdScan, at: int) -> Match | None:
    found = known(tuple(_entanglements(scan.state)), False).match(scan.tokens, at)
    is_whole = found and found.fit == Fit.WHOLE and not scan.words.goes_on(found.end)
    return (
        found
        if is_whole and not scan.filled.get("dice") and scan.tokens[at].kind == "word"
        else None
    )


_PICK = replace(
    phrase("NAME", "entanglement"),
    match=_entanglement_at,
    suggest=lambda at: (named(spellings[0]) for _, spellings in _entanglements(at.state)),
)


@play_command(
    "entanglement",
    "entanglement 6 2",
    "entanglement --pick Reprisals",
    needs="entanglements",
    button=Button("job", "Entanglement", {"dice": "", "message": ""}),
)
def entanglement(
    context: FitdContext,
    dice: Dice = None,
    chosen: Annotated[str, option("--pick", _PICK, "The GM's own choice.")] = "",
    size: Pool = None,
) -> Entangle:
    """Roll the entanglement, on the game's table. Where a 6 rolls again, give each die in turn."""
    if dice and context.state.game.entanglements != "heat":
        if dice.source == "called" and len(dice.faces) > 1:
            raise context.misread("An entanglement has no criticals.")
        context.dice.clear()
        for rerolls, face in enumerate(dice.faces):
            context.dice[entanglement_slot(rerolls)] = Throw((face,), "typed")
    return Entangle(chosen)


@entanglement.checks
def _check_is_not_picked(scan: FitdScan) -> None:
    """Refuse a story that is an entanglement's name, since another would be rolled instead."""
    reading = scan.reading
    assert reading
    story = reading.values.get("message", "")
    found = known(tuple(_entanglements(scan.state)), False).value_of(story) if story else None
    if (
        found
        and found.fit == Fit.WHOLE
        and not (scan.value("dice") or scan.value("chosen") or scan.old is not None)
    ):
        picked = reading.with_values(chosen=found.value, message=None)
        scan.either(
            scan.filled["message"][0].start,
            f"{found.value} is an entanglement, and no story.",
            picked,
        )


@payoff.on_seats("job")
def _payoff_control(state: FitdState, _: Id) -> Iterator[Row]:
    tier = number_input("The target’s tier", state.crew.quality, "--tier {}", highest=10)
    inputs = [
        number_input(capital(state.game.money), 4),
        *only_if(state.cast(), toggle("Split it among those present", "split")),
        *only_if(state.game.has("rep"), tier),
        STORY_INPUT,
    ]
    yield Row("", [Control("Payoff", "payoff", inputs=inputs)])
