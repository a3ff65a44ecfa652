"""The ways to give a sheet's fields: `hack=2`, `hack 2`, a bare `pilot`, `is played by Priya`."""

import re
from collections.abc import Iterator
from typing import Literal, cast

from msgspec.structs import replace

from recorder.language import names, numbers
from recorder.language.known import Fit, Known, Match, Thing, known
from recorder.language.scan import AnyScan
from recorder.language.signature import SECRET
from rules.core.base_sheets import Character, Sheet
from rules.core.editing import field_named
from rules.core.fields import Choice, Contents, Edit, Field, Items, Number, Switch, is_yes
from rules.core.links import Link
from rules.core.prose import GM_NOTES, Prose
from rules.core.references import Reference
from rules.errors import Problem
from rules.names import comparable, matches

Sign = Literal["=", "+=", "-="]

_SIGNS: dict[str, Sign] = {"=": "=", "+=": "+=", "-=": "-="}
"""One object for each sign, since a stored entry omits a default only if it is the same object."""
_WHOLE_EDIT = re.compile(r"([^\s=]+?|[a-z]+\.[A-Z][^=]*?)([+-]?=)(.*)", re.DOTALL)
_COUNTED = re.compile(r"^[0-9]+x? | [x×] ?[0-9]+$")
_DESCRIBING = ("role", "kind", "notes")
_NICKNAMES = ("alias", "callsign")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi")
_LONGEST_FIELD = 12
_LONGEST_KIND = 4


def fields_known(scan: AnyScan, sheet: Sheet) -> Known:
    def spellings() -> Iterator[Thing]:
        synonyms = scan.state.game.synonyms
        for field in scan.state.fields_of(sheet):
            yield field.name, (field.name, *field.aliases, *synonyms.get(field.name, ()))

    return scan.words.known(("fields", type(sheet)), spellings, are_terms=True)


class FieldWords:
    def __init__(self, scan: AnyScan, sheet: Sheet, *, is_new: bool) -> None:
        self.scan, self.words, self.tokens = scan, scan.words, scan.tokens
        self.sheet, self.is_new, self.state = sheet, is_new, scan.state
        self.fields = self.state.game.remembered(
            ("by name", type(sheet)), lambda: {f.name: f for f in self.state.fields_of(sheet)}
        )
        self.needs_no_set = scan.verb is None and scan.old is None
        """Whether the line is a sentence with no `set`, which adds to a list and keeps the rest."""

    def edits_at(self, at: int) -> Match | None:
        last = self.scan.pieces[-1] if self.scan.pieces else None
        follows_the_name = bool(self.is_new and last and last.role == "text" and last.end == at)
        found = self._signed(at) or self._unsigned(at, follows_the_name)
        if found or follows_the_name:
            return found or self._described(at)
        follows_a_field = self.is_new and last and last.slot and last.slot.name == "edits"
        return self._remark(at) if follows_a_field else None

    def _made(self, field: Field, text: str, end: int, sign: Sign = "=") -> Match:
        name = field.name
        if isinstance(field, Reference):
            text = self._for_a_nickname(text)
        elif "." in name and name not in self.fields:
            stat, _, other = name.partition(".")
            name = f"{stat}.{self._for_a_nickname(other)}"
        return Match(end, (Edit(name, text, _SIGNS[sign]),))

    def _for_a_nickname(self, text: str) -> str:
        """Turn a nickname into the character's name, since the rules know only names."""
        for one in self.state.characters.values():
            if comparable(text) in map(comparable, one.nicknames()):
                whole: str = one.name
                return whole
        return text

    def _signed(self, at: int) -> Match | None:
        """Match an edit that clearly starts a field, as one with `=` does."""
        token = self.tokens[at]
        if token.label == SECRET and SECRET in self.fields:
            if self.is_new:
                return Match(at + 1, (), also=((SECRET, True),))
            return self._made(self.fields[SECRET], "yes", at + 1)
        if token.label and GM_NOTES.name in self.fields:
            return self._text(GM_NOTES, at + 1, cast(Sign, token.key or "+="))
        if token.kind == "quoted":
            whole = _WHOLE_EDIT.fullmatch(token.text)
            field = whole and self._field_named(whole[1], at)
            if whole and field:
                return self._made(field, whole[3].strip(), at + 1, cast(Sign, whole[2]))
            return None
        if not (sign_at := self.sign_after(at)):
            return None
        field = self._field_named(self.scan.line.typed(at, sign_at), at)
        key = self.tokens[sign_at].key
        sign = cast(Sign, key if "=" in key else "=")
        return self._value(field, sign_at + 1, sign, True) if field else None

    def sign_after(self, at: int) -> int:
        """The index of the `=` after the field's name that starts here, or 0 if there is none."""
        tokens, end = self.tokens, at + 1
        if tokens[at].kind != "word" or not tokens[at].key[:1].isalpha() or tokens[at - 1].joined:
            return 0
        while end < min(len(tokens), at + _LONGEST_FIELD) and tokens[end - 1].joined:
            end += 1
        if end == len(tokens) or tokens[end].kind != "sign":
            return 0
        is_a_field = "=" in tokens[end].key or self.scan.line.typed(at, end).lower() in self.fields
        return end if is_a_field else 0

    def _field_named(self, name: str, at: int) -> Field | None:
        found = fields_known(self.scan, self.sheet).value_of(name)
        is_whole = found and found.fit >= Fit.FIRST_WORD and name.lower() not in self.fields
        if found and is_whole and not found.value.startswith(name.lower()[:3]):
            return self.fields[found.value]  # The name is a synonym.
        try:
            return field_named(self.sheet, name, self.state, is_typed_now=True)
        except Problem as problem:
            if self.tokens[at].kind == "quoted" and not self.scan.pieces[-1:]:
                return None
            self.scan.stuck_on = self.scan.signature.slots["edits"]
            self.scan.raise_at(at, problem)

    def _field_at(self, at: int, *, in_any_form: bool = False) -> tuple[Field, Match] | None:
        """Match a field by its whole name, with no sign."""
        tokens = self.tokens
        if at >= len(tokens) or tokens[at].kind != "word" or (at and tokens[at - 1].joined):
            return None
        end = self.scan.word_end(at)
        if end > at + 1 and "." in (typed := self.scan.line.typed(at, end)):
            special = self.fields.get(typed.lower()) or self.sheet.special_field(typed, self.state)
            if special:
                return special, Match(end, special.name)
        found = fields_known(self.scan, self.sheet).match(tokens, at)
        if found and len(whole := [name for _, name in found.rivals if name.isalpha()]) == 1:
            found = replace(found, value=whole[0], rivals=())  # Prefer `modules` to `modules.hull`.
        if (
            found is None
            or found.rivals
            or found.fit < Fit.FIRST_WORD
            or tokens[found.end - 1].joined
        ):
            return None
        field = self.fields[found.value]
        is_all = found.end - at >= len(re.split("[._]", field.name)) or found.fit == Fit.FIRST_WORD
        typed = self.scan.line.typed(at, found.end).lower().replace(" ", "_")
        # "looks" and "named" are verbs, but "scar" is one of the scars.
        is_a_verb = typed.endswith(("s", "ed", "ing")) and typed[:3] == field.name[:3]
        is_a_verb &= not in_any_form
        if (
            field.name.startswith(typed[:3])
            and len(typed) == len(field.name)
            and typed != field.name
        ):
            return None  # "roll" is not "role", although they share a stem.
        is_a_part = "_" in field.name or "." in field.name
        is_a_part = is_a_part and typed == re.split("[._]", field.name)[0]
        if not is_all or is_a_part or (is_a_verb and typed not in (field.name, *field.aliases)):
            return None
        return field, found

    def _unsigned(self, at: int, follows_the_name: bool) -> Match | None:
        words, token = self.words, self.tokens[at]
        if found := self._number_first(at):
            return found
        if token.kind == "quoted" and follows_the_name:
            return self._bare_value(at) or self._nickname(at)
        is_in_the_name = follows_the_name and words.goes_on(at) and token.has_a_capital
        for tag in words.tags(at):
            is_a_cue = tag.role == "field" and tag.of in self._by_cue() and not is_in_the_name
            if is_a_cue and (found := self._cued(self._by_cue()[tag.of], tag.end)):
                return found
        if named := self._field_at(at):
            may_start = isinstance(named[0], Number) or not is_in_the_name
            if may_start and (found := self._after_its_name(named[0], named[1].end)):
                return found
        is_an_npc = not isinstance(self.sheet, Character) or self.sheet.npc
        return None if is_in_the_name and is_an_npc else self._bare_value(at)

    def _by_cue(self) -> dict[str, Field]:
        """The fields by the vocabulary's names for them: their own, or their paths' first parts."""
        return {field.path[0]: field for field in self.fields.values()} | self.fields

    def _cued(self, field: Field, start: int) -> Match | None:
        """Match a field's value after a cue such as "works for"."""
        start = self.words.past(start, "articles") if not self._is_text(field) else start
        if start >= len(self.tokens):
            return None
        if isinstance(field, Link):
            things = tuple(names.listed(field.choices(self.state)))
            found = known(things, False).match(self.tokens, self.words.past(start, "articles"))
            if found and not (found.fit.is_weak or found.rivals or self.words.goes_on(found.end)):
                return self._made(field, found.value, found.end)
            return self._text(field, start, "=") if self.is_new else None
        return (
            self._option(field, start)
            if not self._is_text(field)
            else self._text(field, start, "=")
        )

    def _after_its_name(self, field: Field, at: int) -> Match | None:
        words, tokens = self.words, self.tokens
        if isinstance(field, Switch):
            if field.name in self.scan.signature.flags and is_yes(words.key(at)) is None:
                return None
            has_an_answer = words.goes_on(at) and is_yes(words.key(at)) is not None
            return self._made(field, words.key(at) if has_an_answer else "yes", at + has_an_answer)
        is_marked = at < len(tokens) and tokens[at].kind in ("colon", "sign")
        if not (is_marked or words.goes_on(at) or (at < len(tokens) and tokens[at].kind == "flag")):
            return None
        start = words.end_of(at, "becomes") if words.goes_on(at + 1) else 0
        is_marked |= bool(start)
        start = start or at + is_marked
        is_a_sentence = words.is_one_of(start, "small") and not words.is_one_of(start, "articles")
        is_a_sentence |= words.key(start) == "the" and isinstance(field, Contents)
        if self.needs_no_set and not is_marked and is_a_sentence and field.name != "wants":
            return None
        if self.needs_no_set and not is_marked and words.end_of(at - 1, "verbs"):
            return None  # `juno vice gambling 4` is a roll.
        if self.needs_no_set and isinstance(field, Number) and self._is_rolled_or_marked(field):
            return None
        if self.needs_no_set and isinstance(field, Contents) and self._is_a_command(field.name):
            return None
        adds = isinstance(field, Contents | Prose) and self.needs_no_set
        return self._value(field, start, "+=" if adds else "=", False)

    def _is_rolled_or_marked(self, field: Field) -> bool:
        """Without `set`, `kira hack 2` is a roll, and `kira stress 2` adds."""
        is_a_rating = field.path[0] in self.sheet.FROM_THE_GAME or len(field.path) > 1
        return is_a_rating or isinstance(self.sheet, Character) or self._is_a_command(field.name)

    def _is_a_command(self, name: str) -> bool:
        return name == "status" or any(
            tag.role == "name"
            for at in range(min(len(self.tokens), 6))
            for tag in self.words.tags(at)
        )

    def _value(self, field: Field, start: int, sign: Sign, has_a_sign: bool) -> Match | None:
        tokens = self.tokens
        is_empty = start == len(tokens) or tokens[start].kind == "colon"
        if has_a_sign and not is_empty and tokens[start].word != tokens[start - 1].word:
            is_spaced = (
                tokens[start - 1].word != tokens[start - 2].word or tokens[start - 1].key == ":"
            )
            is_empty = not is_spaced and (
                tokens[start].kind == "flag" or bool(self.sign_after(start))
            )
        if is_empty:
            return self._made(field, "", start, sign) if has_a_sign else None
        if isinstance(field, Contents) and not has_a_sign:
            return self.list_edits(field, start, sign)
        if tokens[start].kind == "quoted" and (has_a_sign or not self.words.goes_on(start + 1)):
            return self._made(field, tokens[start].text.strip(), start + 1, sign)
        if self._is_text(field):
            return self._text(field, start, sign)
        found = self._number(field, start, has_a_sign) if isinstance(field, Number) else None
        found = found or self._option(field, start)
        if found and sign == "=":
            return found
        if field.goes_first:
            return self._text(field, start, sign)
        end = self.scan.word_end(start)
        return (
            self._made(field, self.scan.line.typed(start, end), end, sign) if has_a_sign else None
        )

    def _is_text(self, field: Field) -> bool:
        return not (isinstance(field, Number | Switch | Choice) or field.goes_first)

    def _number(self, field: Number, at: int, has_a_sign: bool) -> Match | None:
        key = self.words.key(at)
        found = numbers.count_at(self.scan, at)
        # `stress +2` would set it to 2, which nobody means.
        if has_a_sign or self.is_new or field.signed or field.low < 0:
            found = found or numbers.signed_at(self.scan, at)
        if key in _ROMAN and field.name == "tier":
            found = Match(at + 1, _ROMAN.index(key) + 1)
        if found is None or self.tokens[found.end - 1].joined:
            return None
        end = self.words.end_of(found.end, "dots") or found.end
        old = numbers.number_at(self.scan, end + 1) if self.words.key(end) == "not" else None
        return self._made(field, str(found.value), old.end if old else end)

    def _number_first(self, at: int) -> Match | None:
        """Match a number before its field, as in `+2 cool` and `2 dots in hack`."""
        signed, count = numbers.signed_at(self.scan, at), numbers.count_at(self.scan, at)
        if self.needs_no_set or not (found := signed or count) or (signed and not self.is_new):
            return None
        start = self.words.end_of(found.end, "dots") or found.end
        start += self.words.key(start) == "in"
        named = self._field_at(start) if self.words.goes_on(start) else None
        if not (named and isinstance(named[0], Number)):
            return None
        has_its_own = numbers.number_at(self.scan, named[1].end) and self.words.goes_on(
            named[1].end
        )
        is_first = signed or start > found.end or not (self.words.goes_on(at) or has_its_own)
        return self._made(named[0], str(found.value), named[1].end) if is_first else None

    def _options(self, field: Field) -> tuple[str, ...]:
        if isinstance(field, Choice):
            return field.options
        return tuple(self.state.known_values(field.name)) if field.goes_first else ()

    def _option(self, field: Field, at: int) -> Match | None:
        options = known(tuple(names.listed(self._options(field))), True)
        found = options.match(self.tokens, at)
        if found is None or found.rivals or found.fit < Fit.FIRST_WORD:
            return None
        is_all = not self.tokens[found.end - 1].joined
        return replace(self._made(field, found.value, found.end), fit=found.fit) if is_all else None

    def _bare_value(self, at: int) -> Match | None:
        """Match a value with no field's name, such as a playbook. The first field to fit wins."""
        start = self.words.end_of(at, "being") or at
        for field in self.fields.values() if start < len(self.tokens) else ():
            is_its_command = self.needs_no_set and field.name not in ("status", "hold")
            if not is_its_command and (found := self._option(field, start)):
                return found
        return None

    def _nickname(self, at: int) -> Match | None:
        boxes = (box.name for box in self.state.game.character.boxes if box.kind == "nickname")
        field = next((self.fields[n] for n in (*boxes, *_NICKNAMES) if n in self.fields), None)
        is_in_the_middle = self.words.goes_on(at + 1) and self.tokens[at + 1].has_a_capital
        if field is None or (is_in_the_middle and not self._unsigned(at + 1, False)):
            return None
        return self._made(field, self.tokens[at].text, at + 1)

    def _described(self, at: int) -> Match | None:
        """Match a description after a name: `Mama Oru, the bartender` or `Tam - a scavenger`."""
        words = self.words
        if isinstance(self.sheet, Character) and not self.sheet.npc:
            return None
        if "(" in self.tokens[at].lead:
            return self._in_brackets(at)
        is_apart = self.tokens[at - 1].pause == ","
        start = at + (words.key(at) in ("-", "--") or words.is_one_of(at, "copulas"))
        is_said_of_them = start > at and words.is_one_of(start, "articles")
        if not (is_apart or is_said_of_them) or start == len(self.tokens):
            return None
        if words.end_of(start, "secret") and not words.goes_on(start + 1):
            return None
        field = next(self.fields[name] for name in _DESCRIBING if name in self.fields)
        if found := self._unsigned(start, False):
            return found
        found = self._text(field, start, "=")
        if field.name == "kind" and found and found.end - start > _LONGEST_KIND:
            return self._text(self.fields["notes"], start, "=")
        clauses = range(start + 1, found.end) if found and field.name != "notes" else ()
        rest = next((n for n in clauses if self._starts_a_remark(n)), 0)
        if not (found and rest):
            return found
        cut = self.scan.line.cut
        edits = Edit(field.name, cut(start, rest)), Edit("notes", cut(rest, found.end))
        return replace(found, value=edits, texts=((start, rest), (rest, found.end)))

    def _in_brackets(self, at: int) -> Match | None:
        """Match a description in brackets, as in `Voss (enforcer, chrome jaw)`."""
        closing = (n for n in range(at, len(self.tokens)) if ")" in self.tokens[n].tail)
        end = next(closing, len(self.tokens) - 1) + 1
        field = self.fields["role" if "role" in self.fields else "notes"]
        text = self.scan.line.cut(at, end).strip("().")
        return replace(self._made(field, text, end), texts=((at, end),))

    def _remark(self, at: int) -> Match | None:
        """Match last words as the card's notes, as in `Tallow Men, tier 2, candle makers`."""
        edits = (edit for piece in self.scan.filled["edits"] for edit in piece.value)
        is_a_card = not isinstance(self.sheet, Character) or self.sheet.npc
        is_apart = self.tokens[at - 1].pause == "," and self.tokens[at].kind == "word"
        if not (is_a_card and is_apart and self.words.goes_on(at + 1)):
            return None
        has_notes = any(edit.field == "notes" for edit in edits)
        return None if has_notes else self._text(self.fields["notes"], at, "=")

    def _starts_a_remark(self, at: int) -> bool:
        """Whether a remark starts here, as "sweats a lot" does after "Harbin, dock master,"."""
        token = self.tokens[at]
        is_a_verb = token.text.islower() and token.key.endswith("s") and token.key[-2] not in "su'"
        return self.tokens[at - 1].pause == "," and is_a_verb and self.words.goes_on(at + 1)

    def _text(self, field: Field, start: int, sign: Sign) -> Match | None:
        tokens = self.tokens
        if start == len(tokens) or tokens[start].kind == "flag":
            return None
        end = start + 1
        if tokens[start].kind != "quoted" or tokens[start - 1].kind != "sign":
            while end < len(tokens) and not self._ends_a_text(field, start, end):
                end += 1
        # GM notes are never published, so only their last word is checked for a mark of secrecy.
        is_private = field.name == GM_NOTES.name
        span = ((end - 1, end),) * self.is_new if is_private else ((start, end),)
        return replace(self._made(field, self.scan.line.cut(start, end), end, sign), texts=span)

    def _ends_a_text(self, field: Field, start: int, at: int) -> bool:
        """Whether a text ends here. Notes run to the next sign, and others to the next field."""
        words, token = self.words, self.tokens[at]
        if token.kind == "flag" or self.sign_after(at):
            return True
        if token.kind == "quoted" and not self.scan.line.words[token.word].typed:
            return bool(_WHOLE_EDIT.fullmatch(token.text))
        if isinstance(field, Prose):
            return False
        if self._starts_another_sheet(field, at):
            return True
        if token.kind == "colon":
            return not (isinstance(field, Items) and field.prose)
        is_apart = not words.goes_on(at)
        if words.is_one_of(at - 1, "small") and not is_apart:
            return False
        if is_apart and (words.end_of(at, "field") or self._bare_ends(at)):
            return True
        if field.name in self.sheet.TIES.values() and is_apart and token.text[:1].islower():
            return self.tokens[start].has_a_capital  # As in `Nyx, a fence`.
        if token.key in self.scan.signature.flags and not words.goes_on(at + 1):
            return self.is_new and token.key == "npc"
        if (named := self._field_at(at)) is None or not words.goes_on(after := named[1].end):
            return False
        other = named[0]
        if other is field or words.is_one_of(at, "small"):
            return False  # In "a fence who sells maps", "who" is not a field.
        if not self._is_text(other):
            return bool(self._value(other, after, "=", False)) and not isinstance(other, Switch)
        was_signed = self.tokens[start - 1].kind == "sign"
        is_sure = is_apart or self.tokens[after].has_a_capital or not was_signed
        is_a_value = is_apart or not words.is_one_of(after, "small")
        return (
            is_sure
            and is_a_value
            and token.text.islower()
            and (is_apart or self.tokens[after].has_a_capital or not words.is_one_of(at, "common"))
        )

    def _starts_another_sheet(self, field: Field, at: int) -> bool:
        """Whether another sheet's edits start here: `set kira look=Tall dex look=Short`."""
        if self.is_new or self.words.is_one_of(at - 1, "small"):
            return False
        other = names.find_at(self.words, names.characters, at)
        if not other or other.fit.is_weak or other.end == len(self.tokens):
            return False
        is_again = self.words.key(other.end) == field.name
        return bool(self.sign_after(other.end)) and (is_again or self.tokens[at].text.islower())

    def _bare_ends(self, at: int) -> bool:
        found = self._bare_value(at)
        return found is not None and not self.words.goes_on(found.end)

    def list_edits(self, field: Field, start: int, sign: Sign) -> Match | None:
        """Match edits to a list.

        `gear -Rope` and `gear drop Rope` remove, and `gear +Rope` adds.
        """
        words, token = self.words, self.tokens[start]
        if token.kind == "flag":
            if token.text[1:2] == "-" or token.label:
                return None
            found = (
                self._text(field, start + 1, "-=")
                if words.key(start + 1) and not token.pause
                else None
            )
            rest = f" {found.value[0].text}" if found else ""
            return self._made(field, token.text[1:] + rest, found.end if found else start + 1, "-=")
        for role, change in (("unlisting", "-="), ("listing", "+=")):
            if (end := words.end_of(start, role)) and end < len(self.tokens):
                start, sign = end, cast(Sign, change)
        if (found := self._text(field, start, sign)) is None:
            return None
        text = found.value[0].text
        if self.tokens[start].is_number and text[0] == "-" and found.end > start + 1:
            text, sign = text[1:], "-="
        if sign == "=" or self.tokens[start].kind == "quoted":
            return found
        items = field.items_in(text) if isinstance(field, Items) else text.split(";")
        return replace(found, value=tuple(Edit(field.name, item.strip(), sign) for item in items))


def has_item(items: tuple[str, ...], typed: str) -> bool:
    """Whether `typed` names an item. A counted one, such as "3 stims", needs its whole name."""
    named = [
        (one, one) for one in items if not _COUNTED.search(one) or one.lower() == typed.lower()
    ]
    return len(typed) > 2 and bool(matches(typed, named))
