"""The numbers that go up and down: stress, XP, money, heat."""

from typing import Annotated

from recorder.cli.command import argument, option, order
from recorder.cli.line import AmountWords, Who, some_text
from recorder.cli.sv.reading import SvLine, System, system_named, track_named
from rules import names
from rules.amounts import Amount, is_amount, read_amount
from rules.core.base import CREW, Id, Intent
from rules.core.state import by_name
from rules.errors import NotUnderstood
from rules.sv.abilities import read_ability
from rules.sv.experience import Advance, Award, MarkXp
from rules.sv.heat import ChangeHeat, ChangeWanted
from rules.sv.money import ChangePurse
from rules.sv.stress import ChangeStress, TakeTrauma
from rules.sv.terms import ACTIONS, XP_TRACKS

WhoOrCrew = Annotated[str, argument("WHO|crew")]


@order("stress kira +2", "stress kira -1", "stress kira to 0")
def stress(line: SvLine, who: Who, amount: AmountWords) -> Intent:
    """Take or clear stress."""
    return ChangeStress(line.character(who), read_amount(amount))


@order("trauma dex reckless", prose_from=1)
def trauma(line: SvLine, who: Who, condition: Annotated[str, argument("CONDITION")] = "") -> Intent:
    """Name the trauma that is due. Stress goes back to 0."""
    character = line.character(who)
    if not condition:
        taken = line.state.character(character).traumas
        left = [name for name in line.state.house.traumas if name not in taken]
        raise NotUnderstood("The condition is missing.", names.choices_among(left, ""))
    return TakeTrauma(character, condition)


@order("xp kira insight 1", "xp kira playbook 3 dex playbook 2 prowess 1 crew 2", "xp all 2 crew 1")
def xp(line: SvLine, words: Annotated[list[str], argument("WHO [TRACK] AMOUNT...")]) -> Intent:
    """Mark XP, for several people at once if you like. The track is the playbook's unless named."""
    awards: list[Award] = []
    pending: list[str] = []
    for word in words:
        if not is_amount(word):
            pending.append(word)
            continue
        sets = [pending.pop()] if pending and pending[-1].lower() in ("to", "=") else []
        everyone = pending[:1] == ["all"] and not names.matches(
            "all", by_name(line.state.characters)
        )
        if everyone:
            earners = [
                (who, track_named("".join(pending[1:]) or "playbook")) for who in line.state.cast()
            ]
        else:
            earners = [_earner(line, pending, awards[-1].who if awards else None)]
        awards += [Award(who, track, read_amount([*sets, word])) for who, track in earners]
        pending = []
    if pending:
        raise NotUnderstood(f'"{" ".join(pending)}" has no amount after it.', xp.hint)
    if not awards:
        raise NotUnderstood("No player character is present to earn it.", xp.hint)
    return MarkXp(tuple(awards))


def _earner(line: SvLine, words: list[str], previous: Id | None) -> tuple[Id, str]:
    if len(words) not in (1, 2):
        raise NotUnderstood("Each amount needs a name before it, and at most a track.", xp.hint)
    is_person = names.matches(words[0], [*by_name(line.state.characters), (CREW, CREW)])
    if previous and len(words) == 1 and (words[0].lower() in XP_TRACKS or not is_person):
        who, track = previous, words[0]
    else:
        who, track = line.character_or_crew(words[0]), "".join(words[1:])
    if who == CREW:
        names.choose(track or CREW, (CREW, "playbook"), "crew XP track")
        return who, CREW
    return who, track_named(track or "playbook")


@order(
    "advance sol hack", 'advance sol --ability "Sixth sense"', "advance crew --ability Smugglers"
)
def advance(
    line: SvLine,
    who: WhoOrCrew,
    action: Annotated[str | None, argument("[ACTION]", "The action that gains a dot.")] = None,
    ability: Annotated[
        str | None, option("--ability", "Spend the playbook's or crew's track on it.", "NAME")
    ] = None,
) -> Intent:
    """Spend a full XP track on a dot or an ability."""
    earner = line.character_or_crew(who)
    if ability is not None and action is None:
        return Advance(earner, ability=read_ability(some_text(ability, "ability")))
    if ability is None and (action or CREW).lower() in (CREW if earner == CREW else "playbook",):
        return Advance(earner)
    if action is None or ability is not None or earner == CREW:
        raise NotUnderstood("Name an action for a character's dot, or an --ability.", advance.hint)
    return Advance(earner, names.choose(action, ACTIONS, "action"))


@order("gambit +1", "gambit -1")
def gambit(line: SvLine, amount: AmountWords) -> Intent:
    """Add to the crew's gambits, or spend them."""
    return ChangePurse(CREW, "gambits", read_amount(amount))


@order("cred crew +4", "cred kira -1", "cred kira 2 --from crew")
def cred(
    line: SvLine,
    who: WhoOrCrew,
    amount: AmountWords,
    payer: Annotated[str | None, option("--from", "Move it from their cred.", "WHO")] = None,
) -> Intent:
    """Gain, spend or hand over cred."""
    source = None if payer is None else line.character_or_crew(payer)
    return ChangePurse(line.character_or_crew(who), "cred", read_amount(amount), source)


@order("stash kira +2", "stash kira +2 --cred")
def stash(
    line: SvLine,
    who: Who,
    amount: AmountWords,
    moved: Annotated[bool, option("--cred", "Move it from their cred, or back to it.")] = False,
) -> Intent:
    """Add to a stash, or take from it."""
    saver = line.character(who)
    return ChangePurse(saver, "stash", read_amount(amount), saver if moved else None)


@order("debt +2", "debt -2 --cred")
def debt(
    line: SvLine,
    amount: AmountWords,
    moved: Annotated[bool, option("--cred", "Borrow crew cred, or pay it from that.")] = False,
) -> Intent:
    """Change the crew's debt."""
    return ChangePurse(CREW, "debt", read_amount(amount), CREW if moved else None)


@order('heat +4 -m "Loud, with witnesses"', "heat loud +1", "heat -2 --system holt")
def heat(
    line: SvLine,
    amount: Annotated[list[str], argument("AMOUNT", "Or blamed, quiet, contained, loud, wild.")],
    system: System = None,
) -> Intent:
    """Change a star system's heat. A full track raises the wanted level."""
    where, levels = system_named(line, system), line.state.house.job_heat
    if not amount[0].isalpha() or amount[0].lower() == "to":
        return ChangeHeat(read_amount(amount), where)
    extra = read_amount(amount[1:]).value if amount[1:] else 0
    return ChangeHeat(
        Amount(levels[names.choose(amount[0], levels, "level of heat")] + extra), where
    )


@order("wanted -1", "wanted to 2 --system iota")
def wanted(line: SvLine, amount: AmountWords, system: System = None) -> Intent:
    """Change a star system's wanted level outright."""
    return ChangeWanted(read_amount(amount), system_named(line, system))
