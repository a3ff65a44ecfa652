"""What a seat may do. Whatever is not listed here is denied.

A command is checked first, by its name, so that nothing of it is read for a seat that may not use
it. A player's line is then checked by its intent, against the players' own state.
"""

from collections.abc import Callable
from typing import Any, Literal, NoReturn

from msgspec.structs import replace

from recorder.app.commands_table import CATALOG
from recorder.app.following import Sight
from recorder.campaign.parsed_line import ParsedLine
from recorder.campaign.rehearsal import rehearse
from recorder.files.fence import out_of_reach
from recorder.language.reading import Reading
from recorder.language.signature import FORCE
from recorder.language.tagged import Tagged
from recorder.store.entries import Entry
from rules import names
from rules.amounts import Amount
from rules.core.base import CREW, Id, Intent
from rules.core.editing import field_named
from rules.core.fields import Edit, Field, Items, Text
from rules.core.game import Game
from rules.core.portraits import SetPortrait
from rules.core.rolls import throws_in
from rules.core.sessions import Note
from rules.core.sheets import SetFields
from rules.core.state import AnyState
from rules.core.story import fold_events
from rules.core.together import together
from rules.core.tracks import ChangeTrack
from rules.core.waiting import LetGo
from rules.errors import Forbidden, Refusal
from rules.fitd import (
    actions,
    activities,
    experience,
    flashbacks,
    harm,
    information,
    load,
    money,
    next_roll,
    resistance,
    stress,
    vice,
)
from rules.fitd.character import item_as_listed
from rules.fitd.effort import Effort
from rules.fitd.state import FitdState
from rules.pbta import advances, choosing, damage, kit, modifiers, rolling
from rules.pbta.moves import TURNS
from rules.pbta.state import PbtaState

Rank = Literal["player", "gm", "host"]
"""The least that may use a command: any seat, the GM's seat, or only the terminal."""

_COMMANDS: dict[Rank, str] = {
    "player": """
        set note let_go undo mark character_track roll advance heal
        gather offer flashback harm resist protect armor stress trauma xp cred stash load carry
        vice recover project craft lay_low train acquire repair recuperate skip_vice overindulge
        choose damage forward ongoing hold spend condition jam reload
    """,
    "gm": """
        add rename house session_start session_end session_summary scene clock_new tick clock_set
        clock_owner clock_close npc place thread thread_close faction_new faction_status
        faction_clock crew_track table ability
        npcs places factions clocks threads find previously show next fields log why odds audit
        stats games moves seats seats_renew redo amend insert refit accept reveal hide also
        assist paid group stakes fortune consequence complication gambit debt heat wanted job_start
        job_end plan engagement payoff upkeep upkeep_skip entanglement rep develop incarcerate
        cohort
        contact weapon
    """,
    "host": """
        new demo games_export games_load moves_load run play serve completion prep vault sheet recap
        book reference templates doctor portrait import export backup restore merge salvage
    """,
}
RANKS: dict[str, Rank] = {name: rank for rank, some in _COMMANDS.items() for name in some.split()}
_OWN_LISTS = ("gear", "items", "friends", "rivals")


def rank_of(game: Game, name: str) -> Rank | None:
    """A command that a game's file has named is known by its function."""
    row = CATALOG.of(game).rows.get(name)
    if row and row.needs == "ship" and name == "damage":
        return "gm"  # In a 2d6 game, it is a player's roll.
    return RANKS.get(row.function or name.replace(" ", "_")) if row else None


def check_command(game: Game, name: str, *, is_gm: bool) -> None:
    rank = rank_of(game, name)
    if rank not in ("player", "gm"):
        raise out_of_reach()
    if rank == "gm" and not is_gm:
        _deny(f"`{name}` is the GM's.")


def check_is_open(words: Tagged, reading: Reading | None) -> None:
    """A mark of secrecy may hide a thing and not the entry, so the words themselves are asked."""
    is_forced = words.is_forced or (reading is not None and FORCE in reading.values)
    is_secret = words.is_secret or (reading is not None and reading.is_secret)
    if is_forced or (is_secret and not (reading and reading.name == "note")):
        _deny("Only the GM can force a line, or hide one. A note can be for the GM alone.")


def permitted(line: ParsedLine, who: Id, known: AnyState) -> Intent:
    """The line's intent, pinned to what the player knows, so that it can pick no secret."""
    steps = [_INTENTS.get(type(step), _never)(step, who, known) for step in line.intent.parts()]
    return together(steps)


def latest_seen(sight: Sight, who: Id) -> Entry:
    """Of the players' lines, and their own private notes. No other secret one must show."""
    place, story = sight.players.story[-1].place, reversed(sight.history.story)
    return next(e for e in story if e.place == place or (e.by == who and e.secret))


def may_take_back(entry: Entry, who: Id) -> bool:
    """If it is the latest. Dice that crewlog rolled stand, or they could be rolled again."""
    sources = {throw.source for throw in throws_in(entry.events).values()}
    return (entry.by, entry.op) == (who, "play") and sources.isdisjoint(("rolled", "mixed"))


def check_taking_back(sight: Sight, number: int | None, who: Id) -> Entry:
    latest, shown = latest_seen(sight, who), {beat.place: beat for beat in sight.players.story}
    own = next((e for e in reversed(sight.history.story) if e.by == who and e.place in shown), None)
    if own and latest.by != who and number in (None, own.number):
        since = shown[latest.place].events[0].tell(sight.players.names)
        _deny(f"#{latest.place} ({since}) has followed your #{own.number} ({own.line}).")
    if number not in (None, latest.number) or not may_take_back(latest, who):
        _deny(
            "You can take back only your own latest entry, while nothing follows it,"
            " and not one in which crewlog rolled the dice."
        )
    return latest


def may_edit(field: Field, game: Game) -> bool:
    """A player's own words. Numbers change by their lines, and names and ties are the GM's."""
    own = {box.name for box in game.character.boxes if box.kind != "number"}
    is_text = isinstance(field, Text) and field.name not in ("gm_notes", "role", "wants")
    return is_text or field.name in own or field.name in _OWN_LISTS


def _deny(why: str) -> NoReturn:
    raise Forbidden(why, "Ask the GM.")


def _check_own(who: Id, *owners: Id | None) -> None:
    if any(owner not in (who, None) for owner in owners):
        _deny("A seat acts only for its own character.")


def _never(intent: Intent, who: Id, known: AnyState) -> Intent:
    _deny("That is the GM's to record.")


def _anyones(intent: Intent, who: Id, known: AnyState) -> Intent:
    return intent


def _own(intent: Any, who: Id, known: AnyState) -> Intent:
    _check_own(who, intent.who)
    _check_pays_alone(intent, known)
    own: Intent = intent
    return own


def _own_number(intent: Any, who: Id, known: AnyState) -> Intent:
    """A number is set by the step from what they see, which leaves any secret part standing."""
    _check_own(who, intent.who)
    sheet = known.character(who)
    if intent.amount.sets:
        name = getattr(intent, "purse", "stress")
        held = sheet.number(intent.track) if hasattr(intent, "track") else getattr(sheet, name)
        intent = replace(intent, amount=Amount(intent.amount.value - held))
    own: Intent = intent
    return own


def _own_track(intent: ChangeTrack, who: Id, known: AnyState) -> Intent:
    """Damage waits for the GM, unless the player marks all of it."""
    hits = known.hits if isinstance(known, PbtaState) else []
    if any(hit.place == intent.roll and hit.damage != intent.amount.value for hit in hits):
        intent = replace(intent, roll=None)
    is_counted = known.own_fields(who).track(intent.track)
    return _own_number(intent, who, known) if is_counted else _own(intent, who, known)


def _check_pays_alone(costly: object, known: AnyState) -> None:
    if getattr(costly, "rep_pays", False):
        _deny("Only the GM can spend the crew's rep.")
    if getattr(costly, "crew_pays", False):
        _check_may_spend(known)


def _check_may_spend(known: AnyState) -> None:
    if not known.house.seats_spend:
        _deny(known.game.say("Only the GM can spend the crew's {money}."))


def _own_purse(intent: money.ChangePurse, who: Id, known: FitdState) -> Intent:
    """With the house rule, they can pay out the crew's money, or take it for themselves."""
    amount, is_money = intent.amount, intent.purse == "cred" and not intent.amount.sets
    is_paid_out = (intent.who, intent.payer) == (CREW, None) and amount.value < 0
    is_drawn = (intent.who, intent.payer) == (who, CREW) and amount.value > 0
    if is_money and (is_paid_out or is_drawn):
        _check_may_spend(known)
        return intent
    _check_own(who, intent.who, intent.payer)
    return _own_number(intent, who, known)


def _own_letting_go(intent: LetGo, who: Id, known: AnyState) -> Intent:
    theirs = known.consequences if isinstance(known, FitdState) else []
    if not any((one.place, one.who) == (intent.on, who) for one in theirs):
        _deny("A seat can let go only of a consequence of its own.")
    return intent


def _check_may_tick(clock: Id | None, who: Id, known: FitdState) -> None:
    if clock not in (None, known.stakes_for(who).clock, *known.projects_of(who)):
        _deny("A seat ticks only its own project, or the clock that the GM's stakes name.")


def _own_fields(intent: SetFields, who: Id, known: AnyState) -> Intent:
    _check_own(who, intent.who)
    return SetFields(who, tuple(_own_edit(edit, who, known) for edit in intent.edits))


def check_takes_no_name(intent: SetFields, known: AnyState) -> None:
    """A callsign beats a part of a name, so it would catch the GM's lines about someone else."""
    after = known.copy()
    fold_events(after, known.place + 1, rehearse(intent, known).events)
    old, new = (set(state.character(intent.who).nicknames()) for state in (known, after))
    for thing, name in known.names().items() if new - old else ():
        if thing != intent.who and any(names.is_mentioned(one, name) for one in new - old):
            _deny(f"That could be taken for {name}.")


def _own_edit(edit: Edit, who: Id, known: AnyState) -> Edit:
    sheet = known.character(who)
    field = field_named(sheet, edit.field, known)
    if not may_edit(field, known.game) or (isinstance(field, Items) and edit.sign == "="):
        _deny(f"Only the GM can set {field.name}.")
    if isinstance(field, Items) and edit.sign == "-=":
        return Edit(field.name, field.named_in(sheet, edit.text), "-=")
    return Edit(field.name, edit.text, edit.sign)


def _check_help(helper: Id | None, who: Id, known: FitdState) -> None:
    if helper and helper not in known.helpers_of(who):
        name = known.character(helper).name
        raise Forbidden(f"{name} has not offered to assist you.", "They offer it from their seat.")


def _check_effort(effort: Effort, who: Id, known: FitdState) -> None:
    _check_own(who, effort.who)
    _check_help(effort.helper, who, known)
    _check_may_tick(effort.bargain.clock if effort.bargain else None, who, known)


def _own_effort(intent: information.GatherInformation, who: Id, known: FitdState) -> Intent:
    _check_effort(intent.effort, who, known)
    return intent


def _own_action(intent: actions.RollAction, who: Id, known: FitdState) -> Intent:
    _check_effort(intent.effort, who, known)
    typed, agreed = intent.stakes, known.stakes_for(who)
    for part in ("position", "effect", "clock"):
        if getattr(agreed, part) and getattr(typed, part) not in (None, getattr(agreed, part)):
            _deny(f"The GM has set another {part} for this roll.")
    _check_may_tick(typed.clock, who, known)
    return intent


def _own_resistance(intent: resistance.Resist, who: Id, known: FitdState) -> Intent:
    _check_own(who, intent.who)
    _check_help(intent.helper, who, known)
    if intent.aim == "avoid":
        _deny("Whether a consequence is avoided outright is the GM's call.")
    theirs = known.resistible_by(who)
    if intent.on is not None:
        _check_still_waits(intent.on, known)
        return intent
    first = resistance.first_to_resist([c for c in theirs if who in (c.who, c.roller)] or theirs)
    return replace(intent, on=first.place) if first else replace(intent, on=0)


def _check_still_waits(place: int | None, known: FitdState) -> None:
    """One that waits no longer is the GM's to reopen."""
    if any(one.place == place and one.dealt_at != known.public_turns for one in known.lapsed):
        _deny(f"#{place} waits no longer.")


def _own_armor(intent: resistance.Soften, who: Id, known: FitdState) -> Intent:
    _check_own(who, intent.who)
    _check_still_waits(intent.on, known)
    return intent


def _own_protection(intent: resistance.Protect, who: Id, known: FitdState) -> Intent:
    _check_own(who, intent.who)
    _check_still_waits(intent.on, known)
    theirs = [one.place for one in known.resistible_by(intent.ally) if one.who]
    return replace(intent, on=theirs[-1]) if theirs and intent.on is None else intent


def _own_trauma(intent: stress.TakeTrauma, who: Id, known: FitdState) -> Intent:
    _check_own(who, intent.who)
    return replace(intent, condition=names.choose(intent.condition, known.house.traumas, "trauma"))


def _own_item(intent: load.Carry, who: Id, known: FitdState) -> Intent:
    _check_own(who, intent.who)
    sheet = known.character(who)
    held = [item.name for item in sheet.items]
    new = item_as_listed(known.game, sheet, intent.item) if load.is_new(known, intent) else None
    if new is None:
        return replace(intent, item=names.choose(intent.item, held, "item"))
    owned = SetFields(who, (Edit("items", str(new), "+="),))
    return together([owned, replace(intent, item=new.name)])


def _own_loads(intent: load.ChooseLoads, who: Id, known: AnyState) -> Intent:
    _check_own(who, *(loadout.who for loadout in intent.loadouts))
    return intent


def _own_xp(intent: experience.MarkXp, who: Id, known: AnyState) -> Intent:
    _check_own(who, *(award.who for award in intent.awards))
    return intent


def _own_activity(intent: Any, who: Id, known: FitdState) -> Intent:
    _check_own(who, intent.activity.who)
    _check_pays_alone(intent.activity, known)
    _check_may_tick(getattr(intent, "clock", None), who, known)
    if isinstance(intent, vice.Indulge) and known.trauma_due(known.character(who)):
        raise Refusal("A trauma is due, and no vice takes that away.", "Choose it first.")
    if getattr(intent, "cost", 0):
        _check_may_spend(known)
    own: Intent = intent
    return own


def _own_pick(intent: choosing.Choose | choosing.Rule, who: Id, known: PbtaState) -> Intent:
    _check_own(who, intent.who)
    if (result := known.open_result(who)) is None:
        if known.choosing:
            _deny("The list that is open is someone else's.")
        raise Refusal("You have no list open.")
    is_a_ruling = isinstance(intent, choosing.Rule) and bool(intent.text or not result.optional)
    if result.chooser != "player" or is_a_ruling:
        _deny(known.game.say("That is for the {gm} to pick."))
    if isinstance(intent, choosing.Choose):
        _check_aims(intent, known)
    return intent


def _check_aims(intent: choosing.Choose, known: PbtaState) -> None:
    latest = known.character(intent.who).latest
    assert latest and latest.move
    choices = dict(enumerate(known.move(latest.move).choices_on(latest.outcome), 1))
    for pick in (pick for pick in intent.picks if pick.number in choices):
        for effect in choices[pick.number].effects:
            if effect.who == "enemy" and pick.aimed_at and not known.character(pick.aimed_at).npc:
                _deny("Only the GM can aim a pick for the enemy at a player character.")
            at = pick.aimed_at or intent.target or latest.target
            if effect.who == "target" and latest.target not in (None, at):
                _deny("That pick falls on the one whom the roll was for.")
            theirs = known.character(at).latest if at and effect.do in TURNS else None
            if theirs and theirs.place > latest.place:
                _deny("They have rolled again since, so there is nothing left to turn.")


def _own_reload(intent: kit.Reload, who: Id, known: PbtaState) -> Intent:
    """With no weapon named, it would also ready one that they do not know of."""
    _check_own(who, intent.who)
    sheet = known.character(who)
    if not sheet.troubles():
        raise Refusal("Nothing of yours is jammed or empty.")
    troubled = [kit.Reload(who, weapon.name) for weapon in sheet.weapons if weapon.trouble]
    return together(troubled) if troubled and not intent.weapon else intent


_INTENTS: dict[type[Intent], Callable[[Any, Id, Any], Intent]] = {
    Note: _anyones,
    LetGo: _own_letting_go,
    kit.Reload: _own_reload,
    ChangeTrack: _own_track,
    stress.ChangeStress: _own_number,
    money.ChangePurse: _own_purse,
    resistance.Soften: _own_armor,
    SetFields: _own_fields,
    actions.RollAction: _own_action,
    information.GatherInformation: _own_effort,
    resistance.Resist: _own_resistance,
    resistance.Protect: _own_protection,
    stress.TakeTrauma: _own_trauma,
    load.Carry: _own_item,
    load.ChooseLoads: _own_loads,
    experience.MarkXp: _own_xp,
    **dict.fromkeys((choosing.Choose, choosing.Rule), _own_pick),
    **dict.fromkeys(
        (
            *(activities.Recover, activities.WorkOnProject, activities.LayLow, activities.Train),
            *(activities.Acquire, activities.Repair, activities.Recuperate, vice.Indulge),
        ),
        _own_activity,
    ),
    **dict.fromkeys(
        (
            *(SetPortrait, harm.Harm, harm.UseArmor),
            *(next_roll.OfferHelp, flashbacks.Flashback, experience.Advance),
            *(vice.PayForExcess, vice.SkipVice),
            *(rolling.RollMove, damage.RollDamage, advances.Advance, kit.FailWeapon),
            *(modifiers.ChangeHold, modifiers.ChangeOngoing, modifiers.ChangeCondition),
        ),
        _own,
    ),
}
PLAYERS_INTENTS = frozenset(_INTENTS)
