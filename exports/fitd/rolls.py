"""A roll as one moment of a recap."""

from collections.abc import Iterator

from exports.recap.fragments import after_a_colon
from exports.recap.model import Moment, Standing
from exports.recap.naming import clock_as_a_goal, clock_as_an_event
from exports.recap.teller import Step, dice_of
from exports.text.direction import isolated_value
from rules.core.base import CREW, Names
from rules.core.clocks import ClockTicked
from rules.core.renumbering import line_id_of
from rules.fitd.actions import ActionRolled, StakedRoll
from rules.fitd.bargains import UNNAMED, BargainStruck
from rules.fitd.fortune import FortuneRolled
from rules.fitd.groups import MemberRolled
from rules.fitd.information import InformationGathered
from rules.fitd.jobs import OPENINGS, EngagementRolled
from rules.fitd.pools import PoolRoll
from rules.fitd.stakes import PROGRESS, SetUp
from rules.fitd.state import FitdState
from rules.fitd.terms import FORTUNES
from rules.wording import count, ended, series, with_article

_NO_DICE = "no dice to roll, so the lower of two counts"
_EFFORTS = {"push": "pushed", "gambit": "spent a gambit", "bargain": "took a devil's bargain"}


def action(step: Step[FitdState], roll: StakedRoll) -> Moment:
    names, members, withdrew = step.names, step.all(MemberRolled), _withdrew(roll)
    final = next((event for event in step.final if isinstance(event, StakedRoll)), roll)
    effect = f", {final.effect} effect" if roll.outcome != "failure" and not withdrew else ""
    stakes = (
        f"{roll.position} {'group ' if members else ''}{roll.action.title() or 'action'}{effect}"
    )
    facts = [stakes]
    for member in members:
        facts += [f"{names[member.who]}: {extra}" for extra in _extras(member, names)]
    facts += [] if members else _extras(roll, names)
    facts += [f"sets up {names[setup.who]} for +1 {setup.gain}" for setup in step.all(SetUp)]
    moment = _told(step, roll, "withdrawn" if withdrew else roll.outcome)
    # A group roll has the crew's id if the reader does not know its leader.
    moment.who = "The group" if roll.who == CREW else moment.who
    _add_the_others(step, roll, moment)
    moment.facts, moment.words = facts, roll.action.title()
    moment.dice = dice_of(roll, "withdrew" if withdrew else roll.outcome)
    moment.group = [dice_of(member, who=names[member.who]) for member in members]
    moment.past = roll.past or step.before.flashback in (roll.who, *(m.who for m in members))
    for bargain in (one for one in step.all(BargainStruck) if one.text != UNNAMED):
        taken = step.tell("consequence", bargain.who, "job.bargain")
        terms = after_a_colon(bargain.text)
        taken.text, taken.words = ended(f"{taken.text[:-1]}: {isolated_value(terms)}"), bargain.text
        moment.follows.append(taken)
    return moment


def _told(step: Step[FitdState], roll: StakedRoll, outcome: str) -> Moment:
    """With no story, or only a note such as a tool, the clock that a roll fills tells it best."""
    words = ("desperate" * (roll.position == "desperate"), roll.action.title(), "roll")
    name, own = " ".join(filter(None, words)), (("action", roll.action), "deed.any")
    clock = next((tick.clock for tick in step.all(ClockTicked) if tick.cause == PROGRESS), None)
    note = step.telling.people.fragment(step.beat.note, roll.who, is_their_deed=True)
    is_an_event = clock and clock_as_an_event(step.names[clock], step.telling.people)
    if clock and step.filled(clock) and note.kind in ("", "other") and not is_an_event:
        read = clock_as_a_goal(step.names[clock], step.telling.people)
        values = {"clock": step.names[clock], "since": step.since(line_id_of(clock))}
        moment = step.roll(roll, outcome, name, "deed.full_clock", **values, **read)
        moment.fills, moment.says_more = clock, True
    else:
        moment = step.roll(roll, outcome, name, *own)
    # A game's own deed for the action is told in place of the effort.
    has_a_deed = moment.deed and not (moment.has_the_note or note.kind)
    moment.effort = "" if has_a_deed else step.voice.say(("effort", roll.action))
    return moment


def _add_the_others(step: Step[FitdState], roll: StakedRoll, moment: Moment) -> None:
    names, say = step.names, step.voice.say
    helpers = [part.helper for part in roll.pool[1:] if part.helper]
    group = [member.who for member in step.all(MemberRolled) if member.who != roll.who]
    if group and roll.who != CREW:
        moment.lead = say("opener.group", others=series(names[who] for who in group))
    elif helpers:
        moment.lead = say("opener.helped", helper=series(names[who] for who in helpers))
    moment.others, moment.help = [*helpers, *group], [(who, roll.who) for who in helpers]


def fortune(step: Step[FitdState], roll: FortuneRolled) -> Moment:
    game, result = step.after.game, with_article(FORTUNES[roll.outcome])
    system = roll.trait and f"the {game.vehicle}'s {roll.trait}"
    subject = step.names[roll.who] if roll.who else system
    subject = f"the crew's {game.quality}" if roll.trait == "quality" else subject
    standing: Standing = "bookkeeping"
    if step.beat.note:
        standing = "news" if step.beat.note.rstrip().endswith("?") else "routine"
    moment = step.say(
        "roll", "fortune.result", standing, subject="" if step.beat.note else subject, result=result
    )
    moment.facts = [count(roll.size, "die", "dice") + (f" for {subject}" if subject else "")]
    moment.dice, moment.past = dice_of(roll), roll.past
    return moment


def information(step: Step[FitdState], roll: InformationGathered) -> Moment:
    moment = step.roll(roll, roll.outcome, "roll to gather information", "deed.information")
    moment.facts = [f"gathering information with {roll.action.title()}", *_extras(roll, step.names)]
    moment.dice, moment.past = dice_of(roll), roll.past or step.before.flashback == roll.who
    moment.words, moment.effort = roll.action.title(), step.voice.say("effort.information")
    return moment


def engagement(step: Step[FitdState], roll: EngagementRolled) -> Moment:
    moment = step.say(
        "roll",
        ("engagement", roll.outcome),
        "routine" if roll.outcome == "critical" else "bookkeeping",
    )
    moment.facts = ["engagement", *_extras(roll, step.names)]
    moment.dice = dice_of(roll, OPENINGS[roll.outcome])
    return moment


def _withdrew(roll: StakedRoll) -> bool:
    return isinstance(roll, ActionRolled) and roll.withdrew


def _extras(roll: PoolRoll, names: Names) -> Iterator[str]:
    """What went into the pool, beyond the rating that it starts with."""
    for part in roll.pool[1:]:
        if part.helper:
            yield f"helped by {names[part.helper]}"
        elif part.label:
            yield _EFFORTS.get(part.label, part.label)
    if not roll.size and roll.dice.source != "called":
        is_double_six = roll.dice.faces == (6, 6)
        yield f"{_NO_DICE}, and two sixes are no critical" if is_double_six else _NO_DICE
