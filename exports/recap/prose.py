"""One moment as plain sentences. The table's words come first, and ours only add a fact."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from exports.recap.english import english, with_s
from exports.recap.facts import marked
from exports.recap.fragments import Fragment, in_lower_case, is_simple
from exports.recap.model import Moment
from exports.recap.people import People, with_pronouns
from exports.recap.voice import Voice
from exports.text.direction import isolated_value
from rules.names import words_in
from rules.wording import capital, ended, only_if

WORTH_SAYING = 2
"""The weight from which a consequence is kept in the shortest telling."""
_NOT_DONE = ("failure", "withdrawn")
_MOST_WORDS_IN_BRACKETS = 5


class _Said(Struct):
    """A sentence in the making. With a `who`, the text is what follows that name."""

    text: str
    who: str = ""
    lead: str = ""
    is_joined: bool = False

    def __str__(self) -> str:
        if not self.who:
            return as_a_sentence(self.text)
        whole = ended(f"{self.lead}{self.who} {self.text}")
        return capital(whole) if whole.startswith("the ") else whole


def as_a_sentence(text: str) -> str:
    """With a capital and a full stop. A word such as eVac keeps its own capitals."""
    first = text.partition(" ")[0]
    return ended(capital(text) if first == first.lower() else text)


def forms_of(deed: str) -> dict[str, str]:
    """The values of {do} and {does}, for a deed of ours."""
    verb, space, rest = deed.partition(" ")
    return {"do": deed, "does": with_s(verb) + space + rest}


class Prose:
    def __init__(self, voice: Voice, people: People) -> None:
        self._voice, self._people = voice, people

    def fill_in(self, moment: Moment, opener: str = "") -> None:
        """Set the prose of a moment and of those that follow from it."""
        follows = [one for one in moment.follows if not one.is_set_aside]
        for follower in follows:
            alone = self._told(follower, (), implied=moment.about)
            follower.own_prose = follower.prose = follower.gist = alone
        if moment.is_set_aside:
            return
        first = next((n for n, one in enumerate(follows) if one.weight >= WORTH_SAYING), None)
        # A later consequence may have lessened the first that mattered, so the rest are kept.
        kept = [] if first is None else follows[first:]
        moment.prose = self._told(moment, follows, opener)
        moment.gist = moment.prose if kept == follows else self._told(moment, kept, opener)
        moment.own_prose = self._told(moment, (), opener) if follows else moment.prose

    def _told(
        self, moment: Moment, follows: Sequence[Moment], opener: str = "", implied: str = ""
    ) -> str:
        later: list[tuple[Moment, list[_Said]]] = []
        silent = {moment.line_id} if moment.standing == "bookkeeping" and not moment.note else set()
        for follower in follows:
            if follower.link == "relief" and follower.answers in silent:
                follower = replace(follower, standing="bookkeeping")
            if own := self._own(follower, moment.about):
                later.append((follower, own))
            else:
                silent.add(follower.line_id)
        has_its_cost = bool(moment.result) or any(one.link != "relief" for one, _ in later)
        said = [(moment.secret, one) for one in self._own(moment, implied, has_its_cost)]
        went_badly = moment.outcome in _NOT_DONE or moment.kind == "consequence"
        for follower, (first, *rest) in later:
            turns = follower.link == "relief" or (follower.link == "setback" and not went_badly)
            may_join = said and said[-1][0] == follower.secret
            if may_join and (both := self._joined(said[-1][1], first, "but" if turns else "and")):
                said[-1] = follower.secret, both
            else:
                rest = [first, *rest]
            said += ((follower.secret, one) for one in rest)
        sentences = (marked(str(one), secret=secret) for secret, one in said)
        text = with_pronouns(sentences, self._people.known)
        return text and opener + text

    def _joined(self, first: _Said, second: _Said, link: str) -> _Said | None:
        """The two as one sentence, if both are short enough."""
        if first.is_joined or second.is_joined or second.lead or not is_simple(first.text):
            return None
        if not is_simple(second.text.replace(": ", " ", 1)):
            return None
        rest = f"{second.who} {second.text}" if second.who else in_lower_case(second.text)
        if first.who:
            own = next(
                (one for one in self._people.known.values() if one.called == first.who), None
            )
            if own and own.possessive and rest.startswith(f"{first.who}'s "):
                rest = own.possessive + rest.removeprefix(f"{first.who}'s")
            rest = rest.removeprefix(f"{first.who} ")
        if not second.who and rest[:1].isupper() and not self._people.starts_with_a_name(rest):
            return None
        text = self._voice.say(("join", link), first=first.text, second=rest)
        return replace(first, text=text, is_joined=True) if text else None

    def _own(self, moment: Moment, implied: str, has_its_cost: bool = False) -> list[_Said]:
        subject = moment.about or (implied if not moment.who else "")
        note = self._people.fragment(moment.note, subject)
        if moment.kind in ("job", "note"):
            told = moment.verdict or f"{moment.label}: {isolated_value(moment.text)}"
            typed = self._people.fragment(moment.text, "") if moment.kind == "note" else None
            told = "" if moment.standing == "bookkeeping" else told
            said = [_Said(_whole(typed) if typed else told), _Said(_whole(note))]
        elif moment.kind == "roll" and moment.outcome:
            said = list(self._roll(moment, note, has_its_cost))
        else:
            said = list(self._event(moment, note, subject))
        said = [one for one in said if one.text]
        for text in filter(None, (moment.result, *moment.progress, moment.odds)):
            can_join = said and text == moment.result
            both = self._joined(said[-1], _Said(text.rstrip(".")), "and") if can_join else None
            said[len(said) - bool(both) :] = [both or _Said(text, is_joined=True)]
        return said

    def _roll(self, roll: Moment, note: Fragment, has_its_cost: bool) -> Iterator[_Said]:
        outcome = "success" if roll.outcome == "partial" and has_its_cost else roll.outcome
        outcome = "success" if outcome == "critical" and roll.odds else outcome
        has_failed = outcome in _NOT_DONE and not roll.is_always_done
        is_sure = not has_failed or note.if_failed != "unsure"
        lead = roll.lead if roll.others or not note.kind else ""
        if note.kind in ("deed", "doing") and is_sure:
            if outcome in _NOT_DONE and (roll.is_always_done or note.if_failed == "told"):
                outcome = "success"
            elif outcome == "failure" and note.if_failed == "done":
                outcome = "in_vain"
            key = ("roll" if note.is_simple else "long_roll", outcome)
            told = self._voice.about(key, do=note.do, does=note.does)
            yield _Said(told.text, roll.who, lead or told.lead)
        elif note.kind == "sentence" and note.is_about_them and is_sure:
            yield _Said(_whole(note))
        else:
            ours = _Said(roll.text.rstrip("."), roll.who, lead)
            if roll.deed and outcome != roll.outcome:
                ours.text = self._voice.about(("roll", outcome), **forms_of(roll.deed)).text
            # A deed that may or may not be what went wrong is only quoted.
            is_quoted = note.kind in ("deed", "doing") or note.is_about_them
            yield ours if roll.has_the_note else _followed_by(ours, note, is_quoted=is_quoted)

    def _event(self, moment: Moment, note: Fragment, subject: str) -> Iterator[_Said]:
        ours = _Said(moment.text.rstrip("."), moment.who, moment.lead)
        is_news = bool(moment.text) and moment.standing == "news"
        if moment.outcome == "dead" and english().has_one_of(words_in(note.text), "deaths"):
            is_news = not (note.kind == "deed" or note.is_about_them)
        if not note.kind:
            yield from only_if(moment.standing != "bookkeeping", ours)
        elif note.kind == "deed" and subject:
            text = note.text if moment.past and note.is_past else note.does
            deed = _Said(isolated_value(text), self._people[subject].called)
            both = is_news and deed.who == ours.who and self._joined(deed, ours, "and")
            yield from [both] if both else [*only_if(is_news, ours), deed]
        elif (
            note.kind in ("doing", "phrase") and moment.about and ours.text and is_simple(ours.text)
        ):
            yield replace(ours, text=f"{ours.text} {isolated_value(note.text)}")
        elif note.kind == "doing" and subject:
            yield from [*only_if(is_news, ours), _Said(note.does, self._people[subject].called)]
        elif note.kind == "sentence" and note.text.endswith("?"):
            yield from (_Said(_whole(note)), *only_if(is_news, ours))
        elif note.kind == "sentence" and (note.is_about_them or not is_news):
            needs_its_subject = moment.about and not note.is_about_them and moment.text
            if needs_its_subject and moment.standing == "routine":
                yield _followed_by(ours, note)
            else:
                yield from (*only_if(is_news, ours), _Said(_whole(note)))
        elif ours.text:
            yield _followed_by(ours, note)
        else:
            yield _Said(f"{moment.who}: {_whole(note)}" if moment.who else _whole(note))


def _whole(note: Fragment) -> str:
    return isolated_value(note.text)


def _followed_by(ours: _Said, note: Fragment, *, is_quoted: bool = False) -> _Said:
    """Our sentence with the table's words, in a frame that suits a deed, a thing or a clause."""
    if not note.kind:
        return ours
    words = f"“{_whole(note)}”" if is_quoted else _whole(note)
    is_short = len(note.text.split()) <= _MOST_WORDS_IN_BRACKETS and is_simple(note.text)
    if is_short and ours.who and note.kind != "sentence" and not ours.text.endswith(")"):
        return replace(ours, text=f"{ours.text} ({words})")
    if ": " in ours.text:
        return replace(ours, text=f"{ended(ours.text)} {as_a_sentence(words)}")
    return replace(ours, text=f"{ours.text}: {words}")
