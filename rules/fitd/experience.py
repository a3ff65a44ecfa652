"""XP, and the advances that it buys."""

from msgspec import Struct

from rules.amounts import Amount
from rules.core.base import CREW, Event, Id, Intent, Names
from rules.fitd.abilities import Ability, AbilityGained, as_listed
from rules.fitd.crew import upgrade_as_listed
from rules.fitd.money import change_purse
from rules.fitd.state import FitdRuling, FitdState
from rules.fitd.terms import ACTIONS, STORED_TRACKS


def xp_held(state: FitdState, who: Id, track: str) -> int:
    return state.crew.xp if who == CREW else state.character(who).xp.get(track, 0)


class XpMarked(Event, frozen=True, tag="xp.marked/1"):
    closed_words = {"track": STORED_TRACKS}
    only_counts = True

    who: Id
    track: str
    amount: Amount
    cause: str = ""
    extra: bool = False
    """Whether this XP is extra, and so does not answer the session's questions."""

    def apply(self, state: FitdState) -> None:
        xp = max(0, self.amount.onto(xp_held(state, self.who, self.track)))
        # A table may ask the XP questions before ending the session. Those mark the playbook track,
        # so only attribute XP counts as earned in play.
        is_in_play = state.session_open and self.track in state.game.attributes
        is_an_answer = not (self.cause or self.extra or (is_in_play and state.revision > 3))
        if self.who == CREW:
            state.crew.xp = xp
            state.crew.xp_reviewed |= is_an_answer
        elif self.track in (character := state.character(self.who)).xp:
            character.xp[self.track] = xp
            character.xp_reviewed |= is_an_answer

    def tell(self, names: Names) -> str:
        if self.cause:
            return ""
        owner = "Crew ·" if self.who == CREW else f"{names[self.who]} · {self.track}"
        return f"{owner} XP {self.amount}"


class Advanced(Event, frozen=True, tag="advance.taken/1"):
    closed_words = {"action": ACTIONS}

    who: Id
    action: str = ""

    def apply(self, state: FitdState) -> None:
        if self.who != CREW:
            state.character(self.who).new_until = 0
        if self.action in state.game.actions:
            state.character(self.who).actions[self.action] += 1

    def tell(self, names: Names) -> str:
        owner = "The crew" if self.who == CREW else names[self.who]
        return f"{owner} advances" + (f" in {self.action.title()}" if self.action else "")


class Award(Struct, frozen=True, forbid_unknown_fields=True):
    who: Id
    track: str
    amount: Amount


class MarkXp(Intent, frozen=True, tag="xp/1"):
    closed_words = {"awards.*.track": STORED_TRACKS}

    awards: tuple[Award, ...]
    extra: bool = False

    def one_by_one(self) -> list["MarkXp"]:
        return [MarkXp((award,), self.extra) for award in self.awards]

    def decide(self, ruling: FitdRuling) -> None:
        for award in self.awards:
            usual = ruling.state.house_for(award.who).xp_per_session
            held = xp_held(ruling.state, award.who, award.track)
            ruling.remark_on_range("XP", award.amount.onto(held), None)
            if award.amount.value > usual and not award.amount.sets:
                ruling.remark(f"A session's triggers give {usual} XP at most; this is more.")
            ruling.emit(XpMarked(award.who, award.track, award.amount, extra=self.extra))


class Advance(Intent, frozen=True, tag="advance/1"):
    """A dot from an attribute's track, or else an ability from the playbook's or the crew's."""

    closed_words = {"action": ACTIONS}

    who: Id
    action: str = ""
    ability: Ability | None = None
    upgrades: tuple[str, ...] = ()

    def decide(self, ruling: FitdRuling) -> None:
        state = ruling.state
        track = state.game.attribute_of(self.action) or ("crew" if self.who == CREW else "playbook")
        house = state.house_for(self.who)
        held, length = xp_held(state, self.who, track), house.track_length(track)
        owner = "The crew" if self.who == CREW else state.character(self.who).name
        if held < length:
            ruling.forbid(
                f"{owner} has {held} of {length} {track} XP, so no advance is due.",
                "Record XP with `xp`.",
            )
        most = state.action_max(state.character(self.who)) if self.action else 0
        if self.action and state.character(self.who).actions[self.action] >= most:
            mastery = state.game.mastery if most == house.action_max else ""
            more = f" The crew's upgrade {mastery} allows one more dot." if mastery else ""
            ruling.forbid(
                f"{owner}'s {self.action.title()} is at its highest.", f"Pick another action.{more}"
            )
        ruling.emit(Advanced(self.who, self.action))
        ruling.emit(XpMarked(self.who, track, Amount(-length), "advance"))
        if self.ability:
            ability = as_listed(state.game, state.sheet(self.who), self.ability)
            ruling.emit(AbilityGained(self.who, ability))
        ruling.emit(*(upgrade_as_listed(state.game, state.crew, name) for name in self.upgrades))
        if self.who == CREW and state.game.has("rep"):
            stash = Amount(state.crew.quality + state.house.advance_stash)
            for who, sheet in state.characters.items():
                if not (sheet.npc or sheet.retired or sheet.status == "dead"):
                    change_purse(ruling, who, "stash", stash, "crew advance")


KINDS = (XpMarked, Advanced, MarkXp, Advance)
