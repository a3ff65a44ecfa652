"""What every downtime activity shares: its cost, a contact's help, and cred to lift the result."""

import re
from collections.abc import Iterator

from msgspec import Struct

from rules.core.base import CREW, Event, Id, Names
from rules.dice import OUTCOMES, RollOutcome
from rules.fitd.effort import check_can_roll
from rules.fitd.money import pay_for_activity, spend_cred
from rules.fitd.pools import (
    Part,
    PoolRoll,
    ability_part,
    ability_parts,
    bonus_parts,
    rated,
    throw_pool,
)
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.terms import FORTUNES, stepped
from rules.names import comparable
from rules.wording import only_if

DOINGS = {
    "vice": "indulges their vice",
    "recover": "recovers",
    "project": "works on a project",
    "craft": "crafts",
    "lay-low": "{cools_down}",
    "train": "trains",
    "acquire": "acquires an asset",
    "repair": "makes repairs",
    "recuperate": "helps a cohort to heal",
    "recruit": "recruits for a cohort",
}


def asset_key(asset: str) -> str:
    """The same for "Gondola" and "a gondola"."""
    return comparable(re.sub(r"(?i)^(?:an?|the|another) +", "", asset))


def asset_again(asset: str, dice: int) -> Part:
    """It names the asset, so that the players see it only if they know of the earlier one."""
    return Part(f"{asset_key(asset).replace('-', ' ')} again", dice)


class Activity(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    who: Id
    bonus: int = 0
    contact: bool = False
    boosts: int = 0
    crew_pays: bool = False
    abilities: tuple[str, ...] = ()
    rep_pays: bool = False
    """Whether rep pays for the activity itself, if it is not free."""

    @property
    def payer(self) -> Id:
        return CREW if self.crew_pays else self.who


def treatment(state: FitdState, doctor: Id) -> Part:
    healer, action = state.character(doctor), state.game.healer
    if healer.cohort:
        return Part(
            f"treats with Quality {state.quality_of(healer)}", state.quality_of(healer), doctor
        )
    rating = healer.actions[action]
    return Part(f"treats with {action.title()} {rating}", rating, helper=doctor)


class ActivityTaken(Event, frozen=True, tag="downtime.taken/1"):
    closed_words = {"activity": DOINGS}

    who: Id
    activity: str
    detail: str = ""

    def apply(self, state: FitdState) -> None:
        character = state.character(self.who)
        if character.activities_prepaid:
            character.activities_prepaid -= 1
        else:
            character.activities_used += 1
        character.vice_settled |= self.activity == "vice"
        if self.activity == "train" and state.game.trains_once:
            character.trained.append(self.detail)
        if self.activity == "acquire" and self.detail and state.house_of(character).asset_again:
            state.crew.assets.append(asset_key(self.detail))

    def tell(self, names: Names) -> str:
        detail = f": {self.detail}" if self.detail else ""
        return f"{names[self.who]} {names.game.say(DOINGS[self.activity])}{detail}"


class DowntimeRolled(PoolRoll, frozen=True, tag="downtime.rolled/1"):
    """`outcome` is what the dice said, and `band` what cred lifted it to."""

    closed_words = {"activity": DOINGS}

    who: Id
    activity: str
    boosts: int = 0
    money: str = "cred"
    """The game's word for money."""

    @property
    def band(self) -> RollOutcome:
        return stepped(OUTCOMES, self.outcome, self.boosts)

    def apply(self, state: FitdState) -> None:
        self.note_as_last(state, self.band)

    def heading(self, names: Names) -> tuple[str, ...]:
        return ("Roll",)

    def draws_on_any_sheet(self) -> bool:
        return self.activity == "acquire"

    def parts_in(self, state: FitdState) -> Iterator[Part]:
        yield from super().parts_in(state)
        yield rated(state.game.quality, state.crew.quality)
        dice = state.house_for(self.who).asset_again
        yield from (asset_again(asset, dice) for asset in state.crew.assets)
        yield from (treatment(state, doctor) for doctor in state.characters)
        for doctor in (part.helper for part in self.pool if part.helper in state.characters):
            yield from map(ability_part, state.characters[doctor].abilities) if doctor else ()

    def tone(self) -> RollOutcome | None:
        """A high die for a vice may be overindulging, so it has no tone."""
        return None if self.activity == "vice" else self.band

    def verdict(self) -> str:
        if self.activity == "vice":
            return f"clears {self.kept_face}"
        return FORTUNES[self.band] + (f", lifted with {self.money}" if self.boosts else "")


def take_activity(ruling: FitdRuling, activity: Activity, kind: str, detail: str = "") -> None:
    state, character = ruling.state, check_can_roll(ruling, activity.who)
    if character.cohort:
        ruling.forbid(f"{character.name} is a cohort, and takes no downtime.", "Name a character.")
    ruling.emit(ActivityTaken(activity.who, kind, detail))
    if character.activities_prepaid:
        ruling.remark("The flashback has paid for this activity.")
    elif not state.activities_left(character):
        ruling.remark(f"{character.name} has no free activity left.")
        pay_for_activity(
            ruling, activity.who, activity.payer, "extra activity", with_rep=activity.rep_pays
        )
    elif activity.rep_pays:
        ruling.remark("This one is free, so the rep is kept.")


def roll_activity(
    ruling: FitdRuling, activity: Activity, kind: str, base: Part, trait: str, *more: Part
) -> DowntimeRolled:
    house, character = ruling.state.house_for(activity.who), ruling.state.character(activity.who)
    held = [*character.abilities, *ruling.state.benefits]
    if base.helper:
        theirs = ruling.state.character(base.helper).abilities
        # If the patient rolls, the healer's count only when they are named.
        healer_rolls = ruling.state.game.has("healers")
        theirs = [one for one in theirs if healer_rolls or one.name in activity.abilities]
        held = list(dict.fromkeys([*held, *theirs]))
    pool = (
        base,
        *more,
        *ability_parts(held, (trait,), activity.abilities),
        *only_if(activity.contact, Part("a contact", house.contact_dice)),
        *bonus_parts(activity.bonus),
    )
    dice, outcome = throw_pool(ruling, character, pool)
    boosts = min(activity.boosts, len(OUTCOMES) - 1 - OUTCOMES.index(outcome))
    money = ruling.state.game.money
    if boosts < activity.boosts and not (kind == "acquire" and house.asset_step_cost):
        ruling.remark(f"Nothing is higher than a critical, so the {money} for that is kept.")
    roll = DowntimeRolled(activity.who, dice, outcome, pool, kind, boosts, money)
    ruling.emit(roll)
    spend_cred(ruling, activity.payer, boosts * house.boost_cost, "better result")
    return roll


KINDS = (ActivityTaken, DowntimeRolled)
