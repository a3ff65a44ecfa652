"""A moment in the table's own words alone, with names and outcomes. It suits any language."""

from exports.recap.facts import marked
from exports.recap.model import Moment
from exports.recap.voice import Voice
from exports.text.direction import isolated_value
from rules.wording import ended, only_if


class OwnWords:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice

    def fill_in(self, moment: Moment, opener: str, *, opens: bool) -> None:
        """Set the prose of a moment and of those that follow from it. No opener is used."""
        for one in (moment, *moment.follows):
            one.own_prose = one.prose = one.gist = "" if one.is_set_aside else self._line(one)
        lines = (one.own_prose for one in (moment, *moment.follows))
        moment.prose = moment.gist = " ".join(filter(None, lines))

    def _line(self, moment: Moment) -> str:
        say, who = self._voice.say, moment.who if moment.about else ""
        typed = moment.text if moment.kind in ("job", "note") else moment.words
        is_a_roll = moment.kind == "roll" and moment.outcome
        if (moment.note and is_a_roll) or (moment.standing == "bookkeeping" and not moment.note):
            typed = ""
        words = " – ".join(
            isolated_value(" ".join(t.split()).rstrip(".")) for t in (typed, moment.note) if t
        )
        outcomes = [*only_if(moment.past, "flashback"), *only_if(moment.outcome, moment.outcome)]
        outcome = ", ".join(filter(None, (say(("outcome", one)) for one in outcomes)))
        lines = [say("own_words.line", who=who, words=words, outcome=outcome)]
        lines += (
            say("own_words.line", words=clock, outcome=say("outcome.full"))
            for clock in moment.filled
        )
        text = " ".join(map(ended, filter(None, lines)))
        return text and marked(text, secret=moment.secret)
