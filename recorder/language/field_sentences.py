"""Sentences that change a sheet: "gains a new rival, Marl", "is no longer dazed", "took a turf"."""

from recorder.language import names, numbers
from recorder.language.field_words import FieldWords, has_item
from recorder.language.known import Match
from recorder.language.scan import AnyScan
from rules.core.base import CREW
from rules.core.base_sheets import Sheet
from rules.core.fields import Contents, Edit, Field, Items, Number
from rules.core.secret_values import public_text

_LONGEST_THING = 6
_GEAR = "gear"


class FieldSentences(FieldWords):
    """Reads edits to an existing sheet, including those that are written as sentences."""

    def edits_at(self, at: int) -> Match | None:
        found = super().edits_at(at)
        is_a_story = at > 0 and self.tokens[at - 1].kind == "colon"
        if self.tokens[at].kind != "word" or is_a_story or (found and self.sign_after(at)):
            return found
        readers = (self.new_item_at, self.count_at, self._lost, self._got, self._handed)
        every = [one for one in (found, *(read(at) for read in readers)) if one]
        return max(every, key=lambda one: one.end, default=None)

    def _end_of_clause(self, start: int) -> int:
        end = start + 1
        while self.words.goes_on(end) and end < start + _LONGEST_THING * 3:
            end += 1
        return end

    def adding(self, field: Field, start: int, end: int) -> Match:
        """Add text to a field. A plural text field, such as scars, keeps what it already has."""
        text = self.scan.line.cut(start, end)
        if isinstance(field, Contents):
            return Match(end, (Edit(field.name, text, "+="),), texts=((start, end),))
        held = public_text(self.sheet, field.path)
        text = f"{held}; {text}" if held and field.name.endswith("s") else text
        return Match(end, (Edit(field.name, text),), texts=((start, end),))

    def field_without_a_command(self, at: int) -> tuple[Field, Match] | None:
        """The field named here, unless it has its own command, as stress and weapons do."""
        named = self._field_at(at, in_any_form=True)
        tags = (tag for n in range(at, named[1].end if named else at) for tag in self.words.tags(n))
        return None if any(tag.role in ("name", "verbs") for tag in tags) else named

    def new_item_at(self, at: int) -> Match | None:
        """Match `new scar: a burn`, `gains the tag Dazed` or `gets a cargo hold module`."""
        words = self.words
        start = words.past(words.end_of(at, "obtains") or at, "articles")
        is_new = words.key(start) == "new"
        if start == at and not is_new:
            return None
        start += is_new
        if (named := self.field_without_a_command(start)) and self._is_text(named[0]):
            first = named[1].end
            first += first < len(self.tokens) and self.tokens[first].kind in ("colon", "sign")
            first = words.end_of(first, "called") or first
            if words.goes_on(first) and words.key(first - 1).endswith("ic"):
                first -= 1  # Keep the adjective in the text, as in "cybernetic eye".
            text = self._text(named[0], first, "+=") if first < len(self.tokens) else None
            has_a_colon = self.tokens[first - 1].kind == "colon"
            is_sure = is_new or has_a_colon or isinstance(named[0], Contents)
            is_sure &= not any(
                words.end_of(n, "play") for n in range(first, text.end if text else 0)
            )
            is_a_value = not words.is_one_of(first, "small") or words.is_one_of(first, "articles")
            return (
                self.adding(named[0], first, text.end) if text and is_sure and is_a_value else None
            )
        last = self._end_of_clause(start) - 1
        named = self.field_without_a_command(last) if self._is_a_thing(start, last) else None
        if named and isinstance(named[0], Contents):
            added = self.adding(named[0], start, last)
            return Match(named[1].end, added.value, texts=added.texts)
        return None

    def _is_a_thing(self, start: int, end: int) -> bool:
        small = (
            self.words.is_one_of(at, "small") and self.words.key(at) != "of"
            for at in range(start, end)
        )
        return 0 < end - start <= _LONGEST_THING and not any(small)

    def count_at(self, at: int) -> Match | None:
        """Match `turf +1`, `took a turf`, `hull goes up to 2` or `bond with Moth is 2`."""
        words, ways = self.words, {"gains": 1, "raises": 1, "lowers": -1}
        way = next((tag for tag in words.tags(at) if tag.role in ways), None)
        start = way.end if way else at
        count = numbers.number_at(self.scan, start) if way else numbers.signed_at(self.scan, at)
        is_one = words.key(start) in ("a", "an") or words.key(start - 1) == "another"
        if way and (to := words.end_of(start, "to")) and (named := self._number_at(to)):
            return self._number(named[0], named[1], has_a_sign=True)  # As in "drops to tier 1".
        named = self._number_at(count.end if count else words.past(start, "determiners"))
        if named is None:
            return None
        field, end = named
        is_rolled = field.path[0] in self.sheet.FROM_THE_GAME or "." in field.name
        later = next((t for t in words.tags(end) if t.role in ways and t.role != "gains"), None)
        to = words.end_of(later.end if later else end, "to") or words.end_of(end, "to")
        if to and words.goes_on(end) and numbers.number_at(self.scan, to):
            is_a_dot = way is not None and self.state.game.engine == "fitd" and is_rolled
            is_said = later or way or words.key(end) != "at"
            made = self._number(field, to, has_a_sign=True)
            return made if is_said and not is_a_dot else None
        if later and not (way or count):
            way, count = (
                later,
                numbers.number_at(self.scan, later.end + (words.key(later.end) == "by")),
            )
            end, is_one = count.end if count else later.end, True
        elif not (way or count or is_rolled) and words.goes_on(end):
            count = numbers.signed_at(self.scan, end)
            end = count.end if count else end
        held = field.read(self.sheet)
        is_a_rating = is_rolled and (way is None or self.state.game.engine == "fitd")
        if not (count or (way and is_one)) or is_a_rating or not isinstance(held, int):
            return None
        by = count.value if count else 1
        return self._made(field, str(held + (-abs(by) if way and ways[way.role] < 0 else by)), end)

    def _number_at(self, at: int) -> tuple[Number, int] | None:
        """A field that is a number, and that no command changes."""
        named = self.field_without_a_command(at)
        if not (named and isinstance(named[0], Number)):
            return None
        field, end = named[0], named[1].end
        is_with = self.words.key(end) == "with" and (
            other := names.character_at(self.scan, end + 1)
        )
        if is_with and other:
            whose = self.state.names()[other]
            special = self.sheet.special_field(f"{field.name}.{whose}", self.state)
            found = names.find_at(self.words, names.characters, end + 1)
            return (special, found.end) if isinstance(special, Number) and found else None
        return field, end

    def _lost(self, at: int) -> Match | None:
        """Match `loses rope`, and take the item off the one list that has it."""
        start = self.words.end_of(at, "losing")
        if not start or (start := self.words.past(start, "determiners")) >= len(self.tokens):
            return None
        end = self._end_of_clause(start)
        if not self._list_with(self.scan.line.cut(start, end)):  # A story may follow it.
            end = next((n for n in range(start + 1, end) if self.words.is_one_of(n, "links")), end)
        field = self._list_with(typed := self.scan.line.cut(start, end))
        return self._made(field, typed, end, "-=") if field else None

    def _list_with(self, typed: str) -> Field | None:
        held = ((field, field.read(self.sheet)) for field in self.fields.values())
        having = [f for f, items in held if isinstance(items, tuple) and has_item(items, typed)]
        return having[0] if len(having) == 1 else None

    def _got(self, at: int) -> Match | None:
        """Match new gear. After a vague verb such as `gets`, the last word must be known gear."""
        words, field = self.words, self.fields.get(_GEAR)
        sure, loose = words.end_of(at, "loots"), words.end_of(at, "obtains")
        if not (field and (sure or loose)):
            return None
        start = words.past(sure or loose, "determiners")
        end = start + 1
        while words.goes_on(end) and self._is_a_thing(start, end + 1):
            end += 1
        if end > len(self.tokens) or not self._is_a_thing(start, end):
            return None
        is_play = any(words.end_of(n, "play") or words.end_of(n, "name") for n in range(start, end))
        is_someone = any(names.character_at(self.scan, n) for n in range(start, end))
        is_gear = words.end_of(end - 1, "gear") or (sure and words.key(end - 1).isalpha())
        has_numbers = any(token.is_number for token in self.tokens[start + 1 :])
        is_doubtful = is_play or is_someone or has_numbers or words.end_of(end - 1, "weapons")
        is_doubtful = is_doubtful or words.end_of(end - 1, "no_gear")
        return self.adding(field, start, end) if is_gear and not is_doubtful else None

    def _handed(self, at: int) -> Match | None:
        """Match `gives Moth the keycard` or `gives the keycard to Moth`."""
        words = self.words
        if not (start := words.end_of(at, "hands")) or start >= len(self.tokens):
            return None
        stop = end = self._end_of_clause(start)
        other = names.find_at(words, names.characters, start)
        if other and not other.fit.is_weak:
            start = other.end
        else:
            stop = next((n for n in range(start, end) if words.key(n) == "to"), end)
            other = names.find_at(words, names.characters, stop + 1)
            if not other or other.end != end:
                return None
        if (start := words.past(start, "determiners")) >= stop or other.rivals:
            return None
        field = self._list_with(typed := self.scan.line.cut(start, stop))
        if not isinstance(field, Items) or field.name != _GEAR:
            return None
        item = field.named_in(self.sheet, typed)
        given = ("who", other.value), ("edits", (Edit(field.name, item, "+="),))
        return Match(end, (Edit(field.name, item, "-="),), also=given)


def whole_sentence_at(scan: AnyScan, at: int) -> Match | None:
    """Match a `set` sentence that does not start with its sheet. Gives the sheet and its edits."""
    if at or scan.verb or scan.old is not None:
        return None
    return _of_a_possessor(scan) or _of_a_leader(scan) or _field_first(scan) or _of_the_crew(scan)


def _with_edits(who: object, edits: Match) -> Match:
    return Match(edits.end, who, texts=edits.texts, also=(("edits", edits.value),))


def _sentences(scan: AnyScan, sheet: Sheet) -> FieldSentences:
    return FieldSentences(scan, sheet, is_new=False)


def _of_the_crew(scan: AnyScan) -> Match | None:
    """`new claim: The docks` and `turf +1` need no name, since only the crew has such a field."""
    state, crew = scan.state, _sentences(scan, scan.state.crew)
    if names.crew_at(scan, 0) or crew.sign_after(0) or scan.tokens[0].kind != "word":
        return None
    has_a_colon = any(token.kind == "colon" for token in scan.tokens[1:3])
    found = crew.new_item_at(0) or crew.count_at(0) or (crew.edits_at(0) if has_a_colon else None)
    others = {field.name for field in state.fields_of(state.new_character())}
    is_its_own = found and found.value and others.isdisjoint(edit.field for edit in found.value)
    return _with_edits(CREW, found) if found and is_its_own else None


def _field_first(scan: AnyScan) -> Match | None:
    """Match `gear moth medkit` or `new rival for Kira: Marl`."""
    words, blank = scan.words, _sentences(scan, scan.state.new_character())
    named = blank.field_without_a_command(int(words.key(0) == "new"))
    if not (named and isinstance(named[0], Contents)):
        return None
    at = named[1].end + (words.key(named[1].end) in ("for", "of"))
    owner = names.find_at(words, names.characters, at)
    if not owner or owner.rivals or owner.fit.is_weak or owner.end == len(scan.tokens):
        return None
    start = owner.end + (scan.tokens[owner.end].kind == "colon")
    start += words.key(start) in ("as", "with") and scan.tokens[start].text.islower()
    sheet = _sentences(scan, scan.state.sheet(owner.value))
    edits = sheet.list_edits(named[0], start, "+=") if start < len(scan.tokens) else None
    return edits and _with_edits(owner.value, edits)


def _of_a_leader(scan: AnyScan) -> Match | None:
    """Match `Moth leads the squad`."""
    found = names.find_at(scan.words, names.characters, 0)
    end = found and not found.rivals and scan.words.end_of(found.end, "leads")
    field = _sentences(scan, scan.state.crew).fields.get("leader")
    if not (found and end and field):
        return None
    return _with_edits(CREW, Match(end, (Edit(field.name, scan.state.names()[found.value]),)))


def _of_a_possessor(scan: AnyScan) -> Match | None:
    """Match `Marl is Kira's new rival` or `Marl is now a friend of Kira`."""
    words = scan.words
    stop = next((n for n in range(1, _LONGEST_THING) if words.end_of(n, "becomes")), 0)
    if not stop or words.key(stop) in ("to", "of") or words.is_one_of(0, "pronouns"):
        return None
    start = words.end_of(stop, "becomes")
    owner = names.find_at(words, names.characters_and_crew, start) or names.crew_at(scan, start)
    is_first = bool(owner and words.key(owner.end - 1).endswith("'s"))
    at = owner.end if owner and is_first else words.past(start, "articles")
    at += words.key(at) == "new"
    if not is_first:
        is_linked = words.key(at + 1) in ("of", "to", "for")
        owner = names.find_at(words, names.characters, at + 2) if is_linked else None
    if not owner or owner.rivals or owner.fit.is_weak:
        return None
    sheet = _sentences(scan, scan.state.sheet(owner.value))
    named = sheet.field_without_a_command(at)
    if not (named and isinstance(named[0], Contents)):
        return None
    end, added = max(named[1].end, owner.end), sheet.adding(named[0], 0, stop)
    if words.goes_on(end + (words.key(end) == "now")):
        return None
    return _with_edits(owner.value, Match(end, added.value, texts=added.texts))
