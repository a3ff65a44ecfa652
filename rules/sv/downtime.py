"""What every downtime activity shares: its cost, a contact's help, and cred to lift the result."""

from collections.abc import Iterator

from msgspec import Struct

from rules.core.base import CREW, Event, Id, Names
from rules.dice import OUTCOMES, RollOutcome
from rules.sv.effort import check_can_roll
from rules.sv.money import spend_cred
from rules.sv.pools import Part, PoolRoll, ability_parts, bonus_parts, rated, throw_pool
from rules.sv.state import SvRuling, SvState
from rules.sv.terms import FORTUNES, stepped
from rules.wording import only_if

DOINGS = {
    "vice": "indulges their vice",
    "recover": "recovers",
    "project": "works on a project",
    "craft": "crafts",
    "lay-low": "lays low",
    "train": "trains",
    "acquire": "acquires an asset",
    "repair": "makes repairs",
}


class Activity(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    who: Id
    bonus: int = 0
    contact: bool = False
    boosts: int = 0
    crew_pays: bool = False
    abilities: tuple[str, ...] = ()

    @property
    def payer(self) -> Id:
        return CREW if self.crew_pays else self.who


def treatment(state: SvState, doctor: Id) -> Part:
    rating = state.character(doctor).actions["doctor"]
    return Part(f"treats with Doctor {rating}", rating, helper=doctor)


class ActivityTaken(Event, frozen=True, tag="downtime.taken/1"):
    closed_words = {"activity": DOINGS}

    who: Id
    activity: str
    detail: str = ""

    def apply(self, state: SvState) -> None:
        character = state.character(self.who)
        if character.activities_prepaid:
            character.activities_prepaid -= 1
        else:
            character.activities_used += 1
        character.vice_settled |= self.activity == "vice"

    def tell(self, names: Names) -> str:
        detail = f": {self.detail}" if self.detail else ""
        return f"{names[self.who]} {DOINGS[self.activity]}{detail}"


class DowntimeRolled(PoolRoll, frozen=True, tag="downtime.rolled/1"):
    """`outcome` is what the dice said, and `band` what cred lifted it to."""

    closed_words = {"activity": DOINGS}

    who: Id
    activity: str
    boosts: int = 0

    @property
    def band(self) -> RollOutcome:
        return stepped(OUTCOMES, self.outcome, self.boosts)

    def apply(self, state: SvState) -> None:
        self.note_as_last(state, self.band)

    def heading(self, names: Names) -> tuple[str, ...]:
        return ("Roll",)

    def parts_in(self, state: SvState) -> Iterator[Part]:
        yield from super().parts_in(state)
        yield rated("quality", state.crew.quality)
        yield from (treatment(state, doctor) for doctor in state.characters)

    def tone(self) -> RollOutcome | None:
        """A high die for a vice may be overindulging, so it has no tone."""
        return None if self.activity == "vice" else self.band

    def verdict(self) -> str:
        if self.activity == "vice":
            return f"clears {self.kept_face}"
        return FORTUNES[self.band] + (", lifted with cred" if self.boosts else "")


def take_activity(ruling: SvRuling, activity: Activity, kind: str, detail: str = "") -> None:
    state, character = ruling.state, check_can_roll(ruling, activity.who)
    ruling.emit(ActivityTaken(activity.who, kind, detail))
    if character.activities_prepaid:
        ruling.remark("The flashback has paid for this activity.")
    elif character.activities_used >= state.free_activities:
        ruling.remark(f"{character.name} has no free activity left.")
        spend_cred(ruling, activity.payer, state.house.activity_cost, "extra activity")


def roll_activity(
    ruling: SvRuling, activity: Activity, kind: str, base: Part, trait: str
) -> DowntimeRolled:
    house, character = ruling.state.house, ruling.state.character(activity.who)
    held = [*character.abilities, *ruling.state.crew.abilities]
    pool = (
        base,
        *ability_parts(held, trait, activity.abilities),
        *only_if(activity.contact, Part("a contact", house.contact_dice)),
        *bonus_parts(activity.bonus),
    )
    dice, outcome = throw_pool(ruling, character.name, pool)
    boosts = min(activity.boosts, len(OUTCOMES) - 1 - OUTCOMES.index(outcome))
    if boosts < activity.boosts:
        ruling.remark("Nothing is higher than a critical, so the cred for that is kept.")
    roll = DowntimeRolled(activity.who, dice, outcome, pool, kind, boosts)
    ruling.emit(roll)
    spend_cred(ruling, activity.payer, boosts * house.boost_cost, "better result")
    return roll


KINDS = (ActivityTaken, DowntimeRolled)
