"""What can be spent: money, stash, debt, gambits and rep. Money is stored as `cred`."""

from typing import Literal

from rules.amounts import Amount
from rules.core.base import CREW, Event, Id, Intent, Names
from rules.errors import Refusal
from rules.fitd.state import FitdRuling, FitdState
from rules.wording import series

Purse = Literal["cred", "stash", "debt", "gambits", "rep"]

_WAYS_OUT: dict[Purse, str] = {
    "cred": "If more has come in, record it first with `{money}`.",
    "stash": "Take out less.",
    "debt": "Pay off less.",
    "gambits": "`{job} start` refills them, and `gambit +1` adds one.",
    "rep": "Pay with {money} instead.",
}


class PurseChanged(Event, frozen=True, tag="purse.changed/1"):
    only_counts = True

    who: Id
    purse: Purse
    amount: Amount
    cause: str = ""

    def apply(self, state: FitdState) -> None:
        sheet = state.sheet(self.who)
        setattr(sheet, self.purse, max(0, self.amount.onto(getattr(sheet, self.purse))))
        state.crew.rep = min(state.crew.rep, state.rep_room)
        paid_to_crew = self.who == CREW and self.purse == "cred" and self.amount.value > 0
        if paid_to_crew and state.job.phase == "downtime":
            state.job.settle("payoff")

    def tell(self, names: Names) -> str:
        owner = "Crew" if self.who == CREW else names[self.who]
        return "" if self.cause else f"{owner} · {names.game.label(self.purse)} {self.amount}"


def change_purse(
    ruling: FitdRuling, who: Id, purse: Purse, amount: Amount, cause: str = ""
) -> None:
    """Refuses to spend what is not there, counting what this line has spent already."""
    sheet, house = ruling.state.sheet(who), ruling.state.house_for(who)
    owner = "The crew" if who == CREW else sheet.name
    say, label = ruling.state.game.say, ruling.state.game.label
    if not hasattr(sheet, purse):
        raise Refusal(f"{owner} keeps no {label(purse)}.", "Name a character.")
    held = getattr(sheet, purse)
    for event in ruling.events:
        if isinstance(event, PurseChanged) and (event.who, event.purse) == (who, purse):
            held = event.amount.onto(held)
    after = amount.onto(held)
    if after < 0:
        purpose = f" for the {cause}" if cause and purse == "cred" else ""
        ruling.forbid(
            f"{owner} has {max(held, 0) or 'no'} {label(purse)},"
            f" and this takes {held - after}{purpose}.",
            say(_WAYS_OUT[purse]),
        )
    room = {"cred": house.cred_room, "stash": house.stash_room}.get(purse)
    if who != CREW and room is not None and after > max(room, held):
        ruling.remark(f"{owner} has room for {room} {label(purse)}, and holds {after}.")
    if purse == "rep" and after > ruling.state.rep_room:
        ruling.remark(f"Rep stops at {ruling.state.rep_room}.")
    ruling.emit(PurseChanged(who, purse, amount, cause))


def spend_cred(ruling: FitdRuling, payer: Id, cost: int, cause: str) -> None:
    if cost:
        change_purse(ruling, payer, "cred", Amount(-cost), cause)


def pay_for_activity(ruling: FitdRuling, who: Id, payer: Id, cause: str, *, with_rep: bool) -> None:
    cost = ruling.state.house_for(who).activity_cost
    if with_rep and cost:
        change_purse(ruling, CREW, "rep", Amount(-cost), cause)
    else:
        spend_cred(ruling, payer, cost, cause)


class ChangePurse(Intent, frozen=True, tag="purse/1"):
    who: Id
    purse: Purse
    amount: Amount
    payer: Id | None = None
    """Whose cred pays for the change, or receives the proceeds."""

    def decide(self, ruling: FitdRuling) -> None:
        change_purse(ruling, self.who, self.purse, self.amount)
        if self.payer:
            held = getattr(ruling.state.sheet(self.who), self.purse)
            gain = self.amount.onto(held) - held
            # Borrowing brings cred in, so cred rises with debt. It falls as other purses rise.
            moved = gain if self.purse == "debt" else -gain
            if self.purse == "stash" and gain < 0:
                moved = _drawn(ruling, -gain)
            change_purse(ruling, self.payer, "cred", Amount(moved), "transfer")


def _drawn(ruling: FitdRuling, stash: int) -> int:
    """The money that this much stash converts to. In a game with rep, some is lost."""
    state = ruling.state
    rate = state.house.stash_per_cred if state.game.has("rep") and ruling.revision > 3 else 1
    if spare := stash % rate:
        amounts = series(map(str, filter(None, (stash - spare, stash - spare + rate))), "or")
        ruling.forbid(f"It takes {rate} stash for 1 {state.game.money}.", f"Take out {amounts}.")
    return stash // rate


KINDS = (PurseChanged, ChangePurse)
