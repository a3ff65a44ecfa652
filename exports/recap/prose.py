"""One moment as plain sentences. The table's words come first, and ours only add a fact."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from exports.recap.english import english, with_s
from exports.recap.facts import marked
from exports.recap.fragments import Fragment, for_several, in_lower_case, is_simple
from exports.recap.model import Moment
from exports.recap.people import People, with_pronouns
from exports.recap.voice import Voice
from exports.text.direction import isolated_value
from rules.names import words_in
from rules.wording import capital, ended, only_if

WORTH_SAYING = 2
"""The weight from which a consequence is kept in the shortest telling."""
_NOT_DONE = ("failure", "withdrawn")
_WITH_ITS_COST = {"failure": "tried", "in_vain": "success"}
"""The sentence for a failure, when other words say what came of it."""
_NEED_A_NAME = ("he", "she", "his", "her")
_PRONOUNS = frozenset((*_NEED_A_NAME, "him", "they", "them", "their"))
_FEWEST_WORDS_ALONE, _MOST_WORDS_IN_BRACKETS = 3, 5


class _Said(Struct):
    """A sentence in the making. With a `who`, the text is what follows that name."""

    text: str
    who: str = ""
    lead: str = ""
    is_joined: bool = False
    before_its_cost: str = ""
    """For a failure: a shorter text, for when what it cost can follow in the same sentence."""

    def with_its_subject(self) -> str:
        return f"{self.who}{'' if self.is_possessive else ' '}{self.text}"

    @property
    def is_possessive(self) -> bool:
        return self.text.startswith("'s ")

    def __str__(self) -> str:
        if not self.who:
            return as_a_sentence(self.text)
        whole = ended(f"{self.lead}{self.with_its_subject()}")
        return capital(whole) if whole.startswith("the ") else whole


def as_a_sentence(text: str) -> str:
    """With a capital and a full stop. A word such as eVac keeps its own capitals."""
    return ended(_opening(text))


def _opening(text: str) -> str:
    first = text.partition(" ")[0]
    return capital(text) if first == first.lower() else text


def forms_of(deed: str) -> dict[str, str]:
    """The values of {do} and {does}, for a deed of ours."""
    verb, space, rest = deed.partition(" ")
    return {"do": deed, "does": with_s(verb) + space + rest}


class Prose:
    def __init__(self, voice: Voice, people: People) -> None:
        self._voice, self._people = voice, people

    def fill_in(self, moment: Moment, opener: str, *, opens: bool) -> None:
        """Set the prose of a moment and of those that follow from it.

        Only the moment that `opens` a flashback has the opener in its prose. A gist stands alone.
        """
        follows = [one for one in moment.follows if not one.is_set_aside]
        for follower in follows:
            alone = self._told(follower, (), implied=moment.about)
            follower.own_prose = follower.prose = follower.gist = alone
        if moment.is_set_aside:
            return
        first = next((n for n, one in enumerate(follows) if one.weight >= WORTH_SAYING), None)
        # A later consequence may have lessened the first that mattered, so the rest are kept.
        kept = [] if first is None else follows[first:]
        whole = self._told(moment, follows)
        gist = whole if len(kept) == len(follows) else self._told(moment, kept)
        own = self._told(moment, ()) if follows else whole
        moment.prose = whole and opener * opens + whole
        moment.gist, moment.own_prose = gist and opener + gist, own and opener + own

    def _told(self, moment: Moment, follows: Sequence[Moment], implied: str = "") -> str:
        later: list[tuple[Moment, list[_Said]]] = []
        silent = {moment.line_id} if moment.standing == "bookkeeping" and not moment.note else set()
        is_told_in_full = bool(moment.note) and not moment.note[0].islower()
        for follower in follows:
            if follower.link == "relief" and follower.answers in silent and not follower.others:
                follower = replace(follower, standing="bookkeeping")
            is_told = is_told_in_full if follower.outcome == "harm" else moment.note
            if is_told and follower.is_implied and not follower.note:
                continue
            # With a target, a follower's "wants his still back" may be either's deed.
            if own := self._own(
                follower, "" if moment.says_more and follower.is_a_pick else moment.about
            ):
                later.append((follower, own))
            else:
                silent.add(follower.line_id)
        has_its_cost = bool(moment.result) or any(one.link != "relief" for one, _ in later)
        said = [(moment.secret, one) for one in self._own(moment, implied, has_its_cost)]
        went_badly = moment.outcome in _NOT_DONE or moment.kind == "consequence"
        for follower, (first, *rest) in later:
            turns = follower.link == "relief" or (follower.link == "setback" and not went_badly)
            last = said[-1][1] if said and said[-1][0] == follower.secret else None
            if last and last.before_its_cost and follower.link == "setback":
                last, turns = replace(last, text=last.before_its_cost), True
            if last and (both := self._joined(last, first, "but" if turns else "and")):
                said[-1] = follower.secret, both
            else:
                rest = [first, *rest]
            said += ((follower.secret, one) for one in rest)
        sentences = (marked(str(one), secret=secret) for secret, one in said)
        return with_pronouns(sentences, self._people.known)

    def _joined(self, first: _Said, second: _Said, link: str) -> _Said | None:
        """The two as one sentence, if both are short enough."""
        if first.is_joined or second.is_joined or second.lead or not is_simple(first.text):
            return None
        if link == "but" and " but " in first.text:
            return None
        if not is_simple(second.text.replace(": ", " ", 0 if ": " in first.lead else 1)):
            return None
        rest = second.with_its_subject() if second.who else in_lower_case(second.text)
        if first.who:
            own = next(
                (one for one in self._people.known.values() if one.called == first.who), None
            )
            if own and own.possessive and rest.startswith(f"{first.who}'s "):
                rest = own.possessive + rest.removeprefix(f"{first.who}'s")
            if not first.is_possessive:
                rest = rest.removeprefix(f"{first.who} ")
            elif own and own.pronoun and rest.startswith(f"{first.who} "):
                rest = rest.removeprefix(f"{first.who} ")
                rest = f"{own.pronoun} {for_several(rest) if own.pronoun == 'they' else rest}"
        if not second.who and rest[:1].isupper() and not self._people.starts_with_a_name(rest):
            return None
        text = self._voice.say(("join", link), first=first.text, second=rest)
        return _Said(text, first.who, first.lead, is_joined=True) if text else None

    def _own(self, moment: Moment, implied: str, has_its_cost: bool = False) -> list[_Said]:
        subject = moment.about or (implied if not moment.who else "")
        self._voice.line_id = moment.line_id
        is_their_deed = moment.kind != "consequence" or moment.link == "relief"
        story = moment.note
        if moment.outcome in ("success", "critical", "partial", "dead") and subject:
            story = self._people.with_its_subject(story, subject)
        note = self._people.fragment(story, subject, is_their_deed=is_their_deed)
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
        if moment.odds and said and said[0].who and is_simple(said[0].text):
            said[0] = _Said(f"{said[0].text}, {moment.odds}", said[0].who, said[0].lead)
        for text in filter(None, (moment.result, *moment.progress)):
            can_join = said and text == moment.result
            both = self._joined(said[-1], _Said(text.rstrip(".")), "and") if can_join else None
            said[len(said) - bool(both) :] = [both or _Said(text, is_joined=True)]
        return said

    def _roll(self, roll: Moment, note: Fragment, has_its_cost: bool) -> Iterator[_Said]:
        outcome = "success" if roll.outcome == "partial" and has_its_cost else roll.outcome
        is_bare = bool(roll.effort) and not (note.kind or roll.says_more)
        outcome = "success" if outcome == "critical" and roll.odds and not is_bare else outcome
        has_failed = outcome in _NOT_DONE and not roll.is_always_done
        is_sure = not has_failed or note.if_failed != "unsure"
        names_the_others = all(self._people[who].called in note.text for who in roll.others)
        lead = "" if names_the_others else roll.lead
        if note.kind in ("deed", "doing") and is_sure:
            if outcome in _NOT_DONE and (roll.is_always_done or note.if_failed == "told"):
                outcome = "success"
            elif outcome == "failure" and note.if_failed == "done":
                outcome = "in_vain"
            table = "roll" if note.is_simple else "long_roll"
            if note.has_a_sequel and outcome in _WITH_ITS_COST:
                table, outcome = "roll", _WITH_ITS_COST[outcome]
            yield self._deed(roll, (table, outcome), lead, do=note.do, does=note.does)
        elif note.kind == "sentence" and self._stands_alone(roll, note, has_failed=has_failed):
            if has_failed and note.if_failed == "tried" and not has_its_cost:
                yield _Said(self._voice.say("roll.after_a_try", words=note.text))
            else:
                yield _Said(_whole(note))
        elif roll.deed and (roll.has_the_note or roll.says_more or not (note.kind or roll.effort)):
            ours = self._deed(roll, ("roll", outcome), lead, **forms_of(roll.deed))
            yield ours if roll.has_the_note else _followed_by(ours, note)
        elif is_bare:
            yield self._effort(roll, outcome, lead)
        elif not note.kind or (roll.says_more and note.kind != "sentence"):
            yield _followed_by(_Said(roll.text.rstrip("."), roll.who, lead), note)
        else:
            yield self._beside_its_outcome(
                roll, "success" if roll.is_always_done else outcome, note
            )

    def _deed(self, roll: Moment, key: tuple[str, str], lead: str, **forms: str) -> _Said:
        told = self._voice.about(key, **forms)
        shorter = _WITH_ITS_COST.get(key[1])
        before_its_cost = self._voice.about(("roll", shorter), **forms).text if shorter else ""
        return _Said(told.text, roll.who, lead or told.lead, before_its_cost=before_its_cost)

    def _effort(self, roll: Moment, outcome: str, lead: str) -> _Said:
        told = self._voice.about(("an_effort", outcome), effort=roll.effort)
        return _Said(told.text, roll.who, lead or told.lead)

    def _stands_alone(self, roll: Moment, sentence: Fragment, *, has_failed: bool) -> bool:
        """Whether a roll's sentence needs neither its roller's name nor its outcome."""
        if sentence.is_about_them:
            return not has_failed or sentence.if_failed != "unsure"
        is_a_jotting = roll.note[0].islower() and (has_failed or bool(roll.effort))
        return not (is_a_jotting or sentence.text.partition(" ")[0] in _NEED_A_NAME)

    def _beside_its_outcome(self, roll: Moment, outcome: str, note: Fragment) -> _Said:
        """For words that are no deed, or a deed that may or may not be what went wrong."""
        lead, words = "" if outcome in _NOT_DONE else roll.lead, _whole(note)
        if note.kind == "speech":
            return _Said(self._voice.about(("speech", outcome), words=words).text, roll.who, lead)
        is_a_story = note.kind in ("sentence", "deed") or note.is_about_them
        if roll.effort and not is_a_story:
            return _followed_by(self._effort(roll, outcome, lead), note)
        if is_a_story:
            is_quoted = note.kind == "deed" or note.is_about_them
            is_a_jotting = roll.effort and roll.note[0].islower() and not is_quoted
            table = "an_effort" if is_a_jotting else "before_a_story"
            text = self._voice.about((table, outcome), effort=roll.effort).text
            return _Said(f"{text}: “{words}”" if is_quoted else f"{text}: {words}", roll.who, lead)
        told = self._voice.about(("after_a_note", outcome), words=_opening(words))
        return _Said(told.text, roll.who, told.lead + lead[:1].lower() + lead[1:])

    def _event(self, moment: Moment, note: Fragment, subject: str) -> Iterator[_Said]:
        ours = _Said((moment.plainly or moment.text).rstrip("."), moment.who, moment.lead)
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
        elif note.kind == "sentence" and moment.outcome == "harm" and is_news and _is_a_cause(note):
            yield from (_Said(_whole(note)), ours)
        elif _runs_on(moment, note) and ours.text and is_simple(ours.text):
            yield replace(ours, text=f"{ours.text} {isolated_value(note.text)}")
        elif note.kind == "doing" and subject:
            yield from [*only_if(is_news, ours), _Said(note.does, self._people[subject].called)]
        elif note.kind == "sentence" and note.text.endswith("?"):
            yield from (_Said(_whole(note)), *only_if(is_news, ours))
        elif note.kind == "sentence" and (note.is_about_them or not is_news):
            needs_its_subject = moment.kind == "event" and moment.about and moment.text
            is_named = note.is_about_them or self._people.starts_with_a_name(note.text)
            if needs_its_subject and not (is_news or is_named):
                yield _followed_by(ours, note)
            elif moment.outcome == "dead":
                yield from (_Said(_whole(note)), *only_if(is_news, ours))
            elif moment.past and moment.who and not (moment.text or note.is_about_them):
                yield _Said(f"{moment.who}: {_whole(note)}")
            else:
                yield from (*only_if(is_news, ours), _Said(_whole(note)))
        elif moment.is_only_its_words:
            yield from only_if(len(note.text.split()) >= _FEWEST_WORDS_ALONE, _Said(_whole(note)))
        elif ours.text:
            stands_apart = bool(moment.plainly) and not ours.who
            yield replace(_followed_by(ours, note), is_joined=stands_apart)
        elif not (moment.who and moment.standing == "bookkeeping"):
            yield _Said(f"{moment.who}: {_whole(note)}" if moment.who else _whole(note))


def _runs_on(moment: Moment, note: Fragment) -> bool:
    """Whether the words can end our sentence, as in "dies holding the door"."""
    suits_a_hurt = note.text.startswith(("in ", "by ")) or not moment.plainly
    return bool(moment.about) and (note.kind == "doing" or (note.kind == "phrase" and suits_a_hurt))


def _is_a_cause(sentence: Fragment) -> bool:
    """Whether a harm's story can come before the harm, which one with a pronoun cannot."""
    return _PRONOUNS.isdisjoint(words_in(sentence.text))


def _whole(note: Fragment) -> str:
    return isolated_value(note.text)


def _is_short(note: Fragment) -> bool:
    return len(note.text.split()) <= _MOST_WORDS_IN_BRACKETS and note.is_simple


def _followed_by(ours: _Said, note: Fragment) -> _Said:
    """Our sentence with the table's words, in a frame that suits a deed, a thing or a clause."""
    if not note.kind:
        return ours
    words, is_a_clause = _whole(note), note.kind in ("sentence", "speech")
    if _is_short(note) and ours.who and not is_a_clause and not ours.text.endswith(")"):
        text = f"{ours.text} ({words})"
    elif ": " in ours.text or ours.text.endswith(("?", "!")):
        text = f"{ended(ours.text)} {as_a_sentence(words)}"
    else:
        text = f"{ours.text}: {words}"
    return _Said(text, ours.who, ours.lead)
