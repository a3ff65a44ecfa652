"""A roll's exact chances, before it is made."""

from recorder.answers.dice import Chances, Odds
from recorder.campaign.parsed_line import ParsedLine, rehearse
from rules.core.rolls import Roll
from rules.core.state import AnyState
from rules.dice import OUTCOMES
from rules.errors import Refusal


def odds_of(line: ParsedLine, state: AnyState, hint: str) -> Odds:
    """`hint` is for a line that makes no roll."""
    events = rehearse(line.intent, state, forced=line.forced).events
    roll = next((event for event in events if isinstance(event, Roll)), None)
    if roll is None:
        raise Refusal("That line has no roll with outcomes.", hint)
    called = state.names()
    now, with_bonus = (_chances(roll, state, bonus) for bonus in (0, 1))
    return Odds(events[0].tell(called), roll.makeup(called), now, roll.bonus_name(), with_bonus)


def _chances(roll: Roll, state: AnyState, bonus: int) -> Chances:
    chances, of_outcomes = roll.chances(bonus), dict[str, float]()
    for outcome in (outcome for outcome in reversed(OUTCOMES) if outcome in chances):
        word = state.game.called(outcome)
        of_outcomes[word] = of_outcomes.get(word, 0) + float(chances[outcome])
    return Chances(of_outcomes, roll.forecast(state, bonus))
