"""An actor's stats, attributes and descriptions, as edits of a sheet."""

import re
from collections.abc import Iterator

from recorder.games.pbta.foundry.terms import Tree, keys_of, named, squeezed, stats_of
from recorder.imports.foundry.actors import Actor
from recorder.imports.foundry.documents import as_number
from rules.core.base import CREW, Id
from rules.core.fields import Edit
from rules.core.game import Box, Track
from rules.gamefiles.foundry_conditions import label_and_effect
from rules.gamefiles.foundry_options import BLANK, Listed, names_of
from rules.gamefiles.foundry_values import text_of
from rules.gamefiles.options import LONGEST_OPTION
from rules.pbta.state import PbtaState
from rules.pbta.tops import top_name
from rules.wording import capital, only_if

GROUPS = ("attributes", "attrTop", "attrLeft")
_NUMBERS = ("number", "resource", "clock", "xp", "track")
_TEXTS = ("text", "longtext", "roll")
_ENGINES_TEXTS = ("look", "player", "pronouns", "role", "wants")
_ENGINES_LISTS = ("gear", "moves")
_FOR_THE_GM = re.compile(r"(?i:gm|mc)(?![a-z])|(?i:(?:gm|mc)(?:notes?|only))")
_MAYBE_HIDDEN = re.compile(r"(?i)secret|hidden|private")
# These repeat the sheet file, or are worked out from the value.
_FROM_THE_FILE = (
    *("type", "label", "description", "customLabel", "playbook", "limited", "position", "sort"),
    *("condition", "checkboxLabel", "showResults", "steps", "stepsNegative", "stepsPositive"),
    *(f"{end}.{key}" for end in ("negative", "positive") for key in ("steps", "max", "label")),
)


class Attributes:
    """Reads one actor. Whatever has no field stays unread, and so gets listed."""

    def __init__(self, actor: Actor, state: PbtaState, who: Id) -> None:
        self.counts = dict.fromkeys(("forward", "ongoing", "hold"), 0)
        """The engine's own numbers, which a sheet file may have as attributes too."""
        self._actor, self._state, self._game = actor, state, state.game
        self._own, self._is_the_group = state.own_fields(who), who == CREW
        self._keys = keys_of(actor)
        self._notes: list[str] = []

    def edits(self) -> Iterator[Edit]:
        yield from self._stats()
        for key in self._keys.get("details", {}):
            if key != "playbook":
                yield from self._attribute(f"details.{key}", key, "longtext", {})
        for group in GROUPS:
            for key, inner in self._keys.get(group, {}).items():
                kind = self._actor.peek(f"{group}.{key}.type").lower()
                yield from self._attribute(f"{group}.{key}", key, kind, inner.get("options", {}))
        yield from only_if(self._notes, Edit("notes", "\n".join(self._notes), "+="))

    def _stats(self) -> Iterator[Edit]:
        for key, stat in stats_of(self._actor, self._game):
            path = f"stats.{key}"
            self._actor.pass_over(f"{path}.label", f"{path}.steps.max")
            if self._is_the_group:
                yield from self._number(path, key, self._actor.peek(f"{path}.label"))
            elif stat:
                if (value := self._actor.number(path)) is not None:
                    yield Edit(stat, str(value))
                conditions = self._game.conditions.items()
                toggles = [
                    n for n, c in conditions if c.rolls == (stat,) and n.endswith(f"_{stat}")
                ]
                if toggles and self._actor.number(f"{path}.toggle"):
                    yield Edit("conditions", toggles[-1], "+=")

    def _attribute(self, path: str, key: str, kind: str, options: Tree) -> Iterator[Edit]:
        actor = self._actor
        label = actor.text(f"{path}.label")
        actor.pass_over(*(f"{path}.{one}" for one in _FROM_THE_FILE))
        if actor.peek(f"{path}.userLabel") == actor.peek(f"{path}.label"):
            actor.pass_over(f"{path}.userLabel")
        if _FOR_THE_GM.match(key) or _FOR_THE_GM.match(label):
            if actor.peek(path):
                actor.report.leave_out(actor.where, f"for the GM only, so left out: {path}.")
            actor.pass_over(path)
        elif kind in _NUMBERS:
            yield from self._number(path, key, label)
        elif kind in _TEXTS:
            yield from self._text(path, key, label, is_html=kind == "longtext")
        elif kind in ("listone", "listmany"):
            yield from self._list(path, key, label, options, is_a_choice=kind == "listone")
        elif kind == "checkbox" and (box := self._box(key, label, "switch")):
            yield Edit(box.name, "yes" if actor.number(path) else "no")

    def _box(self, key: str, label: str, *kinds: str) -> Box | None:
        """The game's box. A sheet file's reader adds an ending to a name that is taken."""
        boxes = ((box.name, box) for box in self._own.boxes if box.kind in kinds)
        return self._own.box(named(boxes, key, label, f"{key}2", f"{key}notes"))

    def _number(self, path: str, key: str, label: str) -> Iterator[Edit]:
        actor, tracks = self._actor, ((track.name, track) for track in self._own.tracks)
        if key.lower() in self.counts and not self._is_the_group:
            self.counts[key.lower()] += actor.number(path) or 0
            actor.pass_over(f"{path}.max")
        elif track := self._own.track(named(tracks, key, label, f"{key}2")):
            value = actor.number(path)
            yield from self._top(path, track, value or 0)
            yield from only_if(value is not None, Edit(track.name, str(value)))
        elif (box := self._box(key, label, "number")) and (value := actor.number(path)) is not None:
            yield Edit(box.name, str(value))

    def _top(self, path: str, track: Track, value: int) -> Iterator[Edit]:
        """The actor's own top. Foundry lets a value pass it, and then the value is what counts."""
        top = as_number(self._actor.peek(f"{path}.max")) or 0
        if top == self._state.top_of(track):
            self._actor.pass_over(f"{path}.max")
        elif top >= max(value, 1) and not self._is_the_group:
            self._actor.pass_over(f"{path}.max")
            yield Edit(top_name(track), str(top))

    def _text(self, path: str, key: str, label: str, *, is_html: bool) -> Iterator[Edit]:
        box = self._box(key, label, "text", "paragraph", "dice", "nickname", "role")
        if not box and _MAYBE_HIDDEN.search(f"{key} {label}"):
            return
        if not (text := self._actor.text(path, is_html=is_html)):
            return
        name = "" if self._is_the_group else key.lower()
        if box or name in _ENGINES_TEXTS:
            yield Edit(box.name if box else name, text)
        elif name in _ENGINES_LISTS:
            yield from (Edit(name, line, "+=") for line in text.splitlines())
        elif key.lower() in ("biography", "notes"):
            self._notes.append(text)
        else:
            self._notes.append(f"{label or capital(key)}: {text}")

    def _list(
        self, path: str, key: str, label: str, options: Tree, *, is_a_choice: bool
    ) -> Iterator[Edit]:
        kinds = ("choice", "text") if is_a_choice else ("list",)
        box, chosen = self._box(key, label, *kinds), self._actor.peek(path)
        self._actor.pass_over(path)
        listed, marks = [], []
        for index, inner in options.items():
            option, ticks = self._option(f"{path}.options.{index}", inner)
            listed.append(option)
            marks.append(int(index == chosen) if is_a_choice else ticks)
        lost = []
        for index, name, ticks in zip(options, names_of(listed, label or key), marks, strict=True):
            if ticks and name == BLANK:
                name = self._actor.text(f"{path}.options.{index}.userLabel")
            if not (ticks and name):
                continue
            if box:
                yield from [Edit(box.name, name, "=" if is_a_choice else "+=")] * ticks
            elif condition := not is_a_choice and self._condition(name):
                yield from [Edit("conditions", condition, "+=")] * ticks
            else:
                lost.append(name)
        if lost:
            # The labels are text, which may be secret, so only their number is told.
            self._actor.report.leave_out(self._actor.where, f"no box for {path} ({len(lost)}).")

    def _option(self, path: str, keys: Tree) -> tuple[Listed, int]:
        """An option, and how many of its boxes are ticked."""
        actor = self._actor
        text = text_of(actor.text(f"{path}.label"), LONGEST_OPTION)
        several = [f"{path}.values.{n}" for n in keys.get("values", {})]
        # A heading's empty table of boxes leaves no path. It has no tick of its own either.
        boxes = several or only_if("value" in keys, path)
        ticks = sum(actor.peek(box).lower() in ("1", "true") for box in boxes)
        repeated = (f"{path}.value.{key}" for key in ("label", "tooltip"))
        actor.pass_over(path, f"{path}.tooltip", *several, *repeated)
        return Listed(text, len(boxes)), ticks

    def _condition(self, option: str) -> str:
        wanted = {squeezed(option), squeezed(label_and_effect(option)[0])} - {""}
        known = () if self._is_the_group else self._game.conditions.items()
        return next((n for n, c in known if wanted & {squeezed(n), squeezed(c.label)}), "")
