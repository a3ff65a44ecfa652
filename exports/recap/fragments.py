"""Telling what kind of words a line's story is, so that it can be set in a sentence.

    deed       splices the lock · pick the lock · Kira splices the lock
    doing      holding the door
    thing      the checkpoint guard
    phrase     through the vents
    question   who has the key
    speech     Stand down! · we're the vets, honest
    sentence   guards pour in
    other      anything else, such as another language. It gets a frame that suits every kind.

A wrong guess of "sentence" or "other" only reads a little flat, so those are the guesses in doubt.
"""

import re
from collections.abc import Collection, Iterator
from itertools import pairwise, takewhile
from typing import Literal, NamedTuple

from exports.recap.english import Form, english, with_s, without_s
from rules.names import unaccented
from rules.wording import capital

Kind = Literal["", "deed", "doing", "thing", "phrase", "question", "speech", "sentence", "other"]
IfFailed = Literal["tried", "done", "told", "unsure"]

_WORD = re.compile(r"[^\W_]+(?:['’-][^\W_]+)*|[,;:.!?()\"“”—–]")
_SENTENCE_END = re.compile(r"[.!?…;:]\s")
_IN_FULL = {"w/o": "without", "w/": "with", "thru": "through"}
_SHORTHAND = re.compile(r"(?<!\S)(?:w/o|w/|thru)(?= )")
_AFTER_A_STOP = re.compile(r"(?<=[a-z]{3}[.!?] )[a-z](?=[a-z]*\b(?![./]\w))")
_LONGEST_THING = 7
_WORDS_IN_A_SENTENCE = 5
_TRIES = {(verb, "to") for verb in ("try", "tries", "tried", "attempts")}
_OBJECTS = {"he": "him", "they": "them"}
_ASKING = ("who", "what", "why", "where", "how", "which", "whose", "whether")
_JOINERS = ("and", "then", "but", ",")
_FIRST_PERSON = {"i", "me", "my", "myself", "i'm"}


class Fragment(NamedTuple):
    kind: Kind = ""
    text: str = ""
    """The words on one line. They start in lower case if that is safe."""
    does: str = ""
    """For a deed or a doing: the words that follow a name, as in "splices the lock"."""
    do: str = ""
    """The words that follow "tries to"."""
    if_failed: IfFailed = "unsure"
    """How to tell a failure: as tried; as done, but in vain; or as typed, since that tells it."""
    is_past: bool = False
    is_about_them: bool = False
    """For a sentence: whether it names the subject."""
    has_a_sequel: bool = False
    """For a deed: whether it goes on to say what someone or something else does."""
    topic: str = ""
    """The words as they follow "about", if they are a noun with or without its article."""

    @property
    def is_simple(self) -> bool:
        """Whether it is one short clause, to which another can be joined."""
        return is_simple(self.text)


def is_simple(text: str) -> bool:
    return len(text) <= 80 and not re.search(r"[,;:!?…—]|\.\s", text)


class Subject(NamedTuple):
    """Whom a line is about."""

    words: Collection[str] = ()
    """The words that they go by, in the form that `words_in` gives."""
    pronoun: str = ""
    """A story that starts with this is theirs."""
    may_be_passive: bool = False
    """Whether the line happens to them, so that its story is their deed only if plainly so."""


def fragment_of(story: str, subject: Subject, names: Collection[str]) -> Fragment:
    """`names` has the words of every name."""
    text = _SHORTHAND.sub(lambda found: _IN_FULL[found[0]], " ".join(story.split()))
    text = _AFTER_A_STOP.sub(lambda found: found[0].upper(), text)
    return _Reader(text, subject, names).fragment() if text else Fragment()


def as_a_deed(text: str) -> str:
    """A deed such as "Owes Hob a favour", as it follows a name. Empty for any other text."""
    read = fragment_of(text, Subject(may_be_passive=True), ())
    return read.does if read.kind == "deed" and read.does == read.text else ""


def after_a_colon(text: str) -> str:
    """The text in lower case, if it starts with a common word or is a deed."""
    return as_a_deed(text) or in_lower_case(text)


def for_several(predicate: str) -> str:
    """A predicate such as "takes harm, and falls", as it follows "they"."""
    reader = _Reader(predicate, Subject(), ())
    plain = reader.inflected(reader.past_adverbs(0), "s", "plain")
    ending = predicate[len(_unended(predicate)) :]
    return re.sub(r"^be\b|(?<=and )be\b|(?<=but )be\b", "are", plain) + ending


def is_a_predicate(text: str) -> bool:
    """Whether the text starts with a verb in the present, so that "they" can be its subject."""
    verb = english().verb(text.partition(" ")[0].rstrip(".,"))
    return verb is not None and verb[1] == "s"


def as_a_thread(text: str) -> str:
    """A thread that asks something gets its question mark."""
    first = text.partition(" ")[0].lower()
    is_a_question = text[-1:].isalnum() and " " in text and english().is_one_of(first, "questions")
    return f"{text}?" if is_a_question and "." not in text else text


def in_lower_case(text: str) -> str:
    """The text without the capital that only starts its sentence. A name keeps its own."""
    first = re.match(r"[A-Z][a-z'’]*(?![\w-])", text)
    word = first[0].lower().replace("’", "'") if first else ""
    classes = ("determiners", "subjects", "prepositions", "auxiliaries", "common_openers")
    is_common = word not in ("i", "i'm", "will", "may") and english().is_one_of(word, *classes)
    verb = english().verb(word)
    is_a_doing = verb is not None and verb[1] == "ing" and text[1:] == text[1:].lower()
    return text[0].lower() + text[1:] if is_common or is_a_doing else text


class _Reader:
    def __init__(self, text: str, subject: Subject, names: Collection[str]) -> None:
        self._subject, self._pronoun, self._may_be_passive = subject
        self._text, self._names = text, names
        self._found = list(_WORD.finditer(text))
        self._words = [found[0].lower().replace("’", "'") for found in self._found]
        self._is = english().is_one_of

    def fragment(self) -> Fragment:
        if not self._found or self._found[0].start() or self._text.endswith("?"):
            return self._as("sentence" if self._text.endswith("?") else "other")
        if self._is_speech():
            return Fragment("speech", f"“{capital(_unended(self._text))}”", if_failed="told")
        if deed := self._deed():
            return deed
        first = self._words[0]
        if first.removesuffix("'s") in _ASKING and "," not in self._words and self._word(1):
            return self._as("question")
        if self._is(first, "subjects", "auxiliaries") or self._has_a_finite_verb():
            return self._as("sentence")
        is_long = len(self._words) > _LONGEST_THING
        if _SENTENCE_END.search(self._text) or self._is_written_as_a_sentence():
            return self._as("sentence")
        is_a_noun = first == "round" and not self._starts_an_object(1)
        if self._is(self._word(first in ("straight", "right")), "prepositions") and not is_a_noun:
            return self._as("phrase")
        is_definite = self._is(first, "definite") or self._is_a_name(0)
        is_a_thing = is_definite and not is_long and is_simple(self._text)
        return self._as("thing" if is_a_thing and not self._may_hide_a_verb() else "other")

    def _is_speech(self) -> bool:
        """An order, or words to "you" or of "us" that are not written as narration."""
        is_addressed = self._is_a_name(0) and self._word(1) == ","
        verb = english().verb(self._word(2 * is_addressed))
        is_an_order = verb is not None and verb[1] == "plain"
        if is_an_order and (is_addressed or self._text.endswith("!")):
            return True
        is_narration = self._is_written_as_a_sentence() or self._words[0] in ("we", "you")
        is_a_deed = self._is_a_name(0) or (verb is not None and not is_an_order)
        is_a_deed &= not {"you're", "your"} & set(self._words[:4])  # "hands up, you're done"
        is_personal = english().has_one_of(self._words, "in_speech")
        return is_personal and (is_an_order or not (is_narration or is_a_deed))

    def _as(self, kind: Kind) -> Fragment:
        is_about_them = any(unaccented(word) in self._subject for word in self._words)
        text = self._text if self._is_a_name(0) else in_lower_case(self._text)
        text = text if kind == "sentence" and _SENTENCE_END.search(text) else _unended(text)
        has_a_try = any(pair in _TRIES for pair in pairwise(self._words))
        if_failed: IfFailed = "tried" if has_a_try else "unsure"
        return Fragment(
            kind,
            f"the {text}" if kind == "sentence" and self._lacks_its_article() else text,
            if_failed="told" if self._tells_a_failure(0) else if_failed,
            is_about_them=is_about_them,
            topic=self._as_a_topic(text) if kind == "other" else "",
        )

    def _lacks_its_article(self) -> bool:
        """Whether it starts with a bare noun and its verb, as "machine gun finds her" does."""
        nouns = list(takewhile(english().is_a_noun, self._words[:2]))
        after = self._word(len(nouns))
        verb = english().verb(after)
        is_singular = after in ("was", "wasn't", "isn't", "doesn't") or (verb and verb[1] == "s")
        goes_on = self._word(len(nouns) + 1)  # "dog races" may be two nouns.
        return (
            bool(nouns and is_singular and goes_on)
            and self._text[0].islower()
            and not self._is_a_name(0)
        )

    def _as_a_topic(self, text: str) -> str:
        head = list(takewhile(lambda word: not self._is(word, "prepositions"), self._words))
        has_a_noun = any(english().is_a_noun(word.removesuffix("s")) for word in head[-1:])
        if not (has_a_noun and is_simple(text) and text[0].islower()) or head[0].endswith("ing"):
            return ""
        return text if self._is(head[0], "determiners") else f"the {text}"

    def _end_of_subject(self) -> int:
        """How many words come before the verb of a deed, as "Kira", "I" or "to" may."""
        first = self._word(0)
        is_themselves = first == "i" and self._has_one_first_person()
        if (
            first == "to"
            or is_themselves
            or (first == self._pronoun and not self._may_be_anothers())
        ):
            return 1
        return len(list(takewhile(lambda word: unaccented(word) in self._subject, self._words)))

    def _deed(self) -> Fragment | None:
        start = self._end_of_subject()
        at = self.past_adverbs(start)
        if self._is(self._word(at), "negations") and self._word(at + 1):
            text = self._from(start)
            return Fragment("deed", text, text, if_failed="told")
        if not (verb := self._verb_at(at, has_a_subject=start > 0)):
            return None
        plain, form = verb
        if start and form == "ing":
            return None
        if not start and form == "past" and self._has_a_later_subject():
            return None
        is_a_try = plain in ("try", "attempt") and self._word(at + 1) == "to"
        if is_a_try and not self._tells_a_failure(at):
            tried = _Reader(
                self._text[self._found[at + 1].start() :], Subject(), self._names
            )._deed()
            return tried and tried._replace(if_failed="tried")
        if form == "past" and self._word(at + 1) in ("by", "in", "from") and not start:
            text = self._from(start)
            return Fragment("deed", text, f"is {text}", if_failed="told")
        if form == "past" and not english().verb(self._word(at)):
            return Fragment("deed", self._from(start), self._from(start), is_past=True)
        keeps_its_tense = form == "past" and self._has_a_finite_verb(after=at + 1)
        does = self._from(start) if keeps_its_tense else self.inflected(at, form, "s", start)
        do = self.inflected(at, form, "plain", start)
        kind: Kind = "doing" if form == "ing" else "deed"
        if_failed = self._if_failed(at, plain)
        read = Fragment(kind, self._from(start), does, do, if_failed, form == "past")
        return read._replace(has_a_sequel=self._turns_to_another(at))

    def _turns_to_another(self, at: int) -> bool:
        """Whether a later clause has a subject of its own, as ", and Hob laughs" has."""
        return any(
            (self._words[n] == "." or self._words[n - 1 : n + 1] == [",", "and"])
            and (self._is_a_name(n + 1) or self._is(self._word(n + 1), "subjects", "determiners"))
            and self._has_a_finite_verb(after=n + 2)
            for n in range(at + 1, len(self._words))
        )

    def _verb_at(self, at: int, *, has_a_subject: bool) -> tuple[str, Form] | None:
        """The verb at this word, if it is surely one and not a noun such as "guards"."""
        word, after = self._word(at), self._word(at + 1)
        verb, takes_an_object = english().verb(word), self._starts_an_object(at + 1)
        if verb is None:
            is_small = self._is(word, "prepositions", "determiners", "particles", "relatives")
            is_plain = takes_an_object and after not in ("that", "who") and not is_small
            if not is_plain or self._is_a_name(at) or self._is(word, "subjects", "objects"):
                return None
            if re.fullmatch("[a-z-]{2,}[^su']s", word):
                return without_s(word), "s"
            if re.fullmatch("[a-z-]{3,}ed", word):
                return word, "past"
            is_an_order = after == "the" and not self._has_a_finite_verb(after=at + 2)
            is_a_verb = is_an_order and re.fullmatch("[a-z-]{4,}", word) and word[-3:] != "ing"
            return (word, "plain") if is_a_verb else None
        if has_a_subject:
            return verb
        if self._is_a_name(at) and not takes_an_object:
            return None
        plain, form = verb
        if (plain in ("be", "do", "die") and form != "s") or self._is(word, "prepositions"):
            return None
        if takes_an_object:
            # A plain form may be another language's word, so a capital after it is too little.
            is_english = self._is(after, "determiners", "objects") or self._is_a_name(at + 1)
            return verb if is_english or form != "plain" else None
        if (
            after == "of"
            or self._is(after, "auxiliaries")
            or (form == "ing" and self._is(word, "nouns"))
        ):
            return None
        is_a_noun_too = self._is(plain, "also_nouns") and form in ("plain", "s")
        is_a_noun_too |= self._may_be_passive and form == "s" and english().is_a_noun(plain)
        if self._is(after, "prepositions"):
            is_a_place = after in ("at", "in", "on", "from", "outside", "inside", "by", "near")
            is_a_place |= form == "plain"
            is_aimed = after == "at" and self._is(plain, "efforts")
            return None if is_a_noun_too and is_a_place and not is_aimed else verb
        following = english().verb(after)
        is_an_adverb = after.endswith("ly") and not following
        if self._is(after, "particles") or is_an_adverb or after in ("and", ",", "to"):
            is_a_state = after in ("off", "out") and self._word(at + 2) == ","  # "lights off, ..."
            return None if is_a_noun_too and (is_a_state or after in ("and", ",")) else verb
        if not after or after == ".":
            return None if is_a_noun_too or form == "past" else verb
        # In "sparks fly" the second word is the verb. In "returns fire" it is a noun.
        is_finite = following and following[1] in ("plain", "past")
        is_a_subject = is_finite and not self._is(after, "also_nouns")
        is_sure = form == "s" and (not is_a_noun_too or self._is(plain, "efforts"))
        is_sure |= form == "past" and not word.endswith("ed") and word != "shot"
        return verb if is_sure and not is_a_subject else None

    def inflected(self, at: int, form: Form, wanted: Form, start: int = 0) -> str:
        """The text from `start`, with this verb and those that share its subject in a new form."""
        parts, done = [], self._found[start].start()
        for index in (at, *self._later_verbs(at, form)):
            word = self._words[index]
            plain = verb[0] if (verb := english().verb(word)) else without_s(word)
            parts += [self._text[done : self._found[index].start()]]
            parts += [with_s(plain) if wanted == "s" else plain]
            done = self._found[index].end()
        text = _unended("".join([*parts, self._text[done:]])).removesuffix(
            "!" * (wanted == "plain")
        )
        return text[0].lower() + text[1:]

    def _later_verbs(self, at: int, form: Form) -> Iterator[int]:
        """The verbs that are joined to the first, as in "grabs the rope and swings across"."""
        for index in range(at + 1, len(self._words)):
            if self._words[index] in ".!?;:" or self._is(self._words[index], "relatives"):
                return
            if self._words[index] in _JOINERS and self._word(index + 1) not in _JOINERS:
                later = self.past_adverbs(index + 1)
                verb = self._verb_at(later, has_a_subject=False)
                if verb and verb[1] == form:
                    yield later

    def _if_failed(self, at: int, plain: str) -> IfFailed:
        if self._is(plain, "mishaps") or self._tells_a_failure(at):
            return "told"
        after = self._word(at + 1)
        if (plain, after) in (("get", "a"), ("get", "an"), ("set", "off"), ("take", "a")):
            return "unsure"
        if self._is(plain, "either_way"):
            is_a_way = after in ("in", "into", "past", "through", "out", "away", "by", "up", "to")
            return "tried" if is_a_way and plain not in ("crash", "fall", "land") else "unsure"
        is_an_effort = self._is(plain, "efforts") or after in ("at", "for")
        is_an_effort |= (plain, after) == ("take", "on")
        has_a_result = english().has_one_of(self._words[at : at + 5], "results")
        return "done" if is_an_effort and not has_a_result else "tried"

    def _tells_a_failure(self, at: int) -> bool:
        """Whether a later clause says that it went wrong."""
        for index in range(at, len(self._words)):
            word, after = self._words[index], self._word(index + 1)
            verb = english().verb(after)
            if word == "but" or (word, after) in (("in", "vain"), ("only", "to")):
                return True
            if self._is(word, "negations") or word in ("fails", "misses", "fumbles", "botches"):
                return True
            if word in ("and", ",") and self._is(after, "blanks"):
                return True
            if word in ("gets", "is") and self._is(after, "caught"):
                return True
            if word == "and" and verb and (self._is(verb[0], "mishaps") or verb[0] == "fall"):
                return True
        return False

    def _has_a_finite_verb(self, after: int = 1) -> bool:
        for index in range(after, len(self._words)):
            word, before = self._words[index], self._words[index - 1]
            if self._is(word, "relatives") and after == 1:
                return False
            if self._is(word, "auxiliaries") and before != "to":
                return True
            verb = english().verb(word)
            goes_on = self._starts_an_object(index + 1) or self._word(index + 1) == "none"
            if verb and verb[1] == "ing" and before.endswith("'s") and goes_on:
                return True
            is_after_a_noun = not (
                self._is(before, "determiners", "prepositions")
                or before.endswith(("'s", "ing"))
                or before in _JOINERS
            )
            if verb and is_after_a_noun and self._agrees(index, *verb):
                return True
        return False

    def _agrees(self, index: int, plain: str, form: Form) -> bool:
        """Whether this word can be the verb of the noun before it."""
        before, after = self._words[index - 1], self._word(index + 1)
        goes_on = self._starts_an_object(index + 1) or self._is(after, "particles", "prepositions")
        if form == "plain":
            is_plural = re.search("[^su']s$", before) or self._is(before, "plurals")
            return bool(is_plural) and (goes_on or not self._is(plain, "also_nouns"))
        if form == "s":
            return (goes_on and after != "of") or not self._is(plain, "also_nouns")
        is_bare = index == 1 and not after  # "goggles smashed" is a note, and no sentence.
        has_an_object = self._is(after, "determiners", "objects")
        return form == "past" and not is_bare and (not after or has_an_object)

    def _may_hide_a_verb(self) -> bool:
        """Whether an unknown word may be the verb, as in "the console fritzes out"."""
        inner = range(2, len(self._words) - 1)
        return any(
            re.search("[^su']s$", self._words[at]) and self._word(at + 1) in ("out", "up", "off")
            for at in inner
        ) or any(self._starts_an_object(at + 1) and self._words[at].endswith("s") for at in inner)

    def _is_written_as_a_sentence(self) -> bool:
        is_long = len(self._text.split()) >= _WORDS_IN_A_SENTENCE
        return is_long and not self._text[0].islower() and self._text.endswith((".", "!"))

    def _may_be_anothers(self) -> bool:
        """In "he does not buy it" or "he waves her in", "he" is likely someone else."""
        if (self._word(1), self._word(2)) in _TRIES:
            return False
        return self._tells_a_failure(0) or _OBJECTS.get(self._pronoun) in self._words[1:3]

    def _has_a_later_subject(self) -> bool:
        """In "asked twice, she says no", the first word is not the main verb."""
        return any(
            word == "," and (after == self._pronoun or unaccented(after) in self._subject)
            for word, after in pairwise(self._words)
        )

    def _has_one_first_person(self) -> bool:
        return sum(word in _FIRST_PERSON for word in self._words) == 1

    def _starts_an_object(self, at: int) -> bool:
        word = self._word(at)
        is_capitalised = word != "" and self._found[at][0][0].isupper()
        is_a_name = is_capitalised or self._is_a_name(at)
        return is_a_name or word.isdigit() or self._is(word, "determiners", "objects")

    def _is_a_name(self, at: int) -> bool:
        word = self._word(at).removesuffix("'s")
        return unaccented(word) in self._names and not self._is(word, "determiners", "prepositions")

    def past_adverbs(self, at: int) -> int:
        while self._word(at + 1) and (
            self._is(self._word(at), "adverbs")
            or (
                (self._word(at).endswith("ly") and not english().verb(self._word(at)))
                and not (self._is(self._word(at), "negations") or self._is_a_name(at))
            )
        ):
            at += 1
        return at

    def _word(self, at: int) -> str:
        return self._words[at] if at < len(self._words) else ""

    def _from(self, at: int) -> str:
        text = _unended(self._text[self._found[at].start() :])
        return text[0].lower() + text[1:]


def _unended(text: str) -> str:
    return re.sub(r"(?<!\.)\.$", "", text)
