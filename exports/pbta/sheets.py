"""A 2d6 game's sheets: the widgets that need more than their field gives, and their layout."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from exports.sheets.building import OTHER_NUMBERS, OTHER_TEXTS, Widgets
from exports.sheets.model import (
    Aid,
    Cell,
    Column,
    Figure,
    Gauge,
    Items,
    Line,
    SheetView,
    Table,
    TableRow,
    Widget,
)
from exports.views import signed
from rules.core.base import CREW, Id
from rules.core.game import SectionLayout as Layout
from rules.pbta.character import PbtaCharacter
from rules.pbta.contacts import Contact
from rules.pbta.game import Ability, Condition, PbtaGame
from rules.pbta.scale import EDGES
from rules.pbta.state import PbtaState
from rules.pbta.weapons import TROUBLES, Weapon
from rules.wording import capital, ended, only_if, series, shortened

_MOST_MOVES_OF_A_STAT = 6
_LONGEST_VERDICT = 34
_WEAPON_CELLS = (
    *(Cell("type", 20), Cell("range", 17), Cell("damage", 15)),
    *(Cell("jam", 6, "tick"), Cell("empty", 8, "tick"), Cell("reload", 8, "tick")),
)
_MODIFIERS = (
    "joins your next roll, and is then gone. Ongoing joins every roll while it lasts. Hold is spent"
    " one at a time, as its move says."
)
_ADVANTAGE = (
    "Roll one more die, and leave out the lowest. Disadvantage leaves out the highest. Together,"
    " they cancel."
)


def character_view(state: PbtaState, character: PbtaCharacter, who: str) -> SheetView:
    """A character's sheet. For a blank sheet, `who` is empty."""
    game, playbook = state.game, state.playbook_of(character)
    widgets = Widgets(state, character, is_blank=not who)
    widgets.change("playbook", value=playbook)
    for name, stat in game.stats.items():
        moves = "\n".join(_moves_of(state, name))
        changes = {"label": game.stat_label(name), "about": moves or stat.about}
        widgets.change(name, **changes, is_stat=True, is_signed=True, glance=True)
    _modifiers(widgets, state, character, Id(who))
    _moves(widgets, state, character)
    widgets.change("weapons", lines=list(map(_weapon, character.weapons)), cells=_WEAPON_CELLS)
    contacts = list(map(_contact, character.contacts.values()))
    widgets.change("contacts", lines=contacts, cells=[Cell("away, lost or owed", 27)])
    widgets.add(*only_if(game.bond, _bonds(state, character, who)))
    if prompts := [*game.playbook(character.playbook).xp, *game.xp]:
        earning = Aid(
            id="earning xp",
            label="Earns XP",
            about="After a session, mark one for each that holds:",
            lines=list(map(ended, prompts)),
            style="prompts",
            may_give_way=False,
            only_on="paper" if character.npc else "",
        )
        widgets.add(earning)
    return widgets.view(
        _character_layout(state),
        "playbook" if "playbook" in widgets else "player",
        kind="character",
        called="character",
        key=who,
        title=character.name or playbook or "Character",
        role=state.role_of(character),
        nickname=" ".join(str(character.own[box]) for box in character.nickname_boxes).strip(),
        widths=(0, 108, 0),
        reminders=[_rolling(game), [Line(_MODIFIERS, "Forward")], [Line(_ADVANTAGE, "Advantage")]],
    )


def _character_layout(state: PbtaState) -> Iterator[Layout]:
    game = state.game
    yield Layout(("player", "pronouns", "look"), column=1, portrait=True, room={"look": 4})
    yield Layout((OTHER_TEXTS,), column=1)
    about = "each with the moves that roll it" if state.house.moves else ""
    yield Layout(tuple(game.stats), "Stats", about, 2)
    yield Layout((OTHER_NUMBERS, "waiting"), "Tracks", column=2)
    yield Layout(("weapons",), column=2)
    yield Layout(("moves", "offered", "ongoing for"), column=3, room={"moves": 3})
    yield Layout(("gear",), room={"gear": 2})
    yield Layout(("notes",), column=1, is_last=True)
    about = "a full track is an advance" if game.has("advances") else ""
    yield Layout(("earning xp",), "Earning XP", about, 3, is_last=True)


def _modifiers(widgets: Widgets, state: PbtaState, character: PbtaCharacter, who: Id) -> None:
    widgets.add(Figure(id="hold", label="Hold", value=widgets.figure(character.hold)))
    for name in ("forward", "ongoing", "hold"):
        widgets.change(name, command=f"{name} {{who}} {{}}")
    conditions = [
        Line(effect_of(state, one), one.label).marked(character.conditions.count(name), one.boxes)
        for name, one in state.game.conditions.items()
    ]
    widgets.change("conditions", lines=conditions, style="ticks")
    some = [Line(f"{signed(n)} for {roll}") for roll, n in state.ongoing_for(character).items()]
    label = "Ongoing for some rolls"
    widgets.add(*only_if(some, Items(id="ongoing for", label=label, lines=some, room=0)))
    waiting = [
        *only_if(character.forward, Line(f"{signed(character.forward)} forward")),
        *map(Line, state.waiting(character)),
        *(Line(trouble, tone="bad") for trouble in character.troubles()),
        *only_if(who in state.choosing, Line("a pick is open")),
    ]
    widgets.add(
        Items(id="waiting", label="Carried over", lines=waiting, only_on="screen", glance=True)
    )


def _moves(widgets: Widgets, state: PbtaState, character: PbtaCharacter) -> None:
    def line(move: str | Ability) -> Line:
        if isinstance(move, str):
            return Line(move)
        benefit = _benefit(state, move)
        return Line(move.text, f"{move.name} ({benefit})" if benefit else move.name)

    book = state.game.playbook(character.playbook)
    offers = [
        Line(f"({_benefit(state, a)}) {a.text}".strip() if a.benefit() else a.text, a.name, False)
        for a in book.abilities
        if widgets.is_blank and a.name not in book.starts_with
    ]
    widgets.change("moves", lines=list(map(line, character.moves)))
    widgets.add(
        Items(id="offered", label="Moves to choose", field="moves", lines=offers, style="offers")
    )


def _bonds(state: PbtaState, character: PbtaCharacter, who: str) -> Items:
    bonds = character.named_bonds(state)
    others = state.cast() if who and not character.npc else {}
    mates = dict.fromkeys((mate.name for key, mate in others.items() if key != who), 0)
    return Items(
        id="bonds",
        label="Bonds",
        about=f"{state.game.stat_label(state.game.bond)} with each of the others",
        lines=[
            Line(signed(bond) * (name in bonds), name, cells=[signed(bond) * (name in bonds)])
            for name, bond in (mates | bonds).items()
        ],
        style="pairs",
        cells=[Cell("bond", 9, "number")],
        room=0,
    )


def _rolling(game: PbtaGame) -> list[Line]:
    usual = {
        "critical": "better still",
        "success": "you do it",
        "partial": "in part, or at a cost",
        "failure": f"the {game.gm} says what happens",
    }
    lines = [Line(f"{game.scale} plus a stat.", "Roll")]
    for outcome, band in game.scale.bands().items():
        told = shortened(game.verdicts.get(outcome) or usual[outcome], _LONGEST_VERDICT)
        cost = only_if(outcome == "failure" and marked_on_failure(game), marked_on_failure(game))
        lines.append(Line(f"{', and '.join([told, *cost])}.", f"{band}:"))
    return lines


def marked_on_failure(game: PbtaGame) -> str:
    return series(
        f"mark {effect.amount} {game.label(effect.marks)}"
        for effect in game.on_failure
        if effect.marks and effect.amount > 0 and effect.who == "roller"
    )


def _benefit(state: PbtaState, ability: Ability) -> str:
    stat = ability.stat and state.game.stat_label(ability.stat)
    return replace(ability, stat=stat, rolls=_named(state, ability.rolls)).benefit()


def _named(state: PbtaState, rolls: Iterable[str]) -> tuple[str, ...]:
    """The full names of the moves and stats, since paper shows those and not the short ones."""
    moves = {move.short: move.name for move in state.house.moves.values()}
    return tuple(moves.get(word) or state.game.stat_label(word) for word in rolls)


def effect_of(state: PbtaState, condition: Condition) -> str:
    """What a condition does. If `about` says that already, it is not repeated."""
    if condition.edge:
        does, is_said = capital(EDGES[condition.edge]), EDGES[condition.edge] in condition.about
    else:
        does, is_said = signed(condition.modifier), str(abs(condition.modifier)) in condition.about
    if is_said or not (condition.edge or condition.modifier):
        return condition.about
    rolls = series(_named(state, condition.rolls)) or "every roll"
    return ". ".join(filter(None, (f"{does} for {rolls}", condition.about)))


def _moves_of(state: PbtaState, stat: str) -> list[str]:
    names = [
        move.name for move in state.house.moves.values() if move.stat == stat and not move.playbook
    ]
    if len(names) > _MOST_MOVES_OF_A_STAT:
        shown = _MOST_MOVES_OF_A_STAT - 1
        return [*names[:shown], f"and {len(names) - shown} on the card"]
    return names


def _weapon(weapon: Weapon) -> Line:
    details = (weapon.type, weapon.range, weapon.damage)
    text = " · ".join(filter(None, (*details, weapon.trouble)))
    return Line(text, weapon.name, cells=[*details, *(weapon.trouble == t for t in TROUBLES)])


def _contact(contact: Contact) -> Line:
    standing = contact.standing()
    return Line(standing, contact.name, cells=[standing.removeprefix("available").lstrip(", ")])


def roster_view(state: PbtaState, *, is_blank: bool) -> SheetView:
    widgets, group = Widgets(state, state.crew, is_blank=is_blank), state.game.group
    widgets.change("leader", value=state.leader)
    others = [_outsider(state, sheet) for sheet in state.characters.values() if sheet.npc]
    widgets.add(Items(id="others", label="Allies and enemies", lines=others))
    layout = (
        Layout((OTHER_NUMBERS,), f"The {group}", column=1),
        Layout(("others",), column=1),
        Layout((OTHER_TEXTS,), column=2),
        Layout(("notes",), column=2, portrait=True, is_last=True),
    )
    return widgets.view(
        layout,
        "leader",
        kind="roster",
        called="roster",
        key=CREW,
        title=state.crew.name or f"{capital(group)} roster",
        role=state.leader and f"led by {state.leader}",
        widths=(0, 0),
        top=[_members(state)],
    )


def _outsider(state: PbtaState, npc: PbtaCharacter) -> Line:
    harm = only_if(state.harm_of(npc), state.counted(state.harm_of(npc)))
    status = only_if(npc.status != "present", npc.status)
    about = [npc.role or state.role_of(npc), *harm, *only_if(npc.secret, "secret"), *status]
    return Line(" · ".join(filter(None, about)), npc.name)


def _members(state: PbtaState) -> Table:
    game, blank = state.game, character_view(state, state.new_character(), "")
    usual = [*(track.name for track in game.character.tracks), "waiting"]
    shown = [w for name in (*game.stats, *(game.roster or usual)) if (w := blank.widget(name))]
    rows = {}
    for who, member in state.characters.items():
        if not member.npc:
            sheet = character_view(state, member, who)
            about = filter(None, (sheet.nickname, sheet.role, member.player, *sheet.flags))
            cells = [_in_a_cell(sheet.widget(widget.id)) for widget in shown]
            rows[who] = TableRow(member.name, cells, " · ".join(about))
    columns = [
        Column(w.label, w.label if w.id in game.stats else w.id, w.field)
        if isinstance(w, Figure | Gauge)
        else Column(w.label, w.label.lower(), is_a_number=False)
        for w in shown
    ]
    roles = (box.name for box in game.character.boxes if box.kind == "role")
    return Table(
        id="members",
        label="Members",
        printed="Member",
        columns=columns,
        rows=rows,
        about_field=next(roles, "playbook"),
    )


def _in_a_cell(widget: Widget | None) -> str:
    if isinstance(widget, Figure):
        return widget.text
    if isinstance(widget, Gauge):
        return str(widget.value)
    return ", ".join(line.lead or line.text for line in widget.held()) if widget else ""
