"""Devil's bargains: paid at once, or left as loose ends."""

from typing import Literal

from msgspec import Struct

from rules.amounts import Amount
from rules.core.base import Event, Id, Intent, Names
from rules.core.clocks import tick
from rules.errors import Refusal
from rules.fitd.heat import change_heat
from rules.fitd.money import spend_cred
from rules.fitd.state import Bargain, FitdRuling, FitdState
from rules.wording import series

BARGAIN = "bargain"


class Price(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: Literal["later", "heat", "cred", "tick"]
    text: str = ""
    amount: int = 1
    clock: Id | None = None


UNNAMED = "unnamed"
"""The text of a bargain whose price is still to be agreed."""


class BargainStruck(Event, frozen=True, tag="bargain.struck/1"):
    who: Id
    text: str

    def apply(self, state: FitdState) -> None:
        state.bargains.append(Bargain(state.line_id, self.who, self.text))

    def tell(self, names: Names) -> str:
        return f"Bargain, still to pay: {self.text}"


class BargainPaid(Event, frozen=True, tag="bargain.paid/1"):
    struck_in: int

    def apply(self, state: FitdState) -> None:
        state.bargains = [
            bargain for bargain in state.bargains if bargain.line_id != self.struck_in
        ]

    def tell(self, names: Names) -> str:
        return f"The bargain of #{self.struck_in} is paid"

    def answers(self) -> int:
        return self.struck_in


def strike_bargain(ruling: FitdRuling, who: Id, price: Price) -> None:
    if price.clock:
        tick(ruling, price.clock, Amount(price.amount), BARGAIN)
    elif price.kind == "heat":
        change_heat(ruling, Amount(price.amount), BARGAIN)
    elif price.kind == "cred":
        spend_cred(ruling, who, price.amount, BARGAIN)
    else:
        ruling.emit(BargainStruck(who, price.text))


class PayBargain(Intent, frozen=True, tag="paid/1"):
    struck_in: int | None = None

    def answered(self, state: FitdState) -> int | None:
        return self.struck_in or (state.bargains[-1].line_id if state.bargains else None)

    def decide(self, ruling: FitdRuling) -> None:
        unpaid = ruling.state.bargains
        if not unpaid:
            raise Refusal("No bargain is unpaid.", "A roll with --bargain TEXT makes one.")
        wanted = [bargain for bargain in unpaid if self.struck_in in (None, bargain.line_id)]
        if not wanted:
            raise Refusal(
                f"Entry {self.struck_in} has no unpaid bargain.",
                f"Choose from {series((f'{b.line_id} ({b.text})' for b in unpaid), 'or')}.",
            )
        ruling.remark(f"Settled: {wanted[-1].text}")
        ruling.emit(BargainPaid(wanted[-1].line_id))


KINDS = (BargainStruck, BargainPaid, PayBargain)
